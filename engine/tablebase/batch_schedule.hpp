// Cuts the blocks with cubes larger than a word into batches, and each batch's cubes into slabs:
// when a block is solved, by which rank, and how long its cube has to live.
#pragma once

#include <algorithm>
#include <boost/container/flat_map.hpp>
#include <vector>

#include "sylver/tablebase/block_list.hpp"
#include "sylver/tablebase/kernel/planes.hpp"
#include "sylver/tablebase/store/slab.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

/// A loop over blocks gives each task this many, which is enough to outweigh the cost of a task.
inline constexpr std::size_t kBlocksPerTask = 512;

/// The blocks of a batch that one rank solves, with their slabs and tasks.
struct BatchLayout {
  Batch batch{};
  std::vector<Ordinal> blocks;
  std::vector<Slab> slabs;
  std::vector<Batch> tasks;  ///< Each is a range of places in `blocks`.

  [[nodiscard]] bool ends_pass() const { return batch.begin == batch.end; }
};

template <class B>
class BatchSchedule {
 public:
  using Key = typename B::Key;

  BatchSchedule(const B& blocks, const Levels<Key>& cubes, int rank, const TablePlan& plan,
                const Kernel& kernel, Workers& workers, const Budget& budget)
      : blocks_(blocks),
        keys_(cubes.keys.span()),
        rank_(rank),
        ranks_(plan.ranks),
        planes_(plan.planes),
        dimensions_(keys_.size()),
        last_use_(keys_.size()) {
    // Without a power of two of ranks, finer classes even out the shares.
    const int wanted = msb(Word{ranks_ - 1}) + (std::has_single_bit(ranks_) ? 1 : 3);
    for (Key moves = blocks.moves(blocks.root()); popcount(deciding_) < wanted && moves != 0;
         moves &= ~deciding_)
      deciding_ |= bit<Key>(msb(moves));
    const auto for_each_block = [&](const auto& visit) {
      workers.for_ranges(0, keys_.size(), kBlocksPerTask, [&](auto first, auto last, int) {
        budget.stop_if_spent();
        with_bit_instructions_if(kernel.has_bit_instructions, [&] {
          for (auto i = static_cast<Ordinal>(first); i < last; ++i) visit(i);
        });
      });
    };
    for_each_block([&](Ordinal i) {
      dimensions_[i] = static_cast<std::uint8_t>(popcount(blocks.free(blocks.members(keys_[i]))) +
                                                 (planes_ ? kPlaneDimensions : 0));
    });
    cut_batches(cubes.ends, plan.batch_bytes);
    for_each_block([&](Ordinal i) {
      if (!owns(i)) return;
      const Key parent = blocks.last_parent(keys_[i]);
      last_use_[i] = std::ranges::partition_point(batches_, [&](Batch batch) {
                       return precedes(keys_[batch.end - 1], parent);
                     })->end;
    });
    std::size_t total = 0;
    for (const Batch batch : batches_) {
      for (Ordinal i = batch.begin; i < batch.end; ++i) total += effort(i);
      effort_through_.push_back(total);
    }
  }

  [[nodiscard]] CubeSizes sizes() const { return {dimensions_.span(), planes_}; }

  /// Returns the rank that solves and keeps a block's cube. It depends only on the last few numbers
  /// below the window. Most moves leave those alone, so most children are on their parent's rank.
  [[nodiscard]] int owner(Key key) const {
    if (ranks_ == 1) return 0;
    Word held = 0;
    for (const int x : Elements(deciding_)) held = (2 * held) + (has(key, x) ? 1 : 0);
    return static_cast<int>((held * ranks_) >> popcount(deciding_));
  }
  [[nodiscard]] bool owns(Ordinal block) const { return owner(keys_[block]) == rank_; }

  /// Lays out the batch from `from` on. A checkpoint that was made under another cap can start it
  /// midway.
  [[nodiscard]] BatchLayout layout_from(Cursor from, bool keep_done) const {
    const std::size_t found = batch_of(from.solved);
    if (found == batches_.size()) return {};
    BatchLayout layout{{from.solved, batches_[found].end}};
    for (Ordinal i = layout.batch.begin; i < layout.batch.end; ++i) {
      if (owns(i)) layout.blocks.push_back(i);
    }
    layout.slabs = value_slabs(layout.blocks, from.pass);
    if (keep_done) add_done_slabs(layout.slabs, {from.pass + 1, layout.batch.end});
    for (Slab& slab : layout.slabs) slab.blocks.shrink_to_fit();
    layout.tasks = cut_tasks(layout.blocks);
    return layout;
  }

  /// Returns the share of a pass's effort that is spent when the batch is solved.
  [[nodiscard]] double share_through(Batch batch) const {
    return static_cast<double>(effort_through_[batch_of(batch.begin)]) /
           static_cast<double>(effort_through_.back());
  }

