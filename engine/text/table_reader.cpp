#include "sylver/text/table_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "sylver/core/errors.hpp"
#include "sylver/text/variant.hpp"

namespace sylver {
namespace {

constexpr int kLatestHeader = 100;
constexpr std::size_t kMostColumns = 1000;
/// A position past its limit of numbers still gets a row, which says so.
constexpr std::size_t kMostCellsInList = 1'000'000;
/// In a list, a cell may hold the separators that come later here, but not the earlier ones.
constexpr std::string_view kCellSeparators = "\t;|, ";
constexpr std::string_view kAroundWords = "\t;|, \"";

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != kNowhere; }
bool is_digits(std::string_view text) {
  return has_digit(text) && trimmed(text, "0123456789").empty();
}
bool starts_with_letter(std::string_view text) {
  return !text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0;
}

bool is_missing(std::string_view cell) {
  static const auto words = words_of("na n/a #n/a <na> nan null");
  return cell.size() < 5 && std::ranges::count(words, lowered(cell)) > 0;
}

/// Gives the line without its comment, or nothing if it only rules off or closes a table. A
/// spreadsheet's error, such as #N/A, starts no comment.
std::string_view content_of(std::string_view line) {
  static const auto errors = words_of("#N/A #DIV/0! #NAME? #NUM! #REF! #VALUE!");
  std::size_t comment = line.find('#');
  const auto is_there = [&](std::string_view error) {
    return line.substr(comment).starts_with(error);
  };
  while (comment != kNowhere && std::ranges::any_of(errors, is_there))
    comment = line.find('#', comment + 1);
  line = line.substr(0, comment);
  return trimmed(line, "\t;|, \"-:`]").empty() ? "" : trimmed(line, " ");
}

std::string_view take_front(std::string_view& text, std::size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

/// Takes one record of CSV, whose quoted cells may span lines.
CellTexts take_cells(std::string_view& text, char separator, std::size_t most = kMostColumns) {
  const std::string ends = {separator, '\n'};
  CellTexts cells;
  do {
    if (cells.size() == most) throw BadInput(fmt::format("more than {} columns", most));
    take_front(text, text.find_first_not_of(' '));
    std::string cell;
    // A quote inside quotes is doubled, which reads as two quoted pieces in a row.
    for (bool first = true; text.starts_with('"'); first = false) {
      const std::size_t close = text.find('"', 1);
      if (close == kNowhere) throw BadInput("a quote is never closed");
      cell += take_front(text, close + 1).substr(first ? 1 : 0, first ? close - 1 : close);
    }
    cell += take_front(text, text.find_first_of(ends));
    cells.emplace_back(is_missing(trimmed(cell)) ? "" : trimmed(cell));
  } while (take_front(text, 1).starts_with(separator));
  return cells;
}

/// Splits a line of a list, and gives the cells that hold something and their separator.
std::pair<CellTexts, char> filled_cells(std::string_view line) {
  for (const char* separator = kCellSeparators.data();; ++separator) {
    std::string_view rest = line = trimmed(line, {separator, 1});
    CellTexts cells = take_cells(rest, *separator, kMostCellsInList);
    std::erase(cells, "");
    if (cells.size() > 1 || *separator == kCellSeparators.back()) return {cells, *separator};
  }
}

/// Joins cells that each hold one generator, or gives the only cell.
std::string joined_generators(CellTexts cells, char separator) {
  for (std::string& cell : cells) {
    cell = as_whole_number(cell);
    if (cell.find('#') != kNowhere) throw BadInput("expected a number, not " + in_quotes(cell));
    if (cells.size() > 1 && cell.find("..") == kNowhere &&
        std::ranges::count_if(words_of(cell, " ,;"), has_digit) > 1) {
      throw BadInput(
          "the line has columns, and one holds several numbers; head the column of positions "
          "with position");
    }
  }
  return fmt::format("{}", fmt::join(cells, std::string{separator}));
}

/// R quotes its headings and the names of its rows, but no numbers. A program that quotes every
/// cell writes no such names.
bool starts_with_row_name(std::string_view header, std::size_t width, std::string_view line,
                          const CellTexts& cells, char separator) {
  return header.starts_with('"') && line.starts_with('"') && cells.size() == width + 1 &&
         (separator == ' ' || !line.ends_with('"') || !is_digits(cells.back()));
}

/// Row names stand under no heading, or under #.
bool may_hold_generator(std::string_view heading) {
  const Column column = column_named(heading);
  return !heading.empty() && heading != "#" && (column == Column::kOther || column <= Column::kM);
}

/// Whether the headings are such as m,n or g1,g2,g3, or are one word after a column of row names.
bool names_generators(const CellTexts& header) {
  CellTexts stems;
  for (const std::string& heading : header) {
    if (may_hold_generator(heading)) {
      stems.push_back(lowered(trimmed(heading, "0123456789_ ")));
    } else if (const Column column = column_named(heading);
               column < Column::kNote && column != Column::kGame && column != Column::kRules) {
      return false;
    }
  }
  if (stems.empty() || !std::ranges::all_of(stems, starts_with_letter)) return false;
  if (stems.size() == 1) {
    return header.size() == 2 && header[0].empty() && stems[0].find(' ') == kNowhere;
  }
  std::ranges::sort(stems);
  const std::string letters = fmt::format("{}", fmt::join(stems, ""));
  return stems.front() == stems.back() ||
         std::ranges::any_of(words_of("mn abcdefgh pqrs xyz"), [&](std::string_view run) {
           return letters.size() == stems.size() && run.starts_with(letters);
         });
}

bool is_known_heading(std::string_view heading) { return column_named(heading) != Column::kOther; }

/// `is_prose` says that the cells are words with spaces between them and no quotes.
bool is_header(const CellTexts& cells, bool is_prose) {
  const auto has = [&](Column one) { return std::ranges::count(cells, one, column_named) > 0; };
  const auto known = std::ranges::count_if(cells, is_known_heading);
  const auto filled = std::ssize(cells) - std::ranges::count(cells, "");
  const auto is_common_word = [](std::string_view word) {
    return !word.empty() && column_named(word) >= Column::kMethod;
  };
  if (names_generators(cells)) return !is_prose || !has(Column::kNote);
  if (is_prose && std::ranges::any_of(cells, is_common_word)) return false;
  if (known > 1) return has(Column::kPosition) || has(Column::kN);
  // Under a lone heading, a comma separates numbers and not cells.
  return has(Column::kPosition) && (filled > 1 || cells[0].empty());
}

bool starts_with_two_numbers(std::string_view line) {
  const auto words = words_of(line.substr(0, 100), "\t;|, \"{}<>()[]");
  return words.size() > 1 && is_digits(words[0]) && is_digits(words[1]);
}

bool is_title(std::string_view line) {
  const std::string_view words = trimmed(line, kAroundWords);
  const std::string_view first = words.substr(0, words.find_first_of(kAroundWords));
  return bare_position(line).numbers == line &&
         ((starts_with_letter(first) && !is_missing(first)) ||
          (!has_digit(line) && line.find('{') == kNowhere));
}

/// Whether a title could also be the header of a row that has `width` cells.
bool could_head(std::string_view title, std::string_view row, std::size_t width, char separator) {
  const auto names = words_of(title, {&separator, 1});
  if (separator == ' ') {
    return title.find("\" \"") != kNowhere ||
           std::ranges::count_if(names, is_known_heading) > (names.size() == width ? 0 : 1);
  }
  return (title.starts_with(separator) && !row.starts_with(separator)) || names.size() == width ||
         (names.size() > 1 && names.size() == words_of(title, kAroundWords).size());
}

}  // namespace

std::string heading_letters(std::string_view heading) {
  std::string letters = lowered(heading);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

std::string on_one_line(std::string_view cell) {
  std::string line(cell);
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' '; }, ' ');
  return line;
}

