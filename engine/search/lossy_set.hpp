// A set of exact keys that forgets: a new key replaces the oldest in its bucket.
//
// Concurrency: any threads may look up and insert at once. "Present" is said only of a key that was
// inserted: the whole key is compared, and a read that overlaps a write says "absent". A bucket is
// a sequence lock followed by its keys, in one cache line unless the keys are long.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "sylver/platform/pages.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

class LossySet {
 public:
  LossySet() = default;
  LossySet(std::size_t words, std::uint64_t bytes)
      : words_(words),
        stride_((words / kLineWords + 1) * kLineWords),
        ways_((stride_ - 1) / words),
        buckets_(std::max<std::size_t>(1, bytes / sizeof(Word) / stride_)),
        data_(buckets_ * stride_) {}

  [[nodiscard]] std::uint64_t bytes() const { return data_.size() * sizeof(Word); }

  void prefetch(Word hash) const { __builtin_prefetch(bucket_of(hash)); }

  [[nodiscard]] bool contains(const Word* key, Word hash) const {
    if (words_ == 1) return holds(bucket_of(hash), key, 1, kLineWords - 1);
    if (words_ == 2) return holds(bucket_of(hash), key, 2, (kLineWords - 1) / 2);
    return holds_long(bucket_of(hash), key);
  }

  void insert(const Word* key, Word hash) {
    assert(!has(key[words_ - 1], kWordBits - 1));
    Word* bucket = bucket_of(hash);
    const std::atomic_ref lock(bucket[0]);
    Word version = lock.load(std::memory_order_relaxed) & ~Word{1};
    // If another thread is writing here, this key is simply forgotten.
    if (!lock.compare_exchange_strong(version, version + 1, std::memory_order_acquire)) return;
    Word* to = bucket + 1 + (static_cast<std::uint32_t>(version / 2) % ways_ * words_);
    for (std::size_t i = 0; i < words_; ++i) {
      std::atomic_ref(to[i]).store(stored(key, i, words_), std::memory_order_release);
    }
    lock.store(version + 2, std::memory_order_release);
  }

 private:
  /// A stored key has its top bit set, which tells a key of zeros from an empty place.
  static Word stored(const Word* key, std::size_t i, std::size_t words) {
    return i + 1 == words ? key[i] | bit(kWordBits - 1) : key[i];
  }

  [[gnu::always_inline]] static bool holds(Word* bucket, const Word* key, std::size_t words,
                                           std::size_t ways) {
    const auto load = [bucket](std::size_t i) {
      return std::atomic_ref(bucket[i]).load(std::memory_order_acquire);
    };
    const Word version = load(0);
    bool found = false;
    for (std::size_t way = 0; way < ways; ++way) {
      Word difference = 0;
      for (std::size_t i = 0; i < words; ++i) {
        difference |= load(1 + (way * words) + i) ^ stored(key, i, words);
      }
      found |= difference == 0;
    }
    return (Word{found} & ~version & Word{load(0) == version}) != 0;
  }

  /// If it were inlined, gcc would warn of reads past a key that is never this long.
  [[gnu::noinline]] bool holds_long(Word* bucket, const Word* key) const {
    if (words_ == 4) return holds(bucket, key, 4, (kLineWords - 1) / 4);
    return holds(bucket, key, words_, ways_);
  }

  [[nodiscard]] Word* bucket_of(Word hash) const {
    return &data_[high_word(Wide{hash} * buckets_) * stride_];
  }

  std::size_t words_ = 0;
  std::size_t stride_ = 0;
  std::uint32_t ways_ = 0;
  std::size_t buckets_ = 0;
  PagedArray<Word> data_;
};

}  // namespace sylver
