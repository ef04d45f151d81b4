// What the rows of a table of results say, and how they are compared and joined. A table may be
// ours, a published one or one typed by hand.
#pragma once

#include <map>
#include <set>

#include "sylver/results/record.hpp"
#include "sylver/solve/game_kind.hpp"
#include "sylver/text/table_reader.hpp"

namespace sylver::cli {

inline constexpr std::uint64_t kLargestTable = std::uint64_t{64} << 20;

/// Ends a list of moves that may be incomplete.
inline constexpr std::string_view kPerhapsMore = "...";

/// These are the premises of several rows.
using Assumptions = std::set<Premise>;

void add_premises(Assumptions& assumptions, const Answer& answer);

/// Gives text such as ", assuming that {4, 6} is P, from guess.csv", or "" if there are none.
std::string after_comma(const Assumptions& assumptions);

struct TableRow {
  RowGame game;
  /// The numbers ascend. In a table by n they are the moves already played, if the row names them.
  std::vector<Number> position;
  std::size_t moves_played = 0;  ///< A moved first. It is 0 where A is always the player to move.
  Answer answer;
  RowSources sources;  ///< Only the rows of a KnownTable have them.

  /// Gives 'A' or 'B' if the outcome is known.
  [[nodiscard]] std::optional<char> winner() const {
    return answer.known() ? std::optional(winner_of(answer.outcome, moves_played)) : std::nullopt;
  }
  /// Gives the number of winning moves, if they are all known.
  [[nodiscard]] std::optional<int> count() const {
    if (!answer.moves_complete) return std::nullopt;
    return static_cast<int>(answer.winning_moves.size());
  }
  [[nodiscard]] bool says_moves() const {
    return answer.moves_complete || !answer.winning_moves.empty();
  }
};

using ResultTable = std::map<int, TableRow>;
/// The key is n, the minimal generators in classic, or the sheet in euclid.
using PositionResults = std::map<std::vector<Number>, TableRow>;

/// Collects what the rows assume.
template <class Rows>
Assumptions assumptions_in(const Rows& rows) {
  Assumptions all;
  for (const auto& [key, row] : rows) add_premises(all, row.answer);
  return all;
}

/// Whether the header has a column that says who wins. An outcome does not in a table by n, where
/// the player to move depends on the moves played.
bool has_results(const TableReader& table, bool by_n = false);
/// Throws BadInput unless the header has a result, and says what each row is about.
void require_results(const TableReader& table, bool by_n);
/// Reads the n of the row that the reader is at.
int n_of(const TableReader& row);
/// Gives the column which says that the reader's row rests on assumed facts, if one does.
std::optional<Column> marked_assumed_in(const TableReader& row);
/// Reads the row that the reader is at, as a position of `game`, or as a value of n if that is
/// null.
TableRow read_row(const TableReader& row, const GameKind* game);
/// Reads all rows in that way. They have to be about one game. Throws BadInput.
PositionResults read_rows(TableReader table, const GameKind* game);

ResultTable rows_by_n(const TableReader& table);

/// Gives the game that the first row names, or null. Throws BadInput if there is no such game.
const GameKind* game_named_in(TableReader table);
/// Whether the rows are positions, and not values of n after some moves.
bool lists_positions(const TableReader& table);

/// Adds the outcome and the moves that the row's other cells imply. Throws BadInput if they
/// contradict each other.
TableRow completed(TableRow row);
/// Whether the two rows could contradict each other on the winner, the nim-value or the moves.
bool comparable(const TableRow& a, const TableRow& b);
/// Says how two rows contradict each other, as in "winner A against B". Throws BadInput if they are
/// under different rules.
std::vector<std::string> differences(TableRow a, TableRow b);

/// Adds the completed rows of `other`, which is named `name`. Throws BadInput if they are of
/// another game or start, or contradict the table or themselves.
void add_rows(ResultTable& table, const ResultTable& other, std::string_view name);

/// Gives "n = 5" or "{4, 5}".
std::string label_of(const std::vector<Number>& key, bool by_n);

}  // namespace sylver::cli
