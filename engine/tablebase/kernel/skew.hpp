// Settles a stream of vectors in one round each.
//
// A lane depends only on lanes with one dimension fewer. So each lane is delayed by as many steps
// as it has dimensions, and then finds all those below it settled in the step before. The results
// are delayed in reverse, which puts each vector together again kDepth steps after it came in.
#pragma once

#include "sylver/tablebase/kernel/settle.hpp"

namespace sylver::kernel {

template <class Isa>
struct Skew {
  using Vector = typename Isa::Vector;

  /// The dimensions that a round settles at once cause no delay.
  static constexpr Word kDepth = Isa::kDimensions - kSettledAtOnce<Isa>;
  static_assert(kDepth < kTileSize);

  /// Gives the vector that comes in at this step. A tile's vectors are staggered as the lanes are,
  /// so each comes at least kTileSize steps after those below it, which have left by then. The
  /// number is past the cube's end if none comes in.
  static constexpr Word entering(Word step) { return step - (kTileSize * kLags[step % kTileSize]); }
  static constexpr Word leaving(Word step) { return entering(step - kDepth); }
  /// The stream takes this many tiles' steps more than the cube has tiles.
  static constexpr Word kLastTiles = kTileDimensions + 1;

  template <bool IsReverse>
  class Delay {
   public:
    /// Call it for each step in turn.
    [[gnu::always_inline]] Vector operator()(Vector lanes, Word step) {
      Vector delayed = blend(lanes, last_, kOdd);
      last_ = lanes;
      earlier_[step % kTileSize] = delayed;
#pragma GCC unroll 3
      for (Word half = 1; 2 * half <= kDepth; ++half)
        delayed = blend(delayed, earlier_[(step - (2 * half)) % kTileSize], kByHalf[half]);
      return delayed;
    }

   private:
    static constexpr auto lanes_with_delay(Word delays) {
      return lanes_by_layer<Isa::kDimensions>(kSettledAtOnce<Isa>, IsReverse, delays);
    }
    static constexpr auto kOdd = lanes_with_delay(0b10101010);
    static constexpr std::array kByHalf = {lanes_with_delay(0b11), lanes_with_delay(0b11 << 2),
                                           lanes_with_delay(0b11 << 4),
                                           lanes_with_delay(0b11 << 6)};

    Vector last_{};
    std::array<Vector, kTileSize> earlier_{};  ///< These have had the odd step of their delay.
  };

 private:
  static constexpr std::array<std::uint8_t, kTileSize> kLags = {0, 1, 1, 2, 1, 2, 2, 3};

  [[gnu::always_inline]] static Vector blend(Vector kept, Vector taken, const auto& words) {
    const Vector mask = Vectors<Isa>::load(words.data(), 0);
    if constexpr (requires { Isa::blend_bytes(kept, taken, mask); }) {
      return Isa::blend_bytes(kept, taken, mask);
    } else {
      return (kept & ~mask) | (taken & mask);
    }
  }
};

}  // namespace sylver::kernel
