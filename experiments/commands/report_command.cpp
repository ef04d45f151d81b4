#include "experiments/commands/commands.hpp"
#include "experiments/render/converter.hpp"
#include "experiments/report/report.hpp"
#include "experiments/support/shipped.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/solve/stored_table.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

/// Takes the tables of a folder that name their game, or only those of the game that is asked for.
void add_folder(const fs::path& folder, Text game, Console& console,
                std::vector<SourceTable>& tables) {
  for (const fs::path& file : table_files_in(folder)) {
    if (lowered(file.extension().string()) != ".csv") continue;
    try {
      SourceTable table(file, console);
      if (table.game.empty())
        throw BadInput(file.string() + " names no game, so it counts only if it is named itself");
      table.name = file.lexically_relative(folder);
      if (game.empty() || table.game == game) tables.push_back(std::move(table));
    } catch (const BadInput& fault) {
      console.warn(fmt::format("passing over a file: {}", fault.what()));
    }
  }
}

void add_file(const std::string& file, Text game, Console& console,
              std::vector<SourceTable>& tables) {
  SourceTable& table = tables.emplace_back(file, console, game);
  table.name = table.path.filename();
  if (table.game.empty() && table.by_n.empty())
    throw BadInput(file + " names no game; give --game euclid or --game classic");
  if (table.game.empty() && game.empty())
    console.warn(file + " names no game, so it is taken as simplified; --game says otherwise");
  if (table.game.empty()) table.game = game.empty() ? "simplified" : game;
}

std::vector<SourceTable> tables_to_report(const Options& options, Console& console) {
  const Text game = options.spec.game != nullptr ? options.spec.game->name : "";
  std::vector<SourceTable> tables;
  if (options.words.empty()) add_folder(shipped_folder(), game, console, tables);
  for (const std::string& word : options.words) {
    std::error_code ignored;
    fs::is_directory(word, ignored) ? add_folder(word, game, console, tables)
                                    : add_file(word, game, console, tables);
  }
  if (tables.empty())
    throw BadInput(
        fmt::format("there is no table{}{} to report on", game.empty() ? "" : " of ", game));
  // A page goes to other people, so it shows a folder only to tell two tables apart.
  std::map<fs::path, int> uses;
  for (const SourceTable& table : tables) ++uses[table.name];
  for (SourceTable& table : tables) {
    if (uses[table.name] > 1) table.name = table.path;
  }
  return tables;
}

Report report_on(const std::vector<SourceTable>& tables, const Options& options) {
  const auto is_by_n = [](const SourceTable& table) { return !table.by_n.empty(); };
  if (!options.claims.empty() && std::ranges::none_of(tables, is_by_n))
    throw BadInput("--claim: it needs a table with one row for each n");
  const std::string& title = options.caption.title;
  return report_of(
      sections_of(tables, options.claims, [&](int n) { return is_asked(options.spec, n); }),
      title.empty() ? "Sylver Coinage and its relatives" : title);
}

}  // namespace

Result report_command(Options& options, Console& console) {
  const std::filesystem::path& folder = options.figures.folder;
  if (options.figures.pdf && folder.empty()) throw BadInput("--pdf: it needs --figures DIR");
  if (options.output.empty() && folder.empty() && stdout_is_terminal())
    throw BadInput("give --output FILE.html, or --figures DIR");
  const std::vector<SourceTable> tables = tables_to_report(options, console);
  std::vector<std::string> inputs;
  for (const SourceTable& table : tables)
    inputs.insert(inputs.end(), {table.path, fs::path(table.path).replace_extension(".json")});
  check_output(options.output, inputs);
  if (!folder.empty()) require_writable(folder);

  const Report report = report_on(tables, options);
  if (folder.empty()) return {Document::of(report.html)};

  // All files are made before any is written, so that a missing converter leaves nothing half done.
  Budget budget = options.limits.budget();
  console.attach(budget);
  std::map<std::filesystem::path, std::string> files;
  for (const Figure& figure : report.figures) {
    files[folder / (figure.name + ".svg")] = figure.svg;
    if (options.figures.pdf)
      files[folder / (figure.name + ".pdf")] = svg_as_pdf(figure.svg, budget);
  }
  for (const auto& [path, contents] : files) require_no_input(path, inputs);
  for (const auto& [path, contents] : files) deliver(path, Document::of(contents));
  console.info(fmt::format("figures written to {}: {}", folder.string(), files.size()));
  return options.output.empty() ? Result{} : Result{Document::of(report.html)};
}

}  // namespace sylver::cli