Column column_named(std::string_view heading) {
  // The lists of names are in the order of Column.
  static const auto names = words_of(
      " n , m , position generators , outcome , game , winner winners , nim nimvalue nimvalues "
      "grundy grundyvalue , winningmoves , movescomplete , movelist , winningmove , rules , method "
      ", checked , assumed , assumes , frobenius , id note notes remark remarks comment comments ",
      ",");
  const auto has_it = [word = " " + heading_letters(heading) + " "](std::string_view list) {
    return list.find(word) != kNowhere;
  };
  return static_cast<Column>(std::ranges::find_if(names, has_it) - names.begin());
}

void RowGame::require(const RowGame& wanted) const {
  if (!is_stated() || !wanted.is_stated()) return;
  const bool is_same_game = !names_other_game(wanted);
  if (is_same_game && rules == wanted.rules) return;
  const auto named = [&](const RowGame& game) {
    if (!is_same_game) return in_quotes(with_rules(game.name, game.rules));
    return game.rules.empty() ? "the usual ones" : in_quotes(game.rules);
  };
  throw BadInput(fmt::format("the rows are {}: {} and {}",
                             is_same_game ? "under different rules" : "about different games",
                             named(*this), named(wanted)));
}

TableReader::TableReader(std::string_view text, std::string name)
    : name_(std::move(name)), rest_(text) {
  // The list that `positions` writes for GAP starts with a line such as "# game: simplified
  // (misere)".
  if (const std::string_view mark = "# game: "; text.starts_with(mark))
    stated_game_ = words_of(line().substr(mark.size()), "()");
  for (; !rest_.empty() && next_line_ <= kLatestHeader && !starts_with_two_numbers(line());
       skip_line()) {
    if (take_header()) return;
  }
  rest_ = text;
  next_line_ = 1;
  try {
    skip_titles();
  } catch (const BadInput&) {
    // The line is no title, and next() reports what is wrong with it.
  }
}

