// Reads any table or list of positions, a row at a time. docs/formats.md states the rules.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

/// The columns that the program knows by their headings.
enum class Column : std::uint8_t {
  kN,
  kM,
  kPosition,
  kOutcome,
  kGame,
  kWinner,
  kNim,
  kWinningMoves,
  kComplete,
  kListKind,
  kOneMove,
  kRules,
  kMethod,
  kChecked,
  kAssumed,
  kAssumes,
  kFrobenius,
  kNote,
  kOther
};

/// Letter case, spaces and punctuation do not matter in a heading, so this leaves them out.
std::string heading_letters(std::string_view heading);
Column column_named(std::string_view heading);

/// Whether the cell is empty, or is a word or a sign for a value that is not known.
bool says_nothing(std::string_view cell);

/// Replaces each control character with a space, so that a cell can go into one line of a text.
std::string on_one_line(std::string_view cell);

/// The game and the changes to its rules that a row is about. Both are empty if it does not say.
struct RowGame {
  std::string name;
  std::string rules;

  [[nodiscard]] bool is_stated() const { return !name.empty() || !rules.empty(); }
  /// Throws BadInput, naming both, if the row says that it is about another game or other rules.
  void require(const RowGame& wanted) const;
  [[nodiscard]] bool names_other_game(const RowGame& other) const {
    return !name.empty() && !other.name.empty() && name != other.name;
  }
};

using CellTexts = std::vector<std::string>;

class TableReader {
 public:
  /// Finds the header, if there is one. The text has to outlive the reader and its copies. Every
  /// fault is a BadInput that starts with `name` and the line.
  TableReader(std::string_view text, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// It is empty for a list, in which each line is a position.
  [[nodiscard]] const CellTexts& header() const { return header_; }
  /// These are the lines above a list that were taken as titles.
  [[nodiscard]] const std::vector<int>& titles() const { return titles_; }
  [[nodiscard]] bool has(Column column) const { return place_of(column) < columns_.size(); }
  [[nodiscard]] std::size_t place_of(Column column) const {
    return std::ranges::find(columns_, column) - columns_.begin();
  }
  /// Whether `m` and `n` stand in place of a column of positions.
  [[nodiscard]] bool has_pairs() const {
    return has(Column::kM) && has(Column::kN) && !has(Column::kPosition);
  }
  /// Whether the headings leave no doubt about which cells hold the generators of a position.
  [[nodiscard]] bool lists_generators() const {
    return header_.empty() || has(Column::kPosition) || has_generator_columns_;
  }

  /// Moves to the next row, and returns false at the end.
  bool next();
  /// Calls `action` at each further row, and adds the file and line to a BadInput that it throws.
  void for_each_row(const std::function<void()>& action);

  /// The row's cells are unquoted and trimmed. NA and its like are empty.
  [[nodiscard]] const CellTexts& cells() const { return cells_; }
  /// The cell is empty if the table has no such column.
  [[nodiscard]] std::string_view operator[](Column column) const {
    return has(column) ? cells_[place_of(column)] : std::string_view();
  }
  /// Gives the row's position as text, from its line, its cell or its columns of generators.
  [[nodiscard]] std::string position() const;
  /// Under the usual rules, a row of `positions simplified` is about classic, where its semigroup
  /// has the same options.
  [[nodiscard]] RowGame game() const;

 private:
  [[nodiscard]] std::string_view line() const { return rest_.substr(0, rest_.find('\n')); }
  [[nodiscard]] std::string where() const { return name_ + ":" + std::to_string(line_) + ": "; }
  void skip(std::size_t count);
  void skip_line() { skip(line().size() + 1); }
  bool take_header();
  void index_columns();
  void skip_titles();
  [[nodiscard]] bool is_comment() const;
  bool take_row();
  bool take_listed();

  std::string name_;
  std::string_view rest_;  ///< This is the text that has not been read, from line `next_line_` on.
  int next_line_ = 1;
  int line_ = 1;
  char separator_ = ',';
  CellTexts header_;
  std::vector<Column> columns_;  ///< It has an entry for each heading.
  bool has_generator_columns_ = false;
  bool has_row_names_ = false;  ///< R's write.table gives each row a name that has no heading.
  std::vector<int> titles_;
  std::vector<std::string_view> stated_game_;  ///< A comment may name the game and its rules.
  CellTexts cells_;
};

}  // namespace sylver
