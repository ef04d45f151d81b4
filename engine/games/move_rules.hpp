// The rules of a coinage game at one n: which numbers may be named, which have to stay gaps, and
// who wins at the end. `simplified` and `knockout-strict` are two settings of them.
#pragma once

#include <algorithm>
#include <vector>

#include "sylver/semigroup/gap_set.hpp"

namespace sylver {

/// The rules as masks, for an n up to kLargestN.
struct GapRules {
  Wide allowed = ~Wide{0};  ///< Only these numbers may be named.
  Wide forbidden = 0;       ///< A move that makes one of these a sum is no option.
  bool misere = false;      ///< The player who has no option wins.

  [[nodiscard]] constexpr Wide in_play(GapSet position) const {
    return position.playable() & allowed;
  }
  [[nodiscard]] constexpr bool admits(GapSet position) const {
    return (forbidden & ~position.gaps()) == 0;
  }

  template <class Visit>
  constexpr void for_each_option(GapSet position, const Visit& visit) const {
    for (const int x : Elements(in_play(position))) {
      if (const GapSet after = position.with(x); admits(after)) visit(x, after);
    }
  }

  auto operator<=>(const GapRules&) const = default;
};

/// The rules for any n.
struct MoveRules {
  std::vector<bool> allowed;   ///< It has a flag for each number, or is empty to allow all.
  std::vector<int> forbidden;  ///< These are in ascending order.
  bool misere = false;

  [[nodiscard]] bool allows(int x) const {
    return x > 1 && (allowed.empty() || (x < std::ssize(allowed) && allowed[x]));
  }

  /// Whether x is an option in the position whose gaps pass the test.
  [[nodiscard]] bool is_option(int x, const auto& is_gap) const {
    return allows(x) && is_gap(x) && std::ranges::all_of(forbidden, [&](int rest) {
             while (rest > 0 && is_gap(rest)) rest -= x;
             return rest < 0;
           });
  }

  [[nodiscard]] GapRules as_masks() const {
    GapRules masks{.misere = misere};
    for (int x = 2; x < std::ssize(allowed); ++x) masks.allowed ^= allowed[x] ? 0 : bit<Wide>(x);
    for (const int x : forbidden) masks.forbidden |= bit<Wide>(x);
    return masks;
  }
};

}  // namespace sylver
