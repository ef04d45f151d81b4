// Moves below the window. Such a move takes every lane G to the lane G & free(child) of one child,
// so it is one OR of the child's cube, repeated along the dimensions that the child lacks.
//
// The dimensions of a cube fall in three groups: the lowest lie inside a vector, the next three
// choose one of a tile's eight vectors, and the rest number the tiles. A tile stays in registers
// while every child is ORed into it.
#pragma once

#include "sylver/tablebase/kernel/lanes.hpp"

namespace sylver::kernel {

inline constexpr int kTileDimensions = 3;

template <class Isa>
struct Vectors {
  using Vector = typename Isa::Vector;
  static constexpr std::size_t kWords = sizeof(Vector) / sizeof(Word);
  /// Whether a child can give a vector more than one word, yet less than a whole vector.
  static constexpr bool kTakesWords = kWords > 2;

  static Vector load(const Word* words, std::size_t index) {
    Vector vector;
    std::memcpy(&vector, words + (index * kWords), sizeof vector);
    return vector;
  }
  static void store(Word* words, std::size_t index, Vector vector) {
    std::memcpy(words + (index * kWords), &vector, sizeof vector);
  }
};

/// The dimensions of a parent's cube that a child keeps, inside a vector and above it.
template <class Isa>
struct Kept {
  Kept(Word free, const ChildCube& child) {
    assert((child.free & ~free) == 0);
    const Word kept = Isa::extract(child.free, free);
    in_vector = kept & first(Isa::kDimensions);
    above_vector = kept >> Isa::kDimensions;
    vector_dimensions = popcount(in_vector);
  }

  Word in_vector;
  Word above_vector;
  int vector_dimensions;
};

/// Children, by how much of each one vector needs: a whole vector, some words, or part of a word.
template <class Isa, class Source>
struct SourcesByShare {
  using List = boost::container::static_vector<Source, kMostChildren>;

  List& list_for(const Kept<Isa>& kept) {
    if (kept.vector_dimensions == Isa::kDimensions) return whole;
    return kept.vector_dimensions > kWordDimensions ? words : bits;
  }

  List whole;
  List words;
  List bits;
};

/// `TileDimensions` is kTileDimensions, or 0 for cubes too small for a tile.
template <class Isa, int TileDimensions>
class Gatherer {
 public:
  using Vector = typename Isa::Vector;
  static constexpr std::size_t kTileSize = bit(TileDimensions);
  using Tile = std::array<Vector, kTileSize>;

  Gatherer(Word free, std::span<const ChildCube> children) {
    for (const ChildCube& child : children) {
      const Kept<Isa> kept(free, child);
      const Word in_tile = kept.above_vector & first(TileDimensions);
      const int inner = kept.vector_dimensions;
      const bool in_words = inner >= std::min(kWordDimensions + 1, Isa::kDimensions);
      const int unit = in_words ? inner - kWordDimensions : inner;
      const auto& ranks = kRanksOfThree[in_tile];
      const Source source{child.lanes,
                          kept.above_vector >> TileDimensions,
                          {Word{ranks[1]} << unit, Word{ranks[2]} << unit, Word{ranks[4]} << unit},
                          static_cast<std::uint16_t>(kept.in_vector),
                          static_cast<std::uint8_t>(inner),
                          static_cast<std::uint8_t>(popcount(in_tile) + unit)};
      sources_.list_for(kept).push_back(source);
    }
  }

  /// The lanes of a tile from which some child's set lane is reached.
  [[nodiscard, gnu::always_inline]] Tile reached(Word tile) const {
    Tile sum{};
    for (const Source& source : sources_.whole) {
      fetch_ahead(source, tile);
      const Word* piece = source.lanes + source.start(tile);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kTileSize; ++i) {
        sum[i] |= Vectors<Isa>::load(piece + source.offset(i), 0);
      }
    }
    if constexpr (Vectors<Isa>::kTakesWords) {
      for (const Source& source : sources_.words) {
        fetch_ahead(source, tile);
        const typename Isa::Spread spread(source.in_vector);
        const Word* piece = source.lanes + source.start(tile);
        const int log_words = source.vector_dimensions - kWordDimensions;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kTileSize; ++i) {
          sum[i] |= spread.of_words(piece + source.offset(i), log_words);
        }
      }
    }
    for (const Source& source : sources_.bits) {
      const typename Isa::Spread spread(source.in_vector);
      const Word start = source.start(tile);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kTileSize; ++i) {
        const Word lane = start + source.offset(i);
        sum[i] |= spread.of_bits(source.lanes[lane / kWordBits] >> (lane % kWordBits));
      }
    }
    return sum;
  }

 private:
  /// A child, by the dimensions that it keeps in each group. Places in it count words, or lanes if
  /// a vector needs only part of a word.
  struct Source {
    const Word* lanes;
    Word above_tile;
    std::array<Word, 3> strides;  ///< Along each dimension of a tile; 0 if the child lacks it.
    std::uint16_t in_vector;
    std::uint8_t vector_dimensions;
    std::uint8_t log_piece;  ///< A tile reads 2 to this power of the places.

    [[nodiscard]] Word start(Word tile) const {
      return Isa::extract(tile, above_tile) << log_piece;
    }
    [[nodiscard, gnu::always_inline]] Word offset(Word vector) const {
      return (has(vector, 0) ? strides[0] : 0) + (has(vector, 1) ? strides[1] : 0) +
             (has(vector, 2) ? strides[2] : 0);
    }
  };
  /// Prefetches a child, since a cube reads more streams than the processor's prefetcher can
  /// follow.
  [[gnu::always_inline]] static void fetch_ahead(const Source& source, Word tile) {
    if constexpr (TileDimensions > 0) {
      constexpr Word kTilesAhead = 4;
      const Word* piece = source.lanes + source.start(tile + kTilesAhead);
      for (Word at = 0; at < bit(source.log_piece); at += kLineWords)
        __builtin_prefetch(piece + at, 0, kToSecondLevel);
    }
  }

  SourcesByShare<Isa, Source> sources_;
};

}  // namespace sylver::kernel
