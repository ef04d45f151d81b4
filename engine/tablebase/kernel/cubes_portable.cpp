// The kernel in plain 64-bit arithmetic, for any processor.
#include "sylver/tablebase/kernel/solve.hpp"

namespace sylver::kernel {
namespace {

struct Portable {
  using Vector = Word;
  using Words = Word __attribute__((vector_size(8)));
  static constexpr int kDimensions = kWordDimensions;
  static constexpr bool kBitInstructions = false;

  static Word extract(Word set, Word among) { return pext(set, among); }

  /// Moves each of the child's dimensions up to its place, the highest first.
  static Word spread_word(Word bits, Word kept) {
    int rank = popcount(kept);
    bits &= kLanesWithin[first(rank)];
    for (Word rest = kept; rest != first(rank); rest = rest & first(msb(rest))) {
      const Word upper = bits & kLanesWith[--rank];
      bits = (bits ^ upper) | upper << (bit(msb(rest)) - bit(rank));
    }
    return repeat_outside(bits, kept);
  }

  class Spread {
   public:
    explicit Spread(Word kept) : kept_(kept) {}
    [[nodiscard]] Word of_bits(Word bits) const { return spread_word(bits, kept_); }

   private:
    Word kept_;
  };

  template <int D>
  static Word from_below(Word lanes) {
    return (lanes << bit(D)) & kLanesWith[D];
  }

  static bool any(Word lanes) { return lanes != 0; }
};

}  // namespace

constinit const Kernel kPortable = CubeSolver<Portable>::as_kernel("portable", 6);

}  // namespace sylver::kernel
