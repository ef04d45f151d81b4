// Moves below the window, on planes. For each value, a vector marks the lanes that have an option
// of that value in some child.
#pragma once

#include "sylver/tablebase/kernel/gather.hpp"

namespace sylver::kernel {

/// `Planes` has the bits of some lanes, and `ByValue` the lanes that have met each value. `Isa`
/// keeps the linker from sharing this code between instruction sets.
template <class Isa, class Vector>
struct Codes {
  using Planes = std::array<Vector, kPlanes>;
  using ByValue = std::array<Vector, kPlaneValues>;

  [[gnu::always_inline]] static Planes load(const Word* words, std::size_t stride) {
    Planes bits;
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      bits[plane] = Vectors<Isa>::load(words + (plane * stride), 0);
    return bits;
  }

  [[gnu::always_inline]] static void fetch(const Word* words) {
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      __builtin_prefetch(words + (plane * kLineWords), 0, kToSecondLevel);
  }

  [[gnu::always_inline]] static void note(const Planes& bits, ByValue& met) {
    static_assert(kPlanes == 4);
    const Planes low = pairs(bits[0], bits[1]);
    const Planes high = pairs(bits[2], bits[3]);
#pragma GCC unroll 16
    for (int code = 1; code <= kPlaneValues; ++code)
      met[code - 1] |= low[code % 4] & high[code / 4];
  }

  [[gnu::always_inline]] static void write(int value, Vector lanes, Planes& bits) {
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      bits[plane] |= lanes & -static_cast<long long>(((value + 1) >> plane) & 1);
  }

  /// Copies a vector at a time, so that one side can stay in registers.
  [[gnu::always_inline]] static void copy(const ByValue& from, ByValue& to) {
#pragma GCC unroll 16
    for (int value = 0; value < kPlaneValues; ++value) to[value] = from[value];
  }

 private:
  [[gnu::always_inline]] static Planes pairs(Vector low, Vector high) {
    return {~low & ~high, low & ~high, ~low & high, low & high};
  }
};

template <class Isa>
class PlaneGatherer {
  using Code = Codes<Isa, typename Isa::Vector>;
  using ByValue = typename Code::ByValue;

 public:
  static constexpr Word kTileSize = bit(kTileDimensions);

  PlaneGatherer(Word free, std::span<const ChildCube> children)
      : tile_dimensions_(std::clamp(popcount(free) - Isa::kDimensions, 0, kTileDimensions)) {
    for (const ChildCube& child : children) {
      const Kept<Isa> kept(free, child);
      Sources& sources = sources_[std::bit_width(kept.above_vector % kTileSize)];
      sources[static_cast<std::size_t>(share_of(kept))].push_back(
          {kept, child.lanes, plane_stride(popcount(child.free))});
    }
  }

  /// Fills `tile` with the values that the vectors from `start` on meet. A child that lacks a
  /// tile's higher dimensions gives the same to vectors that differ only in those. So the tile
  /// doubles a dimension at a time, and takes in each child as early as it can.
  [[gnu::noinline]] void gather(Word start, ByValue* tile) const {
    Code::copy({}, tile[0]);
    for (int dimensions = 0; dimensions <= tile_dimensions_; ++dimensions) {
      for (Word i = bit(dimensions); i-- > 0;) {
        ByValue met;
        Code::copy(tile[i & (first(dimensions) >> 1)], met);
        note(sources_[dimensions], start + i, met);
        Code::copy(met, tile[i]);
      }
    }
  }

 private:
  struct Source {
    Kept<Isa> kept;
    const Word* lanes;
    std::size_t stride;

    [[nodiscard]] Word first_lane(Word index) const {
      return Isa::extract(index, kept.above_vector) << kept.vector_dimensions;
    }
    [[nodiscard]] const Word* words(Word index) const {
      return lanes + plane_word(first_lane(index) / kWordBits);
    }
  };
  using Sources = std::array<boost::container::static_vector<Source, kMostChildren>, kShares>;

  [[gnu::always_inline]] static void note(const Sources& sources, Word index, ByValue& met) {
    note<Share::kVector>(sources, index, met);
    note<Share::kBytes>(sources, index, met);
    note<Share::kWords>(sources, index, met);
    note<Share::kWord>(sources, index, met);
    note<Share::kBits>(sources, index, met);
  }

  template <Share How>
  [[gnu::always_inline]] static void note(const Sources& sources, Word index, ByValue& met) {
    if constexpr (Spreader<Isa, How>::kOccurs) {
      for (const Source& source : sources[static_cast<std::size_t>(How)]) {
        if (How < Share::kWord) Code::fetch(source.words(index + kTileSize));
        const Spreader<Isa, How> spread(source.kept.in_vector, source.kept.vector_dimensions);
        const Word* words = source.words(index);
        const Word shift = source.first_lane(index) % kWordBits;
        typename Code::Planes bits;
#pragma GCC unroll 4
        for (int plane = 0; plane < kPlanes; ++plane)
          bits[plane] = spread(words + (plane * source.stride), shift);
        Code::note(bits, met);
      }
    }
  }

  int tile_dimensions_;
  /// The children at d lack a tile's dimensions from d up.
  std::array<Sources, kTileDimensions + 1> sources_;
};

}  // namespace sylver::kernel
