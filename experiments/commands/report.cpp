#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/commands/commands.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/destination.hpp"
#include "sylver/platform/files.hpp"

namespace sylver::cli {
namespace {

class ReportCommand final : public Command {
  using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

  Flags flags() override {
    return with_shared(
        "game quiet", {claim_flag(claims_), output_flag(output_),
                       path_flag("figures", "DIR", "Also save each figure there, as SVG", figures_),
                       switch_flag("pdf", "Save the figures as PDF too, with rsvg-convert", pdf_),
                       title_flag(title_)});
  }

  void check_flags() const {
    if (words.empty()) throw BadInput("name a table, such as results/simplified.csv");
    if (pdf_ && figures_.empty()) throw BadInput("--pdf: it needs --figures DIR");
    if (output_.empty() && figures_.empty() && stdout_is_terminal()) {
      throw BadInput("give --output FILE.html, or --figures DIR");
    }
  }

  ExitStatus run() override {
    check_flags();
    std::vector<std::string> inputs = words;
    for (std::filesystem::path table : words) inputs.push_back(table.replace_extension(".json"));
    check_output(output_, inputs);
    if (!figures_.empty()) require_writable(figures_);

    const Text game = spec.game != nullptr ? spec.game->name : "";
    Console console(limits.quiet);
    std::vector<SourceTable> tables;
    for (const std::string& file : words) {
      const SourceTable& table = tables.emplace_back(file, game);
      if (table.game.empty() && table.by_n.empty()) {
        throw BadInput(file + " names no game; give --game euclid or --game classic");
      }
      if (table.game.empty() && game.empty()) {
        console.warn(file + " names no game, so it is taken as simplified; --game says otherwise");
      }
    }
    const auto is_by_n = [](const SourceTable& table) { return !table.by_n.empty(); };
    if (!claims_.empty() && std::ranges::none_of(tables, is_by_n)) {
      throw BadInput("--claim: it needs a table with one row for each n");
    }
    const Report report(std::move(tables), game.empty() ? "simplified" : game, claims_);
    const Files files = figure_files(report, console);
    for (const auto& [path, contents] : files) require_no_input(path, inputs);
    if (!output_.empty() || figures_.empty()) {
      deliver(output_, report.html(title_.empty() ? "Sylver Coinage and its relatives" : title_));
    }
    if (!figures_.empty()) {
      for (const auto& [path, contents] : files) deliver(path, contents);
      console.info(fmt::format("figures written to {}: {}", figures_.string(), files.size()));
    }
    return kAnswered;
  }

  /// All are made before any is written, so that a missing converter leaves nothing half done.
  [[nodiscard]] Files figure_files(const Report& report, Console& console) const {
    Files files;
    if (figures_.empty()) return files;
    Budget budget = limits.budget();
    console.attach(budget);
    for (const Figure& figure : report.figures()) {
      files.emplace_back(figures_ / (figure.name + ".svg"), figure.svg);
      if (pdf_) files.emplace_back(figures_ / (figure.name + ".pdf"), figure.pdf(budget));
    }
    return files;
  }

  std::vector<Claim> claims_;
  std::filesystem::path output_;
  std::filesystem::path figures_;
  bool pdf_ = false;
  std::string title_;
};

}  // namespace

OwnedCommand report_command() {
  return make_command<ReportCommand>(
      {"report", "CSV...", "Write one HTML page of verdicts, figures and tables",
       "  sylver report results/*.csv --output report.html\n"
       "  sylver report results/simplified.csv --figures figures --pdf\n"});
}

}  // namespace sylver::cli
