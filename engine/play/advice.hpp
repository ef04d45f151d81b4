// The engine as an opponent and as a teacher. Both say so whenever they are guessing.
#pragma once

#include <array>

#include "sylver/solve/explorer.hpp"

namespace sylver {

enum class Level : std::uint8_t { kCareless, kFair, kStrong, kPerfect };

inline constexpr std::array<std::string_view, 4> kLevelNames = {"careless", "fair", "strong",
                                                                "perfect"};

/// Throws BadInput, with the nearest name, if there is no such level.
Level level_named(std::string_view name);

struct ChosenMove {
  Number move;
  /// The engine looked for the best move, and could not find it.
  bool is_guess = false;
  /// This ends a sentence about a guess, or about a move that rests on an assumed fact.
  std::string caveat;
};

struct Opponent {
  Level level = Level::kPerfect;
  double seconds = 3;      ///< It thinks this long at most.
  std::uint64_t seed = 0;  ///< With the line, this fixes its random choices.

  /// The position has to have an option.
  [[nodiscard]] ChosenMove choose(Explorer& explorer, const Line& line) const;
};

struct Hint {
  enum Kind : std::uint8_t { kWins, kLosesAnyway, kGuess };
  Kind kind;
  Number move;
  std::string reason;  ///< It is a few whole sentences.
};

/// The position has to have an option. Finding the reason takes up to a second beyond `seconds`.
Hint hint_for(Explorer& explorer, const Line& line, double seconds);

}  // namespace sylver
