// The kernel, written once for every instruction set. `Isa` supplies:
//   Vector, kDimensions     a register, and how many dimensions its lanes span
//   Words                   the same register as unsigned words
//   kBitInstructions        whether the processor has x86's popcnt and BMI
//   extract(set, among)     pext
//   spread_word(bits, kept) a child's lanes, repeated over a word whose dimensions `kept` it has
//   Spread(kept)            the same over a vector: of_bits(word), and if it has more than two
//                           words, of_words(words, log_count)
//   from_below<D>(v)        each lane with dimension D gets the lane without it; others get 0
//   any(v)                  whether a lane is set
// Where they are faster, it may also supply:
//   Spread::of_bytes(words) the same as of_words, for a child that keeps the dimensions of a byte
//   look_up(table, v)       the table's entry for each byte, which is below 16
//   blend_bytes(a, b, m)    the bytes of b where the mask has them, and those of a elsewhere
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
  using Vector = typename Isa::Vector;

  /// A tile that lies one of these dimensions below may still be in the stream.
  static constexpr int kStreamedDimensions = std::bit_width(Skew<Isa>::kLastTiles);
  static constexpr int kTiled = Isa::kDimensions + kTileDimensions;
  /// Children are merged into cubes this many dimensions smaller than their parent.
  static constexpr int kMergeSaving = 2;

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
    const Settler<Isa> settler(shape);
    if (dimensions < kTiled) {
      SmallCube cube;
      solve_vectors<0>(shape.free, settler, all, cube.data());
      std::copy_n(cube.data(), cube_words(dimensions), out);
    } else if (settler.has_inner_copies()) {
      solve_vectors<kTileDimensions>(shape.free, settler, all, out);
    } else if (settler.is_plain()) {
      solve_tiles<true>(shape.free, settler, all, out);
    } else {
      solve_tiles<false>(shape.free, settler, all, out);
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

  /// This is a struct because a lambda would not be compiled for the kernel's instruction set.
  struct CopyLanes {
    const Word* out;
    Vector& copied;
    [[gnu::always_inline]] void operator()(Word from, Vector lanes) const {
      copied |= lanes & Vectors<Isa>::load(out, from);
    }
  };

  /// Settles the vectors one at a time.
  template <int TileDimensions>
  static void solve_vectors(Word free, const Settler<Isa>& settler,
                            std::span<const ChildCube> children, Word* out) {
    gather<TileDimensions>(free, children, out);
    for (Word index = 0; index < count_above(free, Isa::kDimensions); ++index) {
      Vector reached = Vectors<Isa>::load(out, index);
      for (const int d : Elements(index)) reached |= Vectors<Isa>::load(out, index - bit(d));
      Vector copied{};
      const Vector positions = settler.positions(index, CopyLanes{out, copied});
      Vectors<Isa>::store(out, index, settler.iterate(positions & ~reached, copied));
    }
  }

  /// Until a vector enters the stream, `out` holds its lanes that reach a child or a far tile.
  template <bool IsPlain>
  static void solve_tiles(Word free, const Settler<Isa>& settler,
                          std::span<const ChildCube> children, Word* out) {
    const Gatherer<Isa, kTileDimensions> gatherer(free, children);
    const Word tiles = count_above(free, kTiled);
    Stream stream;
    for (Word tile = 0; tile < tiles + Skew<Isa>::kLastTiles; ++tile) {
      if (tile < tiles) {
        fetch_far_tiles(tile, out);
        auto reached = gatherer.reached(tile);
        for (const int d : Elements(tile & ~first(kStreamedDimensions))) {
          const Word below = (tile - bit(d)) * kTileSize;
#pragma GCC unroll 8
          for (Word i = 0; i < kTileSize; ++i) reached[i] |= Vectors<Isa>::load(out, below + i);
        }
#pragma GCC unroll 8
        for (Word i = 0; i < kTileSize; ++i)
          Vectors<Isa>::store(out, (tile * kTileSize) + i, reached[i]);
      }
      take_steps<IsPlain>(settler, tile, tiles, stream, out, std::make_index_sequence<kTileSize>());
    }
  }

  struct Stream {
    typename Skew<Isa>::template Delay<false> candidates;
    typename Skew<Isa>::template Delay<true> settled;
    Vector p{};
  };

  template <bool IsPlain, std::size_t... I>
  [[gnu::always_inline]] static void take_steps(const Settler<Isa>& settler, Word tile, Word tiles,
                                                Stream& stream, Word* out,
                                                std::index_sequence<I...> /*all*/) {
    (take_step<IsPlain, I>(settler, tile * kTileSize, tiles * kTileSize, stream, out), ...);
  }

  template <bool IsPlain, Word Step>
  [[gnu::always_inline]] static void take_step(const Settler<Isa>& settler, Word start,
                                               Word vectors, Stream& stream, Word* out) {
    Vector reached{};
    if (const Word index = start + Skew<Isa>::entering(Step); index < vectors) {
      reached = Vectors<Isa>::load(out, index);
      // A vector that lacks a dimension reads itself, which spares a branch.
#pragma GCC unroll 8
      for (int d = 0; d < kTileDimensions + kStreamedDimensions; ++d) {
        if (d >= kTileDimensions || has(Step, d))
          reached |= Vectors<Isa>::load(out, index & ~bit(d));
      }
      if constexpr (!IsPlain) {
        Vector copied{};
        reached |= ~settler.positions(index, CopyLanes{out, copied});
        reached |= from_any_below<Isa>(copied);
        Vectors<Isa>::store(out, index, copied);
      }
    }
    stream.p = settle_round<Isa>(~stream.candidates(reached, Step), stream.p);
    const Vector p = stream.settled(stream.p, Step);
    if (const Word index = start + Skew<Isa>::leaving(Step); index < vectors)
      Vectors<Isa>::store(out, index, IsPlain ? p : p | Vectors<Isa>::load(out, index));
  }

  /// Prefetches the tiles that lie one high dimension below, which may have left the core's caches,
  /// and a tile that is soon to be written.
  [[gnu::always_inline]] static void fetch_far_tiles(Word tile, const Word* out) {
    constexpr std::size_t kTileWords = cube_words(kTiled);
    constexpr int kNearDimensions = 21;  // 256 KiB
    const Word ahead = tile + 2;
    for (Word at = 0; at < kTileWords; at += kLineWords)
      __builtin_prefetch(out + ((ahead + 1) * kTileWords) + at, 1);
    for (const int d : Elements(ahead & ~first(kNearDimensions - kTiled))) {
      for (Word at = 0; at < kTileWords; at += kLineWords)
        __builtin_prefetch(out + ((ahead - bit(d)) * kTileWords) + at, 0, kToSecondLevel);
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
