// What a table is planned to take, and what it gave and took.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "sylver/tablebase/kernel/planes.hpp"

namespace sylver {

/// How a table is expected to keep its cubes: plain, packed, or spilled to disk. A Kunz table has
/// none.
enum class Storage : std::uint8_t { kPlain, kPacked, kSpilled, kKunz };
std::string_view name_of(Storage storage);

/// All figures are estimates.
struct TablePlan {
  int window = 0;
  int threads = 1;  ///< Fewer than the budget's if their working space would not fit.
  int ranks = 1;
  Storage storage = Storage::kPlain;
  bool may_spill = false;
  bool may_checkpoint = false;
  /// Checkpoints follow one another closely, so that few dead files are kept for the last one. That
  /// costs little if cubes spill anyway, and is needed if two whole checkpoints do not fit.
  bool spares_disk = false;

  double positions = 0;
  double blocks = 0;
  double cube_bytes = 0;  ///< The plain cubes of one pass add up to this.
  double memory = 0;      ///< Each rank takes this much.
  double disk = 0;        ///< The spilled cubes take this, or a checkpoint if none spill.
  double seconds = 0;
  double one_word_share = 0;  ///< One-word cubes take this share of a pass's time.

  std::uint64_t most_disk = UINT64_MAX;  ///< Each rank's files must never take more.
  std::uint64_t batch_bytes = 0;         ///< Copies of other ranks' cubes may take as much again.
  /// What the block index and the cube store may use between them.
  std::uint64_t shared_memory = 0;
  std::uint64_t heap_bytes = 0;    ///< The store reuses this part of it, and never gives it back.
  std::uint64_t reused_bytes = 0;  ///< The heap may start with this much of an earlier table's.
  /// The cubes have bit planes, so that a pass gives many nim-values and not just one.
  bool planes = false;
  bool masks = false;    ///< Each pass leaves the next a mask of the lanes that have their values.
  bool resumes = false;  ///< The table goes on from its checkpoint.

  [[nodiscard]] int values_per_pass() const { return planes ? kPlaneValues : 1; }
};

/// The work of all threads and ranks. For one table and window, the first three counts are the same
/// on every run that is not resumed.
struct TableWork {
  std::uint64_t children = 0;       ///< Cubes looked up.
  std::uint64_t read_bytes = 0;     ///< Children and masks both count.
  std::uint64_t written_bytes = 0;  ///< Cubes and masks both count.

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

/// What a cube store has used, in bytes.
struct StoreStatistics {
  std::uint64_t peak_memory = 0;
  std::uint64_t peak_disk = 0;
  std::uint64_t packed_bytes = 0;  ///< The size of the cubes before they were packed.
  std::uint64_t written_bytes = 0;

  StoreStatistics& operator+=(const StoreStatistics& other) {
    peak_memory += other.peak_memory;
    peak_disk += other.peak_disk;
    packed_bytes += other.packed_bytes;
    written_bytes += other.written_bytes;
    return *this;
  }
};

struct TableAnswers {
  static constexpr std::uint8_t kHigher = 255;
  /// A position that was asked in passing has this if the checkpoint had already passed it.
  static constexpr std::uint8_t kMissed = 254;

  /// For each position its nim-value, or kHigher if that is `passes` or more.
  std::vector<std::uint8_t> values;
  int passes = 0;  ///< A pass on planes counts once for each of its values.

  TablePlan plan;
  bool resumed = false;
  std::uint64_t blocks = 0;
  std::uint64_t cube_bytes = 0;  ///< The cubes of one pass add up to this.
  StoreStatistics store;
  TableWork work;

  [[nodiscard]] bool is_p(std::size_t i) const { return values[i] == 0; }
  [[nodiscard]] std::optional<int> nim(std::size_t i) const {
    return values[i] == kHigher ? std::nullopt : std::optional<int>(values[i]);
  }
};

}  // namespace sylver
