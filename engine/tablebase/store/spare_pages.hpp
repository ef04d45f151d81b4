// Memory that slabs have given up, kept for the next ones. The system would zero fresh pages, and
// in a virtual machine it may have to fetch them from the host first.
#pragma once

#include <map>

#include "sylver/platform/pages.hpp"

namespace sylver {

class SparePages {
 public:
  void give(Pages pages) {
    const std::size_t bytes = bytes_of(pages);
    if (bytes == 0) return;
    bytes_ += bytes;
    by_size_.emplace(bytes, std::move(pages));
  }

  /// Returns the spare that is nearest to this size, or none.
  Pages take(std::size_t bytes) {
    if (by_size_.empty()) return {};
    auto nearest = by_size_.lower_bound(bytes);
    if (nearest == by_size_.end() ||
        (nearest != by_size_.begin() && bytes - std::prev(nearest)->first < nearest->first - bytes))
      --nearest;
    bytes_ -= nearest->first;
    return std::move(by_size_.extract(nearest).mapped());
  }

  /// Gives the smallest back to the system, until at most this much is left.
  void trim(std::size_t bytes) {
    while (bytes_ > bytes) take(0);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::multimap<std::size_t, Pages> by_size_;
  std::size_t bytes_ = 0;
};

}  // namespace sylver
