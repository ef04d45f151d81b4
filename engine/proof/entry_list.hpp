// The positions of a strategy, in the order in which they were added.
//
// Concurrency: any threads may look up at once, while nobody adds.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <deque>

#include "sylver/search/key_filter.hpp"
#include "sylver/semigroup/gap_set.hpp"

namespace sylver {

/// `Entry` has a member `position`. Entries never move.
template <class Entry>
class EntryList {
 public:
  using Position = decltype(Entry::position);

  /// Mixes the position's hash. Each step is invertible, so different hashes stay different.
  static Word sketch(const Position& position) {
    constexpr Word kOdd = 0x9E3779B97F4A7C15;
    Word sketch = hash_value(position);
    for (int round = 0; round < 2; ++round) {
      sketch *= kOdd;
      sketch ^= sketch >> (kWordBits / 2);
    }
    return sketch;
  }

  /// Most positions that are looked up are not there, and the filter alone shows that.
  void prefetch_filter(Word sketch) const { filter_.prefetch(sketch); }
  /// Returns false if the position is certainly not there.
  [[nodiscard]] bool prefetch_slot(Word sketch) const {
    if (!filter_.may_hold(sketch)) return false;
    __builtin_prefetch(&slots_[home(sketch)]);
    return true;
  }
  void prefetch_to_add(Word sketch) const {
    filter_.prefetch(sketch);
    __builtin_prefetch(&slots_[home(sketch)]);
  }

  [[nodiscard]] Entry* find(const Position& position, Word sketch) const {
    if (!filter_.may_hold(sketch)) return nullptr;
    for (std::size_t at = home(sketch); slots_[at].entry != nullptr; at = next(at)) {
      if (slots_[at].sketch != sketch) continue;
      // Comparing the positions would cost a cache miss.
      if ((all_exact_ && is_exact(position)) || slots_[at].entry->position == position)
        return slots_[at].entry;
    }
    return nullptr;
  }
  [[nodiscard]] Entry* find(const Position& position) const {
    return find(position, sketch(position));
  }

  /// The entry's position must be new.
  Entry& add(Entry entry) {
    if (4 * entries.size() >= 3 * slots_.size()) grow();
    Entry& added = entries.emplace_back(std::move(entry));
    all_exact_ = all_exact_ && is_exact(added.position);
    insert({sketch(added.position), &added});
    return added;
  }

  std::deque<Entry> entries;

 private:
  struct Slot {
    Word sketch;
    Entry* entry;
  };
  static constexpr std::size_t kFirstSlots = 1024;
  static constexpr std::size_t kSlotsPerFilterWord = 8;

  /// Tells whether the hash determines the position, so that equal hashes need no comparison.
  static bool is_exact([[maybe_unused]] const Position& position) {
    if constexpr (std::same_as<Position, GapSet>) return position.gaps() == hash_value(position);
    return false;
  }

  [[nodiscard]] std::size_t home(Word sketch) const {
    return high_word(Wide{sketch} * slots_.size());
  }
  [[nodiscard]] std::size_t next(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }

  void insert(Slot slot) {
    std::size_t at = home(slot.sketch);
    while (slots_[at].entry != nullptr) at = next(at);
    slots_[at] = slot;
    filter_.add(slot.sketch);
  }

  void grow() {
    const PagedArray<Slot> old = std::exchange(slots_, PagedArray<Slot>(2 * slots_.size()));
    filter_ = KeyFilter(slots_.size() / kSlotsPerFilterWord);
    for (const Slot slot : old.span()) {
      if (slot.entry != nullptr) insert(slot);
    }
  }

  PagedArray<Slot> slots_{kFirstSlots};
  KeyFilter filter_{kFirstSlots / kSlotsPerFilterWord};
  bool all_exact_ = true;
};

}  // namespace sylver
