// Sets of numbers that are closed under adding a modulus m, held by their least member in each
// residue class. Blocks and shapes are such sets, and both contain 0.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

#include "sylver/semigroup/monoid.hpp"

namespace sylver::shifts {

inline constexpr int kLargestModulus = 16;
/// The sum of two least members still fits in 16 bits.
inline constexpr int kLargestFrobenius = 16'000;

/// The entries from m on are 0.
using Apery = std::array<std::int16_t, kLargestModulus>;

class Residues {
 public:
  explicit Residues(int modulus) : m_(modulus) { assert(m_ >= 1 && m_ <= kLargestModulus); }

  [[nodiscard]] int modulus() const { return m_; }

  /// Gives the numbers d for which `first` + `step` * d is a member of the position.
  [[nodiscard]] Apery divided(const Monoid& position, std::int64_t step,
                              std::int64_t first = 0) const {
    assert(step % position.gcd() == 0 && position.contains(first) && position.contains(step * m_));
    Apery set{};
    for (int r = 1; r < m_; ++r) {
      int d = r;
      while (!position.contains(first + (step * d))) d += m_;
      set[r] = static_cast<std::int16_t>(d);
    }
    return set;
  }

  /// Gives the position whose members are those of the semigroup, times the factor.
  [[nodiscard]] Monoid multiplied(const Apery& semigroup, int factor) const {
    std::vector<int> numbers = {factor * m_};
    for (int r = 1; r < m_; ++r) numbers.push_back(factor * semigroup[r]);
    return Monoid(std::move(numbers));
  }

  [[nodiscard]] bool contains(const Apery& set, int x) const { return x >= set[x % m_]; }

  /// The top gap is negative if the class has no gap.
  [[nodiscard]] int top_gap(const Apery& set, int residue) const { return set[residue] - m_; }

  [[nodiscard]] int genus(const Apery& set) const {
    int sum = 0;
    for (const int least : set) sum += least;
    return (sum - (m_ * (m_ - 1) / 2)) / m_;
  }

  /// The set of all numbers counts as having the Frobenius number 0.
  [[nodiscard]] int frobenius(const Apery& set) const {
    return std::max(*std::max_element(set.begin(), set.end()) - m_, 0);
  }

  [[nodiscard]] int least_positive(const Apery& set) const {
    int least = m_;
    for (int r = 1; r < m_; ++r) least = std::min<int>(least, set[r]);
    return least;
  }

  /// Whether naming this gap of a block adds only itself.
  [[nodiscard]] bool is_special(const Apery& block, int gap) const {
    const int residue = gap % modulus();
    return gap == top_gap(block, residue) && can_fill(block, residue, block);
  }

  /// Whether the top gap of the class, plus any positive member of `terms`, is a member of `set`.
  /// Exactly then an ideal of `terms` stays one when that gap is filled.
  [[nodiscard]] bool can_fill(const Apery& set, int residue, const Apery& terms) const {
    const int gap = top_gap(set, residue);
    for (int r = 1; r < m_; ++r) {
      if (gap + terms[r] < set[wrapped(residue + r)]) return false;
    }
    return true;
  }

  /// Gives the set with the top gap of the class filled, and then moved so that it starts at 0.
  [[nodiscard]] Apery filled(Apery set, int residue) const {
    const int gap = top_gap(set, residue);
    set[residue] = static_cast<std::int16_t>(gap);
    if (gap > 0) return set;
    Apery moved{};
    for (int r = 0; r < m_; ++r) {
      moved[r] = static_cast<std::int16_t>(set[wrapped(residue + r)] - gap);
    }
    return moved;
  }

  /// Gives the union of `set` with `offset` + `terms`.
  [[nodiscard]] Apery united(Apery set, const Apery& terms, int offset) const {
    for (int r = 0, turn = offset % m_; r < m_; ++r) {
      std::int16_t& least = set[wrapped(r + turn)];
      least = static_cast<std::int16_t>(std::min<int>(least, terms[r] + offset));
    }
    return set;
  }

  /// Lists the members of an ideal that are not a smaller one plus a member of the semigroup.
  [[nodiscard]] std::vector<int> generators(const Apery& ideal, const Apery& semigroup) const {
    std::vector<int> found;
    const auto members = std::span(ideal).first(m_);
    for (const int x : members) {
      const auto makes_it = [&](int y) { return y < x && contains(semigroup, x - y); };
      if (std::ranges::none_of(members, makes_it)) found.push_back(x);
    }
    return found;
  }

  [[nodiscard]] Apery pair_sums(const Apery& set) const {
    Apery sums = set;
    for (int r = 1; r < m_; ++r) {
      for (int s = r; s < m_; ++s) {
        std::int16_t& least = sums[wrapped(r + s)];
        least = std::min(least, static_cast<std::int16_t>(set[r] + set[s]));
      }
    }
    return sums;
  }

  /// Gives the residue of a number from 0 to 2m - 1.
  [[nodiscard]] int wrapped(int x) const { return x < m_ ? x : x - m_; }

 private:
  int m_;
};

/// Gives the least number that `a` has and `b` lacks, or else the largest 16-bit number.
inline int least_outside(const Apery& a, const Apery& b) {
  constexpr std::int16_t kNone = std::numeric_limits<std::int16_t>::max();
  std::int16_t least = kNone;
  for (int r = 0; r < kLargestModulus; ++r) least = std::min(least, a[r] < b[r] ? a[r] : kNone);
  return least;
}

}  // namespace sylver::shifts
