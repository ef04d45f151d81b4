#include "sylver/search/transposition_table.hpp"

#include <thread>

namespace sylver {
namespace {

constexpr std::size_t kFewestSlots = 32;
/// The table grows in this many rounds, each of which frees its part of the old table.
constexpr std::size_t kRounds = 16;
/// The table grows at this load, before scans get long.
constexpr double kResizeLoad = 0.75;

int value_bits(TranspositionTable::Value largest) { return msb(Word{largest}) + 1; }

}  // namespace

std::size_t TranspositionTable::entry_words(int key_bits, Value largest_value) {
  return (key_bits + value_bits(largest_value) + kWordBits - 1) / kWordBits;
}

TranspositionTable::TranspositionTable(int key_bits, Value largest_value, Value pinned,
                                       std::uint64_t most_bytes)
    : words_(entry_words(key_bits, largest_value)),
      value_shift_(kWordBits - value_bits(largest_value)),
      key_mask_(bit(value_shift_) - 1),
      line_start_(~(std::bit_floor(std::max<std::size_t>(kLineWords / words_, 2)) - 1)),
      pinned_(pinned),
      most_slots_(std::clamp<std::uint64_t>(
                      most_bytes / (kRounds + 1) * kRounds / (kShards * words_ * sizeof(Word)),
                      kFewestSlots, bit(31)) /
                  kLineWords * kLineWords),
      shards_(kShards) {
  allocate(kFewestSlots);
}

void TranspositionTable::allocate(std::size_t slots) {
  entries_ = PagedArray<Word>(kShards * slots * words_);
  slots_ = slots;
  const auto share = [&](double load) {
    return static_cast<std::size_t>(static_cast<double>(slots) * load);
  };
  const bool largest = slots == most_slots_;
  resize_at_ = largest ? slots + 1 : share(kResizeLoad);
  full_size_ = largest ? share(kFullLoad) : slots;
}

std::size_t TranspositionTable::size() const {
  std::size_t size = 0;
  for (const Shard& shard : shards_) size += shard.size;
  return size;
}

void TranspositionTable::store(const Word* key, Word hash, Value value) {
  assert(value > 0 && value_bits(value) <= kWordBits - value_shift_);
  Shard& shard = shards_[shard_of(hash)];
  std::uint32_t version = shard.version.load(std::memory_order_relaxed) & ~1U;
  while (!shard.version.compare_exchange_weak(version, version + 1, std::memory_order_acquire)) {
    version &= ~1U;
    std::this_thread::yield();
  }
  put(key, hash, value);
  if (shard.size >= resize_at_) needs_resize_.store(true, std::memory_order_relaxed);
  if (shard.size >= full_size_ && slots_ == most_slots_ && !full()) full_ = true;
  shard.version.store(version + 2, std::memory_order_release);
}

void TranspositionTable::put(const Word* key, Word hash, Value value) {
  Shard& shard = shards_[shard_of(hash)];
  const std::size_t last = words_ - 1;
  const auto write = [&](Word* to) {
    for (std::size_t i = 0; i <= last; ++i) {
      const Word word = i < last ? key[i] : key[i] | Word{value} << value_shift_;
      std::atomic_ref(to[i]).store(word, std::memory_order_release);
    }
  };

  // The victim is a cheap entry chosen by the hash, so that two keys seldom evict each other.
  Word* victim = nullptr;
  std::size_t skips = hash % kLineWords;
  std::size_t slot = home(hash);
  for (std::size_t i = 0; i < kLongestScan; ++i, slot = after(slot)) {
    Word* at = entry(hash, slot);
    if (at[last] == 0) {
      if (shard.size >= full_size_ && victim != nullptr) break;
      ++shard.size;
      return write(at);
    }
    const auto stored = static_cast<Value>(at[last] >> value_shift_);
    if (holds<0>(at, at[last], key)) return stored < value ? write(at) : void();
    if (stored != pinned_ && skips < kLineWords) {
      victim = at;
      --skips;
    }
  }
  if (victim != nullptr) {
    write(victim);
  } else if (value == pinned_) {
    write(entry(hash, home(hash)));
  }
}

void TranspositionTable::grow(Workers& workers) {
  const std::size_t old_words = slots_ * words_;
  PagedArray<Word> old = std::move(entries_);
  // Small tables grow faster, since the search starts again from its root each time.
  constexpr std::size_t kSmallWords = bit(17);
  allocate(std::min(slots_ * (old.size() < kSmallWords ? 4 : 2), most_slots_));

  // A shard's entries stay in that shard, so the old table is given back as the new one fills.
  constexpr std::size_t kRound = kShards / kRounds;
  for (std::size_t first = 0; first < kShards; first += kRound) {
    workers.for_each(kRound, [&](std::size_t i, int /*worker*/) {
      shards_[first + i].size = 0;
      for (Word* at = &old[(first + i) * old_words]; at != &old[(first + i + 1) * old_words];
           at += words_) {
        const auto value = static_cast<Value>(at[words_ - 1] >> value_shift_);
        at[words_ - 1] &= key_mask_;
        if (value != 0) put(at, hash_of(at), value);
      }
    });
    old.discard_front((first + kRound) * old_words);
  }
  needs_resize_ = false;
}

void TranspositionTable::for_each_key(
    Workers& workers, const std::function<void(std::span<const Word>)>& visit) const {
  workers.for_ranges(0, slots(), bit(16), [&](std::size_t first, std::size_t last, int) {
    std::vector<Word> key(words_);
    for (std::size_t slot = first; slot < last; ++slot) {
      std::copy_n(&entries_[slot * words_], words_, key.begin());
      if (key.back() == 0) continue;
      key.back() &= key_mask_;
      visit(key);
    }
  });
}

}  // namespace sylver
