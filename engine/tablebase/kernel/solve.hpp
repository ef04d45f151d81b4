// The kernel, written once for every instruction set. `Isa` supplies:
//   Vector, kDimensions     a register, and how many dimensions its lanes span
//   Words                   the same register as unsigned words
//   kBitInstructions        whether the processor has x86's popcnt and BMI
//   extract(set, among)     pext
//   spread_word(bits, kept) a child's lanes, repeated over a word whose dimensions `kept` it has
//   Spread(kept)            the same over a vector: of_bits(word), and if it has more than two
//                           words, of_words(words, log_count)
//   from_below<D>(v)        each lane with dimension D gets the lane without it; others get 0
//   from_any_below(v)       the OR of those over every D
//   any(v)                  whether a lane is set
// Where they are faster, it may also supply:
//   Spread::of_bytes(words) the same as of_words, for a child that keeps the dimensions of a byte
//   settle_bytes(v)         the P-positions of each byte on its own, among these candidates
//   from_bytes_below(v)     the same as from_any_below, without the dimensions of a byte
#pragma once

#include <algorithm>

#include "sylver/tablebase/kernel/sift.hpp"
#include "sylver/tablebase/kernel/solve_planes.hpp"

namespace sylver::kernel {

template <class Isa>
class CubeSolver {
 public:
  static constexpr Kernel as_kernel(std::string_view name, double cost) {
    return {name,
            &solve_word,
            &solve,
            &merge,
            cost,
            &PlaneSolver<Isa>::solve,
            Isa::kBitInstructions,
            &sift<Isa>};
  }

 private:
  static constexpr int kTiled = Isa::kDimensions + kTileDimensions;
  /// Children are merged into cubes this many dimensions smaller than their parent.
  static constexpr int kMergeSaving = 3;

  static Word solve_word(const CubeShape& shape, std::span<const ChildCube> children, Word done) {
    assert(popcount(shape.free) <= kWordDimensions);
    Word reached = done;
    for (const ChildCube& child : children) {
      reached |= Isa::spread_word(*child.lanes, Isa::extract(child.free, shape.free));
    }
    const Word candidates = ~reached & kLanesWithin[first(popcount(shape.free))];
    return candidates == 0 ? 0 : settle_word<Isa>(shape, candidates);
  }

  static void solve(const CubeShape& shape, std::span<const ChildCube> children, const Word* done,
                    Word* out, std::span<Word> spare) {
    const int dimensions = popcount(shape.free);
    assert(dimensions > kWordDimensions && children.size() < kMostChildren);
    Children sources = merge_small(dimensions, children, spare);
    if (done != nullptr) sources.push_back({shape.free, done});
    const std::span<const ChildCube> all(sources.data(), sources.size());
    if (dimensions >= kTiled) {
      solve_tiles(shape, all, out);
    } else {
      SmallCube cube;
      solve_vectors(shape, all, cube.data());
      std::copy_n(cube.data(), cube_words(dimensions), out);
    }
  }

  static void merge(Word free, std::span<const ChildCube> children, Word* out,
                    std::span<Word> spare) {
    const int dimensions = popcount(free);
    const Children sources = merge_small(dimensions, children, spare);
    const std::span<const ChildCube> all(sources.data(), sources.size());
    if (dimensions >= kTiled) {
      gather<kTileDimensions>(free, all, out);
    } else {
      SmallCube cube;
      gather<0>(free, all, cube.data());
      std::copy_n(cube.data(), cube_words(dimensions), out);
    }
  }

  /// Room for whole vectors, which a small cube's own memory may lack.
  using SmallCube = std::array<Word, cube_words(kTiled)>;

  static Word count_above(Word free, int dimensions) {
    return bit(std::max(popcount(free) - dimensions, 0));
  }

  template <int TileDimensions>
  static void gather(Word free, std::span<const ChildCube> children, Word* out) {
    const Gatherer<Isa, TileDimensions> gatherer(free, children);
    const Word tiles = count_above(free, Isa::kDimensions + TileDimensions);
    for (Word tile = 0; tile < tiles; ++tile) {
      const auto reached = gatherer.reached(tile);
#pragma GCC unroll 8
      for (Word i = 0; i < reached.size(); ++i) {
        Vectors<Isa>::store(out, (tile << TileDimensions) + i, reached[i]);
      }
    }
  }