  /// Whether the slabs hold each cube of this rank that is read after `now`, for long enough.
  [[nodiscard]] bool is_resumable(Cursor now, std::span<const Slab* const> slabs,
                                  bool keeps_done) const {
    std::vector<bool> has_value(keys_.size());
    std::vector<bool> has_done(keys_.size());
    for (const Slab* slab : slabs) {
      const Cursor last_use = slab->last_use;
      for (const Ordinal block : slab->blocks) {
        const int read_in_pass = now.pass + (block < now.solved ? 1 : 0);
        if (slab->role == Role::kDone) {
          if (last_use.pass == read_in_pass && last_use.solved > block) has_done[block] = true;
        } else if (last_use.pass == now.pass && !is_read_from(block, last_use.solved)) {
          has_value[block] = true;
        }
      }
    }
    for (Ordinal block = 0; block < keys_.size(); ++block) {
      const bool solved = block < now.solved;
      const bool lacks_done = keeps_done && (solved || now.pass > 0) && !has_done[block];
      const bool lacks_value = solved && !has_value[block] && is_read_from(block, now.solved);
      if ((lacks_done || lacks_value) && owns(block)) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] std::size_t words(Ordinal block) const { return cube_words(dimensions_[block]); }
  /// Measures the time of a block in words of its cube. Finding its children counts as 256 more.
  [[nodiscard]] std::size_t effort(Ordinal block) const { return words(block) + 256; }

  /// Cuts the levels into batches, in which each rank solves at most `most_bytes` or else one cube.
  void cut_batches(std::span<const std::size_t> level_ends, std::size_t most_bytes) {
    // A cube adds about this many words to the lists that a batch keeps.
    constexpr std::size_t kListWords = 7;
    std::vector<std::size_t> shares(ranks_);
    Ordinal block = 0;
    for (const std::size_t level_end : level_ends) {
      for (const Ordinal first = block; block < level_end; ++block) {
        const std::size_t bytes = (words(block) + kListWords) * sizeof(Word);
        std::size_t& share = shares[owner(keys_[block])];
        if (block == first || (share > 0 && share + bytes > most_bytes)) {
          batches_.push_back({block, block});
          std::ranges::fill(shares, 0);
        }
        share += bytes;
        ++batches_.back().end;
      }
    }
  }

  [[nodiscard]] std::vector<Batch> cut_tasks(std::span<const Ordinal> blocks) const {
    // A task is long enough to outweigh its own cost, and short enough to share out evenly.
    constexpr std::size_t kMostEffort = 16384;
    std::vector<Batch> tasks;
    std::size_t sum = kMostEffort;
    for (Ordinal i = 0; i < blocks.size(); ++i) {
      sum += effort(blocks[i]);
      if (sum > kMostEffort) {
        tasks.push_back({i, i});
        sum = effort(blocks[i]);
      }
      ++tasks.back().end;
    }
    // Large cubes go first, so that the threads finish together.
    const auto bulk = [&](Batch task) {
      return std::max<int>(dimensions_[blocks[task.begin]], kLargeDimensions);
    };
    std::ranges::stable_sort(tasks, std::greater(), bulk);
    return tasks;
  }

  /// Groups the cubes into slabs by their size and their last reader, so that they are freed
  /// together.
  [[nodiscard]] std::vector<Slab> value_slabs(std::span<const Ordinal> blocks, int pass) const {
    struct Group {
      std::size_t words = 0;
      std::size_t slab = 0;
    };
    boost::container::flat_map<std::pair<Bulk, Ordinal>, Group> groups;
    const auto group_of = [&](Ordinal block) -> Group& {
      return groups[{bulk_of(dimensions_[block]), last_use_[block]}];
    };
    std::size_t total = 0;
    for (const Ordinal block : blocks) {
      group_of(block).words += words(block);
      total += words(block);
    }

    // A group that is too small for a slab of its own joins the group that is released next. More
    // slabs would free memory sooner, but each costs a mapping and a file.
    constexpr std::size_t kSlabsPerBatch = 32;
    constexpr std::size_t kFewestSlabWords = 8192;
    const std::size_t enough = std::max(total / kSlabsPerBatch, kFewestSlabWords);
    std::vector<Slab> slabs;
    for (auto& [kind, group] : groups) {
      const auto [bulk, last_reader] = kind;
      if (slabs.empty() || slabs.back().bulk != bulk || slabs.back().words >= enough) {
        slabs.emplace_back().bulk = bulk;
      }
      slabs.back().last_use = {pass, last_reader};
      slabs.back().words += group.words;
      group.slab = slabs.size() - 1;
    }
    for (const Ordinal block : blocks) slabs[group_of(block).slab].blocks.push_back(block);
    return slabs;
  }

  /// Adds a slab of each bulk, for the masks that the next pass reads.
  void add_done_slabs(std::vector<Slab>& slabs, Cursor last_use) const {
    for (std::size_t i = 0, values = slabs.size(); i < values; ++i) {
      if (i == 0 || slabs[i].bulk != slabs[i - 1].bulk) {
        Slab& done = slabs.emplace_back();
        done.role = Role::kDone;
        done.bulk = slabs[i].bulk;
        done.last_use = last_use;
      }
      Slab& done = slabs.back();
      done.blocks.insert(done.blocks.end(), slabs[i].blocks.begin(), slabs[i].blocks.end());
      done.words += slabs[i].words / (planes_ ? kPlanes : 1);
    }
  }

  /// Whether one of this rank's cubes has a parent at `from` or later.
  [[nodiscard]] bool is_read_from(Ordinal block, Ordinal from) const {
    return last_use_[block] > from && !precedes(blocks_.last_parent(keys_[block]), keys_[from]);
  }

  [[nodiscard]] std::size_t batch_of(Ordinal block) const {
    return std::ranges::upper_bound(batches_, block, {}, &Batch::end) - batches_.begin();
  }

  B blocks_;
  std::span<const Key> keys_;
  int rank_;
  unsigned ranks_;
  bool planes_;
  Key deciding_ = 0;
  PagedArray<std::uint8_t> dimensions_;
  PagedArray<Ordinal> last_use_;
  std::vector<Batch> batches_;
  std::vector<std::size_t> effort_through_;
};

}  // namespace sylver
