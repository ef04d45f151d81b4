// A numerical semigroup as its Kunz vector: for each residue modulo a member m, how many gaps it
// has. Shifting the semigroup by x = q m + r rotates the vector by r and adds q, or q + 1 in the
// lanes that wrap round; a union is a minimum. With m = 4:
//
//     residue         0  1  2  3
//     S = <4, 5>      0  1  2  3      gaps 1; 2 6; 3 7 11
//     7 + S           3  4  5  1      rotated by 3, plus 2 2 2 1
//     <4, 5, 7>       0  1  2  1      the minimum; 14 + S adds nothing
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "sylver/core/checksum.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

template <class LaneType, int Lanes>
struct alignas(16) Kunz {
  using Lane = LaneType;
  static constexpr int kLanes = Lanes;
  static constexpr int kMostGaps =
      std::numeric_limits<Lane>::max() - 1;  ///< No residue has more gaps than this.

  /// Residue 0 has no gaps, so its lane holds m - 1. The lanes from m on are 0.
  std::array<Lane, Lanes> lanes;

  static bool fits(const Monoid& finite) {
    return finite.multiplicity() <= Lanes && finite.frobenius() / finite.multiplicity() < kMostGaps;
  }

  static Kunz of(const Monoid& finite) {
    assert(finite.finite() && fits(finite));
    Kunz kunz{{static_cast<Lane>(finite.multiplicity() - 1)}};
    for (int r = 1; r < finite.multiplicity(); ++r) {
      kunz.lanes[r] = static_cast<Lane>(finite.kunz(r));
    }
    return kunz;
  }

  [[nodiscard]] int modulus() const { return lanes[0] + 1; }
  [[nodiscard]] int gaps_in(int residue) const { return residue == 0 ? 0 : lanes[residue]; }
  [[nodiscard]] bool is_gap(int x) const { return x / modulus() < gaps_in(x % modulus()); }
  [[nodiscard]] int genus() const {
    int genus = 0;
    for (int r = 1; r < Lanes; ++r) genus += lanes[r];
    return genus;
  }

  bool operator==(const Kunz&) const = default;
  friend std::size_t hash_value(const Kunz& kunz) { return hash_bytes(kunz.lanes); }
};

/// This fills one 128-bit register. It needs a member up to 16, and at most kMostGaps in a residue.
using ShortKunz = Kunz<std::uint8_t, 16>;
/// This fills one register of AVX2, and needs a member up to 32.
using WideKunz = Kunz<std::uint8_t, 32>;

/// Writes the semigroup with each of `numbers` adjoined, one at a time, to `results`.
template <class K>
using AdjoinEach = void (*)(const K& semigroup, std::span<const int> numbers, K* results);

/// This portable version rotates the vector by an unaligned load from two copies of it.
template <class K>
void adjoin_each(const K& semigroup, std::span<const int> numbers, K* results) {
  using Lane = typename K::Lane;
  // NOLINTNEXTLINE(modernize-use-using): gcc drops this attribute from a dependent alias
  typedef Lane Vector __attribute__((vector_size(16)));
  constexpr int kWidth = sizeof(Vector) / sizeof(Lane);
  const auto load = [](const Lane* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  };
  const auto excess = [](Vector a, Vector b) { return a - (a < b ? a : b); };

  const int m = semigroup.modulus();
  std::array<Lane, 2 * K::kLanes> twice;
  for (int r = 0; r < K::kLanes; ++r) twice[r] = twice[K::kLanes + r] = semigroup.lanes[r] + 1;
  std::memcpy(&twice[m], semigroup.lanes.data(), sizeof(K));
  twice[0] = 1;
  twice[m] = 0;

  K start = semigroup;
  start.lanes[0] = 0;
  for (const int x : numbers) {
    K& result = *results++ = start;
    const int x_q = x / m;
    const int x_r = x % m;
    // Once a multiple of x is a member, the later ones add nothing.
    for (int q = x_q, r = x_r; q < twice[m + r];) {
      for (int lane = 0; lane < m; lane += kWidth) {
        // min(old, rotated + q), in a form that cannot overflow.
        const Vector old = load(&result.lanes[lane]);
        const Vector shift = Vector{} + static_cast<Lane>(q);
        const Vector next = old - excess(excess(old, shift), load(&twice[m - r + lane]));
        std::memcpy(&result.lanes[lane], &next, sizeof next);
      }
      const bool wraps = r + x_r >= m;
      q += x_q + (wraps ? 1 : 0);
      r += x_r - (wraps ? m : 0);
    }
    result.lanes[0] = semigroup.lanes[0];
  }
}

/// Chooses the fastest code on this processor for a ShortKunz or a WideKunz. That for a ShortKunz
/// takes only numbers below 4096.
template <class K>
AdjoinEach<K> fastest_adjoin_each();

}  // namespace sylver
