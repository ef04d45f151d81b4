// Adjoining numbers to a ShortKunz with AVX2, two at a time and without a branch.
#include "sylver/semigroup/kunz.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver {
namespace {

struct KunzRegisters {
  __m256i gaps;  ///< With 0 in lane 0.
  __m256i tag;   ///< Lane 0 alone.
  __m256i m_bytes;
  __m256i m_words;
  __m256i reciprocal;  ///< Exact for dividends below 4096.
};

/// `pair` holds two numbers, and each half of the result has one of them adjoined.
[[gnu::target("avx2")]] inline __m256i adjoin_pair(const KunzRegisters& kunz, std::int64_t pair) {
  constexpr std::int64_t kFirst = 0x0100010001000100;
  constexpr std::int64_t kSecond = 0x0504050405040504;
  const __m256i residues = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));

  const __m256i x = _mm256_shuffle_epi8(_mm256_set1_epi64x(pair),
                                        _mm256_setr_epi64x(kFirst, kFirst, kSecond, kSecond));
  const __m256i q = _mm256_mulhi_epu16(x, kunz.reciprocal);
  const __m256i r = _mm256_sub_epi16(x, _mm256_mullo_epi16(q, kunz.m_words));

  // A shift by x takes each lane from the lane `source`, and adds `rise`.
  __m256i source = _mm256_sub_epi8(residues, _mm256_packus_epi16(r, r));
  const __m256i wraps = _mm256_cmpgt_epi8(_mm256_setzero_si256(), source);
  source = _mm256_add_epi8(source, _mm256_and_si256(wraps, kunz.m_bytes));
  __m256i rise = _mm256_adds_epu8(_mm256_packus_epi16(q, q), _mm256_abs_epi8(wraps));

  // Shifts by x, 2x, 4x and 8x cover the multiples up to 15x.
  __m256i gaps = kunz.gaps;
  for (int doubling = 0; doubling < 4; ++doubling) {
    gaps = _mm256_min_epu8(gaps, _mm256_adds_epu8(_mm256_shuffle_epi8(gaps, source), rise));
    rise = _mm256_adds_epu8(rise, _mm256_shuffle_epi8(rise, source));
    source = _mm256_shuffle_epi8(source, source);
  }
  return _mm256_or_si256(gaps, kunz.tag);
}

[[gnu::target("avx2")]] void adjoin_each_avx2(const ShortKunz& semigroup,
                                              std::span<const int> numbers, ShortKunz* results) {
  static constexpr auto kReciprocals = [] {
    std::array<std::uint16_t, ShortKunz::kLanes + 1> reciprocals{};
    for (int m = 2; m <= ShortKunz::kLanes; ++m) reciprocals[m] = (0xFFFF / m) + 1;
    return reciprocals;
  }();
  const int m = semigroup.modulus();
  const __m256i lanes = _mm256_broadcastsi128_si256(std::bit_cast<__m128i>(semigroup));
  const __m256i tag = _mm256_and_si256(lanes, _mm256_setr_epi64x(0xFF, 0, 0xFF, 0));
  const KunzRegisters kunz = {_mm256_xor_si256(lanes, tag), tag,
                              _mm256_set1_epi8(static_cast<char>(m)),
                              _mm256_set1_epi16(static_cast<std::int16_t>(m)),
                              _mm256_set1_epi16(static_cast<std::int16_t>(kReciprocals[m]))};
  std::size_t i = 0;
  for (; i + 2 <= numbers.size(); i += 2) {
    std::int64_t pair = 0;
    std::memcpy(&pair, &numbers[i], sizeof pair);
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(&results[i]), adjoin_pair(kunz, pair));
  }
  if (i < numbers.size()) {
    results[i] = std::bit_cast<ShortKunz>(_mm256_castsi256_si128(adjoin_pair(kunz, numbers[i])));
  }
}

}  // namespace
}  // namespace sylver
#endif

sylver::AdjoinEach<sylver::ShortKunz> sylver::fastest_adjoin_each() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return adjoin_each_avx2;
#endif
  return adjoin_each<ShortKunz>;
}
