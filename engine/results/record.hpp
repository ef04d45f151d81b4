// One row of results, in any game: a position, what is asked of it, and what is known.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/results/row_source.hpp"
#include "sylver/text/family.hpp"

namespace sylver {

struct GamePosition {
  std::optional<int> n;  ///< Only a game on {2..n} has one.
  /// The moves played on {2..n}, the numbers named in classic, or the sheet in euclid.
  std::vector<Number> numbers;
};

/// Gives 'A' or 'B' for a position that has this known outcome after so many moves.
constexpr char winner_of(Outcome outcome, std::size_t moves_played) {
  return (outcome == Outcome::kN) == (moves_played % 2 == 0) ? 'A' : 'B';
}

/// What is known of a position that follows a row on {2..n}, and was solved on the row's behalf.
struct Part {
  std::vector<int> moves;  ///< They are played after the row's own.
  Answer answer;           ///< It is unknown while the part's table is only begun.
  /// The table after these moves gave the answer. If there are none, other parts did.
  std::vector<int> table;
  bool needed = false;  ///< The row's outcome rests on it.
  RowSources sources;
};

/// Lists the moves of each table that the needed parts come from.
std::vector<std::vector<int>> tables_needed(std::span<const Part> parts);

struct Record {
  GamePosition position;
  Question question;
  Answer answer;
  Member member;  ///< The row's n and m.

  bool settled = false;  ///< It needs no more work, or more would not help.
  bool refused = false;  ///< The position is past a limit, which the answer's reason names.
  std::string text;      ///< The position as it was written, if it is too large to hold.
  double seconds = 0;    ///< The time spent on it in this run.
  double earlier_seconds = 0;
  RowSources sources;  ///< A record has them once it is stored.
  std::vector<Part> parts;
  /// If it was a part, and read from the table of another position, these are all that one's moves.
  std::vector<Number> table;

  /// A moves first on {2..n}. In the other games, A is the player to move.
  [[nodiscard]] std::size_t moves_played() const {
    return position.n ? position.numbers.size() : 0;
  }
  /// "A", "B" or "unknown".
  [[nodiscard]] std::string winner() const {
    return answer.known() ? std::string{winner_of(answer.outcome, moves_played())} : "unknown";
  }
  /// Some methods find the nim-value unasked. It is then not shown, so that rows do not depend on
  /// the method.
  [[nodiscard]] std::optional<int> nim() const { return question.nim ? answer.nim : std::nullopt; }
};

/// Fills the columns that every CSV starts with. The caller fills those that `more` names.
DataTable first_columns(std::string_view game, std::span<const Record> shown,
                        const std::vector<std::string>& more);

}  // namespace sylver
