// The kernel on 256 lanes at a time, with AVX2 and BMI2.
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/kernel/lanes.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver::kernel {
namespace {

const auto kSpreads = ByteSpread<32>::all();

}  // namespace
}  // namespace sylver::kernel

SYLVER_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")

#include "sylver/tablebase/kernel/solve.hpp"

namespace sylver::kernel {
namespace {

struct Avx2 {
  using Vector = long long __attribute__((vector_size(32)));
  using Words = Word __attribute__((vector_size(32)));
  static constexpr int kDimensions = 8;
  static constexpr bool kBitInstructions = true;

  static Word extract(Word set, Word among) { return _pext_u64(set, among); }

  static Word spread_word(Word bits, Word kept) {
    return repeat_outside(_pdep_u64(bits, kLanesWithin[kept]), kept);
  }

  static Vector in_both_halves(const void* bytes) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(bytes)));
  }

  class Spread {
   public:
    explicit Spread(Word kept)
        : low_(in_both_halves(kNibbleSpreads[kept & 7][0].data())),
          high_(in_both_halves(kNibbleSpreads[kept & 7][1].data())) {
      std::memcpy(&source_, kSpreads[kept].source.data(), sizeof source_);
      std::memcpy(&field_, kSpreads[kept].field.data(), sizeof field_);
    }

    [[nodiscard]] Vector of_bits(Word bits) const {
      return of(_mm256_set1_epi64x(static_cast<long long>(bits)));
    }
    [[nodiscard]] Vector of_words(const Word* two_words, int /*log_count*/) const {
      return of(in_both_halves(two_words));
    }
    [[nodiscard]] Vector of_bytes(const Word* two_words) const {
      return _mm256_shuffle_epi8(in_both_halves(two_words), source_);
    }

   private:
    [[nodiscard]] Vector of(Vector child) const {
      const Vector fields = _mm256_shuffle_epi8(child, source_) & field_;
      const Vector nibble = _mm256_set1_epi8(15);
      return _mm256_shuffle_epi8(low_, fields & nibble) |
             _mm256_shuffle_epi8(high_, _mm256_srli_epi16(fields, 4) & nibble);
    }

    Vector source_{};
    Vector field_{};
    Vector low_;
    Vector high_;
  };

  template <int D>
  static Vector from_below(Vector lanes) {
    if constexpr (D < 3) {
      return _mm256_slli_epi64(lanes, 1 << D) & static_cast<long long>(kLanesWith[D]);
    }
    if constexpr (D == 3) return _mm256_slli_epi16(lanes, 8);
    if constexpr (D == 4) return _mm256_slli_epi32(lanes, 16);
    if constexpr (D == 5) return _mm256_slli_epi64(lanes, 32);
    if constexpr (D == 6) return _mm256_bslli_epi128(lanes, 8);
    return _mm256_permute2x128_si256(lanes, lanes, 0x08);
  }

  static Vector look_up(const ByNibble& table, Vector nibbles) {
    return _mm256_shuffle_epi8(in_both_halves(table.data()), nibbles);
  }

  static Vector blend_bytes(Vector kept, Vector taken, Vector mask) {
    return _mm256_blendv_epi8(kept, taken, mask);
  }

  static bool any(Vector lanes) { return _mm256_testz_si256(lanes, lanes) == 0; }
};

}  // namespace

constinit const Kernel kAvx2 = CubeSolver<Avx2>::as_kernel("avx2", 1.35);

}  // namespace sylver::kernel

SYLVER_END_TARGET
#endif
