#include "experiments/report/pairing_table.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "experiments/render/answers.hpp"
#include "experiments/render/escape.hpp"
#include "experiments/render/proof_words.hpp"
#include "sylver/proof/pairing.hpp"

namespace sylver::cli {
namespace {

/// LaTeX cannot break a row across pages, and a row with more numbers might not fit on one.
constexpr std::size_t kMostNumbersInPlay = 100;

/// Says what is proved, and how to read the table.
std::string pairing_legend(const Pairing& pairing) {
  std::string text = claims_in_words(pairing.proved) +
                     " The loser is to move in each position, and the winner answers each number "
                     "of a pair with its mate.";
  if (pairing.has_one_way_answer())
    text += " An entry x: y is a one-way answer: y answers x, but has another answer itself.";
  if (pairing.proved.misere)
    text += " An entry x: none means that x leaves the winner no move, which wins.";
  std::vector<std::string> no_sums;
  if (pairing.proved.game.starts_with("knockout"))
    no_sums.push_back(std::to_string(pairing.proved.bound));
  if (!pairing.proved.forbidden.empty()) no_sums.emplace_back("a forbidden number");
  if (!no_sums.empty())
    text += fmt::format(" What would make {} a sum is not in play.", fmt::join(no_sums, " or "));
  if (pairing.ends_by_2_and_3) {
    text += " (2, 3) is always a pair, and naming both leaves nothing in play.";
  }
  return text;
}

Cells pairing_row(const Pairing& pairing, std::size_t index) {
  std::vector<int> in_play;
  std::vector<std::string> entries;
  for (const auto& [move, answer] : pairing.answers.at(pairing.lines[index])) {
    if (pairing.ends_by_2_and_3 && move <= 3) continue;
    in_play.push_back(move);
    if (answer.reply == 0) {
      entries.push_back(fmt::format("{}: none", move));
    } else if (pairing.is_one_way(answer)) {
      entries.push_back(fmt::format("{}: {} → {}", move, answer.reply, pairing.next(answer)));
    } else if (move < answer.reply) {
      entries.push_back(fmt::format("({}, {}) → {}", move, answer.reply, pairing.next(answer)));
    }
  }
  return {index + 1, in_play.empty() ? "none" : spaced(in_play),
          fmt::format("{}", fmt::join(entries, "; "))};
}

DataTable pairing_grid(const Pairing& pairing) {
  const bool is_short = pairing.ends_by_2_and_3;
  DataTable grid = {{"Position", is_short ? "In play besides 2 and 3" : "In play",
                     fmt::format("Pairs{}, and the position that each leads to",
                                 pairing.has_one_way_answer() ? " and one-way answers" : "")}};
  for (std::size_t i = 0; i + (is_short ? 1 : 0) < pairing.lines.size(); ++i)
    grid.rows.push_back(pairing_row(pairing, i));
  std::vector<int> named = pairing.proved.position;
  if (pairing.opening != 0) named.push_back(pairing.opening);
  grid.rows[0][0] = named.empty() ? "1, the start" : "1, after " + spaced(named);
  return grid;
}

LatexTable pairing_in_latex(const DataTable& grid) {
  constexpr std::array kShares = {0.14, 0.23, 0.53};
  LatexTable table;
  for (const double share : kShares) table.columns += wrapping_column(share);
  table.columns = "@{}" + table.columns + "@{}";
  const auto line_of = [](const Cells& cells) {
    return fmt::format("{0}{1} & {0}{2} & {0}{3} {4}\n", kRagged, cells[0].text(), cells[1].text(),
                       cells[2].text(), kRaggedRowEnd);
  };
  table.head = line_of({grid.header.begin(), grid.header.end()}) + "\\midrule\n";
  for (const Cells& row : grid.rows) {
    std::size_t lines = 1;
    for (std::size_t i = 0; i < row.size(); ++i)
      lines = std::max(lines, wrapped_lines(row[i].text().size(), kShares.at(i)));
    table.lines += lines;
    // A line breaks only between entries.
    const std::string tied = boost::replace_all_copy(as_latex(row[2].text()), " ", "~");
    table.body += line_of({row[0], row[1], boost::replace_all_copy(tied, ";~", "; ")});
  }
  return table;
}

/// Each move has a row. The winner's opening answers no move, and is played in position 0.
DataTable pairing_by_move(const Pairing& pairing) {
  DataTable table = {{"position", "move", "answer", "next", "paired"}};
  if (pairing.opening != 0) table.rows.push_back({0, Cell(), pairing.opening, 1, false});
  for (std::size_t i = 0; i < pairing.lines.size(); ++i) {
    for (const auto& [move, answer] : pairing.answers.at(pairing.lines[i])) {
      table.rows.push_back(answer.reply == 0
                               ? Cells{i + 1, move, Cell(), Cell(), false}
                               : Cells{i + 1, move, answer.reply, pairing.next(answer),
                                       !pairing.is_one_way(answer)});
    }
  }
  return table;
}

}  // namespace

std::string pairing_table(const Certificate& certificate, const Options& options) {
  const Pairing pairing =
      prefixing("--format: ", [&] { return Pairing(certificate, kMostNumbersInPlay); });
  if (options.format == "csv") return naming_game(pairing_by_move(pairing), options.spec).csv();
  Caption caption = options.caption;
  const DataTable grid = pairing_grid(pairing);
  const std::string legend = pairing_legend(pairing);
  if (options.format == "markdown") return markdown_table(grid, caption.title, legend);
  // An author who writes the caption may still want the legend's words.
  if (caption.has_words())
    return fmt::format("% {}\n{}", legend, pairing_in_latex(grid).with(caption));
  caption.latex = boost::replace_all_copy(as_latex(legend), "(2, 3)", "(2,~3)");
  return pairing_in_latex(grid).with(caption);
}

}  // namespace sylver::cli
