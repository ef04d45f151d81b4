// Sending work to other ranks, with the part of a Budget that goes with it.
#pragma once

#include <string>
#include <tuple>

#include "sylver/cluster/cluster.hpp"
#include "sylver/core/budget.hpp"

namespace sylver {

struct RemoteLimits {
  int threads = 1;
  std::uint64_t memory = 0;
  std::optional<double> seconds;
  std::string scratch;
  std::optional<std::uint64_t> disk;
  double checkpoint_seconds = 0;

  static RemoteLimits of(const Budget& budget) {
    return {budget.threads,
            budget.memory,
            budget.seconds_left(),
            budget.scratch.empty() ? "" : std::filesystem::absolute(budget.scratch).string(),
            budget.disk,
            budget.checkpoint_seconds};
  }

  /// Puts these limits on the serving rank's budget, which keeps its cluster and interrupt.
  [[nodiscard]] Budget within(Budget own) const {
    own.threads = threads;
    own.memory = memory;
    if (seconds) own.deadline = Clock::now() + to_duration(*seconds);
    own.scratch = scratch;
    own.disk = disk;
    own.checkpoint_seconds = checkpoint_seconds;
    return own;
  }

  friend auto fields(RemoteLimits& a) {
    return std::tie(a.threads, a.memory, a.seconds, a.scratch, a.disk, a.checkpoint_seconds);
  }
};

/// Runs `requests[r]` on rank r, also without a cluster. An empty reply becomes nullopt.
template <class Reply>
std::vector<std::optional<Reply>> send_out(const Budget& budget, std::string_view task,
                                           const std::vector<std::string>& requests,
                                           const Cluster::RemoteTask& own) {
  Cluster alone;
  std::vector<std::optional<Reply>> replies;
  for (const std::string& reply :
       (budget.cluster != nullptr ? *budget.cluster : alone).dispatch(task, requests, own)) {
    replies.push_back(reply.empty() ? std::nullopt : std::optional(from_message<Reply>(reply)));
  }
  return replies;
}

}  // namespace sylver
