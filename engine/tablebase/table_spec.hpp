// Which positions a tablebase covers.
#pragma once

#include "sylver/games/game.hpp"
#include "sylver/games/move_rules.hpp"

namespace sylver {

struct TableSpec {
  int n;
  /// The table holds this position and all that follow it. Its gaps are at most n.
  GapSet root;
  /// This forbids n, as strict Knock Out does.
  bool n_stays_a_gap = false;
  GapRules variant;

  [[nodiscard]] constexpr GapRules rules() const {
    const Wide up_to_n = up_to<Wide>(n);
    return {variant.allowed | ~up_to_n, variant.forbidden | (n_stays_a_gap ? bit<Wide>(n) : 0),
            variant.misere};
  }

  /// Two numbers in the window must add up to more than n.
  [[nodiscard]] constexpr int widest_window() const { return n / 2; }
  /// Returns the table of the same positions that has the least n.
  [[nodiscard]] constexpr TableSpec tightened() const {
    return {std::max(2, root.frobenius_number()), root, n_stays_a_gap, variant};
  }
  /// Returns the numbers that are allowed and are not themselves forbidden.
  [[nodiscard]] constexpr Wide nameable() const { return rules().allowed & ~rules().forbidden; }

  /// Whether options lead from the root to the position.
  [[nodiscard]] constexpr bool holds(GapSet position) const {
    GapSet reached = root;
    while (const Wide moves = variant.in_play(reached) & ~position.gaps())
      reached = reached.with(lsb(moves));
    return reached == position && rules().admits(position);
  }

  /// Returns the position of this table that plays as the root does on {2..last}. A number above
  /// `last` that may not be named may stay a gap, since the table holds only what moves can reach.
  [[nodiscard]] constexpr GapSet root_cut_at(int last) const {
    GapSet position = root;
    for (const int x : Elements(variant.in_play(root) & ~up_to<Wide>(last)))
      position = position.with(x);
    return position;
  }
};

template <CubeGame G>
TableSpec table_of(const G& game, int n, GapSet root) {
  if constexpr (requires { G::kNStaysAGap; }) {
    return {n, root, G::kNStaysAGap};
  } else {
    return {n, root, false, game.rules()};
  }
}

}  // namespace sylver
