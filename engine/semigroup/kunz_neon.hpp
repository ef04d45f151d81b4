// Adjoining numbers to Kunz vectors with NEON, without a branch. A lookup in a table of one or two
// registers rotates the whole vector.
#pragma once

#include <arm_neon.h>

#include <algorithm>
#include <bit>

#include "sylver/semigroup/kunz.hpp"

namespace sylver {

template <class K>
void adjoin_each_neon(const K& semigroup, std::span<const int> numbers, K* results) {
  constexpr std::size_t kParts = sizeof(K) / sizeof(uint8x16_t);
  using Lanes = std::array<uint8x16_t, kParts>;
  const auto look_up = [](const Lanes& table, uint8x16_t source) {
    if constexpr (kParts == 1) {
      return vqtbl1q_u8(table[0], source);
    } else {
      return vqtbl2q_u8(uint8x16x2_t{{table[0], table[1]}}, source);
    }
  };
  const uint8x16_t first_residues = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  const int m = semigroup.modulus();
  K untagged = semigroup;
  untagged.lanes[0] = 0;
  for (const int x : numbers) {
    // A shift by x takes each lane from the lane `source`, and adds `rise`.
    const uint8x16_t q = vdupq_n_u8(std::min(x / m, 0xFF));
    const uint8x16_t r = vdupq_n_u8(x % m);
    Lanes source;
    Lanes rise;
    for (std::size_t i = 0; i < kParts; ++i) {
      const uint8x16_t residues = first_residues + vdupq_n_u8(i * sizeof(uint8x16_t));
      const uint8x16_t wraps = vcltq_u8(residues, r);
      source[i] = residues - r + (wraps & vdupq_n_u8(m));
      rise[i] = vqaddq_u8(q, wraps & 1);
    }

    // Shifts by x, 2x, 4x and so on cover the multiples below m x, which is a member already.
    auto gaps = std::bit_cast<Lanes>(untagged);
    for (int multiple = 1; multiple < m; multiple *= 2) {
      const Lanes old_gaps = gaps;
      const Lanes old_rise = rise;
      const Lanes old_source = source;
      for (std::size_t i = 0; i < kParts; ++i) {
        gaps[i] = vminq_u8(gaps[i], vqaddq_u8(look_up(old_gaps, source[i]), rise[i]));
        rise[i] = vqaddq_u8(rise[i], look_up(old_rise, source[i]));
        source[i] = look_up(old_source, source[i]);
      }
    }
    gaps[0][0] = semigroup.lanes[0];
    *results++ = std::bit_cast<K>(gaps);
  }
}

}  // namespace sylver
