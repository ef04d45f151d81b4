// Times the solvers side by side. Ratios from one run hold up on a busy or different machine far
// better than times do.
#pragma once

#include "experiments/options/options.hpp"
#include "experiments/support/console.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

/// Gives a run its budget, with its progress shown on the console.
Budget bench_budget(const Options& settings, int threads, Console& console);

/// Returns the tables to print, and adds to `json`.
std::string bench_simplified(const Options& settings, int threads, Console& console, Json& json);
/// Runs on one thread and on `threads`, and appends each case to `cases`.
Grid bench_classic(const Options& settings, int threads, Console& console, Json& cases);

/// Times the shift method beside search. Throws CheckFailed if they disagree.
Grid bench_shifts(const Options& settings, int threads, Console& console, Json& cases);

}  // namespace sylver::cli
