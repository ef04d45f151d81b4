// Conway's game as a GameKind, and the parts that it is made of.
#pragma once

#include "sylver/solve/record_batch.hpp"

namespace sylver {

const GameKind& classic_kind();

/// Both throw BadInput for a setting that they do not take.
std::unique_ptr<RecordBatch> classic_batch(const JobSpec& spec);
std::unique_ptr<RecordBatch> campaign_batch(const JobSpec& spec);

}  // namespace sylver
