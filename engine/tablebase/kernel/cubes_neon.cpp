// The kernel on 128 lanes at a time, with NEON, which every 64-bit Arm processor has.
#if defined(__aarch64__)
#include <arm_neon.h>

#include "sylver/tablebase/kernel/solve.hpp"

namespace sylver::kernel {
namespace {

const auto kSpreads = ByteSpread<16>::all();

struct Neon {
  using Vector = long long __attribute__((vector_size(16)));
  using Words = Word __attribute__((vector_size(16)));
  static constexpr int kDimensions = 7;
  static constexpr bool kBitInstructions = false;

  /// NEON has no pext. A child keeps long runs of its parent's dimensions, so they move as runs.
  static Word extract(Word set, Word among) {
    Word ranks = 0;
    for (int rank = 0; among != 0;) {
      const int from = lsb(among);
      const Word carried = among + bit(from);
      ranks |= (set & among & ~carried) >> (from - rank);
      rank += std::countr_zero(carried) - from;
      among &= carried;
    }
    return ranks;
  }

  static Word spread_word(Word bits, Word kept) { return Spread(kept).of_bits(bits)[0]; }

  class Spread {
   public:
    explicit Spread(Word kept)
        : source_(vld1q_u8(kSpreads[kept].source.data())),
          field_(vld1q_u8(kSpreads[kept].field.data())),
          low_(vld1q_u8(kNibbleSpreads[kept & 7][0].data())),
          high_(vld1q_u8(kNibbleSpreads[kept & 7][1].data())) {}

    [[nodiscard]] Vector of_bits(Word bits) const {
      const uint8x16_t child = vreinterpretq_u8_u64(vdupq_n_u64(bits));
      const uint8x16_t fields = vqtbl1q_u8(child, source_) & field_;
      return reinterpret_cast<Vector>(vqtbl1q_u8(low_, fields & 15) |
                                      vqtbl1q_u8(high_, fields >> 4));
    }

   private:
    uint8x16_t source_;
    uint8x16_t field_;
    uint8x16_t low_;
    uint8x16_t high_;
  };

  template <int D>
  static Vector from_below(Vector lanes) {
    if constexpr (D < 3) {
      return shifted_in<uint8x16_t, D>(lanes) & static_cast<long long>(kLanesWith[D]);
    } else if constexpr (D == 3) {
      return shifted_in<uint16x8_t, D>(lanes);
    } else if constexpr (D == 4) {
      return shifted_in<uint32x4_t, D>(lanes);
    } else if constexpr (D == 5) {
      return shifted_in<uint64x2_t, D>(lanes);
    } else {
      return __builtin_shufflevector(Vector{}, lanes, 1, 2);
    }
  }

  /// Moves the lanes up by 2^D, within each element of a `Parts`.
  template <class Parts, int D>
  static Vector shifted_in(Vector lanes) {
    return reinterpret_cast<Vector>(reinterpret_cast<Parts>(lanes) << (1 << D));
  }

  static Vector look_up(const ByNibble& table, Vector nibbles) {
    return reinterpret_cast<Vector>(
        vqtbl1q_u8(vld1q_u8(table.data()), reinterpret_cast<uint8x16_t>(nibbles)));
  }

  static bool any(Vector lanes) { return vmaxvq_u32(reinterpret_cast<uint32x4_t>(lanes)) != 0; }
};

}  // namespace

// The cost is not measured. It is that of AVX2, scaled by the width of a register.
constinit const Kernel kNeon = CubeSolver<Neon>::as_kernel("neon", 2.7);

}  // namespace sylver::kernel
#endif
