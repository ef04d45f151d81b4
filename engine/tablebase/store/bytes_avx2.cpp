// The byte coder with AVX2. It drops bytes with pext, and inserts them by their running count.
#include "sylver/platform/target.hpp"
#include "sylver/tablebase/store/byte_steps.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver::byte_steps {
namespace {

SYLVER_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
struct Avx2 {
  static constexpr std::size_t kVectorBytes = sizeof(__m256i);
  static constexpr std::size_t kHalfBytes = sizeof(__m128i);

  static __m256i load(const Byte* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
  }
  static __m128i load_half(const Byte* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  }
  static void store(Byte* bytes, __m256i vector) { std::memcpy(bytes, &vector, sizeof vector); }

  /// Copies the bytes at which `chosen` is all ones to the list, and counts them.
  static std::size_t append(const Byte* bytes, __m256i chosen, Byte* list) {
    std::array<Word, kVectorBytes / sizeof(Word)> masks;
    std::memcpy(masks.data(), &chosen, sizeof chosen);
    std::size_t count = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < masks.size(); ++i) {
      Word word = 0;
      std::memcpy(&word, bytes + (i * sizeof word), sizeof word);
      word = _pext_u64(word, masks[i]);
      std::memcpy(list + count, &word, sizeof word);
      count += _mm_popcnt_u64(masks[i]) / 8;
    }
    return count;
  }

  /// Puts the next bytes of the list where `ones` has a 1, which `bits` marks too, and 0 elsewhere.
  static __m256i insert(__m256i ones, std::uint32_t bits, const Byte* list) {
    // The count runs within groups of four bytes, then of eight, and then of a half.
    constexpr long long kNone = -1;
    constexpr long long kFromThird = 0x03030303'FFFFFFFF;
    constexpr long long kFromEleventh = 0x0B0B0B0B'FFFFFFFF;
    constexpr long long kFromSeventh = 0x07070707'07070707;
    __m256i counts = _mm256_mullo_epi32(ones, _mm256_set1_epi8(1));
    counts = _mm256_add_epi8(
        counts, _mm256_shuffle_epi8(counts, _mm256_setr_epi64x(kFromThird, kFromEleventh,
                                                               kFromThird, kFromEleventh)));
    counts = _mm256_add_epi8(
        counts,
        _mm256_shuffle_epi8(counts, _mm256_setr_epi64x(kNone, kFromSeventh, kNone, kFromSeventh)));
    const __m256i places = _mm256_sub_epi8(_mm256_sign_epi8(counts, ones), _mm256_set1_epi8(1));
    const __m128i second = load_half(list + _mm_popcnt_u32(bits & 0xFFFF));
    return _mm256_shuffle_epi8(_mm256_set_m128i(second, load_half(list)), places);
  }

  static std::size_t drop_zeros(const Byte* bytes, std::size_t count, Byte* mask, Byte* rest) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m256i set = ~_mm256_cmpeq_epi8(load(bytes + at), __m256i{});
      const int bits = _mm256_movemask_epi8(set);
      std::memcpy(mask + (at / 8), &bits, sizeof bits);
      kept += append(bytes + at, set, rest + kept);
    }
    return kept;
  }

  static std::size_t add_zeros(const Byte* mask, const Byte* rest, std::size_t count, Byte* bytes) {
    constexpr long long kEach = 0x01010101'01010101;
    const __m256i byte_of_bit = _mm256_setr_epi64x(0, kEach, 2 * kEach, 3 * kEach);
    const __m256i own_bit = _mm256_set1_epi64x(static_cast<long long>(0x80402010'08040201));
    std::size_t taken = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, mask + (at / 8), sizeof bits);
      const __m256i spread =
          _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits)), byte_of_bit);
      const __m256i ones = _mm256_min_epu8(spread & own_bit, _mm256_set1_epi8(1));
      store(bytes + at, insert(ones, bits, rest + taken));
      taken += _mm_popcnt_u32(bits);
    }
    return taken;
  }

  static std::size_t encode(const Alphabet& alphabet, const Byte* bytes, std::size_t count,
                            Byte* codes, Byte* rest) {
    const std::array<Byte, kEscape + 1> listed = alphabet.bytes;
    const __m256i places = _mm256_setr_epi64x(0x07060504'03020100, 0x0F0E0D0C'0B0A0908,
                                              0x17161514'13121110, 0x1F1E1D1C'1B1A1918);
    std::size_t escaped = 0;
    for (std::size_t at = 0; at < count; at += kVectorBytes) {
      const __m256i line = load(bytes + at);
      __m256i code = _mm256_set1_epi8(kEscape);
#pragma GCC unroll 16
      for (Byte i = 0; i < kEscape; ++i) {
        code ^= _mm256_cmpeq_epi8(line, _mm256_set1_epi8(static_cast<char>(listed[i]))) &
                _mm256_set1_epi8(static_cast<char>(i ^ kEscape));
      }
      const auto left = static_cast<char>(count - at < kVectorBytes ? count - at : kVectorBytes);
      code &= _mm256_cmpgt_epi8(_mm256_set1_epi8(left), places);
      escaped +=
          append(bytes + at, _mm256_cmpeq_epi8(code, _mm256_set1_epi8(kEscape)), rest + escaped);
      const __m256i pairs = _mm256_maddubs_epi16(code, _mm256_set1_epi16(0x1001));
      const __m128i packed =
          _mm_packus_epi16(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1));
      std::memcpy(codes + (at / 2), &packed, sizeof packed);
    }
    return escaped;
  }

  static std::size_t decode(const Alphabet& alphabet, const Byte* codes, const Byte* rest,
                            std::size_t count, Byte* bytes) {
    const __m256i table = _mm256_broadcastsi128_si256(load_half(alphabet.bytes.data()));
    const std::size_t whole = count / kVectorBytes * kVectorBytes;
    std::size_t taken = 0;
    for (std::size_t at = 0; at < whole; at += kVectorBytes)
      taken += decode_vector(table, codes + (at / 2), rest + taken, bytes + at);
    // The frame may end right after the last codes.
    std::array<Byte, kHalfBytes> last{};
    std::memcpy(last.data(), codes + (whole / 2), (count - whole + 1) / 2);
    return taken + decode_vector(table, last.data(), rest + taken, bytes + whole);
  }

  /// The table has 0 for the escape.
  static std::size_t decode_vector(__m256i table, const Byte* codes, const Byte* rest,
                                   Byte* bytes) {
    const __m256i pairs = _mm256_cvtepu8_epi16(load_half(codes));
    const __m256i code = (pairs | _mm256_slli_epi16(pairs, 4)) & _mm256_set1_epi8(kEscape);
    const __m256i escapes = _mm256_cmpeq_epi8(code, _mm256_set1_epi8(kEscape));
    const auto bits = static_cast<std::uint32_t>(_mm256_movemask_epi8(escapes));
    store(bytes, _mm256_shuffle_epi8(table, code) | insert(_mm256_abs_epi8(escapes), bits, rest));
    return _mm_popcnt_u32(bits);
  }
};
SYLVER_END_TARGET

}  // namespace

constinit const Steps kAvx2 = {Avx2::drop_zeros, Avx2::add_zeros, Avx2::encode, Avx2::decode};

}  // namespace sylver::byte_steps
#endif
