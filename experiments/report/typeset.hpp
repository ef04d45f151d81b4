// A grid as a table for a paper or a page. The title may be empty.
#pragma once

#include <string>
#include <string_view>

#include "sylver/results/grid.hpp"

namespace sylver::cli {

/// What a LaTeX table is called. Both are LaTeX, and may be empty.
struct Caption {
  std::string text;
  std::string label;
};

/// The parts of a table, all in LaTeX.
struct LatexTable {
  std::string columns;
  std::string head;  ///< The row of headings, and the rule under it.
  std::string body;
  std::size_t lines = 0;  ///< About so many are printed.
  bool is_small = false;

  /// The table uses booktabs, and longtable if it would not fit on a page.
  [[nodiscard]] std::string with(const Caption& caption) const;
};

/// A column that takes this share of the line, and about how many lines a cell takes in it.
std::string wrapping_column(double share);
std::size_t wrapped_lines(std::size_t characters, double share);
/// Such a cell starts with kRagged, which takes over the usual end of a row. This needs no package.
inline constexpr std::string_view kRagged = "\\raggedright ";
inline constexpr std::string_view kRaggedRowEnd = "\\tabularnewline";

/// The rows are folded into up to `groups` groups of columns, which stand side by side.
std::string latex_table(const Grid& grid, const Caption& caption, std::size_t groups = 1);
/// `lead` is a paragraph between the title and the table.
std::string markdown_table(const Grid& grid, std::string_view title, std::string_view lead = "");
std::string html_table(const Grid& grid);

}  // namespace sylver::cli
