// Solves one position on {2..n}, as a sweep of one row.
#pragma once

#include <string>

#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {

/// Solves the row `spec.first`, and sets `shortfall` as Sweep::shortfall() gives it. A position
/// that is too large for a table may still have a quick winning move. Throws BadInput or TooLarge.
Answer solve_position(const SweepSpec& spec, const Budget& budget, const JobObserver& observer,
                      std::string& shortfall);

}  // namespace sylver
