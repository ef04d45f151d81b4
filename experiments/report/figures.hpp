// The figures of a report. Each function gives none if there is nothing to show.
#pragma once

#include "experiments/support/result_table.hpp"

namespace sylver::cli {

struct Figure {
  std::string name;  ///< The figure's file is named after it.
  std::string title;
  std::string caption;
  std::string svg;
};

/// These are the costs of the latest steps that computed a whole table. A key says whether the
/// table was of nim-values, and gives its n.
struct Costs {
  using Series = std::map<std::pair<bool, int>, double>;
  Series seconds;
  Series bytes;  ///< These are the bytes of cubes, at their peak.
};

/// Draws the winners, the nim-values, the winning moves and the costs. `bounded` says that no move
/// is above n.
std::vector<Figure> figures_by_n(const ResultTable& table, const Costs& costs,
                                 std::string_view subject, bool bounded);
/// Plots each reply to an opening against its answer.
std::vector<Figure> figures_of_campaign(const ResultTable& replies, std::string_view subject);

/// Draws the winner for each pair of starting numbers.
std::vector<Figure> figures_of_sheets(const PositionResults& sheets);

}  // namespace sylver::cli
