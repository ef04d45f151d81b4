// Conway's Sylver Coinage: name a number that is not a sum of those named. Whoever must name 1
// loses. Only the finite positions, those with gcd 1, are a game in the sense of game.hpp.
#pragma once

#include <string_view>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

/// The rules as they are written, for the plain search.
class Classic {
 public:
  static constexpr std::string_view kName = "classic";
  static constexpr std::string_view kSummary = "name any non-sum; whoever must name 1 loses";

  using Position = Monoid;

  static bool is_legal(const Position& position, int x) { return x > 0 && !position.contains(x); }
  static Position play(const Position& position, int x) { return position.with(x); }

  template <class Visit>
  static void for_each_option(const Position& position, const Visit& visit) {
    for (int x = 2; x <= position.frobenius(); ++x) {
      if (!position.contains(x)) visit(x, position.with(x));
    }
  }
};

}  // namespace sylver
