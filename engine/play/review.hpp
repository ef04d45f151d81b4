// Looks back on a game: where it turned, and what would have won.
#pragma once

#include "sylver/play/match.hpp"

namespace sylver {

struct ReviewedMove {
  enum Verdict : std::uint8_t { kKeepsTheWin, kThrowsItAway, kLostAnyway, kUndecided };
  Number move;
  Verdict verdict;
  /// These are winning moves, though perhaps not all, of a position that was thrown away.
  std::vector<Number> would_have_won;
  std::string comment;  ///< It is a whole sentence.
};

struct Review {
  std::vector<ReviewedMove> moves;  ///< The index is the turn.
  /// The game turned at the last move that is known to have thrown away a win.
  std::optional<std::size_t> turning_point;
  std::string summary;
};

/// The game need not be over. Each position gets `seconds`, until two have proved too hard for
/// that; earlier ones then get only a moment.
Review review_of(const Match& match, double seconds);

}  // namespace sylver
