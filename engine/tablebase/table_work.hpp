// The work that a table took, over all its threads and ranks.
#pragma once

#include <algorithm>
#include <cstdint>

namespace sylver {

/// For one table and window, the first three are the same on every run that is not resumed.
struct TableWork {
  std::uint64_t children = 0;       ///< Cubes looked up.
  std::uint64_t read_bytes = 0;     ///< Of children and of masks.
  std::uint64_t written_bytes = 0;  ///< Of cubes and of masks.

  std::uint64_t remote_bytes = 0;   ///< The part of `read_bytes` that another rank owned.
  std::uint64_t fetched_bytes = 0;  ///< Sent between ranks; one copy can serve several parents.
  std::uint64_t peak_rank_memory = 0;

  TableWork& operator+=(const TableWork& other) {
    children += other.children;
    read_bytes += other.read_bytes;
    written_bytes += other.written_bytes;
    remote_bytes += other.remote_bytes;
    fetched_bytes += other.fetched_bytes;
    peak_rank_memory = std::max(peak_rank_memory, other.peak_rank_memory);
    return *this;
  }
};

}  // namespace sylver
