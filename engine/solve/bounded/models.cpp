// The games on {2..n} that the program offers.
#include "sylver/games/knockout.hpp"
#include "sylver/games/knockout_strict.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/solve/bounded/model_of.hpp"

namespace sylver {

std::span<const GameModel* const> all_games() {
  static const ModelOf<Simplified> simplified;
  static const ModelOf<Knockout> knockout;
  static const ModelOf<KnockoutStrict> strict;
  static const std::array<const GameModel*, 3> games = {&simplified, &knockout, &strict};
  return games;
}

const GameModel* find_game(std::string_view name) {
  for (const GameModel* game : all_games()) {
    if (game->traits().name == name) return game;
  }
  return nullptr;
}

}  // namespace sylver
