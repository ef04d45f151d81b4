// The checker's rules of the games, on the numbers up to a bound.
#pragma once

#include <bitset>
#include <numeric>
#include <optional>
#include <vector>

namespace sylver::checker {

/// A position is the set of its sums, or in Knock Out the set of the numbers named. Either holds 0.
template <std::size_t Width>
struct Board {
  using Set = std::bitset<Width>;

  int bound;
  bool classic;
  bool sums_stay_in_play;
  bool misere;
  Set allowed;
  Set forbidden;  ///< These must stay gaps.
  Set all = ~Set() >> (Width - 1 - bound);

  [[nodiscard]] Set add(Set sums, int x) const {
    for (int step = x; step <= bound; step *= 2) sums |= sums << step;
    return sums & all;
  }

  [[nodiscard]] Set sums_of(const Set& named) const {
    Set sums = 1;
    for (int x = 2; x <= bound; ++x) {
      if (named[x] && !sums[x]) sums = add(sums, x);
    }
    return sums;
  }

  [[nodiscard]] std::vector<int> generators_of(const Set& sums) const {
    std::vector<int> generators;
    Set made = 1;
    for (int x = 2; x <= bound; ++x) {
      if (sums[x] && !made[x]) made = add(made, generators.emplace_back(x));
    }
    return generators;
  }

  /// Returns the position after x, or nothing if x is illegal or loses at once.
  [[nodiscard]] std::optional<Set> after(const Set& position, int x) const {
    if (x < 2 || x > bound || position[x] || !allowed[x]) return std::nullopt;
    const Set next = sums_stay_in_play ? Set(position).set(x) : add(position, x);
    if (((sums_stay_in_play ? sums_of(next) : next) & forbidden).any()) return std::nullopt;
    return next;
  }

  /// In misère, a position without an option has the value 1, as if it had one of value 0.
  [[nodiscard]] bool wins_without_move(const Set& position) const {
    for (int x = 2; misere && x <= bound; ++x) {
      if (after(position, x)) return false;
    }
    return misere;
  }

  /// What a position of Conway's game is like past the bound.
  struct Shape {
    int gcd = 0;
    int least = 0;
    int last_gap = 0;    ///< The largest multiple of the gcd that is no sum, or 0.
    int gaps = 0;        ///< Only multiples of the gcd count.
    bool known = false;  ///< Whether `last_gap` and `gaps` are final within the bound.
  };

  [[nodiscard]] Shape shape_of(const Set& sums) const {
    Shape shape;
    for (int x = bound; x > 0; --x) {
      if (!sums[x]) continue;
      shape.gcd = std::gcd(shape.gcd, x);
      shape.least = x;
    }
    for (int x = shape.gcd; x > 0 && x <= bound; x += shape.gcd) {
      if (sums[x]) continue;
      shape.last_gap = x;
      ++shape.gaps;
    }
    // After a full run as long as the least member, every multiple is a sum.
    shape.known = shape.gcd > 0 && shape.last_gap + shape.least <= bound;
    return shape;
  }

  /// An ender is a finite position, not {2, 3}, in which no two different gaps add up to the
  /// largest.
  [[nodiscard]] bool is_ender(const Set& sums) const {
    const Shape shape = shape_of(sums);
    if (!classic || !shape.known || shape.gcd != 1 || shape.last_gap == 1) return false;
    for (int x = 1; 2 * x < shape.last_gap; ++x) {
      if (!sums[x] && !sums[shape.last_gap - x]) return false;
    }
    return true;
  }

  /// The least odd member, or a number past the bound.
  [[nodiscard]] int least_odd(const Set& sums) const {
    int x = 1;
    while (x <= bound && !sums[x]) x += 2;
    return x;
  }

  /// Raises every odd member by an even number, which may be negative.
  [[nodiscard]] Set shifted(Set sums, int rise) const {
    const Set old = sums;
    for (int x = 1; x <= bound; x += 2) sums[x] = x - rise > bound || (x > rise && old[x - rise]);
    return sums;
  }
};

}  // namespace sylver::checker
