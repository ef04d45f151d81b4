// What a sweep on {2..n} will take, as a dry run shows it.
#pragma once

#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {

/// Lists the steps. If there are many and the time is limited, it says in ten lines what they add
/// to the `known` rows.
std::string describe_plan(const std::vector<StepReport>& steps, const Rows& known,
                          const Rows& expected, const Budget& budget);

}  // namespace sylver
