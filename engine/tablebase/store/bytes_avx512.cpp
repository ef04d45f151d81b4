// The byte coder with AVX-512, which has instructions to drop and to insert bytes.
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/store/byte_steps.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver::byte_steps {
namespace {

SYLVER_BEGIN_TARGET("avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi2,popcnt")
struct Avx512 {
  static constexpr std::size_t kVectorBytes = sizeof(__m512i);
  // The zero-masking forms with a full mask stand in for the plain ones, on which gcc 12 warns.
  static constexpr Word kAll = ~Word{0};

  /// Selects the first `count` bytes of a vector, or all of them.
  static Word first_bytes(std::size_t count) {
    return _bzhi_u64(kAll, std::min(count, kVectorBytes));
  }

  static std::size_t append(__m512i bytes, Word chosen, Byte* list) {
    _mm512_storeu_si512(list, _mm512_maskz_compress_epi8(chosen, bytes));
    return _mm_popcnt_u64(chosen);
  }

  static std::size_t drop_zeros(const Byte* bytes, std::size_t count, Byte* mask, Byte* rest) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m512i line = _mm512_loadu_si512(bytes + at);
      const Word set = _mm512_test_epi8_mask(line, line);
      std::memcpy(mask + (at / 8), &set, sizeof set);
      kept += append(line, set, rest + kept);
    }
    return kept;
  }

  static std::size_t add_zeros(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes) {
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      Word set = 0;
      std::memcpy(&set, mask + (at / 8), sizeof set);
      const __m512i next = _mm512_loadu_si512(rest + taken);
      _mm512_storeu_si512(bytes + at, _mm512_maskz_expand_epi8(set, next));
      taken += _mm_popcnt_u64(set);
    }
    return taken;
  }

  static __m512i look_up(const Byte* table, __m512i bytes) {
    return _mm512_permutex2var_epi8(_mm512_loadu_si512(table), bytes,
                                    _mm512_loadu_si512(table + kVectorBytes));
  }

  static std::size_t encode(const Alphabet& alphabet, const Byte* bytes, std::size_t count,
                            Byte* codes, Byte* rest) {
    const std::array<Byte, 256> table = alphabet.codes;
    std::size_t escaped = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m512i line = _mm512_loadu_si512(bytes + at);
      const __m512i code = _mm512_maskz_mov_epi8(
          first_bytes(count - at),
          _mm512_mask_blend_epi8(_mm512_movepi8_mask(line), look_up(table.data(), line),
                                 look_up(&table[2 * kVectorBytes], line)));
      escaped +=
          append(line, _mm512_cmpeq_epi8_mask(code, _mm512_set1_epi8(kEscape)), rest + escaped);
      const __m512i pairs = _mm512_maddubs_epi16(code, _mm512_set1_epi16(0x1001));
      const __m256i packed = _mm512_maskz_cvtepi16_epi8(~0U, pairs);
      std::memcpy(codes + (at / 2), &packed, sizeof packed);
    }
    return escaped;
  }

  static std::size_t decode(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                            std::size_t count, Byte* bytes) {
    const __m512i table =
        _mm512_maskz_broadcast_i32x4(0xFFFF, _mm_loadu_epi8(alphabet.bytes.data()));
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const auto in_frame = static_cast<__mmask32>(first_bytes((count - at + 1) / 2));
      const __m512i pairs =
          _mm512_cvtepu8_epi16(_mm256_maskz_loadu_epi8(in_frame, codes + (at / 2)));
      const __m512i code = (pairs | _mm512_slli_epi16(pairs, 4)) & _mm512_set1_epi8(kEscape);
      const Word escapes = _mm512_cmpeq_epi8_mask(code, _mm512_set1_epi8(kEscape));
      _mm512_storeu_si512(bytes + at,
                          _mm512_mask_expand_epi8(_mm512_shuffle_epi8(table, code), escapes,
                                                  _mm512_loadu_si512(rest + taken)));
      taken += _mm_popcnt_u64(escapes);
    }
    return taken;
  }
};
SYLVER_END_TARGET

}  // namespace

constinit const Steps kAvx512 = {Avx512::drop_zeros, Avx512::add_zeros, Avx512::encode,
                                 Avx512::decode};

}  // namespace sylver::byte_steps
#endif
