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

/// Children that have been merged. Each vector of this cube is a ByValue.
struct MetCube {
  Word free;
  const Word* words;
};

template <class Isa>
class PlaneGatherer {
  using Code = Codes<Isa, typename Isa::Vector>;
  using ByValue = typename Code::ByValue;

 public:
  static constexpr std::size_t kMetWords = kPlaneValues * Vectors<Isa>::kWords;

  PlaneGatherer(Word free, std::span<const ChildCube> children, std::span<const MetCube> merged)
      : tile_dimensions_(std::clamp(popcount(free) - Isa::kDimensions, 0, kTileDimensions)) {
    for (const ChildCube& child : children) {
      const Kept<Isa> kept(free, child);
      Source& source = sources_.emplace_back(kept, child.lanes, plane_stride(popcount(child.free)));
      stage_of(kept).by_share[static_cast<std::size_t>(share_of(kept))].push_back(&source);
    }
    for (const MetCube& cube : merged) {
      const Kept<Isa> kept(free, {cube.free, cube.words});
      stage_of(kept).merged.push_back({kept.above_vector, cube.words});
    }
  }
  PlaneGatherer(const PlaneGatherer&) = delete;
  PlaneGatherer& operator=(const PlaneGatherer&) = delete;

  /// Fills `tile` with the values that the vectors from `start` on meet. A child that lacks a
  /// tile's higher dimensions gives the same to vectors that differ only in those. So the tile
  /// doubles a dimension at a time, and takes in each child as early as it can.
  [[gnu::noinline]] void gather(Word start, ByValue* tile) {
    for (Source& source : sources_) source.move_to(start);
    Code::copy({}, tile[0]);
    for (int dimensions = 0; dimensions <= tile_dimensions_; ++dimensions) {
      const Stage& stage = stages_[dimensions];
      for (Word i = bit(dimensions); i-- > 0;) {
        ByValue met;
        Code::copy(tile[i & (first(dimensions) >> 1)], met);
        for (const MetCube& cube : stage.merged) {
          const Word* words = cube.words + (Isa::extract(start + i, cube.free) * kMetWords);
#pragma GCC unroll 16
          for (int value = 0; value < kPlaneValues; ++value)
            met[value] |= Vectors<Isa>::load(words, value);
        }
        note<Share::kVector>(stage, i, met);
        note<Share::kBytes>(stage, i, met);
        note<Share::kWords>(stage, i, met);
        note<Share::kWord>(stage, i, met);
        note<Share::kBits>(stage, i, met);
        Code::copy(met, tile[i]);
      }
    }
  }

 private:
  struct Source {
    Source(Kept<Isa> its_kept, const Word* its_lanes, std::size_t its_stride)
        : kept(its_kept), lanes(its_lanes), stride(its_stride) {
      for (Word i = 0; i < kTileSize; ++i) {
        words_in_tile[i] = static_cast<std::uint8_t>(plane_word(first_lane(i) / kWordBits));
        shifts_in_tile[i] = static_cast<std::uint8_t>(first_lane(i) % kWordBits);
      }
    }

    [[nodiscard]] Word first_lane(Word index) const {
      return Isa::extract(index, kept.above_vector) << kept.vector_dimensions;
    }

    /// Finds the child's pieces of a tile and of the next.
    [[gnu::always_inline]] void move_to(Word start) {
      piece = lanes + plane_word(first_lane(start) / kWordBits);
      shift = first_lane(start) % kWordBits;
      next = lanes + plane_word(first_lane(start + kTileSize) / kWordBits);
    }

    Kept<Isa> kept;
    const Word* lanes;
    std::size_t stride;
    std::array<std::uint8_t, kTileSize> words_in_tile;
    std::array<std::uint8_t, kTileSize> shifts_in_tile;
    const Word* piece = nullptr;
    const Word* next = nullptr;
    Word shift = 0;
  };

  /// The children that lack a tile's dimensions from some one up. In `merged`, `free` has become
  /// the dimensions that the cube keeps above a vector.
  struct Stage {
    std::array<boost::container::static_vector<const Source*, kMostChildren>, kShares> by_share;
    boost::container::static_vector<MetCube, kMostChildren> merged;
  };

  Stage& stage_of(const Kept<Isa>& kept) {
    return stages_[std::bit_width(kept.above_vector % kTileSize)];
  }

  template <Share How>
  [[gnu::always_inline]] static void note(const Stage& stage, Word vector, ByValue& met) {
    if constexpr (Spreader<Isa, How>::kOccurs) {
      for (const Source* source : stage.by_share[static_cast<std::size_t>(How)]) {
        const Spreader<Isa, How> spread(source->kept.in_vector, source->kept.vector_dimensions);
        const Word* words = source->piece + source->words_in_tile[vector];
        const Word shift = source->shift + source->shifts_in_tile[vector];
        if (How != Share::kBits) Code::fetch(source->next + source->words_in_tile[vector]);
        typename Code::Planes bits;
#pragma GCC unroll 4
        for (int plane = 0; plane < kPlanes; ++plane)
          bits[plane] = spread(words + (plane * source->stride), shift);
        Code::note(bits, met);
      }
    }
  }

  int tile_dimensions_;
  boost::container::static_vector<Source, kMostChildren> sources_;
  std::array<Stage, kTileDimensions + 1> stages_;
};

/// Most children lack many dimensions, yet each costs a pass over the whole parent. Those that fit
/// together in a much smaller cube are merged there first, in `spare`, and taken from `children`.
template <class Isa>
auto merge_small_planes(Word free, Children& children, std::span<Word> spare) {
  using Gatherer = PlaneGatherer<Isa>;
  boost::container::static_vector<MetCube, kMostChildren> merged;
  // A merged cube has a plane for each value, so it has to be much smaller than its parent.
  constexpr int kMergeSaving = 4;
  const int limit = popcount(free) - kMergeSaving;
  if (limit < Isa::kDimensions) return merged;
  Word in_vector = free;
  while (popcount(in_vector) > Isa::kDimensions) in_vector ^= bit(msb(in_vector));

  for (Children rest = std::exchange(children, {}); !rest.empty();) {
    const auto [group_free, group] = take_group<Isa>(rest, in_vector, limit);
    const Word vectors = bit(popcount(group_free) - Isa::kDimensions);
    if (group.size() == 1 || vectors * Gatherer::kMetWords > spare.size()) {
      children.insert(children.end(), group.begin(), group.end());
      continue;
    }
    Gatherer gatherer(group_free, {group.data(), group.size()}, {});
    std::array<typename Codes<Isa, typename Isa::Vector>::ByValue, kTileSize> tile;
    for (Word start = 0; start < vectors; start += kTileSize) {
      gatherer.gather(start, tile.data());
      std::memcpy(&spare[start * Gatherer::kMetWords], tile.data(),
                  std::min(vectors, kTileSize) * sizeof tile[0]);
    }
    merged.push_back({group_free, spare.data()});
    spare = spare.subspan(vectors * Gatherer::kMetWords);
  }
  return merged;
}

}  // namespace sylver::kernel
