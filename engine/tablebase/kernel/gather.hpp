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
inline constexpr Word kTileSize = bit(kTileDimensions);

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

struct Group {
  Word free;
  Children children;
};

/// Takes the first of `rest`, and each other that keeps the group within `limit` dimensions. The
/// group has the dimensions `always` in any case. `Isa` only gives this the kernel's instructions.
template <class Isa>
Group take_group(Children& rest, Word always, int limit) {
  Group group{always};
  std::size_t left = 0;
  for (const ChildCube& child : rest) {
    if (group.children.empty() || popcount(group.free | child.free) <= limit) {
      group.children.push_back(child);
      group.free |= child.free;
    } else {
      rest[left++] = child;
    }
  }
  rest.resize(left);
  return group;
}

/// How much of a child one vector needs, from the cheapest to spread to the dearest.
enum class Share : std::uint8_t {
  kVector,
  kBytes,  ///< It needs some words, whose bytes stay whole. Not every Isa tells this from kWords.
  kWords,
  kWord,
  kBits  ///< It needs part of a word.
};
inline constexpr std::size_t kShares = 5;

template <class Isa>
inline constexpr bool kSpreadsBytes = requires {
  &Isa::Spread::of_bytes;
};

template <class Isa>
Share share_of(const Kept<Isa>& kept) {
  if (kept.vector_dimensions == Isa::kDimensions) return Share::kVector;
  if (kept.vector_dimensions <= kWordDimensions)
    return kept.vector_dimensions == kWordDimensions ? Share::kWord : Share::kBits;
  const bool has_bytes = (~kept.in_vector & first(kByteDimensions)) == 0;
  return kSpreadsBytes<Isa> && has_bytes ? Share::kBytes : Share::kWords;
}

/// Gives a vector its lanes of a child. They start `shift` lanes into the first of the words.
template <class Isa, Share How>
class Spreader {
 public:
  /// Without it, no child has this share.
  static constexpr bool kOccurs =
      How == Share::kVector || How == Share::kBits ||
      (How == Share::kWord
           ? Isa::kDimensions > kWordDimensions
           : Vectors<Isa>::kTakesWords && (How == Share::kWords || kSpreadsBytes<Isa>));

  [[gnu::always_inline]] Spreader(Word in_vector, int dimensions)
      : spread_(in_vector), log_words_(dimensions - kWordDimensions) {}

  [[gnu::always_inline]] typename Isa::Vector operator()(const Word* words, Word shift = 0) const {
    if constexpr (How == Share::kVector) {
      return Vectors<Isa>::load(words, 0);
    } else if constexpr (How == Share::kBytes) {
      return spread_.of_bytes(words);
    } else if constexpr (How == Share::kWords) {
      return spread_.of_words(words, log_words_);
    } else {
      return spread_.of_bits(How == Share::kWord ? *words : *words >> shift);
    }
  }

 private:
  typename Isa::Spread spread_;
  int log_words_;
};

/// `TileDimensions` is kTileDimensions, or 0 for cubes too small for a tile.
///
/// Instructions limit the speed of this, more than memory does. So children are sorted by what a
/// tile needs of them, and each sort has a loop of its own.
template <class Isa, int TileDimensions>
class Gatherer {
 public:
  using Vector = typename Isa::Vector;
  static constexpr std::size_t kVectors = bit(TileDimensions);
  using Tile = std::array<Vector, kVectors>;

  Gatherer(Word free, std::span<const ChildCube> children) {
    for (const ChildCube& child : children) {
      const Kept<Isa> kept(free, child);
      const Share share = share_of(kept);
      const Word in_tile = kept.above_vector & first(TileDimensions);
      const int inner = kept.vector_dimensions;
      const int unit = share == Share::kBits ? inner : inner - kWordDimensions;
      const auto& ranks = kRanksOfThree[in_tile];
      const bool is_even = in_tile == first(TileDimensions) && inner == even_dimensions(share);
      (is_even ? even_ : uneven_)[static_cast<std::size_t>(share)].push_back(
          {child.lanes,
           kept.above_vector >> TileDimensions,
           {Word{ranks[1]} << unit, Word{ranks[2]} << unit, Word{ranks[4]} << unit},
           static_cast<std::uint16_t>(kept.in_vector),
           static_cast<std::uint8_t>(inner),
           static_cast<std::uint8_t>(popcount(in_tile) + unit)});
    }
  }

  /// The lanes of a tile from which some child's set lane is reached.
  [[nodiscard, gnu::always_inline]] Tile reached(Word tile) const {
    Tile sum{};
    add<Share::kVector>(tile, sum);
    add<Share::kBytes>(tile, sum);
    add<Share::kWords>(tile, sum);
    add<Share::kWord>(tile, sum);
    add<Share::kBits>(tile, sum);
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

    [[nodiscard, gnu::always_inline]] Word offset(Word vector) const {
      return (has(vector, 0) ? strides[0] : 0) + (has(vector, 1) ? strides[1] : 0) +
             (has(vector, 2) ? strides[2] : 0);
    }
  };
  using Sources = std::array<boost::container::static_vector<Source, kMostChildren>, kShares>;

  /// A child is prefetched, since a cube reads more streams than some processors can follow.
  static constexpr Word kTilesAhead = 1;

  /// Most children keep all of a tile's dimensions, and so many of a vector's. Such a child is
  /// *even*, and the compiler knows its strides.
  static constexpr int even_dimensions(Share share) {
    if (share >= Share::kWord) return share == Share::kWord ? kWordDimensions : -1;
    return Isa::kDimensions - (share == Share::kVector ? 0 : 1);
  }

  template <Share How>
  [[gnu::always_inline]] void add(Word tile, Tile& sum) const {
    if constexpr (Spreader<Isa, How>::kOccurs) {
      if constexpr (How != Share::kBits) {
        for (const Source& source : even_[static_cast<std::size_t>(How)])
          add<How, true>(source, tile, sum);
      }
      for (const Source& source : uneven_[static_cast<std::size_t>(How)])
        add<How, false>(source, tile, sum);
    }
  }

  template <Share How, bool IsEven>
  [[gnu::always_inline]] static void add(const Source& source, Word tile, Tile& sum) {
    constexpr Word kStride = cube_words(even_dimensions(How));
    constexpr Word kPerWord = How == Share::kBits ? kWordBits : 1;
    const int log_piece = IsEven ? msb(kStride * kVectors) : source.log_piece;
    if constexpr (TileDimensions > 0) {
      const Word ahead = Isa::extract(tile + kTilesAhead, source.above_tile) << log_piece;
      // An uneven child has at most half as many words, and those after them come next.
      constexpr Word kWords = kStride * kVectors / (IsEven ? 1 : 2);
#pragma GCC unroll 8
      for (Word at = 0; at < kWords; at += kLineWords)
        __builtin_prefetch(source.lanes + (ahead / kPerWord) + at, 0, kToSecondLevel);
    }
    const Spreader<Isa, How> spread(source.in_vector,
                                    IsEven ? even_dimensions(How) : source.vector_dimensions);
    const Word start = Isa::extract(tile, source.above_tile) << log_piece;
    const Word* piece = source.lanes + (start / kPerWord);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kVectors; ++i) {
      const Word place = (start % kPerWord) + (IsEven ? i * kStride : source.offset(i));
      sum[i] |= spread(piece + (place / kPerWord), place % kPerWord);
    }
  }

  Sources even_;
  Sources uneven_;
};

}  // namespace sylver::kernel
