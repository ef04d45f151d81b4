#include "experiments/support/table_files.hpp"

#include "sylver/platform/files.hpp"
#include "sylver/solve/source_codec.hpp"
#include "sylver/solve/stored_table.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

RowGame game_of_job(const Manifest& manifest) {
  return {manifest.at("job").at("game"), manifest.at("job").value("rules", "")};
}

bool is_same(const RowGame& a, const RowGame& b) { return a.name == b.name && a.rules == b.rules; }

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// Gives the place of the column `moves_left` in a table that `known` wrote. In another table, a
/// column of that name may hold a count.
std::optional<std::size_t> place_of_moves_left(const TableReader& table) {
  const CellTexts& header = table.header();
  const auto left = std::ranges::find(header, "movesleft", heading_letters);
  const bool is_ours = table.has(Column::kChecked) && left != header.end() &&
                       std::ranges::count(header, "source", heading_letters) > 0;
  return is_ours ? std::optional<std::size_t>(left - header.begin()) : std::nullopt;
}

/// Reads numbers and runs of them, as in "2 3 10..200".
std::vector<int> moves_in_runs(std::string_view cell, Range within) {
  std::vector<int> moves;
  if (says_nothing(cell)) return moves;
  for (const std::string_view word : words_of(cell, " ,;")) {
    const Range run = parse_range(as_whole_number(word), within);
    if (!moves.empty() && run.first <= moves.back()) throw BadInput("the moves have to ascend");
    for (int move = run.first; move <= run.last; ++move) moves.push_back(move);
  }
  return moves;
}

void read_method_and_check(const TableReader& row, Answer& answer) {
  Evidence evidence = Evidence::of_method(lowered(row[Column::kMethod]));
  answer.evidence.methods = evidence.methods;
  answer.evidence.theorems = evidence.theorems;
  for (const Trust trust : {Trust::kTwice, Trust::kCertified}) {
    if (!answer.evidence.assumed() && lowered(row[Column::kChecked]) == name_of(trust))
      answer.evidence.trust = trust;
  }
  answer.nim_evidence = answer.evidence;
}

}  // namespace

TableFiles::TableFiles(const GameKind* game, std::string rules)
    : game_(game), wanted_{game != nullptr ? std::string(game->name) : "", std::move(rules)} {}

TableFiles::Input TableFiles::Input::with_ending(const char* ending) const {
  return {fs::path(path).replace_extension(ending), fs::path(name).replace_extension(ending),
          is_named};
}

void TableFiles::read(const fs::path& path, Console& console) {
  std::error_code ignored;
  fs::is_directory(path, ignored) ? read_folder(path, path, console)
                                  : read_file({path, path, true}, console);
}

void TableFiles::read_shipped(const fs::path& folder, Console& console) {
  read_folder(folder, "", console);
}

void TableFiles::read_folder(const fs::path& folder, const fs::path& name, Console& console) {
  for (const fs::path& file : table_files_in(folder))
    read_file({file, (name / file.lexically_relative(folder)).lexically_normal(), false}, console);
}

void TableFiles::read_file(const Input& input, Console& console) {
  const bool is_json = lowered(input.path.extension().string()) == ".json";
  const Input json = is_json ? input : input.with_ending(".json");
  const Input csv = is_json ? input.with_ending(".csv") : input;
  if (is_file(input.path) && !seen_.insert(fs::canonical(input.path)).second) return;
  if ((is_json || is_file(json.path)) && read_manifest(json, csv, console)) return;
  if (!is_json) return read_csv(csv, {csv.name.string()}, console);
  if (input.is_named) {
    throw BadInput(fmt::format("{} is no manifest of {}", input.name.string(),
                               with_rules(wanted_.name, wanted_.rules)));
  }
}

bool TableFiles::read_manifest(const Input& json, const Input& csv, Console& console) {
  std::string text;
  try {
    text = read_text(json.path, kLargestResultFile);
  } catch (const BadInput&) {
    if (json.is_named) throw;
  }
  // Parsing is most of the time, so the manifests of other games are told by their text.
  if (!Manifest::is_meant_by(text) || text.find(compact(wanted_.name)) == kNowhere) return false;
  bool fits = false;
  const auto read = [&](const Manifest& manifest) {
    fits = is_same(game_of_job(manifest), wanted_);
    if (fits) add_rows_of(manifest, json, csv, console);
  };
  try {
    Manifest::parse(text, json.name, read);
  } catch (const DamagedFile& damage) {
    throw CheckFailed(damage.what());
  }
  for (const Input* part : {&json, &csv}) {
    if (fits && is_file(part->path)) seen_.insert(fs::canonical(part->path));
  }
  return fits;
}

