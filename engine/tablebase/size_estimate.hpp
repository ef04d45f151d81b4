// How large a table is, without building it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <numeric>
#include <tuple>
#include <vector>

#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

/// Estimates for one window, within about 5% for a full table and 20% for a subgame.
struct SizeEstimate {
  std::array<float, kWordBits> cubes{};  ///< The number of blocks, by the dimension of the cube.
  double one_word_moves = 0;             ///< Moves out of blocks whose cube is one word.
  double larger_moves = 0;               ///< Moves out of the other blocks.

  /// These two count the blocks and bytes of the cubes with at least `from` and fewer than `to`
  /// dimensions.
  [[nodiscard]] double blocks(int from = 0, int to = kWordBits) const {
    return std::accumulate(cubes.begin() + from, cubes.begin() + to, 0.0);
  }
  [[nodiscard]] double bytes(int from, int to = kWordBits) const;
};

/// Estimates every window from 0 to the widest. It takes milliseconds, and is the same on every
/// run. With window 0 each block is one position.
std::vector<SizeEstimate> estimate_size(const TableSpec& table);

/// What a checkpoint has to hold of the cubes that are large enough to pack.
struct LiveEstimate {
  double share = 0;    ///< At most this share of their bytes is live at once.
  double entropy = 1;  ///< A lane would take this many bits if lanes were independent.
};

/// Samples the table for some tens of milliseconds. The share is within about 5% of a full table's.
LiveEstimate estimate_live(const TableSpec& table, int window, int least_dimensions);

/// Remembers estimates, since a sweep plans one table several times.
class SizeEstimateCache {
 public:
  std::vector<SizeEstimate> of(const TableSpec& table);
  LiveEstimate live(const TableSpec& table, int window);

 private:
  std::mutex mutex_;
  std::map<std::tuple<Wide, int, GapRules>, std::vector<SizeEstimate>> taken_;
  std::map<std::tuple<Wide, int, GapRules, int>, LiveEstimate> live_;
};

/// Counts the positions exactly, which takes a walk over all blocks.
std::uint64_t count_positions(const TableSpec& table, int window);

}  // namespace sylver
