// Adds up the rows of any tables of one game and rules, and draws the plain inferences.
//
// The positions that the rows are about form a graph, in which a position is a set of moves. It is
// settled from the longest sets to the shortest, with infer(). If the game on {2..n} is a position
// of that on {2..n+1}, a row is also the option n + 1 of the next. Nothing is searched.
#pragma once

#include <map>

#include "sylver/results/record.hpp"
#include "sylver/solve/game_kind.hpp"

namespace sylver {

class GameModel;

/// This stands among the sources of a row for what needs no table, as that 2 and 3 answer each
/// other.
inline constexpr std::string_view kByTheRules = "the rules";

class KnownRows {
 public:
  /// Without a game, the rows of each position are merged and nothing is inferred.
  KnownRows(const GameKind* game, const Variant& rules);

  /// The row needs its position, its answer and its sources. On {2..n}, `answer.left.open` may list
  /// all the moves that are undecided. Its parts count as rows of their own.
  void add(Record row);

  /// Gives a record for each position, whose answer may be unknown. On {2..n}, `answer.left.open`
  /// then lists all the undecided moves, and `parts` what is known of later positions. Throws
  /// CheckFailed, naming both sources, if two rows contradict each other, and BadInput if one names
  /// a move that cannot be played.
  [[nodiscard]] std::vector<Record> about(const std::vector<GamePosition>& positions) const;

 private:
  const GameKind* game_;
  std::shared_ptr<const GameModel> model_;  ///< Only a game on {2..n} has one.
  /// The key is n, or 0 in a game that has none.
  std::map<int, std::vector<Record>> rows_;
};

}  // namespace sylver
