// Random changes to the rules of a game on {2..n}.
#pragma once

#include "sylver/solve/bounded/game_model.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {

/// Every fixed number in it is at most `least_n`.
inline Variant random_variant(int least_n, Random& random) {
  const auto some = [&](const std::vector<std::string>& sets) {
    return NumberSet(sets[random.word() % sets.size()]);
  };
  const std::string x = std::to_string(random.between(least_n / 2, least_n));
  Variant variant{.misere = random.one_in(2)};
  if (random.one_in(2)) {
    variant.allowed = some({"3..n", "4..n", "primes", "odd", "even,5,9", "4,6,9..n", "5..n:3,7",
                            "n-9..n", "4..n-3", "4," + x + "..n"});
  }
  if (random.one_in(2)) variant.forbid = some({"n", "n-1,n", "n-3", x, x + ",n-2", "n-5,n-1"});
  return variant;
}

inline std::shared_ptr<const GameModel> random_game(int least_n, Random& random) {
  return find_game(random.one_in(5) ? "knockout-strict" : "simplified")
      ->under(random_variant(least_n, random));
}

}  // namespace sylver::test
