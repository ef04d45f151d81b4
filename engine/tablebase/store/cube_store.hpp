// Where cubes live. A slab starts as plain memory, is packed and then spilled to disk if room is
// needed, and is released at its last use.
//
// Concurrency: `plain`, `expect` and `unpack` may run on any threads during a batch, and
// `write_behind` on one of them. Everything else runs between batches, on one thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sylver/platform/workers.hpp"
#include "sylver/tablebase/store/packing.hpp"
#include "sylver/tablebase/store/slab_file.hpp"
#include "sylver/tablebase/store/slab_heap.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

struct StoreLimits {
  std::uint64_t memory = 0;
  std::uint64_t heap = 0;        ///< The part of `memory` that is reused and not given back.
  std::filesystem::path folder;  ///< It is made with the first file.
  bool may_spill = false;
  /// Spilling is certain, so the masks that a pass reads only once go to disk before anything else.
  bool spills = false;
  /// Ranks share the folder, so each numbers its slabs in a residue class of its own.
  std::uint32_t rank = 0;
  std::uint32_t ranks = 1;
  bool sparse_values = false;  ///< The sparse coder suits the values, and is fast here.
};

class CubeStore {
 public:
  CubeStore(std::span<const std::uint8_t> dimensions, StoreLimits limits, Workers& workers);

  /// Takes the slabs that a batch is about to write, makes room, and gives them ids and memory.
  std::vector<const Slab*> open(std::vector<Slab> slabs);
  /// Ends the batch at `now`, and frees the slabs that have had their last use.
  void commit(Cursor now);
  /// Leaves this much of the memory to the caller from now on, and makes room if need be.
  void set_aside(std::uint64_t bytes);
  /// Drops the slabs of a batch that was not finished.
  void abandon();

  /// Returns null if the cube has to be unpacked.
  [[nodiscard]] Word* plain(CubeRef cube) const {
    assert(cube.slab < plain_.size());
    Word* slab = plain_[cube.slab];
    return slab == nullptr ? nullptr : slab + cube.word;
  }
  /// Lets plain() find cubes in memory that the caller owns.
  CubeRef refer_to(Word* words);
  [[nodiscard]] bool is_live(CubeRef cube) const {
    return plain(cube) || slabs_.contains(cube.slab);
  }
  /// Starts fetching a cube from the disk, if it is there.
  void expect(CubeRef cube, std::size_t words) const;
  [[gnu::noinline]] void unpack(CubeRef cube, std::span<Word> words, int worker);

  /// Writes the packed slabs while other threads compute. A table that spills makes one checkpoint
  /// soon after another, and the next will need nearly all of them.
  void write_behind();
  /// Makes every live slab durable. The files of the last checkpoint stay until forget_dead().
  std::vector<SlabRecord> save();
  void forget_dead();
  /// Whether files kept only for the last checkpoint have become a large share of the disk in use.
  [[nodiscard]] bool hoarding() const;
  /// Takes over the files of a checkpoint that hold blocks of this rank. Throws DamagedFile.
  std::vector<const Slab*> restore(std::vector<Slab> slabs,
                                   const std::function<bool(Ordinal)>& owns);

  [[nodiscard]] const StoreStatistics& statistics() const { return statistics_; }

 private:
  std::uint32_t new_id();
  Slab& keep(Slab slab);
  void make_plain(Slab& slab);
  [[nodiscard]] std::uint64_t memory_in_use() const;
  [[nodiscard]] bool has_room(std::uint64_t bytes) const;
  void make_room();
  /// Packs or spills a slab, or throws TooLarge. Packing one that is in the heap frees room there,
  /// but adds to the memory in use, since the heap never shrinks.
  void evict_one(bool from_heap_too);
  void pack(Slab& slab);
  void drop_plain(Slab& slab);
  void write(Slab& slab);
  void remove_file(const SlabRecord& slab);
  [[nodiscard]] auto path_of(const SlabRecord& slab) const {
    return slab_path(limits_.folder, slab);
  }
  Packer& packer(int worker);

  std::span<const std::uint8_t> dimensions_;
  StoreLimits limits_;
  Workers& workers_;
  std::vector<std::optional<Packer>> packers_;

  SlabHeap heap_;
  std::map<std::uint32_t, Slab> slabs_;
  std::vector<Word*> plain_;  ///< This lookup by id is the only one on the fast path.
  std::size_t first_open_ = 0;

  std::vector<SlabRecord> dead_;  ///< Only the last checkpoint needs the files of these.
  bool is_checkpointed_ = false;
  bool is_trimmed_ = false;  ///< The allocator has given back what the last batch freed.
  std::uint64_t aside_ = 0;
  std::uint64_t disk_ = 0;
  StoreStatistics statistics_;
};

}  // namespace sylver
