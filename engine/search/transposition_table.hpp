// The search's hash table: from an exact key of any fixed width to a small positive value.
//
// Concurrency: any threads may probe and store at once; grow() needs the table to itself. A probe
// returns 0 or a value that was stored with that very key: the whole key is compared, and a read
// that overlaps a write is repeated. An entry may be evicted at any time.
//
// An entry is the key with the value in the top bits of its last word. Entries are open-addressed
// within one of many shards, each with a sequence lock; one-word entries are read without it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "sylver/core/checksum.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

class TranspositionTable {
 public:
  using Value = std::uint32_t;

  /// The largest share of the slots that is filled.
  static constexpr double kFullLoad = 0.85;

  /// Starts small, and grows to at most `most_bytes`. Entries with the value `pinned` are
  /// evicted only by one another, and only when nothing else can go.
  TranspositionTable(int key_bits, Value largest_value, Value pinned, std::uint64_t most_bytes);

  static std::size_t entry_words(int key_bits, Value largest_value);

  /// Keys are passed as this many words, with zeros after the key's own bits.
  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::uint64_t bytes() const { return entries_.size() * sizeof(Word); }
  [[nodiscard]] std::size_t slots() const { return slots_ * kShards; }

  [[nodiscard]] Word hash_of(const Word* key) const {
    if (words_ == 1) return hash_bytes(key[0]);
    if (words_ == 2) return hash_bytes((Wide{key[1]} << kWordBits) | key[0]);
    return hash_of_long(key);
  }

  /// Fetches the memory while the caller goes on.
  void prefetch_hash(Word hash) const { __builtin_prefetch(entry(hash, home(hash))); }
  [[nodiscard]] Word prefetch(const Word* key) const {
    const Word hash = hash_of(key);
    prefetch_hash(hash);
    return hash;
  }

  [[nodiscard]] Value probe(const Word* key, Word hash) const {
    assert(key[words_ - 1] <= key_mask_);
    if (words_ == 1) return scan<1>(key, hash);
    const std::atomic<std::uint32_t>& version = shards_[shard_of(hash)].version;
    while (true) {
      const std::uint32_t before = version.load(std::memory_order_acquire);
      const Value value = words_ == 2 ? scan<2>(key, hash) : scan<0>(key, hash);
      if (before % 2 == 0 && version.load(std::memory_order_relaxed) == before) return value;
    }
  }

  /// A key keeps the largest value stored with it.
  void store(const Word* key, Word hash, Value value);

  [[nodiscard]] bool needs_resize() const { return needs_resize_.load(std::memory_order_relaxed); }
  void grow(Workers& workers);
  /// Whether the table cannot grow, and new entries have begun to evict old ones.
  [[nodiscard]] bool full() const { return full_.load(std::memory_order_relaxed); }

  /// Calls `visit` from several threads at once. Nothing else may use the table meanwhile.
  void for_each_key(Workers& workers,
                    const std::function<void(std::span<const Word>)>& visit) const;

 private:
  static constexpr int kShardBits = 8;
  static constexpr std::size_t kShards = bit(kShardBits);
  static constexpr std::size_t kLongestScan = 128;

  struct Shard {
    std::atomic<std::uint32_t> version = 0;  ///< Odd while a writer holds the shard.
    std::uint32_t size = 0;
  };

  static Word load(const Word& word) {
    // C++20 has no atomic_ref of const.
    return std::atomic_ref(const_cast<Word&>(word)).load(std::memory_order_acquire);
  }

  /// If it were inlined, gcc would warn of reads past a key that is never this long.
  [[nodiscard, gnu::noinline]] Word hash_of_long(const Word* key) const {
    return XXH3_64bits(key, words_ * sizeof(Word));
  }

  static std::size_t shard_of(Word hash) { return hash >> (kWordBits - kShardBits); }
  /// Returns where a scan starts. Small entries start at a cache line, so most scans touch only
  /// one.
  [[nodiscard]] std::size_t home(Word hash) const {
    return high_word(Wide{hash << kShardBits} * slots_) & line_start_;
  }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return slot + 1 == slots_ ? 0 : slot + 1;
  }
  [[nodiscard]] Word* entry(Word hash, std::size_t slot) const {
    return &entries_[((shard_of(hash) * slots_) + slot) * words_];
  }

  /// `Words` is words_, or 0 for any width.
  template <std::size_t Words>
  [[nodiscard]] bool holds(const Word* entry, Word last_word, const Word* key) const {
    const std::size_t last = (Words != 0 ? Words : words_) - 1;
    Word difference = (last_word & key_mask_) ^ key[last];
    for (std::size_t i = 0; i < last && (Words != 0 || difference == 0); ++i) {
      difference |= load(entry[i]) ^ key[i];
    }
    return difference == 0;
  }

  template <std::size_t Words>
  [[nodiscard]] Value scan(const Word* key, Word hash) const {
    const std::size_t words = Words != 0 ? Words : words_;
    const Word* shard = entry(hash, 0);
    std::size_t slot = home(hash);
    for (std::size_t i = 0; i < kLongestScan; ++i, slot = after(slot)) {
      const Word* at = shard + (slot * words);
      const Word last_word = load(at[words - 1]);
      if (last_word == 0 || holds<Words>(at, last_word, key)) {
        return static_cast<Value>(last_word >> value_shift_);
      }
    }
    return 0;
  }

  /// The caller has the shard to itself.
  void put(const Word* key, Word hash, Value value);
  void allocate(std::size_t slots);

  std::size_t words_;
  int value_shift_;
  Word key_mask_;
  std::size_t line_start_;
  Value pinned_;
  std::size_t most_slots_;

  std::size_t slots_ = 0;  ///< Each shard has this many.
  std::size_t resize_at_ = 0;
  std::size_t full_size_ = 0;
  PagedArray<Word> entries_;
  std::vector<Shard> shards_;
  std::atomic<bool> needs_resize_ = false;
  std::atomic<bool> full_ = false;
};

}  // namespace sylver
