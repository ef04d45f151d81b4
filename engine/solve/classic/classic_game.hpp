// Conway's game as a GameKind, and the parts that it is made of.
#pragma once

#include "sylver/semigroup/monoid.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

const GameKind& classic_kind();

/// Both throw BadInput for a setting that they do not take.
std::unique_ptr<RecordBatch> classic_batch(const JobSpec& spec);
std::unique_ptr<RecordBatch> campaign_batch(const JobSpec& spec);

/// Gives the spec's position, if it is one of Conway's game with a gcd above 1.
std::optional<Monoid> infinite_position_in(const JobSpec& spec);

}  // namespace sylver
