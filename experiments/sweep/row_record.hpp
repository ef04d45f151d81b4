// The rows and steps of a sweep on {2..n}, as its manifest holds them.
#pragma once

#include "experiments/sweep/manifest.hpp"
#include "sylver/solve/sweep.hpp"

namespace sylver::cli {

/// What the rows depend on: the game, starting moves and method.
Json job_of(const SweepSpec& spec);
bool is_job_of(const Json& job, const SweepSpec& spec);
Json range_of(const SweepSpec& spec);

Json step_json(const StepReport& step);
/// Sets the rows, and the summary of which were computed twice.
void record_rows(const Rows& rows, Manifest& manifest);
Rows recorded_rows(const Manifest& manifest);

}  // namespace sylver::cli
