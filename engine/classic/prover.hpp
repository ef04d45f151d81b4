// Decides the infinite positions of Conway's game, by reducing them to finite ones.
//
// Any one move may be out of reach, so no move is pursued to its end before the others have had a
// turn. The prover works in *levels*: at each it searches only what effort.hpp puts at that level
// or below, and each level doubles the last. What a level proves depends on nothing but the
// position. At each level the portfolio may give the position to a table in place of search.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <unordered_map>
#include <utility>

#include "sylver/classic/portfolio.hpp"

namespace sylver {

class Prover {
 public:
  Prover(Portfolio& methods, const Budget& budget) : methods_(methods), budget_(budget) {}

  /// Works on `analysis` until the outcome is known, or with `all_moves` until it is complete, or
  /// until the last level. Throws Stopped, and the analysis then holds what has been proved.
  /// `known` are losing moves of the position, ascending, which are then not tried.
  void analyse(const Monoid& position, bool all_moves, Analysis& analysis,
               std::span<const Refutation> known = {});

  /// Returns null unless the infinite position has been decided on the way.
  [[nodiscard]] const Analysis* find(const Monoid& position) const;

  /// Lists an undecided position, with those behind it that have been worked on.
  [[nodiscard]] OpenPositions open_behind(const Monoid& position, const Analysis& analysis) const;

  /// Whether some move was left open because its search did not fit in memory.
  bool take_memory_shortage() { return std::exchange(memory_shortage_, false); }

  /// Drops what has been decided on the way.
  void forget() {
    analyses_.clear();
    listed_behind_ = 0;
  }

 private:
  class Attempt;

  /// Gives the analysis of the position, if this level decides it.
  const Analysis* decide(const Monoid& position, int level);

  void list_open(const Monoid& position, const Analysis& analysis, OpenPositions& listed) const;

  Portfolio& methods_;
  const Budget& budget_;
  std::unordered_map<std::vector<int>, Analysis, boost::hash<std::vector<int>>> analyses_;
  std::size_t listed_behind_ =
      0;  ///< The tables have left this many open positions in the analyses.
  bool memory_shortage_ = false;
};

}  // namespace sylver