  static void solve_vectors(const CubeShape& shape, std::span<const ChildCube> children,
                            Word* out) {
    const Gatherer<Isa, 0> gatherer(shape.free, children);
    const Settler<Isa> settler(shape);
    const Word vectors = count_above(shape.free, Isa::kDimensions);
    for (Word index = 0; index < vectors; ++index) {
      auto reached = gatherer.reached(index);
      for (const int d : Elements(index)) reached[0] |= Vectors<Isa>::load(out, index - bit(d));
      settler.template settle<false, 0>(reached, index, out);
    }
  }

  static void solve_tiles(const CubeShape& shape, std::span<const ChildCube> children, Word* out) {
    const Settler<Isa> settler(shape);
    settler.is_plain() ? solve_tiles<true>(shape.free, settler, children, out)
                       : solve_tiles<false>(shape.free, settler, children, out);
  }

  template <bool IsPlain>
  static void solve_tiles(Word free, const Settler<Isa>& settler,
                          std::span<const ChildCube> children, Word* out) {
    const Gatherer<Isa, kTileDimensions> gatherer(free, children);
    const Word tiles = count_above(free, kTiled);
    for (Word tile = 0; tile < tiles; ++tile) {
      fetch_far_tiles(tile, out);
      auto reached = gatherer.reached(tile);
      for (const int d : Elements(tile)) {
        const Word below = (tile - bit(d)) << kTileDimensions;
#pragma GCC unroll 8
        for (Word i = 0; i < reached.size(); ++i) reached[i] |= Vectors<Isa>::load(out, below + i);
      }
      // Within the tile, vectors whose numbers have equally many bits are independent.
      const Word start = tile << kTileDimensions;
      settle_layer<IsPlain, 0>(settler, reached, start, out);
      settle_layer<IsPlain, 1, 2, 4>(settler, reached, start, out);
      settle_layer<IsPlain, 3, 5, 6>(settler, reached, start, out);
      settle_layer<IsPlain, 7>(settler, reached, start, out);
    }
  }

  /// Prefetches the tiles that lie one high dimension below, which have left the first-level cache,
  /// and a tile that is soon to be written.
  [[gnu::always_inline]] static void fetch_far_tiles(Word tile, const Word* out) {
    constexpr std::size_t kTileWords = cube_words(kTiled);
    constexpr int kNearDimensions = 18;  // 32 KiB
    const Word ahead = tile + 2;
    for (Word at = 0; at < kTileWords; at += kLineWords)
      __builtin_prefetch(out + ((ahead + 1) * kTileWords) + at, 1);
    for (const int d : Elements(ahead & ~first(kNearDimensions - kTiled))) {
      for (Word at = 0; at < kTileWords; at += kLineWords)
        __builtin_prefetch(out + ((ahead - bit(d)) * kTileWords) + at, 0, kToSecondLevel);
    }
  }

  template <bool IsPlain, std::size_t... I, class Tile>
  [[gnu::always_inline]] static void settle_layer(const Settler<Isa>& settler, Tile& reached,
                                                  Word start, Word* out) {
    (add_tile_moves<I>(reached, start, out), ...);
    settler.template settle<IsPlain, I...>(reached, start, out);
  }

  template <std::size_t I, class Tile>
  [[gnu::always_inline]] static void add_tile_moves(Tile& reached, Word start, const Word* out) {
#pragma GCC unroll 3
    for (Word bit = 1; bit < reached.size(); bit *= 2) {
      if ((I & bit) != 0) reached[I] |= Vectors<Isa>::load(out, start + I - bit);
    }
  }

  /// Most children lack many dimensions, yet each costs a pass over the whole parent. Those that
  /// fit together in a much smaller cube are merged there first, in `spare`.
  static Children merge_small(int dimensions, std::span<const ChildCube> children,
                              std::span<Word> spare) {
    Children rest(children.begin(), children.end());
    const int limit = dimensions - kMergeSaving;
    if (limit < Isa::kDimensions + 1) return rest;

    Children sources;
    while (!rest.empty()) {
      const auto [free, group] = take_group<Isa>(rest, 0, limit);
      const std::size_t words = std::max(cube_words(popcount(free)), Vectors<Isa>::kWords);
      if (group.size() == 1 || words > spare.size()) {
        sources.insert(sources.end(), group.begin(), group.end());
      } else {
        merge(free, {group.data(), group.size()}, spare.data(), spare.subspan(words));
        sources.push_back({free, spare.data()});
        spare = spare.subspan(words);
      }
    }
    return sources;
  }
};

}  // namespace sylver::kernel
