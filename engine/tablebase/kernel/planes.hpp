// A cube of nim-values. One more than a lane's value is written in binary, with one bit in each
// plane. A lane whose value is too high for that, or that is barred, has 0 in all of them. A later
// pass counts from the first value that is left, and gives 0 to the lanes that have a lower one.
//
// The planes take turns a cache line at a time, so that a cube is read as one stream.
#pragma once

#include <algorithm>
#include <optional>

#include "sylver/tablebase/kernel/cube_kernel.hpp"

namespace sylver {

/// The planes take as much room as this many more dimensions would.
inline constexpr int kPlaneDimensions = 2;
inline constexpr int kPlanes = 1 << kPlaneDimensions;
/// A pass settles this many values, which is enough for nine rows in ten. With a fifth plane, a
/// vector for each value would no longer fit in the registers.
inline constexpr int kPlaneValues = (1 << kPlanes) - 1;

/// The distance from a word of one plane to the same word of the next.
constexpr std::size_t plane_stride(int dimensions) {
  return std::min(cube_words(dimensions), kLineWords);
}

/// Where a word of the first plane is.
constexpr std::size_t plane_word(std::size_t word) {
  return (word / kLineWords * kLineWords * kPlanes) + (word % kLineWords);
}

/// Gives the lanes of one word that have a value.
constexpr Word valued_lanes(const Word* cube, int dimensions, std::size_t word) {
  Word lanes = 0;
  for (int plane = 0; plane < kPlanes; ++plane)
    lanes |= cube[plane_word(word) + (plane * plane_stride(dimensions))];
  return lanes;
}

constexpr std::optional<int> value_in_planes(const Word* cube, int dimensions, Word lane) {
  int code = 0;
  for (int plane = 0; plane < kPlanes; ++plane) {
    const Word word = cube[plane_word(lane / kWordBits) + (plane * plane_stride(dimensions))];
    code |= has(word, static_cast<int>(lane % kWordBits)) ? 1 << plane : 0;
  }
  return code == 0 ? std::nullopt : std::optional(code - 1);
}

}  // namespace sylver
