// The games on {2..n} as GameKinds, and the parts that those are made of.
#pragma once

#include "sylver/solve/bounded/sweep_spec.hpp"
#include "sylver/solve/explorer.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

/// all_kinds() calls this once.
std::vector<const GameKind*> bounded_kinds();

SweepSpec sweep_of(const GameModel& game, const JobSpec& spec);
std::unique_ptr<RecordBatch> bounded_batch(std::shared_ptr<const GameModel> game,
                                           const JobSpec& spec);
std::unique_ptr<Explorer> bounded_explorer(std::shared_ptr<const GameModel> game, int n,
                                           std::vector<int> moves, Budget budget);

}  // namespace sylver
