#include "sylver/solve/stored_table.hpp"

#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/row_codec.hpp"

namespace sylver {

std::vector<std::filesystem::path> table_files_in(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != fs::end(entry); ++entry) {
    const std::string ending = lowered(entry->path().extension().string());
    if (entry->path().filename().string().starts_with('.') || ending == ".scratch") {
      entry.disable_recursion_pending();
    } else if ((ending == ".csv" || ending == ".json") && entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<Record> stored_rows(const Manifest& manifest, const std::string& name) {
  const Json moves = manifest.at("job").value("moves", Json());
  std::optional<Family> terms;
  if (moves.is_string()) terms.emplace(moves.get<std::string>());
  const auto name_file = [&](RowSources& sources) {
    for (RowSource& source : sources) {
      if (source.file.empty()) source.file = name;
    }
    std::ranges::sort(sources);
  };
  std::vector<Record> rows = read_rows(manifest);
  for (std::size_t i = 0; Record & row : rows) {
    assume(row.answer, premises_in_row(manifest.at("rows").at(i++)));
    if (!moves.is_null() && !row.position.n) throw DamagedFile(name + " has a row without n");
    if (terms) row.position.numbers = widened(terms->at({row.position.n}));
    if (moves.is_array()) row.position.numbers = moves.get<std::vector<Number>>();
    row.answer.nim = row.nim();
    name_file(row.sources);
    for (Part& part : row.parts) name_file(part.sources);
  }
  return rows;
}

}  // namespace sylver
