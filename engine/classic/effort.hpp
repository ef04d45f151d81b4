// How much search a position of Conway's game may take, judged from its numbers alone.
//
// Moves are tried in order of this estimate and not of the time that they turn out to take. So the
// winning move that is found does not depend on the machine, the threads or what was solved before.
#pragma once

#include <limits>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

/// A level is the base-2 logarithm of a number of positions searched.
inline constexpr int kFirstLevel = 10;
inline constexpr int kLastLevel = 56;
inline constexpr int kOutOfReach = kLastLevel + 1;

/// This stands for a move or a shift that is never reached.
inline constexpr int kEndless = std::numeric_limits<int>::max();

/// An infinite position has the level of the largest finite one that a proof would start from.
int level_of(const Monoid& position);

}  // namespace sylver
