// The position after a sequence of moves in a game on {2..n}.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>

#include "sylver/core/errors.hpp"
#include "sylver/games/game.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver {

inline std::string why_illegal(int x, int n, std::span<const int> earlier) {
  if (x < 2 || x > n) return fmt::format("it is not in 2..{}", n);
  if (std::ranges::find(earlier, x) != earlier.end()) return "it is already named";
  return as_sum(x, earlier).value_or("the rules do not allow it");
}

/// Tells how the last of the moves makes a forbidden number a sum, as in "10 = 5 + 5" or just "10".
inline std::optional<std::string> forbidden_sum(std::span<const int> forbidden,
                                                std::span<const int> moves) {
  for (const int number : forbidden) {
    if (number == moves.back()) return std::to_string(number);
    if (auto sum = as_sum(number, moves)) return sum;
  }
  return std::nullopt;
}

template <Rules G>
bool is_option(const G& game, const typename G::Position& position, int x) {
  if constexpr (requires { game.is_option(position, x); }) {
    return game.is_option(position, x);
  } else {
    return std::ranges::count(options_of(game, position), x, &Option<G>::move) > 0;
  }
}

/// Plays the moves. Throws BadInput, with the reason, at a move that is illegal or ends the game by
/// losing at once. `forbidden` is given only if a variant has changed the rules.
template <Rules G>
typename G::Position replay(const G& game, int n, std::span<const int> moves,
                            std::span<const int> forbidden = {}) {
  typename G::Position position = game.start();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const int x = moves[i];
    if (!game.is_legal(position, x)) {
      throw BadInput(
          fmt::format("move {} cannot be {}: {}", i + 1, x, why_illegal(x, n, moves.first(i))));
    }
    if (!is_option(game, position, x)) {
      if (const auto sum = forbidden_sum(forbidden, moves.first(i + 1)))
        throw BadInput(fmt::format("move {} cannot be {}: {} is forbidden", i + 1, x, *sum));
      const auto sum = x == n ? std::nullopt : as_sum(n, moves.first(i + 1));
      throw BadInput(fmt::format("move {} ends the game: {} loses by naming {}{}", i + 1,
                                 i % 2 == 0 ? 'A' : 'B', x, sum ? ", since " + *sum : ""));
    }
    position = game.play(position, x);
  }
  return position;
}

}  // namespace sylver
