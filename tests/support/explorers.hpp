// Starts an Explorer in each kind of game.
#pragma once

#include "sylver/solve/euclid/euclid_game.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {

inline std::unique_ptr<Explorer> explore(std::string_view game, int n, const Numbers& moves,
                                         const Budget& budget) {
  return kind_named(game).explorer({.n = Range{n, n}, .numbers = widened(moves)}, budget);
}

inline std::unique_ptr<Explorer> explore_classic(const Numbers& numbers, const Budget& budget,
                                                 std::optional<double> seconds_each = {}) {
  return kind_named("classic").explorer({.numbers = widened(numbers), .time_each = seconds_each},
                                        budget);
}

}  // namespace sylver::test
