// The kernel on 512 lanes at a time, with AVX-512 (BW, DQ, VBMI) and GFNI.
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/kernel/lanes.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver::kernel {
namespace {

const auto kSpreads = ByteSpread<64>::all();

/// GFNI multiplies each byte by an 8 x 8 bit matrix. This is the matrix that sends the byte with
/// only bit i to image(i).
template <class Image>
constexpr long long byte_matrix(Image image) {
  Word matrix = 0;
  for (int from = 0; from < 8; ++from) {
    for (const int to : Elements(Word{image(from)})) matrix |= bit((8 * (7 - to)) + from);
  }
  return static_cast<long long>(matrix);
}

constexpr auto kFieldSpreads = [] {
  std::array<long long, 8> matrices{};
  for (Word kept = 0; kept < 8; ++kept) {
    matrices[kept] = byte_matrix([kept](int place) { return spread_field(bit(place), kept); });
  }
  return matrices;
}();

}  // namespace
}  // namespace sylver::kernel

SYLVER_BEGIN_TARGET("avx512f,avx512bw,avx512dq,avx512vbmi,gfni,bmi,bmi2,popcnt")

#include "sylver/tablebase/kernel/solve.hpp"

namespace sylver::kernel {
namespace {

// The zero-masking forms with a full mask stand in for the plain ones, on which gcc 12 warns.
struct Avx512 {
  using Vector = long long __attribute__((vector_size(64)));
  using Words = Word __attribute__((vector_size(64)));
  static constexpr int kDimensions = 9;
  static constexpr bool kBitInstructions = true;

  static Word extract(Word set, Word among) { return _pext_u64(set, among); }

  static Word spread_word(Word bits, Word kept) {
    return repeat_outside(_pdep_u64(bits, kLanesWithin[kept]), kept);
  }

  static Vector in_each_quarter(const void* bytes) {
    return _mm512_maskz_broadcast_i32x4(0xFFFF,
                                        _mm_loadu_si128(static_cast<const __m128i*>(bytes)));
  }

  class Spread {
   public:
    explicit Spread(Word kept)
        : source_(_mm512_load_si512(kSpreads[kept].source.data())),
          field_(_mm512_load_si512(kSpreads[kept].field.data())),
          matrix_(_mm512_set1_epi64(kFieldSpreads[kept & 7])) {}

    [[nodiscard]] Vector of_bits(Word bits) const {
      return of(_mm512_set1_epi64(static_cast<long long>(bits)));
    }
    [[nodiscard]] Vector of_words(const Word* words, int log_count) const {
      // The count is the same for many loads in a row, so a branch is cheaper than a masked load.
      if (log_count == 1) return of(in_each_quarter(words));
      return of(_mm512_maskz_broadcast_i64x4(
          0xFF, _mm256_loadu_si256(static_cast<const __m256i*>(static_cast<const void*>(words)))));
    }

   private:
    [[nodiscard]] Vector of(Vector child) const {
      const Vector fields = _mm512_maskz_permutexvar_epi8(~Word{0}, source_, child) & field_;
      return _mm512_gf2p8affine_epi64_epi8(fields, matrix_, 0);
    }

    Vector source_;
    Vector field_;
    Vector matrix_;
  };

  template <int D>
  static Vector from_below(Vector lanes) {
    if constexpr (D < 3) {
      return _mm512_slli_epi16(lanes, 1 << D) & static_cast<long long>(kLanesWith[D]);
    }
    if constexpr (D == 3) return _mm512_slli_epi16(lanes, 8);
    if constexpr (D == 4) return _mm512_maskz_slli_epi32(0xFFFF, lanes, 16);
    if constexpr (D == 5) return _mm512_maskz_slli_epi64(0xFF, lanes, 32);
    if constexpr (D == 6) return _mm512_bslli_epi128(lanes, 8);
    if constexpr (D == 7) return _mm512_maskz_permutex_epi64(0xCC, lanes, 0x44);
    return _mm512_maskz_shuffle_i64x2(0xF0, lanes, lanes, 0x44);
  }

  static Vector look_up(const ByNibble& table, Vector nibbles) {
    return _mm512_shuffle_epi8(in_each_quarter(table.data()), nibbles);
  }

  static bool any(Vector lanes) { return _mm512_test_epi64_mask(lanes, lanes) != 0; }
};

}  // namespace

constinit const Kernel kAvx512 = CubeSolver<Avx512>::as_kernel("avx512", 1);

}  // namespace sylver::kernel

SYLVER_END_TARGET
#endif