void TableReader::skip(std::size_t count) {
  next_line_ += static_cast<int>(std::ranges::count(take_front(rest_, count), '\n'));
}

bool TableReader::take_header() {
  const std::string_view heading = line();
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    std::string_view rest = rest_;
    try {
      CellTexts cells = take_cells(rest, separator);
      // The heading # stands over the numbers of the rows.
      if (trimmed(heading).starts_with('#') && (cells[0] != "#" || separator == ' ')) continue;
      if (!is_header(cells, separator == ' ' && !heading.starts_with('"'))) continue;
      header_ = std::move(cells);
      std::string_view first = rest;
      has_row_names_ =
          starts_with_row_name(heading, header_.size(), rest.substr(0, rest.find('\n')),
                               take_cells(first, separator), separator);
    } catch (const BadInput&) {
      if (header_.empty()) continue;  // A title need not be CSV, and next() reports a bad row.
    }
    separator_ = separator;
    line_ = next_line_;
    skip(rest_.size() - rest.size());
    index_columns();
    return true;
  }
  return false;
}

void TableReader::index_columns() {
  for (std::string& heading : header_) {
    std::ranges::replace(heading, '\n', ' ');
    const Column column = column_named(heading);
    if (has(column) && column < Column::kMethod)
      throw BadInput(where() + "two columns are headed " + in_quotes(heading));
    columns_.push_back(column);
  }
  has_generator_columns_ = names_generators(header_);
}

void TableReader::skip_titles() {
  std::vector<std::string_view> above;
  for (; !rest_.empty(); skip_line()) {
    const std::string_view title = content_of(line());
    if (line().starts_with('#') && line().find_first_of(",;\t") == 1) above.push_back(line());
    if (title.empty()) continue;
    if (!is_title(title)) break;
    column_named(title) == Column::kPosition ? above.clear() : titles_.push_back(next_line_);
    above.push_back(title);
  }
  const std::string_view row = content_of(line());
  const auto [cells, separator] = filled_cells(row);
  for (const std::string_view title : above) {
    has_row_names_ = starts_with_row_name(title, 1, row, cells, separator);
    // As a header that names no known column, it is refused by whoever asks for one.
    if (cells.size() > 1 && could_head(title, row, cells.size(), separator))
      header_ = {std::string(title)};
  }
  if (!header_.empty()) rest_ = {};
}

bool TableReader::next() {
  while (!rest_.empty()) {
    line_ = next_line_;
    if (prefixing(where(), [&] { return header_.empty() ? take_listed() : take_row(); }))
      return true;
  }
  return false;
}

void TableReader::for_each_row(const std::function<void()>& action) {
  while (next()) prefixing(where(), action);
}

