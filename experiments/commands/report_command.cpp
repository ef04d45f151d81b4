#include "experiments/commands/commands.hpp"
#include "experiments/render/converter.hpp"
#include "experiments/report/report.hpp"
#include "sylver/platform/files.hpp"

namespace sylver::cli {
namespace {

Report report_on(const Options& options, Console& console) {
  const Text game = options.spec.game != nullptr ? options.spec.game->name : "";
  std::vector<SourceTable> tables;
  for (const std::string& file : options.words) {
    SourceTable& table = tables.emplace_back(file, console, game);
    if (table.game.empty() && table.by_n.empty())
      throw BadInput(file + " names no game; give --game euclid or --game classic");
    if (table.game.empty() && game.empty())
      console.warn(file + " names no game, so it is taken as simplified; --game says otherwise");
    if (table.game.empty()) table.game = game.empty() ? "simplified" : game;
  }
  const auto is_by_n = [](const SourceTable& table) { return !table.by_n.empty(); };
  if (!options.claims.empty() && std::ranges::none_of(tables, is_by_n))
    throw BadInput("--claim: it needs a table with one row for each n");
  const std::string& title = options.caption.title;
  return report_of(tables, options.claims,
                   title.empty() ? "Sylver Coinage and its relatives" : title);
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
