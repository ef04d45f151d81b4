// Tables and plans that every kernel shares.
//
// A kernel's source file includes this header, then switches the compiler to its instruction set,
// then includes solve.hpp. Everything that is not a template on the instruction set has to come in
// here, before the switch, or the linker could pick a copy that the processor cannot run.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <cstring>
#include <utility>

#include "sylver/semigroup/gap_set.hpp"
#include "sylver/tablebase/kernel/planes.hpp"

namespace sylver::kernel {

extern const Kernel kPortable;
extern const Kernel kAvx2;
extern const Kernel kAvx512;
extern const Kernel kNeon;

/// A cube has a child for each move, and one more that holds children already merged.
inline constexpr std::size_t kMostChildren = kLargestN + 1;
using Children = boost::container::static_vector<ChildCube, kMostChildren>;

/// __builtin_prefetch's name for the second-level cache. Many more lines can be on their way there
/// than to the first, which nearly doubles the rate of several streams.
inline constexpr int kToSecondLevel = 2;

/// The first `count` dimensions, or lanes.
constexpr Word first(int count) { return bit(count) - 1; }

inline constexpr int kByteDimensions = 3;

using ByNibble = std::array<std::uint8_t, 16>;

/// Two lookups give the P-positions of a byte from its candidates. The first takes the low half,
/// and gives the lanes that are not P there. Only those can be P in the high half, which the second
/// takes. The two results differ in the P-positions.
inline constexpr auto kNibbleSettles = [] {
  std::array<ByNibble, 2> settles{};
  for (int candidates = 0; candidates < 16; ++candidates) {
    int p = 0;
    for (int lane = 0; lane < 4; ++lane) {
      const int below = ((p << 1) & 0b1010) | ((p << 2) & 0b1100);
      p |= candidates & ~below & (1 << lane);
    }
    settles[0][candidates] = static_cast<std::uint8_t>(p ^ 15);
    settles[1][candidates] = static_cast<std::uint8_t>((p << 4) | 15);
  }
  return settles;
}();

/// The lanes of a word that have dimension d.
inline constexpr std::array<Word, kWordDimensions> kLanesWith = {
    0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
    0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};

/// The lanes of a word that have no dimension outside the given set.
inline constexpr std::array<Word, kWordBits> kLanesWithin = [] {
  std::array<Word, kWordBits> within{};
  for (int kept = 0; kept < kWordBits; ++kept) {
    for (int lane = 0; lane < kWordBits; ++lane) {
      if ((lane & ~kept) == 0) within[kept] |= bit(lane);
    }
  }
  return within;
}();

/// Copies each lane within `kept` to the lanes that add other dimensions to it. No two terms of
/// the product meet, so there are no carries.
constexpr Word repeat_outside(Word lanes, Word kept) {
  return lanes * kLanesWithin[~kept & first(kWordDimensions)];
}

/// A lane's layer is the number of dimensions from `lowest` up that it has, or in reverse lacks.
/// This gives the lanes of a vector that are in one of the `layers`.
template <int Dimensions>
constexpr auto lanes_by_layer(int lowest, bool is_reverse, Word layers) {
  std::array<Word, cube_words(Dimensions)> words{};
  for (int lane = 0; lane < 1 << Dimensions; ++lane) {
    const Word counted = (is_reverse ? ~lane : lane) & first(Dimensions);
    if (has(layers, popcount(counted >> lowest))) words[lane / kWordBits] |= bit(lane % kWordBits);
  }
  return words;
}

/// pext(i, kept) for three dimensions, as [kept][i].
inline constexpr auto kRanksOfThree = [] {
  std::array<std::array<std::uint8_t, 8>, 8> ranks{};
  for (Word kept = 0; kept < 8; ++kept) {
    for (Word i = 0; i < 8; ++i) ranks[kept][i] = static_cast<std::uint8_t>(pext(i, kept));
  }
  return ranks;
}();

/// How to spread a child's lanes over a vector of `Bytes` bytes, a byte at a time: each output
/// byte takes a field of 1, 2, 4 or 8 lanes from one of the child's bytes.
template <std::size_t Bytes>
struct alignas(Bytes) ByteSpread {
  std::array<std::uint8_t, Bytes> source;
  std::array<std::uint8_t, Bytes> field;

  /// There is a spread for each set of the vector's dimensions that a child may keep.
  static std::array<ByteSpread, 8 * Bytes> all() {
    std::array<ByteSpread, 8 * Bytes> spreads{};
    for (Word kept = 0; kept < spreads.size(); ++kept) {
      const int field_lanes = 1 << popcount(kept & 7);
      for (Word byte = 0; byte < Bytes; ++byte) {
        const Word lane = pext(8 * byte, kept);
        spreads[kept].source[byte] = static_cast<std::uint8_t>(lane / 8);
        spreads[kept].field[byte] = static_cast<std::uint8_t>(first(field_lanes) << (lane % 8));
      }
    }
    return spreads;
  }
};

/// The output byte for a byte that is zero outside one field, wherever the field lies.
constexpr std::uint8_t spread_field(Word byte, Word kept) {
  const int field_lanes = 1 << popcount(kept);
  Word spread = 0;
  for (const int place : Elements(byte)) {
    for (int lane = 0; lane < 8; ++lane) {
      if (kRanksOfThree[kept][lane] == place % field_lanes) spread |= bit(lane);
    }
  }
  return static_cast<std::uint8_t>(spread);
}

/// spread_field for the low and the high half of a byte, as [kept][half][nibble].
inline constexpr auto kNibbleSpreads = [] {
  std::array<std::array<ByNibble, 2>, 8> spreads{};
  for (Word kept = 0; kept < 8; ++kept) {
    for (Word nibble = 0; nibble < 16; ++nibble) {
      spreads[kept][0][nibble] = spread_field(nibble, kept);
      spreads[kept][1][nibble] = spread_field(nibble << 4, kept);
    }
  }
  return spreads;
}();

}  // namespace sylver::kernel
