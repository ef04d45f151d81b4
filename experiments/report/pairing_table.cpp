#include "experiments/report/pairing_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "experiments/render/answers.hpp"
#include "experiments/render/escape.hpp"
#include "experiments/render/proof_words.hpp"

namespace sylver::cli {
namespace {

bool has_one_way_answer(const Pairing& pairing) {
  return std::ranges::any_of(pairing.positions, [](const Pairing::Position& position) {
    return std::ranges::any_of(position, [](auto& one) { return one.answer && !one.is_paired; });
  });
}

/// What is proved, and how to read the table.
std::string pairing_legend(const Pairing& pairing) {
  std::string text = claims_in_words(pairing.proved) +
                     " The loser is to move in each position, and the winner answers each number "
                     "of a pair with its mate.";
  if (has_one_way_answer(pairing))
    text += " An entry x: y is a one-way answer: y answers x, but has another answer itself.";
  if (pairing.proved.misere)
    text += " An entry x: none means that x leaves the winner no move, which wins.";
  std::vector<std::string> no_sums;
  if (pairing.proved.game.starts_with("knockout")) no_sums.push_back(cell_of(pairing.proved.bound));
  if (!pairing.proved.forbidden.empty()) no_sums.emplace_back("a forbidden number");
  if (!no_sums.empty())
    text += fmt::format(" What would make {} a sum is not in play.", fmt::join(no_sums, " or "));
  if (pairing.ends_by_2_and_3) {
    text += " (2, 3) is always a pair, and naming both leaves nothing in play.";
  }
  return text;
}

std::vector<std::string> pairing_row(std::string name, const Pairing::Position& position,
                                     bool without_2_and_3) {
  std::vector<int> in_play;
  std::vector<std::string> entries;
  for (const auto& [move, answer, next, is_paired] : position) {
    if (without_2_and_3 && move <= 3) continue;
    in_play.push_back(move);
    if (answer == 0) {
      entries.push_back(fmt::format("{}: none", move));
    } else if (!is_paired) {
      entries.push_back(fmt::format("{}: {} → {}", move, answer, next));
    } else if (move < answer) {
      entries.push_back(fmt::format("({}, {}) → {}", move, answer, next));
    }
  }
  return {std::move(name), in_play.empty() ? "none" : spaced(in_play),
          fmt::format("{}", fmt::join(entries, "; "))};
}

Grid pairing_grid(const Pairing& pairing) {
  const bool is_short = pairing.ends_by_2_and_3;
  Grid grid = {{"Position", is_short ? "In play besides 2 and 3" : "In play",
                fmt::format("Pairs{}, and the position that each leads to",
                            has_one_way_answer(pairing) ? " and one-way answers" : "")}};
  for (std::size_t i = 0; i + (is_short ? 1 : 0) < pairing.positions.size(); ++i)
    grid.rows.push_back(pairing_row(std::to_string(i + 1), pairing.positions[i], is_short));
  std::vector<int> named = pairing.proved.position;
  if (pairing.opening != 0) named.push_back(pairing.opening);
  grid.rows[0][0] += named.empty() ? ", the start" : ", after " + spaced(named);
  return grid;
}

std::string pairing_in_latex(const Grid& grid, const Caption& caption) {
  constexpr std::array kShares = {0.14, 0.23, 0.53};
  LatexTable table;
  for (const double share : kShares) table.columns += wrapping_column(share);
  table.columns = "@{}" + table.columns + "@{}";
  const auto line_of = [](const std::vector<std::string>& cells) {
    return fmt::format("{0}{1} & {0}{2} & {0}{3} {4}\n", kRagged, cells[0], cells[1], cells[2],
                       kRaggedRowEnd);
  };
  table.head = line_of(grid.header) + "\\midrule\n";
  for (std::vector<std::string> row : grid.rows) {
    std::size_t lines = 1;
    for (std::size_t i = 0; i < row.size(); ++i)
      lines = std::max(lines, wrapped_lines(row[i].size(), kShares.at(i)));
    table.lines += lines;
    // A line breaks only between entries.
    row[2] = boost::replace_all_copy(as_latex(row[2]), " ", "~");
    boost::replace_all(row[2], ";~", "; ");
    table.body += line_of(row);
  }
  return table.with(caption);
}

/// One row for each move. The winner's opening answers no move, and is played in position 0.
std::string pairing_in_csv(const Pairing& pairing, const JobSpec& spec) {
  DataTable table = {{"position", "move", "answer", "next", "paired"}};
  const auto cell = [](std::size_t number) { return number == 0 ? Cell() : number; };
  if (pairing.opening != 0) table.rows.push_back({0, Cell(), pairing.opening, 1, false});
  for (std::size_t i = 0; i < pairing.positions.size(); ++i) {
    for (const auto& [move, answer, next, is_paired] : pairing.positions[i])
      table.rows.push_back({i + 1, move, cell(answer), cell(next), is_paired});
  }
  return naming_game(std::move(table), spec).csv();
}

}  // namespace

void check_pairing_options(const Options& options) {
  const std::string& format = options.format;
  const JobSpec& spec = options.spec;
  options.caption.check(format == "latex");
  if (!options.caption.title.empty() && (format.empty() || format == "csv"))
    throw BadInput("--title: applies only to --format latex or markdown");
  if (format.empty()) return;
  if (options.explain) throw BadInput("give --format or --explain, not both");
  if (spec.all || spec.nim) {
    throw BadInput(fmt::format("--{}: a pairing table shows one way to win, and proves no more",
                               spec.all ? "all" : "nim"));
  }
}

std::string pairing_table(const Pairing& pairing, const Options& options) {
  if (options.format == "csv") return pairing_in_csv(pairing, options.spec);
  const CaptionOptions& caption = options.caption;
  const Grid grid = pairing_grid(pairing);
  const std::string legend = pairing_legend(pairing);
  if (options.format == "markdown") return markdown_table(grid, caption.title, legend);
  Caption name = caption.in_latex();
  // An author who writes the caption may still want the legend's words.
  if (!name.text.empty()) return fmt::format("% {}\n{}", legend, pairing_in_latex(grid, name));
  name.text = boost::replace_all_copy(as_latex(legend), "(2, 3)", "(2,~3)");
  return pairing_in_latex(grid, name);
}

}  // namespace sylver::cli
