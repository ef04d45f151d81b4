// The Kunz vectors of a table, as nested intervals: each coordinate in turn is bounded by the root,
// by the forbidden numbers, and by the coordinates that are already chosen.
#pragma once

#include <algorithm>

#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver::kunz {

struct Interval {
  int first;
  int last;

  [[nodiscard]] int size() const { return std::max(last - first + 1, 0); }
  [[nodiscard]] bool has(int k) const { return k >= first && k <= last; }
};

class Region {
 public:
  explicit Region(const Table& table)
      : m_(table.root.modulus), mirrored_(table.mirrored), widest_(table.root), most_(widest_) {
    for (const int x : table.rules.forbidden) fewest_[x % m_] = (x / m_) + 1;
    least_ = fewest_;
  }

  [[nodiscard]] int coordinates() const { return m_ - 1; }
  [[nodiscard]] int class_of(int coordinate) const {
    return mirrored_ ? m_ - 1 - coordinate : coordinate + 1;
  }
  /// The vector, once every coordinate is chosen.
  [[nodiscard]] const Position& position() const { return most_; }

  void choose(int coordinate, int gaps) {
    most_.gaps[class_of(coordinate)] = least_[class_of(coordinate)] = gaps;
  }
  void release(int coordinate) {
    const int c = class_of(coordinate);
    most_.gaps[c] = widest_.gaps[c];
    least_[c] = fewest_[c];
  }

  /// The values that a coordinate may take. The least members of two classes add up to a member,
  /// which is Kunz's inequality k[a] + k[b] + carry >= k[a + b].
  [[nodiscard]] Interval interval(int coordinate) const {
    const int c = class_of(coordinate);
    const auto& most = most_.gaps;
    Interval values{least_[c], most[c]};
    for (int a = 1; a < m_; ++a) {
      const int carry = a + c >= m_ ? 1 : 0;
      const int needed = least_[a + c - (carry * m_)] - carry;
      values.first = std::max(values.first, a == c ? (needed + 1) / 2 : needed - most[a]);
      if (a == c) continue;
      values.last = std::min(values.last, most[a] + (a < c ? most[c - a] : most[c - a + m_] + 1));
    }
    return values;
  }

  /// Another class whose greatest gap is filled by naming that of class r, or 0 if there is none.
  [[nodiscard]] int class_filled_by(int r) const {
    const auto& gaps = most_.gaps;
    for (int a = 1; a < m_; ++a) {
      const int carry = a + r >= m_ ? 1 : 0;
      const int sum = a + r - (carry * m_);
      if (gaps[r] - 1 + gaps[a] - (a == r ? 1 : 0) + carry < gaps[sum]) return sum;
    }
    return 0;
  }

 private:
  int m_;
  bool mirrored_;
  Position widest_;
  std::array<int, kLargestModulus> fewest_{};
  /// These two bound each class. Once its value is chosen, both hold that.
  Position most_;
  std::array<int, kLargestModulus> least_{};
};

}  // namespace sylver::kunz