/// A line that starts with # is a row if that can be text of its first column, and others follow.
bool TableReader::is_comment() const {
  const std::string_view text = trimmed(line(), " ");
  if (!text.starts_with('#')) return content_of(text).empty() && text.find('#') == kNowhere;
  const auto starts_number = [&](char a, char b) {
    return a == separator_ && a != ' ' && b >= '0' && b <= '9';
  };
  const bool is_short = std::ranges::count(text, separator_) + 1 < std::ssize(header_);
  const bool is_read =
      columns_[0] < Column::kMethod || (has_generator_columns_ && may_hold_generator(header_[0]));
  return content_of(text).empty() &&
         (is_read || (is_short && std::ranges::adjacent_find(text, starts_number) == text.end()) ||
          text.find_first_not_of(kCellSeparators, text.find(separator_)) == kNowhere);
}

bool TableReader::take_row() {
  if (is_comment()) {
    skip_line();
    return false;
  }
  std::string_view rest = rest_;
  cells_ = take_cells(rest, separator_);
  skip(rest_.size() - rest.size());
  // Tables that were joined end to end repeat their header.
  if (cells_ == header_ || std::ranges::count(cells_, "") == std::ssize(cells_)) return false;
  if (has_row_names_) cells_.erase(cells_.begin());
  if (has_generator_columns_ && !may_hold_generator(header_[0]) && cells_.size() < header_.size())
    throw BadInput(
        "fewer cells than the header has, so the first column may be a name or a generator");
  while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
  if (cells_.size() > header_.size()) {
    throw BadInput(fmt::format("more cells than the header has columns; put {} in quotes",
                               has(Column::kWinningMoves) ? "a list of moves" : "the position"));
  }
  cells_.resize(header_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (columns_[i] < Column::kMethod) cells_[i] = as_whole_number(cells_[i]);
  }
  return true;
}

bool TableReader::take_listed() {
  std::string_view text = trimmed(content_of(line()));
  skip_line();
  if (text.empty() || column_named(text) == Column::kPosition) return false;
  if (has_row_names_) text = trimmed(text.substr(text.find('"', 1) + 1), kCellSeparators);
  cells_ = {std::string(text)};
  if (is_printed_row(text)) {
    cells_ = take_cells(text, ',');
  } else if (text.find_first_of("{[(<") == kNowhere || text.find("<NA>") != kNowhere) {
    const auto [cells, separator] = filled_cells(text);
    cells_[0] = joined_generators(cells, separator);
  }
  return !cells_[0].empty();
}

std::string TableReader::position() const {
  if (header_.empty()) return cells_[0];
  if (has(Column::kPosition)) return cells_[place_of(Column::kPosition)];
  CellTexts numbers;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const bool is_of_pair = has_pairs() && columns_[i] <= Column::kM;
    if (is_of_pair && cells_[i].empty()) throw BadInput("the column " + header_[i] + " is empty");
    if (cells_[i].empty() || !(is_of_pair || has_generator_columns_)) continue;
    if (i > 0 && header_[i].empty())
      throw BadInput(in_quotes(cells_[i]) + " is in a column that has no heading");
    if (may_hold_generator(header_[i])) numbers.push_back(cells_[i]);
  }
  return joined_generators(numbers, ' ');
}

RowGame TableReader::game() const {
  const auto joined = [](std::string_view cell, std::string_view between, std::string_view by) {
    return says_nothing(cell) ? ""
                              : lowered(fmt::format("{}", fmt::join(words_of(cell, between), by)));
  };
  RowGame game = {joined((*this)[Column::kGame], " _", "-"),
                  joined((*this)[Column::kRules], " ", " ")};
  const auto take = [&](std::string_view words) {
    const bool is_rules = words.starts_with("misere") || words.starts_with("allowed:") ||
                          words.starts_with("forbid:");
    (is_rules ? game.rules : game.name) = trimmed(words);
  };
  if (header_.empty()) {
    std::ranges::for_each(stated_game_, take);
    // A row that was copied from `positions` without its header ends in its rules and its game.
    std::for_each(cells_.begin() + 1, cells_.end(), take);
  }
  const bool is_semigroup = header_.empty() || (has(Column::kFrobenius) && !has(Column::kN));
  if (is_semigroup && game.name == "simplified" && game.rules.empty()) game.name = "classic";
  return game;
}

bool says_nothing(std::string_view cell) {
  return cell.empty() || cell == "?" || cell == "-" || lowered(cell) == "unknown";
}

}  // namespace sylver
