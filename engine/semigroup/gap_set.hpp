// A numerical semigroup with a small Frobenius number, held as the bit mask of its gaps.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <cstddef>

#include "sylver/core/errors.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver {

/// The largest n at which a gap set is one 128-bit mask, as search and the cube method need.
inline constexpr int kLargestN = 127;

/// Returns n, or throws BadInput unless there is a game on {2..n}.
inline int checked_n(int n, int largest = kLargestN) {
  if (n >= 2 && n <= largest) return n;
  throw BadInput("n must be from 2 to " + std::to_string(largest) + ", not " + std::to_string(n),
                 "n");
}

/// Returns the members of <S, x>, given those of S. The bits above `bound` are arbitrary.
/// Doubling the step adds every multiple of x in log(bound / x) shifts.
template <class M>
constexpr M adjoin(M members, int x, int bound) {
  assert(x > 0 && unsigned(bound) < 8 * sizeof(M));
  for (int step = x; step <= bound; step *= 2) members |= members << step;
  return members;
}

class GapSet {
 public:
  /// <n+1, ..., 2n+1>, whose gaps are 1..n.
  static constexpr GapSet ordinary(int n) { return GapSet(up_to<Wide>(n) - 1); }

  /// All the natural numbers.
  constexpr GapSet() = default;
  /// `gaps` must be the complement of a semigroup.
  constexpr explicit GapSet(Wide gaps) : gaps_(gaps) {}

  [[nodiscard]] constexpr Wide gaps() const { return gaps_; }
  /// The gaps that a player may name: all but 1.
  [[nodiscard]] constexpr Wide playable() const { return gaps_ & ~bit<Wide>(1); }
  [[nodiscard]] constexpr bool is_gap(int x) const { return x <= kLargestN && has(gaps_, x); }
  [[nodiscard]] constexpr int genus() const { return popcount(gaps_); }
  [[nodiscard]] constexpr int frobenius_number() const { return msb(gaps_); }
  /// The least positive member.
  [[nodiscard]] constexpr int multiplicity() const { return lsb(~(gaps_ >> 1)) + 1; }

  /// The semigroup after naming x.
  [[nodiscard]] constexpr GapSet with(int x) const {
    if (high_word(gaps_) == 0) return GapSet(~adjoin(~low_word(gaps_), x, kWordBits - 1));
    return GapSet(~adjoin(~gaps_, x, kLargestN));
  }

  /// The semigroup after naming every number above n.
  [[nodiscard]] constexpr GapSet cut_at(int n) const { return GapSet(gaps_ & up_to<Wide>(n)); }

  constexpr bool operator==(const GapSet&) const = default;

  friend std::size_t hash_value(const GapSet& set) {
    std::size_t seed = low_word(set.gaps_);
    if (high_word(set.gaps_) != 0) boost::hash_combine(seed, high_word(set.gaps_));
    return seed;
  }

 private:
  Wide gaps_ = 0;
};

}  // namespace sylver
