#include "experiments/input/result_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <limits>
#include <sstream>
#include <utility>

#include "experiments/input/csv.hpp"
#include "experiments/input/family.hpp"
#include "experiments/input/text_file.hpp"
#include "experiments/input/values.hpp"
#include "sylver/runtime/errors.hpp"
#include "sylver/runtime/units.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver::cli {
namespace {

constexpr int kMost = std::numeric_limits<int>::max();

enum Column : std::uint8_t {
  kN,
  kPosition,
  kOutcome,
  kGame,
  kWinner,
  kNim,
  kMoves,
  kComplete,
  kListKind,
  kOneMove,
  kColumns
};

/// Letter case, spaces and punctuation do not matter in a heading.
std::optional<Column> column_named(std::string_view heading) {
  constexpr auto kNames = std::to_array<std::pair<std::string_view, Column>>({
      {"n", kN},
      {"position", kPosition},
      {"generators", kPosition},
      {"outcome", kOutcome},
      {"game", kGame},
      {"winner", kWinner},
      {"nim", kNim},
      {"nimvalue", kNim},
      {"winningmoves", kMoves},
      {"movescomplete", kComplete},
      {"movelist", kListKind},
      {"winningmove", kOneMove},
  });
  std::string letters = lowered(heading);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  for (const auto& [name, column] : kNames) {
    if (letters == name) return column;
  }
  return std::nullopt;
}

bool has_column(const CsvRecord& header, Column column) {
  return std::any_of(header.cells.begin(), header.cells.end(),
                     [&](const std::string& cell) { return column_named(cell) == column; });
}

int whole_number(std::string_view cell) {
  return static_cast<int>(parse_integer(without_zero_fraction(cell), 0, kMost));
}

bool says_nothing(const std::string& cell) {
  constexpr auto kBlanks =
      std::to_array<std::string_view>({"", "unknown", "?", "-", "na", "n/a", "nan"});
  return std::find(kBlanks.begin(), kBlanks.end(), cell) != kBlanks.end();
}

void read_cell(ResultRow& row, Column column, const std::string& cell) {
  if (column == kGame)
    row.game = boost::replace_all_copy(boost::replace_all_copy(cell, "_", "-"), " ", "-");
  if (column == kNim) row.nim = whole_number(cell);
  if (column == kWinner) {
    if (cell != "a" && cell != "b")
      throw BadInput("expected A, B or unknown, not " + in_quotes(cell));
    row.winner = cell == "a" ? 'A' : 'B';
  }
  if (column == kOutcome) {
    if (cell != "p" && cell != "n")
      throw BadInput("expected P, N or unknown, not " + in_quotes(cell));
    row.winner = cell == "n" ? 'A' : 'B';
  }
  if (column == kListKind) row.moves_complete = cell == "complete";
  if (column == kOneMove) row.moves_complete = false;
  if (column == kMoves || column == kOneMove) {
    std::string list(cell == "none" ? "" : without_zero_fraction(cell));
    std::replace(list.begin(), list.end(), ';', ' ');
    std::vector<int> moves = parse_numbers(list);
    std::sort(moves.begin(), moves.end());
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    row.winning_moves = moves;
  }
  if (column == kComplete) {
    constexpr auto kTruths =
        std::to_array<std::string_view>({"false", "true", "no", "yes", "0", "1"});
    row.moves_complete = parse_choice(without_zero_fraction(cell), "value", kTruths) % 2 == 1;
  }
}

/// The runs of digits, with a space between them.
std::string numbers_in(std::string cell) {
  std::replace_if(
      cell.begin(), cell.end(), [](unsigned char c) { return std::isdigit(c) == 0 && c != '.'; },
      ' ');
  std::istringstream words(cell);
  std::vector<std::string> numbers;
  for (std::string word; words >> word;) numbers.emplace_back(without_zero_fraction(word));
  return fmt::format("{}", fmt::join(numbers, " "));
}

/// How the rows of a table are told apart.
struct ByN {
  using Key = int;
  static constexpr Column kColumn = kN;
  static constexpr std::string_view kName = "n";
  static Key read(std::string_view cell) { return whole_number(cell); }
  static std::string describe(Key n) { return fmt::format("n = {}", n); }
  /// Who is to move depends on the moves played, so an outcome does not name the winner.
  static bool reads(Column column) { return column != kOutcome; }
};

struct ByPosition {
  using Key = std::vector<int>;
  static constexpr Column kColumn = kPosition;
  static constexpr std::string_view kName = "position";
  static Key read(std::string_view cell) { return Monoid(parse_position(cell)).generators(); }
  static std::string describe(const Key& position) { return in_braces(position); }
  static bool reads(Column column) { return column != kN; }
};

template <class By>
std::pair<typename By::Key, ResultRow> read_row(const CsvRecord& header, const CsvRecord& record) {
  std::optional<typename By::Key> key;
  ResultRow row;
  bool said_complete = false;
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    const std::string cell = lowered(record.cells[i]);
    if (i >= header.cells.size() && !cell.empty()) {
      throw BadInput("more cells than the header has; put a list of moves in quotes");
    }
    if (says_nothing(cell)) continue;
    try {
      const std::optional<Column> column = column_named(header.cells[i]);
      if (!column || !By::reads(*column)) continue;
      if (column == By::kColumn) key = By::read(cell);
      if (column == kPosition && column != By::kColumn) row.position = numbers_in(cell);
      const std::optional<char> winner = row.winner;
      read_cell(row, *column, cell);
      if (winner && winner != row.winner) throw BadInput("the winner and the outcome disagree");
      if (column == kComplete) said_complete = row.moves_complete;
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", header.cells[i], error.what()));
    }
  }
  if (!key) throw BadInput(fmt::format("the row has no {}", By::kName));
  // An empty list says "none" only where the table calls it complete.
  if (said_complete && !row.winning_moves && has_column(header, kMoves))
    row.winning_moves.emplace();
  return {*key, row};
}

