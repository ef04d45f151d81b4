// Where cubes live. A slab starts as plain memory, is packed and then spilled to disk if room is
// needed, and is released at its last use.
//
// Concurrency: `plain`, `expect` and `unpack` may run on any threads during a batch, and
// `write_behind` on one of them. Everything else runs between batches, on one thread.
#pragma once

#include "sylver/platform/extents.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/tablebase/store/slab_file.hpp"
#include "sylver/tablebase/store/spare_pages.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

class CubeStore {
 public:
  /// The folder is made with the first file. Ranks share it, so each numbers its slabs in a residue
  /// class of its own. `sparse_values` says that the byte coder suits the values and is fast here.
  /// The heap starts with the `used` pages of an earlier table.
  CubeStore(CubeSizes sizes, const TablePlan& plan, std::filesystem::path folder, int rank,
            bool sparse_values, Workers& workers, Pages used = {})
      : sizes_(sizes),
        plan_(plan),
        folder_(std::move(folder)),
        rank_(rank),
        sparse_values_(sparse_values),
        workers_(workers),
        inherited_(std::min<std::uint64_t>(bytes_of(used), plan.heap_bytes)),
        heap_(plan.heap_bytes / sizeof(Word), std::move(used)) {}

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
  [[nodiscard]] bool has_disk_for(std::uint64_t bytes) const {
    return disk_ + bytes <= plan_.most_disk;
  }
  /// Counts a file of the table that is no slab.
  void count_file(std::uint64_t bytes) { disk_ += bytes; }
  /// Whether files kept only for the last checkpoint have become a large share of the disk in use.
  [[nodiscard]] bool hoarding() const;
  /// Takes over the files of a checkpoint that hold blocks of this rank. Throws DamagedFile.
  std::vector<const Slab*> restore(const std::map<std::uint32_t, SlabRecord>& records,
                                   const std::function<bool(Ordinal)>& owns);

  [[nodiscard]] const StoreStatistics& statistics() const { return statistics_; }
  /// Ends the store's use, and gives the part of its heap that is in memory.
  Pages release_heap();

 private:
  std::uint32_t new_id();
  void make_plain(Slab& slab);
  [[nodiscard]] std::uint64_t heap_in_use() const {
    return std::max(holes_.high_water() * sizeof(Word), inherited_);
  }
  [[nodiscard]] std::uint64_t memory_in_use() const;
  [[nodiscard]] bool has_room(std::uint64_t bytes) const {
    return memory_in_use() + aside_ + bytes <= plan_.shared_memory;
  }
  void make_room();
  /// Packs or spills a slab, or throws TooLarge. Packing one that is in the heap frees room there,
  /// but adds to the memory in use, since the heap never shrinks.
  void evict_one(bool from_heap_too);
  void pack(Slab& slab);
  void drop_packed(Slab& slab) { spare_.give(slab.packed.release()); }
  void drop_plain(Slab& slab);
  void write(Slab& slab);
  void remove_file(const SlabRecord& slab);
  [[nodiscard]] auto path_of(const SlabRecord& slab) const { return slab_path(folder_, slab); }

  CubeSizes sizes_;
  TablePlan plan_;
  /// If spilling is certain, the masks that a pass reads only once go to disk before anything else.
  bool spills_ = plan_.storage == Storage::kSpilled;
  std::filesystem::path folder_;
  std::uint32_t rank_;
  bool sparse_values_;
  Workers& workers_;
  std::vector<Packer> packers_{static_cast<std::size_t>(workers_.count())};

  std::uint64_t inherited_;  ///< So many bytes of the heap were in memory from the start.
  /// Slabs reuse this memory, since zeroing fresh pages would take a fifth of a table's time.
  PagedArray<Word> heap_;
  Extents holes_{heap_.size()};
  SparePages spare_;  ///< These are for packed slabs, and for plain ones outside the heap.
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