void TableFiles::add_rows_of(const Manifest& manifest, const Input& json, const Input& csv,
                             Console& console) {
  if (manifest.has("rows"))
    std::ranges::move(stored_rows(manifest, json.name.string()), std::back_inserter(rows));
  if (!is_file(csv.path)) return;
  if (fs::file_size(csv.path) > kLargestTable || !manifest.lists_csv(sylver::read_file(csv.path))) {
    console.warn(csv.name.string() + " differs from its manifest");
    read_csv(csv, {csv.name.string()}, console);
  } else if (!manifest.has("rows")) {
    RowSource source = some_run_of(manifest);
    source.file = json.name.string();
    read_csv(csv, source, console);
  }
}

void TableFiles::read_csv(const Input& input, const RowSource& source, Console& console) {
  const std::string name = input.name.string();
  std::string text;
  std::optional<TableReader> table;
  const bool by_n = game_->rows == GameKind::Rows::kByN;
  try {
    text = read_text(input.path, kLargestTable);
    TableReader first = table.emplace(text, name);
    const bool has_rows = first.next();
    if (!input.is_named && has_rows && first.game().is_stated() && !is_same(first.game(), wanted_))
      return;
    // Positions that name no game are those of classic, as a book's export has them.
    const bool is_unnamed_list = has_rows && !first.game().is_stated() && lists_positions(*table);
    if (!input.is_named && is_unnamed_list && game_->rows != GameKind::Rows::kByGenerators) return;
    if (has_rows) prefixing(name + ": ", [&] { first.game().require(wanted_); });
    require_results(*table, by_n);
    if (!has_rows) throw BadInput(name + " has no rows");
    const bool is_export = table->has(Column::kAssumed) && table->has(Column::kChecked) && !by_n;
    if (!input.is_named && !first.game().is_stated() && !is_export)
      throw BadInput(name + " names no game, so it counts only if it is named itself");
  } catch (const BadInput& fault) {
    if (input.is_named) throw;
    return console.warn(fmt::format("passing over a file: {}", fault.what()));
  }
  add_rows_of(*table, source);
}

void TableFiles::add_rows_of(TableReader table, const RowSource& source) {
  const bool by_n = game_ == nullptr || game_->rows == GameKind::Rows::kByN;
  const std::optional<std::size_t> moves_left = place_of_moves_left(table);
  table.for_each_row([&] {
    table.game().require(wanted_);
    TableRow row = completed(read_row(table, by_n ? nullptr : game_));
    read_method_and_check(table, row.answer);
    if (by_n && game_ != nullptr && moves_left) {
      row.answer.left.open = prefixing("moves_left: ", [&] {
        return moves_in_runs(table.cells()[*moves_left], game_->n_range());
      });
    }
    rows.push_back({.position = {by_n ? std::optional(n_of(table)) : std::nullopt, row.position},
                    .answer = std::move(row.answer),
                    .sources = {source}});
  });
}

void TableFiles::read_named(const SourceTable& table) {
  const fs::path json = fs::path(table.path).replace_extension(".json");
  const fs::path name = fs::path(table.name).replace_extension(".json");
  std::vector<Record> stored;
  try {
    if (is_file(json)) {
      Manifest::parse(read_text(json, kLargestResultFile), json, [&](const Manifest& manifest) {
        if (manifest.lists_csv(table.text)) stored = stored_rows(manifest, name.string());
      });
    }
  } catch (const std::runtime_error&) {
    // The user named the CSV, which is whole without a manifest.
  }
  if (stored.empty())
    return add_rows_of(TableReader(table.text, table.path.string()), {table.name.string()});
  for (Record& row : stored) {
    // A manifest also keeps the results that its last sweep did not ask for.
    const auto shown = table.by_n.find(row.position.n.value_or(0));
    if (shown == table.by_n.end()) continue;
    if (!shown->second.answer.nim) row.answer.nim.reset();
    rows.push_back(std::move(row));
  }
}

}  // namespace sylver::cli
