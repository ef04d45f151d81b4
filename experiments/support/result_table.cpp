#include "experiments/support/result_table.hpp"

#include "sylver/results/data_table.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/solve/classic/assumptions.hpp"

namespace sylver::cli {
namespace {

using enum Column;

/// Calls `read` with the cell in lower case, unless it says nothing. An error names the column.
void read_cell(const TableReader& row, Column column, const auto& read) {
  if (says_nothing(row[column])) return;
  prefixing(row.header()[row.place_of(column)] + ": ", [&] { read(lowered(row[column])); });
}

/// The limit leaves room to add to n without overflow.
int whole_number(std::string_view cell) {
  return static_cast<int>(parse_integer(cell, 0, Monoid::kLargestGenerator));
}

bool truth_in(std::string_view cell) {
  return parse_choice(cell, "value", words_of("false true no yes 0 1")) % 2 == 1;
}

std::vector<Number> ascending_numbers(std::string_view cell) {
  std::vector<Number> numbers = parse_numbers(cell == "none" || cell == "start" ? "" : cell);
  sort_distinct(numbers);
  return numbers;
}

/// Whether the game's rows are positions, in each of which A is the player to move.
bool is_of_positions(const RowGame& game) {
  return std::ranges::any_of(all_kinds(), [&](const GameKind* kind) {
    return game.name == kind->name && kind->has(GameKind::kFamilies);
  });
}

void read_outcome(const TableReader& cells, bool by_n, TableRow& row) {
  Outcome& outcome = row.answer.outcome;
  read_cell(cells, kWinner, [&](const std::string& cell) {
    if (cell != "a" && cell != "b")
      throw BadInput("expected A, B or unknown, not " + in_quotes(cell));
    outcome = (cell == "a") == (row.moves_played % 2 == 0) ? Outcome::kN : Outcome::kP;
  });
  if (by_n) return;
  read_cell(cells, kOutcome, [&](const std::string& cell) {
    if (cell != "p" && cell != "n")
      throw BadInput("expected P, N or unknown, not " + in_quotes(cell));
    const Outcome stated = cell == "p" ? Outcome::kP : Outcome::kN;
    if (row.answer.known() && outcome != stated)
      throw BadInput("the winner and the outcome disagree");
    outcome = stated;
  });
}

/// A list is complete if a column says so or, where there is no such column, if it is written out.
void read_moves(const TableReader& cells, Answer& answer) {
  const bool is_flagged = cells.has(kComplete) || cells.has(kListKind);
  const bool is_unsolved = !answer.known() && (cells.has(kWinner) || cells.has(kOutcome));
  bool& complete = answer.moves_complete;
  read_cell(cells, kListKind, [&](const std::string& cell) { complete = cell == "complete"; });
  read_cell(cells, kComplete, [&](const std::string& cell) { complete = truth_in(cell); });
  complete &= cells.has(kWinningMoves);
  read_cell(cells, kWinningMoves, [&](std::string_view cell) {
    const std::size_t more = cell.ends_with(kPerhapsMore) ? kPerhapsMore.size() : 0;
    answer.winning_moves = ascending_numbers(cell.substr(0, cell.size() - more));
    if (!is_flagged) complete = !answer.winning_moves.empty() || !is_unsolved;
    complete &= more == 0;
  });
  read_cell(cells, kOneMove, [&](std::string_view cell) {
    const std::vector<Number> some = ascending_numbers(trimmed(cell, " ."));
    if (complete && !std::ranges::includes(answer.winning_moves, some))
      throw BadInput("the winning move is not among the winning moves");
    if (answer.winning_moves.empty()) answer.winning_moves = some;
  });
}

/// A row that names neither its game nor a position may be about any start, so it takes the
/// other's.
void take_start(TableRow& row, const TableRow& other) {
  if (!row.position.empty() || !row.game.name.empty()) return;
  // The row names the winner, and one more move makes the other player the one to move.
  Outcome& outcome = row.answer.outcome;
  if (row.answer.known() && other.moves_played % 2 == 1)
    outcome = outcome == Outcome::kP ? Outcome::kN : Outcome::kP;
  row.position = other.position;
  row.moves_played = other.moves_played;
}

/// Merges two rows that have one key. `clash` is the message if they contradict each other, with {}
/// for the difference.
void add_repeat(TableRow& known, TableRow other, std::string_view clash) {
  if (const auto found = differences(other, known); !found.empty())
    throw BadInput(fmt::format(fmt::runtime(clash), found[0]));
  take_start(known, other);
  take_start(other, known);
  if (other.game.is_stated()) known.game = other.game;
  known = completed(std::move(known));
  merge(known.answer, completed(std::move(other)).answer, "a row");
}

}  // namespace

void add_premises(Assumptions& assumptions, const Answer& answer) {
  if (!answer.assumed()) return;
  for (const Premise& premise : answer.premises()) assumptions.insert(premise);
}

std::string after_comma(const Assumptions& assumptions) {
  const std::vector<Premise> premises(assumptions.begin(), assumptions.end());
  return premises.empty() ? "" : ", " + assuming(premises);
}

bool has_results(const TableReader& table, bool by_n) {
  return table.has(kWinner) || table.has(kNim) || table.has(kWinningMoves) || table.has(kOneMove) ||
         (!by_n && table.has(kOutcome));
}

void require_results(const TableReader& table, bool by_n) {
  if (!has_results(table, by_n) ||
      !(by_n ? table.has(kN) : table.has(kPosition) || table.has_pairs())) {
    throw BadInput(fmt::format("{} has no header with {} and one of winner, nim and winning_moves",
                               table.name(), by_n ? "n" : "position"));
  }
  if (by_n && table.has_pairs())
    throw BadInput(table.name() + " has a row for each m and n, and not for each n");
}

int n_of(const TableReader& row) {
  if (says_nothing(row[kN])) throw BadInput("the row has no n");
  int n = 0;
  read_cell(row, kN, [&](std::string_view cell) { n = whole_number(cell); });
  return n;
}

std::optional<Column> marked_assumed_in(const TableReader& row) {
  if (Evidence::of_method(lowered(row[kMethod])).assumed()) return kMethod;
  if (lowered(row[kChecked]) == name_of(Trust::kAssumed)) return kChecked;
  if (lowered(row[kAssumed]) == "true") return kAssumed;
  return says_nothing(row[kAssumes]) ? std::nullopt : std::optional(kAssumes);
}

TableRow read_row(const TableReader& row, const GameKind* game) {
  TableRow read{row.game()};
  Answer& answer = read.answer;
  if (game == nullptr) {
    read_cell(row, kPosition,
              [&](std::string_view cell) { read.position = ascending_numbers(cell); });
    read.moves_played = is_of_positions(read.game) ? 0 : read.position.size();
  } else {
    const std::string position = row.position();
    if (says_nothing(position)) throw BadInput("the row has no position");
    read.position = prefixing("position: ", [&] { return game->identify(position); });
    sort_distinct(read.position);
  }
  read_outcome(row, game == nullptr, read);
  read_cell(row, kNim, [&](std::string_view cell) { answer.nim = whole_number(cell); });
  read_moves(row, answer);
  answer.wins_without_move = read.game.rules.starts_with("misere") &&
                             answer.outcome != Outcome::kP && answer.winning_moves.empty();
  if (marked_assumed_in(row)) answer.evidence.trust = answer.nim_evidence.trust = Trust::kAssumed;
  assume(answer, premises_in_cell(row[kAssumes]));
  return read;
}

PositionResults read_rows(TableReader table, const GameKind* game) {
  const bool by_n = game == nullptr;
  require_results(table, by_n);
  PositionResults rows;
  RowGame stated;
  table.for_each_row([&] {
    const TableRow row = read_row(table, game);
    row.game.require(stated);
    if (row.game.is_stated()) stated = row.game;
    const std::vector<Number> key = by_n ? std::vector<Number>{n_of(table)} : row.position;
    const auto [known, is_new] = rows.try_emplace(key, row);
    if (is_new) return;
    TableRow& earlier = known->second;
    prefixing(label_of(key, by_n), [&] { add_repeat(earlier, row, " appears twice, with {}"); });
  });
  if (rows.empty()) throw BadInput(table.name() + " has no rows");
  return rows;
}

ResultTable rows_by_n(const TableReader& table) {
  ResultTable rows;
  for (auto& [key, row] : read_rows(table, nullptr))
    rows[static_cast<int>(key[0])] = std::move(row);
  return rows;
}

const GameKind* game_named_in(TableReader table) {
  if (!table.next() || table.game().name.empty()) return nullptr;
  return prefixing(table.name() + ": ", [&] { return &kind_named(table.game().name); });
}

bool lists_positions(const TableReader& table) {
  if (!table.has(kPosition)) return table.has_pairs();
  TableReader first = table;
  return !table.has(kN) || (first.next() && is_of_positions(first.game()));
}

TableRow completed(TableRow row) {
  Answer& answer = row.answer;
  if (!agree(answer, answer))
    throw BadInput("its winner, nim-value and winning moves contradict each other");
  answer.outcome = implied_outcome(answer);
  answer.moves_complete |= answer.outcome == Outcome::kP;
  return row;
}

bool comparable(const TableRow& a, const TableRow& b) {
  return implied_outcome(a.answer) != Outcome::kUnknown &&
         implied_outcome(b.answer) != Outcome::kUnknown;
}

std::vector<std::string> differences(TableRow a, TableRow b) {
  if (a.game.names_other_game(b.game))
    return {fmt::format("game {} against {}", a.game.name, b.game.name)};
  a.game.require(b.game);
  take_start(a, b);
  take_start(b, a);
  const auto start = [](const TableRow& row) {
    return row.position.empty() ? "the start" : spaced(row.position);
  };
  if (a.position != b.position) return {fmt::format("position {} against {}", start(a), start(b))};
  std::vector<std::string> found;
  const Dispute dispute = dispute_between(a.answer, b.answer);
  if (dispute.outcome)
    found.push_back(fmt::format("winner {} against {}", *a.winner(), *b.winner()));
  if (dispute.nim) found.push_back(fmt::format("nim {} against {}", *a.answer.nim, *b.answer.nim));
  if (dispute.moves) {
    found.push_back(fmt::format("winning moves {{{}}} against {{{}}}",
                                spaced(a.answer.winning_moves), spaced(b.answer.winning_moves)));
  }
  if (found.empty() && comparable(a, b) && dispute.winner)
    found.emplace_back("a winner, nim-value and winning moves that contradict each other");
  return found;
}

void add_rows(ResultTable& table, const ResultTable& other, std::string_view name) {
  // After moves that are terms in n, only a row in common can show that two tables start alike.
  const auto is_in_table = [&](const auto& entry) { return table.contains(entry.first); };
  const auto varies = [](const ResultTable& rows) {
    return !rows.empty() && rows.begin()->second.position != rows.rbegin()->second.position;
  };
  const bool starts_alike = varies(table.empty() ? other : table) &&
                            (table.empty() || std::ranges::any_of(other, is_in_table));
  RowGame stated;
  for (const auto& [n, row] : table) stated = row.game.is_stated() ? row.game : stated;
  for (const auto& entry : other) {
    const TableRow& row = entry.second;
    prefixing(fmt::format("{}: n = {}: ", name, entry.first), [&] {
      row.game.require(stated);
      if (!table.empty() && !is_of_positions(row.game) && !starts_alike &&
          row.position != table.begin()->second.position)
        throw BadInput("it starts after other moves than an earlier row");
      const auto [known, is_new] = table.try_emplace(entry.first, completed(row));
      if (!is_new) add_repeat(known->second, row, "it has {} in an earlier table");
    });
  }
}

std::string label_of(const std::vector<Number>& key, bool by_n) {
  return by_n ? "n = " + spaced(key) : fmt::format("{{{}}}", fmt::join(key, ", "));
}

}  // namespace sylver::cli
