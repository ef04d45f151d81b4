// Conway's game as a GameKind, and the parts that it is made of.
#pragma once

#include "sylver/solve/explorer.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

const GameKind& classic_kind();

/// Both throw BadInput for a setting that they do not take.
std::unique_ptr<RecordBatch> classic_batch(const JobSpec& spec);
std::unique_ptr<RecordBatch> campaign_batch(const JobSpec& spec);

std::unique_ptr<Explorer> classic_explorer(std::vector<int> numbers, Budget budget,
                                           std::optional<double> seconds_each,
                                           const std::filesystem::path& book);

}  // namespace sylver
