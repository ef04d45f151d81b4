// The one-word cubes of a pass. Three in four have no lane set, and five moves in six lead to such
// a cube. So only the others are kept, and a Bloom filter spares most lookups.
//
// Concurrency: any threads may read between two calls of add_level().
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "sylver/platform/workers.hpp"
#include "sylver/semigroup/gap_set.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "sylver/tablebase/store/block_index.hpp"

namespace sylver {

using KeptByLevel = std::array<Word, kLargestN + 2>;

template <BitMask Key>
class WordCubes {
 public:
  /// The filter takes at most this for each block of the table.
  static constexpr double kFilterBytes = 1;

  /// Memory is reserved for all `one_word` blocks, and taken only for those that are kept.
  WordCubes(std::size_t one_word, std::size_t larger)
      : index_(one_word + (regions_.size() * BlockIndex<Key>::kSlots)),
        filter_(std::bit_floor(std::max<std::size_t>(2, (one_word + larger) / sizeof(Word)))),
        shift_(kWordBits - msb(Word{filter_.size()})) {}

  /// The memory that is taken once this many more cubes are kept.
  [[nodiscard]] std::uint64_t memory(std::size_t more = 0) const {
    return filter_.span().size_bytes() + BlockIndex<Key>::memory(index_.region_after(last_, more));
  }

  /// Adds all the one-word cubes of one level, of which `kept` are not 0.
  void add_level(std::span<const Key> keys, std::span<const Word> cubes, std::size_t kept,
                 Workers& workers) {
    open_level(popcount(keys[0]), kept);
    add(keys, cubes, workers);
  }

  /// These two are the halves of that. A level is the number of members that its keys have.
  void open_level(int level, std::size_t kept) {
    last_ = regions_[level] = index_.region_after(last_, kept);
    kept_[level] = kept;
  }
  void add(std::span<const Key> keys, std::span<const Word> cubes, Workers& workers) {
    workers.for_ranges(0, keys.size(), kPiece, [&](auto first, auto last, int /*worker*/) {
      std::array<std::size_t, kPiece> set;
      std::array<std::size_t, kPiece> homes;
      std::size_t count = 0;
      for (auto i = first; i < last; ++i) {
        set[count] = i;
        count += cubes[i] != 0 ? 1 : 0;
      }
      for (std::size_t k = 0; k < count; ++k) {
        homes[k] = prefetch(keys[set[k]]);
        fetch_filter(keys[set[k]]);
      }
      for (std::size_t k = 0; k < count; ++k) {
        index_.insert(keys[set[k]], homes[k]) = cubes[set[k]];
        add_to_filter(keys[set[k]]);
      }
    });
  }

  [[nodiscard]] const KeptByLevel& kept() const { return kept_; }
  /// Calls `visit(key, cube)` for each cube that is kept.
  void for_each(const auto& visit) const {
    index_.for_each(std::accumulate(kept_.begin(), kept_.end(), Word{0}), visit);
  }

  /// Lets blocks with larger cubes through the filter, whatever their lanes are.
  void admit(std::span<const Key> keys, Workers& workers) {
    workers.for_ranges(0, keys.size(), kPiece, [&](auto first, auto last, int /*worker*/) {
      for (auto i = first; i < last; ++i) fetch_filter(keys[i]);
      for (auto i = first; i < last; ++i) add_to_filter(keys[i]);
    });
  }

  [[nodiscard]] BlockFilter filter() const { return {filter_.data(), shift_}; }

  /// Starts fetching the key's bucket, and returns where the search for it starts.
  [[nodiscard]] std::size_t prefetch(Key key) const {
    return index_.prefetch(key, regions_[popcount(key)]);
  }
  [[nodiscard]] const Word& at(Key key, std::size_t home) const {
    static constexpr Word kNoLane = 0;
    const Word* cube = index_.find(key, home);
    return cube != nullptr ? *cube : kNoLane;
  }
  [[nodiscard]] const Word& at(Key key) const { return at(key, prefetch(key)); }

 private:
  static constexpr std::size_t kPiece = 256;

  static Word hash(Key key) { return low_word(key) * BlockFilter::kMultiplier; }
  void fetch_filter(Key key) const { __builtin_prefetch(&filter_[hash(key) >> shift_]); }
  void add_to_filter(Key key) {
    const Word bits = hash(key) >> (shift_ - (2 * kWordDimensions));
    std::atomic_ref(filter_[hash(key) >> shift_])
        .fetch_or(bit(bits % kWordBits) | bit(bits / kWordBits % kWordBits),
                  std::memory_order_relaxed);
  }

  /// A level's size is known only when it is solved, so each has a region of the index to itself.
  std::array<typename BlockIndex<Key>::Region, kLargestN + 2> regions_{};
  typename BlockIndex<Key>::Region last_{};
  KeptByLevel kept_{};
  BlockIndex<Key> index_;
  PagedArray<Word> filter_;
  int shift_;
};

}  // namespace sylver
