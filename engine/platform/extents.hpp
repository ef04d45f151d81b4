// Hands out ranges of [0, size), and joins those that come back with their free neighbours.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace sylver {

class Extents {
 public:
  explicit Extents(std::uint64_t size) { add(0, size); }

  /// These two take from the smallest, or the first, free range that fits, and return its start.
  std::optional<std::uint64_t> take_smallest(std::uint64_t length) {
    const auto found = by_length_.lower_bound({length, 0});
    return found == by_length_.end() ? std::nullopt : std::optional(take(found->second, length));
  }
  std::optional<std::uint64_t> take_first(std::uint64_t length) {
    for (const auto& [start, room] : by_start_) {
      if (room >= length) return take(start, length);
    }
    return std::nullopt;
  }

  void give_back(std::uint64_t start, std::uint64_t length) {
    assert(start + length <= high_water_ && !by_start_.contains(start));
    if (by_start_.contains(start + length)) length += remove(start + length);
    if (const auto after = by_start_.upper_bound(start); after != by_start_.begin()) {
      if (const auto [before, room] = *std::prev(after); before + room == start) {
        return add(before, remove(before) + length);
      }
    }
    add(start, length);
  }

  /// Nothing at or above this offset has ever been taken.
  [[nodiscard]] std::uint64_t high_water() const { return high_water_; }

 private:
  std::uint64_t take(std::uint64_t start, std::uint64_t length) {
    add(start + length, remove(start) - length);
    high_water_ = std::max(high_water_, start + length);
    return start;
  }
  void add(std::uint64_t start, std::uint64_t length) {
    if (length == 0) return;
    by_start_.emplace(start, length);
    by_length_.emplace(length, start);
  }
  /// Returns the length of the free range that it removes.
  std::uint64_t remove(std::uint64_t start) {
    const std::uint64_t length = by_start_.at(start);
    by_start_.erase(start);
    by_length_.erase({length, start});
    return length;
  }

  std::map<std::uint64_t, std::uint64_t> by_start_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> by_length_;
  std::uint64_t high_water_ = 0;
};

}  // namespace sylver
