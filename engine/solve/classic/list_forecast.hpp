// What the positions of a classic command will take.
#pragma once

#include "sylver/results/grid.hpp"
#include "sylver/solve/classic/position_list.hpp"

namespace sylver {

/// What --dry-run prints.
DataTable plan_grid(const std::vector<Record>& list, const ClassicSpec& spec, const Budget& budget);

}  // namespace sylver
