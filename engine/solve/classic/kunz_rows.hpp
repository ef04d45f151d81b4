// Groups the finite rows of a list by the Kunz table that would hold them.
#pragma once

#include <functional>
#include <span>

#include "sylver/solve/classic/turns.hpp"

namespace sylver {

/// Offers each group to the solver, and calls `solved` for the rows that it answers. The table of
/// one row serves all that follow it, so a family such as {5, n} has a group for each class of n.
/// It stops quietly if the budget is spent.
void solve_in_groups(std::span<Record* const> records, const ClassicSpec& spec,
                     const Budget& budget, ClassicSolver& solver,
                     const std::function<void(Record&, const Answer&)>& solved);

}  // namespace sylver
