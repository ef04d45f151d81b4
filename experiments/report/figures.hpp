// The figures of a report. Each function gives none if there is nothing to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/report/provenance.hpp"
#include "sylver/core/budget.hpp"

namespace sylver::cli {

struct Figure {
  std::string name;  ///< The figure's file is named after it.
  std::string title;
  std::string caption;
  std::string svg;

  /// Runs rsvg-convert, which keeps the drawing a vector one and embeds its fonts. Throws
  /// SystemFailure or Stopped.
  [[nodiscard]] std::string pdf(const Budget& budget) const;
};

/// Draws the winners, the nim-values and the winning moves. `bounded` says that no move is above n.
std::vector<Figure> figures_by_n(const ResultTable& table, std::string_view subject, bool bounded);
std::vector<Figure> figures_of_costs(const Costs& costs, std::string_view subject);
/// Plots each reply to an opening against its answer.
std::vector<Figure> figures_of_campaign(const ResultTable& replies, std::string_view subject);

/// Draws the winner for each pair of starting numbers.
std::vector<Figure> figures_of_sheets(const PositionResults& sheets);

}  // namespace sylver::cli
