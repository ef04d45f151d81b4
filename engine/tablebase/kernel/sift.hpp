// Tests the children of a vector of blocks against a BlockFilter, one move at a time.
#pragma once

#include "sylver/tablebase/kernel/gather.hpp"

namespace sylver::kernel {

template <class Isa>
void sift(const BlockFilter& filter, int below, std::span<Word> keys) {
  using Words = typename Isa::Words;
  assert(below < kWordBits && keys.size() % kLineWords == 0);
  const auto [words, shift] = filter;
  for (std::size_t at = 0; at < keys.size(); at += Vectors<Isa>::kWords) {
    Words blocks;
    std::memcpy(&blocks, &keys[at], sizeof blocks);
    // All the hashes come first, so that the reads of the filter can overlap.
    std::array<Words, kWordBits> hashes;
    for (int x = 2; x <= below; ++x) {
      // This repeats adjoin(), which lacks the kernel's instruction set and so cannot take vectors.
      Words children = blocks;
      for (int step = x; step <= below; step *= 2) children |= children << step;
      hashes[x] = (children & up_to(below)) * BlockFilter::kMultiplier;
      const Words places = hashes[x] >> shift;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Vectors<Isa>::kWords; ++i) __builtin_prefetch(words + places[i]);
    }
    Words moves{};
    for (int x = 2; x <= below; ++x) {
      const Words places = hashes[x] >> (shift - (2 * kWordDimensions));
      Words found = hashes[x] >> shift;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Vectors<Isa>::kWords; ++i) found[i] = words[found[i]];
      const Words low = found >> (places % kWordBits);
      const Words high = found >> (places / kWordBits % kWordBits);
      moves |= (low & high & 1) << x;
    }
    std::memcpy(&keys[at], &moves, sizeof moves);
  }
}

}  // namespace sylver::kernel
