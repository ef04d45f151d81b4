// Sets a table for a paper or a page.
#pragma once

#include "sylver/results/data_table.hpp"

namespace sylver::cli {

/// The title and label of a table, any of which may be empty.
struct Caption {
  std::string title;  ///< This is text, which is escaped.
  std::string latex;  ///< This is LaTeX, which is not.
  std::string label;

  /// Throws BadInput if the flags do not go with each other, or with the format.
  void check(bool is_latex) const;
  [[nodiscard]] bool has_words() const { return !title.empty() || !latex.empty(); }
};

/// The parts of a table, all in LaTeX.
struct LatexTable {
  std::string columns;
  std::string head;  ///< This is the row of headings, and the rule under it.
  std::string body;
  std::size_t lines = 0;  ///< About so many are printed.
  bool is_small = false;

  /// The table uses booktabs, and longtable if it would not fit on a page.
  [[nodiscard]] std::string with(const Caption& caption) const;
};

/// Declares a column that takes this share of the line.
std::string wrapping_column(double share);
/// Estimates how many lines a cell takes in such a column.
std::size_t wrapped_lines(std::size_t characters, double share);
/// Such a cell starts with kRagged, which takes over the usual end of a row. This needs no package.
inline constexpr std::string_view kRagged = "\\raggedright ";
inline constexpr std::string_view kRaggedRowEnd = "\\tabularnewline";

/// The rows are folded into up to `groups` groups of columns, which stand side by side.
std::string latex_table(const DataTable& grid, const Caption& caption, std::size_t groups);
/// `lead` is a paragraph between the title and the table.
std::string markdown_table(const DataTable& grid, std::string_view title,
                           std::string_view lead = "");
std::string html_table(const DataTable& grid);

}  // namespace sylver::cli
