#include <algorithm>

#include "experiments/commands/commands.hpp"
#include "experiments/report/report.hpp"
#include "sylver/platform/files.hpp"

namespace sylver::cli {
namespace {

using FigureFiles = std::vector<std::pair<std::filesystem::path, std::string>>;

Report report_on(const Options& options, Console& console) {
  const Text game = options.spec.game != nullptr ? options.spec.game->name : "";
  std::vector<SourceTable> tables;
  for (const std::string& file : options.words) {
    const SourceTable& table = tables.emplace_back(file, console, game);
    if (table.game.empty() && table.by_n.empty())
      throw BadInput(file + " names no game; give --game euclid or --game classic");
    if (table.game.empty() && game.empty())
      console.warn(file + " names no game, so it is taken as simplified; --game says otherwise");
  }
  const auto is_by_n = [](const SourceTable& table) { return !table.by_n.empty(); };
  if (!options.claims.empty() && std::ranges::none_of(tables, is_by_n))
    throw BadInput("--claim: it needs a table with one row for each n");
  return {std::move(tables), game.empty() ? "simplified" : game, options.claims};
}

/// All are made before any is written, so that a missing converter leaves nothing half done.
FigureFiles figure_files(const Report& report, const Options& options, Console& console) {
  const auto& [folder, pdf] = options.figures;
  FigureFiles files;
  if (folder.empty()) return files;
  Budget budget = options.limits.budget();
  console.attach(budget);
  for (const Figure& figure : report.figures()) {
    files.emplace_back(folder / (figure.name + ".svg"), figure.svg);
    if (pdf) files.emplace_back(folder / (figure.name + ".pdf"), figure.pdf(budget));
  }
  return files;
}

}  // namespace

Result report_command(Options& options, Console& console) {
  const std::filesystem::path& folder = options.figures.folder;
  if (options.words.empty()) throw BadInput("name a table, such as results/simplified.csv");
  if (options.figures.pdf && folder.empty()) throw BadInput("--pdf: it needs --figures DIR");
  if (options.output.empty() && folder.empty() && stdout_is_terminal())
    throw BadInput("give --output FILE.html, or --figures DIR");
  std::vector<std::string> inputs = options.words;
  for (std::filesystem::path table : options.words)
    inputs.push_back(table.replace_extension(".json"));
  check_output(options.output, inputs);
  if (!folder.empty()) require_writable(folder);

  const Report report = report_on(options, console);
  const FigureFiles files = figure_files(report, options, console);
  for (const auto& [path, contents] : files) require_no_input(path, inputs);
  for (const auto& [path, contents] : files) deliver(path, contents);
  if (!folder.empty()) {
    console.info(fmt::format("figures written to {}: {}", folder.string(), files.size()));
    if (options.output.empty()) return {};
  }
  const std::string& title = options.caption.title;
  return {Document::of(report.html(title.empty() ? "Sylver Coinage and its relatives" : title))};
}

}  // namespace sylver::cli
