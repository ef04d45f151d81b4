// A figure of a report, and the marks that mean the same in all of them.
//
// A new figure is a function that draws on a Canvas and returns figure_of() it. figures.hpp
// declares it, and figures_of() in section.cpp says which sections get it.
#pragma once

#include "experiments/report/canvas.hpp"
#include "experiments/support/result_table.hpp"
#include "sylver/core/units.hpp"

namespace sylver::cli {

struct Figure {
  std::string name;  ///< The figure's file is named after it.
  std::string title;
  std::string caption;
  std::string svg;
};

/// `subject` says what the rows are about, as in "simplified (misere)".
inline Figure figure_of(const Canvas& canvas, std::string_view subject, Figure words) {
  words.svg = canvas.svg(fmt::format("{}: {}", subject, words.title));
  return words;
}

inline constexpr Mark kFirstMark = {Mark::kCircle, colour::kBlue};
inline constexpr Mark kSecondMark = {Mark::kTriangle, colour::kOrange};
inline constexpr Mark kAssumedMark = {Mark::kDiamond, colour::kPurple};

/// Gives the row's own mark, unless the row is assumed.
inline Mark mark_of(const TableRow& row, const Mark& own) {
  return row.answer.assumed() ? kAssumedMark : own;
}

/// A saved figure has no caption, so the drawing itself says which rows are assumed.
inline Canvas& with_assumed(Canvas& canvas, const ResultTable& table, std::string_view key = "n") {
  constexpr std::size_t kLongestList = 24;
  std::vector<int> assumed;
  for (const auto& [n, row] : table) {
    if (row.answer.assumed() && row.answer.known()) assumed.push_back(n);
  }
  if (assumed.empty()) return canvas;
  std::string list = fmt::format("{} = {}", key, format_runs(assumed));
  if (list.size() > kLongestList) list = fmt::format("{} rows", assumed.size());
  canvas.footnote({kAssumedMark, "rests on assumed facts: " + list});
  return canvas;
}

}  // namespace sylver::cli
