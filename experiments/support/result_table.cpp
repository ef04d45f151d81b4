#include "experiments/support/result_table.hpp"

#include <algorithm>
#include <climits>

#include "sylver/results/grid.hpp"

namespace sylver::cli {
namespace {

using enum Column;

/// The limit leaves room to add to n without overflow.
int whole_number(std::string_view cell) {
  return static_cast<int>(parse_integer(cell, 0, Monoid::kLargestGenerator));
}

void read_cell(ResultRow& row, Column column, const std::string& cell) {
  if (column == kGame) row.game = fmt::format("{}", fmt::join(words_of(cell, " _"), "-"));
  if (column == kRules) row.rules = spaced(words_of(cell));
  if (column == kNim) row.nim = whole_number(cell);
  if (column == kWinner || column == kOutcome) {
    const std::size_t player =
        cell.size() > 1 ? kNowhere : std::string_view(column == kWinner ? "ab" : "np").find(cell);
    if (player == kNowhere)
      throw BadInput(fmt::format("expected {} or unknown, not {}",
                                 column == kWinner ? "A, B" : "P, N", in_quotes(cell)));
    row.winner = "AB"[player];
  }
  if (column == kListKind) row.moves_complete = cell == "complete";
  if (column == kMoves || column == kOneMove) {
    const std::string_view list = cell == "none" ? "" : std::string_view(cell);
    const std::size_t more = list.ends_with(kPerhapsMore) ? kPerhapsMore.size() : 0;
    row.moves_complete &= more == 0;
    std::vector<Number> moves = parse_numbers(list.substr(0, list.size() - more), INT_MAX);
    sort_distinct(moves);
    row.winning_moves = narrowed(moves);
  }
  if (column != kComplete) return;
  row.moves_complete = parse_choice(cell, "value", words_of("false true no yes 0 1")) % 2 == 1;
}

/// The runs of digits, ascending, with a space between them.
std::string numbers_in(std::string cell) {
  std::ranges::replace_if(
      cell, [](char c) { return (c < '0' || c > '9') && c != '.'; }, ' ');
  std::vector<std::string> numbers;
  for (const std::string_view word : words_of(cell)) numbers.push_back(as_whole_number(word));
  std::ranges::sort(numbers, {}, [](const std::string& a) { return std::pair(a.size(), a); });
  return spaced(numbers);
}

/// How the rows of a table are told apart: by n, or by a position of the game.
struct By {
  const GameKind& game;
  bool by_n = !game.has(GameKind::kFamilies);

  [[nodiscard]] Column column() const { return by_n ? kN : kPosition; }
  [[nodiscard]] std::string_view name() const { return by_n ? "n" : "position"; }
  [[nodiscard]] std::vector<Number> read(std::string_view cell) const {
    return by_n ? std::vector<Number>{whole_number(cell)} : game.identify(cell);
  }
  /// By n, who is to move depends on the moves played, so an outcome does not name the winner.
  [[nodiscard]] bool reads(Column which) const {
    return which != kOther && which != (by_n ? kOutcome : kN);
  }
};

/// A table that names no game is taken to be of one of these.
const GameKind& usual_game(bool of_positions) {
  return kind_named(of_positions ? "classic" : "simplified");
}

/// Decides whether the row's list of moves is complete, and whether an empty one means "none".
void settle_moves(ResultRow& row, const CsvRecord& header, const ResultRow& lone) {
  const bool is_flagged = header.has(kComplete) || header.has(kListKind);
  const bool is_unsolved = !row.winner && (header.has(kWinner) || header.has(kOutcome));
  if (is_flagged && row.moves_complete && header.has(kMoves)) {
    if (!row.winning_moves) row.winning_moves.emplace();
  } else if (row.winning_moves && row.winning_moves->empty() && (is_flagged || is_unsolved)) {
    row.winning_moves.reset();
  }
  if (!lone.winning_moves || lone.winning_moves->empty()) return;
  if (!row.winning_moves) {
    row.winning_moves = lone.winning_moves;
    row.moves_complete = false;
  } else if (row.moves_complete &&
             !std::ranges::includes(*row.winning_moves, *lone.winning_moves)) {
    throw BadInput("the winning move is not among the winning moves");
  }
}

std::pair<std::vector<Number>, ResultRow> read_row(const By& by, const CsvRecord& header,
                                                   const CsvRecord& record) {
  std::optional<std::vector<Number>> key;
  ResultRow row;
  row.moves_complete = !header.has(kComplete) && !header.has(kListKind);
  ResultRow lone{.moves_complete = false};
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    const std::string cell = lowered(record.cells[i]);
    if (cell.empty() || cell == "unknown" || cell == "?" || cell == "-") continue;
    const Column column = column_named(header.cells[i]);
    row.assumed |= is_assumed(cell) && heading_letters(header.cells[i]) == "method";
    if (!by.reads(column)) continue;
    prefixing(header.cells[i] + ": ", [&] {
      if (column == by.column()) key = by.read(record.cells[i]);
      if (column == kPosition && by.by_n) row.position = numbers_in(cell);
      const std::optional<char> winner = row.winner;
      read_cell(column == kOneMove ? lone : row, column, cell);
      if (winner && winner != row.winner) throw BadInput("the winner and the outcome disagree");
    });
  }
  if (!key) throw BadInput(fmt::format("the row has no {}", by.name()));
  if (row.position && row.position->empty()) row.position.reset();
  settle_moves(row, header, lone);
  return {*key, row};
}

/// Two numbers in columns of their own, as a table of Euclid's game is often typed.
bool names_pairs(const CsvRecord& header) {
  return header.has(kM) && header.has(kN) && !header.has(kPosition);
}

void add_pair_column(std::vector<CsvRecord>& records) {
  const std::size_t m = records[0].find(kM);
  const std::size_t n = records[0].find(kN);
  for (CsvRecord& record : records) {
    const std::string pair = record.cells[std::min(m, n)] + " " + record.cells[std::max(m, n)];
    record.cells.emplace(record.cells.begin(), trimmed(pair));
  }
  records[0].cells[0] = "position";
}

bool is_header(const By& by, const CsvRecord& record) {
  const auto has = [&](Column column) { return by.reads(column) && record.has(column); };
  return (has(by.column()) || (!by.by_n && names_pairs(record))) &&
         (has(kWinner) || has(kOutcome) || has(kNim) || has(kMoves) || has(kOneMove));
}

std::vector<CsvRecord> records_of(const By& by, std::string_view text, std::string_view name) {
  std::vector<CsvRecord> records = prefixing(fmt::format("{}:", name), [&] {
    return parse_csv(text, [&](const CsvRecord& record) { return is_header(by, record); });
  });
  if (records.empty()) {
    throw BadInput(fmt::format("{} has no header with {} and one of winner, nim and winning_moves",
                               name, by.name()));
  }
  if (records.size() == 1) throw BadInput(fmt::format("{} has no rows", name));
  const CsvRecord& header = records.front();
  for (std::size_t i = 0; i < header.cells.size(); ++i) {
    const Column column = column_named(header.cells[i]);
    if (!by.reads(column) || header.find(column) == i) continue;
    throw BadInput(fmt::format("{}:{}: two columns are headed {}", name, header.line,
                               in_quotes(header.cells[i])));
  }
  if (!by.by_n && names_pairs(header)) add_pair_column(records);
  return records;
}

/// The header and the first row, if the table has a column of positions.
std::vector<CsvRecord> position_records(std::string_view text) {
  try {
    return parse_csv(
        text, [](const CsvRecord& r) { return r.has(kPosition) || names_pairs(r); }, 1);
  } catch (const BadInput&) {
    return {};  // The reader of the whole table will say what is wrong, and where.
  }
}

}  // namespace