template <class By>
void require_distinct_columns(const CsvRecord& header) {
  std::array<bool, kColumns> seen{};
  for (const std::string& heading : header.cells) {
    const auto column = column_named(heading);
    if (column && By::reads(*column) && std::exchange(seen[*column], true)) {
      throw BadInput("two columns are headed " + in_quotes(heading));
    }
  }
}

template <class By>
std::map<typename By::Key, ResultRow> parse_table(std::string_view text, std::string_view name) {
  const auto is_header = [](const CsvRecord& record) {
    const auto has = [&](Column column) { return By::reads(column) && has_column(record, column); };
    return has(By::kColumn) &&
           (has(kWinner) || has(kOutcome) || has(kNim) || has(kMoves) || has(kOneMove));
  };
  std::vector<CsvRecord> records;
  try {
    records = parse_csv(text, is_header);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}:{}", name, error.what()));
  }
  if (records.empty()) {
    throw BadInput(fmt::format("{} has no header with {} and one of winner, nim and winning_moves",
                               name, By::kName));
  }
  if (records.size() == 1) throw BadInput(fmt::format("{} has no rows", name));

  std::map<typename By::Key, ResultRow> table;
  const CsvRecord& header = records.front();
  for (const CsvRecord& record : records) {
    try {
      // Tables that were joined end to end repeat their header.
      if (record.cells == header.cells) {
        require_distinct_columns<By>(header);
        continue;
      }
      const auto [key, row] = read_row<By>(header, record);
      if (table.try_emplace(key, row).first->second != row) {
        throw BadInput(By::describe(key) + " appears twice, with different values");
      }
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}:{}: {}", name, record.line, error.what()));
    }
  }
  return table;
}

}  // namespace

ResultTable parse_results(std::string_view text, std::string_view name) {
  return parse_table<ByN>(text, name);
}

ResultTable read_results(const std::filesystem::path& path) {
  return parse_results(read_text(path, kLargestTable), path.string());
}

PositionResults parse_position_results(std::string_view text, std::string_view name) {
  return parse_table<ByPosition>(text, name);
}

PositionResults read_position_results(const std::filesystem::path& path) {
  return parse_position_results(read_text(path, kLargestTable), path.string());
}

bool lists_positions(std::string_view text) {
  std::vector<CsvRecord> records;
  try {
    records =
        parse_csv(text, [](const CsvRecord& record) { return has_column(record, kPosition); });
  } catch (const BadInput&) {
    return false;  // The reader of the whole table will say what is wrong, and where.
  }
  if (records.size() < 2) return false;
  const std::vector<std::string>& cells = records[1].cells;
  return !has_column(records[0], kN) || std::any_of(cells.begin(), cells.end(), [](auto& cell) {
    return lowered(cell) == "classic";
  });
}

bool comparable(const ResultRow& a, const ResultRow& b) {
  return (a.winner && b.winner) || (a.nim && b.nim) ||
         (a.winning_moves && b.winning_moves && (a.moves_complete || b.moves_complete));
}

bool is_position_heading(std::string_view heading) { return column_named(heading) == kPosition; }

std::vector<std::string> differences(const ResultRow& a, const ResultRow& b) {
  std::vector<std::string> found;
  const auto compare = [&](std::string_view what, const auto& x, const auto& y) {
    if (x && y && *x != *y) found.push_back(fmt::format("{} {} against {}", what, *x, *y));
  };
  compare("game", a.game, b.game);
  compare("position", a.position, b.position);
  compare("winner", a.winner, b.winner);
  compare("nim", a.nim, b.nim);
  if (a.winning_moves && b.winning_moves) {
    const auto allows = [](const ResultRow& whole, const ResultRow& part) {
      return !whole.moves_complete ||
             std::includes(whole.winning_moves->begin(), whole.winning_moves->end(),
                           part.winning_moves->begin(), part.winning_moves->end());
    };
    if (!allows(a, b) || !allows(b, a)) {
      found.push_back(fmt::format("winning moves {{{}}} against {{{}}}",
                                  fmt::join(*a.winning_moves, " "),
                                  fmt::join(*b.winning_moves, " ")));
    }
  }
  return found;
}

}  // namespace sylver::cli
