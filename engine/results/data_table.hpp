// Rows of typed cells under a header, and their text.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sylver {

/// Writes the numbers with a space between them.
template <class Numbers>
std::string spaced(const Numbers& numbers) {
  return fmt::format("{}", fmt::join(numbers, " "));
}

/// A cell holds nothing, a truth value, a number, some words or a list of numbers.
struct Cell {
  struct List {
    std::vector<std::int64_t> numbers;
    const char* mark = "";  ///< The text ends with it, as with "..." if the list goes on.
  };

  Cell() = default;
  template <std::integral T>
  Cell(T x) : value(std::conditional_t<std::same_as<T, bool>, bool, std::int64_t>(x)) {}
  template <class T>
  Cell(const std::optional<T>& x) : Cell(x ? Cell(*x) : Cell()) {}
  Cell(std::string words) : value(std::move(words)) {}
  Cell(std::string_view words) : value(std::string(words)) {}
  Cell(const char* words) : value(std::string(words)) {}
  template <std::integral T>
  Cell(const std::vector<T>& numbers, const char* mark = "")
      : value(List{{numbers.begin(), numbers.end()}, mark}) {}

  [[nodiscard]] std::string text() const;

  std::variant<std::monostate, bool, std::int64_t, std::string, List> value;
};
using Cells = std::vector<Cell>;

/// Text that a spreadsheet would run as a formula gets an apostrophe.
std::string csv_line(const Cells& cells);

struct DataTable {
  std::vector<std::string> header;
  std::vector<Cells> rows;

  /// Adds a last column, which has the same cell in every row.
  void add_column(std::string heading, const Cell& cell);
  [[nodiscard]] DataTable with_only(const std::vector<std::size_t>& columns) const;

  [[nodiscard]] std::string csv() const;
  /// Columns of numbers are aligned to the right, and empty columns are left out.
  [[nodiscard]] std::string aligned() const;
};

}  // namespace sylver