PositionResults parse_results_of(const GameKind& game, std::string_view text,
                                 std::string_view name) {
  const By by{game};
  const std::vector<CsvRecord> records = records_of(by, text, name);
  PositionResults table;
  for (const CsvRecord& record : std::span(records).subspan(1)) {
    prefixing(fmt::format("{}:{}: ", name, record.line), [&] {
      const auto [key, row] = read_row(by, records[0], record);
      if (table.try_emplace(key, row).first->second != row) {
        throw BadInput(label_of(game, key) + " appears twice, with different values");
      }
    });
  }
  return table;
}

ResultTable parse_results(std::string_view text, std::string_view name) {
  ResultTable table;
  for (auto& [key, row] : parse_results_of(usual_game(false), text, name)) {
    table[static_cast<int>(key.front())] = std::move(row);
  }
  return table;
}

void merge(ResultTable& table, const ResultTable& other, std::string_view name) {
  // After moves that are terms in n, only a row in common can show that two tables start alike.
  const auto is_in_table = [&](const auto& entry) { return table.contains(entry.first); };
  const auto varies = [](const ResultTable& rows) {
    return !rows.empty() && rows.begin()->second.position != rows.rbegin()->second.position;
  };
  const bool starts_alike = varies(table.empty() ? other : table) &&
                            (table.empty() || std::ranges::any_of(other, is_in_table));
  const ResultRow* named = nullptr;
  for (const auto& entry : table)
    named = entry.second.game || !entry.second.rules.empty() ? &entry.second : named;
  for (const auto& entry : other) {
    const auto n = entry.first;
    const ResultRow& row = entry.second;
    prefixing(fmt::format("{}: n = {}: ", name, n), [&] {
      if (named != nullptr) require_same_rules(row, *named);
      if (!table.empty() && !is_of_a_family(row) && !starts_alike &&
          row.position != table.begin()->second.position)
        throw BadInput("it starts after other moves than an earlier row");
      if (const auto faults = differences(row, table[n]); !faults.empty()) {
        throw BadInput(fmt::format("it has {} in an earlier table", faults[0]));
      }
      merge(table[n], completed(row));
      if (row.game || !row.rules.empty()) named = &table[n];
    });
  }
}

std::string label_of(const GameKind& game, const std::vector<Number>& key) {
  return By{game}.by_n ? "n = " + spaced(key) : fmt::format("{{{}}}", fmt::join(key, ", "));
}

const GameKind* game_of_positions(std::string_view text) {
  const std::vector<CsvRecord> records = position_records(text);
  for (const GameKind* game : all_kinds()) {
    if (By{*game}.by_n || records.size() < 2) continue;
    if (std::ranges::count(records[1].cells, game->name, lowered) > 0) return game;
  }
  return nullptr;
}

bool lists_positions(std::string_view text) {
  const std::vector<CsvRecord> records = position_records(text);
  return records.size() > 1 &&
         (!records[0].has(kN) || names_pairs(records[0]) || game_of_positions(text) != nullptr);
}

const GameKind& game_for_comparing(std::string_view first, std::string_view second) {
  // A table that names a game other than the usual one decides how both are read.
  for (const GameKind* game : {game_of_positions(first), game_of_positions(second)}) {
    if (game != nullptr && game != &usual_game(true)) return *game;
  }
  return usual_game(lists_positions(first) && lists_positions(second));
}

std::vector<CsvRecord> parse_records(std::string_view text, std::string_view name) {
  return records_of(By{usual_game(lists_positions(text))}, text, name);
}

}  // namespace sylver::cli
