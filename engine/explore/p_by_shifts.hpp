// Where the finite P-positions of one block of gcd 3 lie, by the shifts of their two classes.
#pragma once

#include <map>

#include "sylver/core/budget.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

/// The key is (s, t), where 3s + 1 and 3t + 2 are the least members of their classes.
using CountsByShifts = std::map<std::pair<int, int>, int>;

/// Counts the P-positions whose multiples of 3 are exactly those of `block`, for s and t below
/// `shifts`. Throws as a thirds table does.
CountsByShifts p_positions_by_shifts(const Monoid& block, int shifts, const Budget& budget);

}  // namespace sylver
