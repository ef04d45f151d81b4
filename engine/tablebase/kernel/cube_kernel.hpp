// The kernel solves one cube from the cubes of its children. It is a pure function.
//
// Sets of window numbers are masks in which bit i is the i-th number of the window. A cube has one
// dimension for each free number, in ascending order, and one bit (lane) for each subset of them:
// the free numbers that are still gaps. So lane 0 has the whole window out of play, every move
// leads to a lower lane, and a set bit means P. docs/internals.md works an example.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sylver/semigroup/bits.hpp"

namespace sylver {

/// A word holds the lanes of six dimensions.
inline constexpr int kWordDimensions = 6;

constexpr std::size_t cube_words(int dimensions) {
  return dimensions <= kWordDimensions ? 1 : bit(dimensions - kWordDimensions);
}

struct CubeShape {
  Word free = 0;
  /// The block's members s with 0 < s < window. Naming y takes y + s out of play too, so a lane
  /// that has the gap y + s but not the gap y is no position. It copies the lane without y + s.
  Word steps = 0;
  /// Free numbers that lose at once. A lane in which one has been named reads 0.
  Word barred = 0;
};

/// The cube of the block that one move below the window leads to.
struct ChildCube {
  Word free;  ///< These are free in the parent too.
  const Word* lanes;
};

/// A Bloom filter of blocks, which knows each by the low word of its key. The hash is that word
/// times kMultiplier. Its bits from `shift` up choose a word, and the twelve below them two bits.
struct BlockFilter {
  static constexpr Word kMultiplier = 0x9E3779B97F4A7C15;
  const Word* words;
  int shift;
};

/// The inner loops for one instruction set.
struct Kernel {
  std::string_view name;

  /// Solves a cube of one word. Lanes in `done` have a lower nim-value and are left out.
  Word (*solve_word)(const CubeShape& shape, std::span<const ChildCube> children, Word done);

  /// Solves a larger cube. `done` may be null, and a child may be `out` itself.
  /// `spare` is working space of any size; half a cube is enough for full speed.
  void (*solve)(const CubeShape& shape, std::span<const ChildCube> children, const Word* done,
                Word* out, std::span<Word> spare);

  /// Marks the lanes from which a move to one of `children` reaches a set lane. The result can
  /// stand in for those children, so they need not all be in memory at once.
  void (*merge)(Word free, std::span<const ChildCube> children, Word* out, std::span<Word> spare);

  /// Time for a large cube, relative to the fastest kernel.
  double cost;

  /// Gives a cube of any size its nim-values, in the layout of planes.hpp, which its children have
  /// too. The lane `stuck` cannot have the value 0. `done` and `spare` are as for `solve`.
  void (*solve_planes)(const CubeShape& shape, std::span<const ChildCube> children,
                       std::optional<Word> stuck, const Word* done, Word* out,
                       std::span<Word> spare);

  /// Whether the code around the kernel may use popcnt and BMI.
  bool has_bit_instructions;

  /// Replaces the low word of each key by the set of x from 2 to `below` for which the filter may
  /// hold the block with x added. The keys fill whole cache lines, and `below` is less than 64.
  void (*sift)(const BlockFilter& filter, int below, std::span<Word> keys);
};

/// Lists the kernels that this processor runs well, fastest first. The last is the portable one.
std::vector<const Kernel*> available_kernels();

/// "auto" is the fastest. Throws BadInput if this processor has none of that name.
const Kernel& kernel_named(std::string_view name);
/// Falls back on the fastest kernel, since a rank's processor may lack that of the leader.
const Kernel& kernel_or_fastest(std::string_view name);

}  // namespace sylver
