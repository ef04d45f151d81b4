// The tablebase's hash table: from the member mask of a block to one word.
//
// Concurrency: any threads insert distinct keys while nobody looks up. Or the keys are fixed, and
// any threads look up and write the words; the caller's barriers order those. The whole key is
// compared.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "sylver/core/checksum.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

/// A low word of 0 marks an empty slot.
template <BitMask Key>
class BlockIndex {
 public:
  static constexpr std::size_t kSlots = 4;  ///< A bucket has this many.
  static constexpr double kLoad = 0.65;
  static constexpr double kBytesPerKey = (sizeof(Key) + sizeof(Word)) / kLoad;

  /// The buckets in which the searches for some keys start. A search may run on into the next.
  struct Region {
    std::size_t start;
    std::size_t buckets;
  };

  explicit BlockIndex(std::size_t keys) : buckets_(buckets_for(keys)) {}

  [[nodiscard]] Region region_after(Region last, std::size_t keys) const {
    const Region region{last.start + last.buckets, buckets_for(keys)};
    assert(region.start + region.buckets <= buckets_.size());
    return region;
  }
  /// The memory of a region and all before it.
  static std::uint64_t memory(Region last) { return (last.start + last.buckets) * sizeof(Bucket); }

  /// Where the search for a key starts. The memory is fetched while the caller goes on.
  [[nodiscard]] std::size_t prefetch(Key key, Region region) const {
    const std::size_t home = region.start + high_word(Wide{hash_bytes(key)} * region.buckets);
    __builtin_prefetch(&buckets_[home]);
    if constexpr (kWide) __builtin_prefetch(&buckets_[home].words.back());
    return home;
  }
  [[nodiscard]] std::size_t prefetch(Key key) const { return prefetch(key, {0, buckets_.size()}); }

  /// Returns the key's word.
  Word& insert(Key key, std::size_t home) {
    assert(low_word(key) != 0);
    for (std::size_t at = home;; at = next(at)) {
      Bucket& bucket = buckets_[at];
      for (std::size_t slot = 0; slot < kSlots; ++slot) {
        const std::atomic_ref<Word> claim(bucket.keys[0][slot]);
        Word empty = 0;
        if (claim.load(std::memory_order_relaxed) == 0 &&
            claim.compare_exchange_strong(empty, low_word(key), std::memory_order_relaxed)) {
          if constexpr (kWide) bucket.keys[1][slot] = high_word(key);
          return bucket.words[slot];
        }
      }
    }
  }

  /// Returns null if the key was never inserted.
  [[nodiscard]] Word* find(Key key, std::size_t home) const {
    for (std::size_t at = home;; at = next(at)) {
      Bucket& bucket = buckets_[at];
      // The slot is found by a sum, since a branch on it could not be predicted.
      std::size_t slot = 0;
      for (std::size_t i = 1; i < kSlots; ++i) slot += i * bucket.holds(i, key);
      if (bucket.holds(slot, key)) [[likely]] {
        return &bucket.words[slot];
      }
      if (bucket.keys[0].back() == 0) return nullptr;
    }
  }

  [[nodiscard]] Word& at(Key key, std::size_t home) const {
    Word* word = find(key, home);
    if (word == nullptr) throw std::logic_error("a block is missing from the index");
    return *word;
  }
  [[nodiscard]] Word& at(Key key) const { return at(key, prefetch(key)); }

  /// Calls `visit(key, word)` for the first `count` keys, which there must be.
  void for_each(std::size_t count, const auto& visit) const {
    for (std::size_t place = 0; count > 0; ++place) {
      const Bucket& bucket = buckets_[place / kSlots];
      Key key = bucket.keys[0][place % kSlots];
      if (key == 0) continue;
      if constexpr (kWide) key |= Wide{bucket.keys[1][place % kSlots]} << kWordBits;
      visit(key, bucket.words[place % kSlots]);
      --count;
    }
  }

 private:
  static constexpr bool kWide = sizeof(Key) > sizeof(Word);

  struct Bucket {
    std::array<std::array<Word, kSlots>, sizeof(Key) / sizeof(Word)> keys;
    std::array<Word, kSlots> words;

    [[nodiscard]] bool holds(std::size_t slot, Key key) const {
      Word difference = keys[0][slot] ^ low_word(key);
      if constexpr (kWide) difference |= keys[1][slot] ^ high_word(key);
      return difference == 0;
    }
  };
  static_assert(kWide || sizeof(Bucket) == 64, "a lookup touches one cache line");

  static std::size_t buckets_for(std::size_t keys) {
    return static_cast<std::size_t>(static_cast<double>(keys) / (kSlots * kLoad)) + 1;
  }

  [[nodiscard]] std::size_t next(std::size_t at) const {
    return at + 1 == buckets_.size() ? 0 : at + 1;
  }

  PagedArray<Bucket> buckets_;
};

}  // namespace sylver
