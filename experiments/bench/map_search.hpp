// The parallel search with tbb::concurrent_hash_map in place of its own table, as a baseline.
#pragma once

#include <map>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"

namespace sylver::cli {

/// Gives the nim-values of simplified for 2..n. It ignores the cap on memory. Throws Stopped.
std::map<int, Answer> nim_values_on_tbb_map(int n, const Budget& budget);

}  // namespace sylver::cli
