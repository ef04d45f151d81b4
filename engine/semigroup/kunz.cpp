// Adjoining numbers to Kunz vectors with AVX2. A ShortKunz takes two at a time, without a branch.
// A WideKunz fills a register, whose middle a byte shuffle cannot cross, so its rotation takes two:
// one of the vector, and one of the vector with its halves exchanged.
#include "sylver/semigroup/kunz.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver {
namespace {

struct KunzRegisters {
  __m256i gaps;  ///< Lane 0 is cleared here.
  __m256i tag;   ///< It has lane 0 alone.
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

constexpr int kWideLanes = WideKunz::kLanes;
/// A shuffle gives 0 in the lanes whose source has this bit.
constexpr std::int8_t kOtherHalf = -0x80;

/// A shift x = q m + r as x / m with 32 binary places, so that doubling it takes one addition.
/// The reciprocal of m is rounded up, by too little to matter while x is below 2^22.
struct WideShift {
  static constexpr int kPlaces = 32;
  std::uint64_t ratio;

  static constexpr std::uint64_t reciprocal(int m) { return (0xFFFF'FFFF / m) + 1; }

  [[nodiscard]] constexpr std::size_t quotient() const { return ratio >> kPlaces; }
  /// Returns r / m in units of 1 / parts. Different residues get different values if parts >= m.
  [[nodiscard]] constexpr std::size_t fraction(int parts) const {
    return (std::uint64_t{static_cast<std::uint32_t>(ratio)} * parts) >> kPlaces;
  }
};

/// What a shift by one residue does to each lane.
struct alignas(64) WideRotation {
  std::array<std::int8_t, kWideLanes> source;
  std::array<std::int8_t, kWideLanes> wraps;
};

/// The indices are m - 1 and the shift's fraction(kWideLanes), which takes no multiplication.
constexpr auto kWideRotations = [] {
  std::array<std::array<WideRotation, kWideLanes>, kWideLanes> rotations{};
  for (int m = 2; m <= kWideLanes; ++m) {
    for (int r = 0; r < m; ++r) {
      WideRotation& rotation = rotations[m - 1][r * kWideLanes / m];
      for (int lane = 0; lane < m; ++lane) {
        const int source = (lane + m - r) % m;
        const bool crosses = (source < kWideLanes / 2) != (lane < kWideLanes / 2);
        rotation.source[lane] = static_cast<std::int8_t>(source + (crosses ? kOtherHalf : 0));
        rotation.wraps[lane] = lane < r ? 1 : 0;
      }
    }
  }
  return rotations;
}();

/// Each quotient in four saturated bytes, since a load can broadcast four bytes but not one.
constexpr auto kWideQuotients = [] {
  std::array<std::int32_t, (2 * WideKunz::kMostGaps) + 1> quotients{};
  for (unsigned q = 0; q < quotients.size(); ++q) {
    quotients[q] = static_cast<std::int32_t>(std::min(q, 0xFFU) * 0x01010101);
  }
  return quotients;
}();

[[gnu::target("avx2")]] inline __m256i load_lanes(const void* lanes) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(lanes));
}

/// The union of a set with its shift.
[[gnu::target("avx2")]] inline __m256i unite_shifted(__m256i gaps, const WideRotation* rotations,
                                                     WideShift shift) {
  const WideRotation& rotation = rotations[shift.fraction(kWideLanes)];
  const __m256i source = load_lanes(&rotation.source);
  const __m256i crossing = _mm256_xor_si256(source, _mm256_set1_epi8(kOtherHalf));
  const __m256i exchanged = _mm256_permute2x128_si256(gaps, gaps, 1);
  const __m256i rotated =
      _mm256_or_si256(_mm256_shuffle_epi8(gaps, source), _mm256_shuffle_epi8(exchanged, crossing));
  const __m256i rise = _mm256_adds_epu8(_mm256_set1_epi32(kWideQuotients[shift.quotient()]),
                                        load_lanes(&rotation.wraps));
  return _mm256_min_epu8(gaps, _mm256_adds_epu8(rotated, rise));
}

[[gnu::target("avx2")]] void adjoin_each_avx2(const WideKunz& semigroup,
                                              std::span<const int> numbers, WideKunz* results) {
  static constexpr auto kReciprocals = [] {
    std::array<std::uint64_t, kWideLanes + 1> reciprocals{};
    for (int m = 2; m <= kWideLanes; ++m) reciprocals[m] = WideShift::reciprocal(m);
    return reciprocals;
  }();
  const int m = semigroup.modulus();
  const WideRotation* rotations = kWideRotations[m - 1].data();
  const __m256i lanes = load_lanes(&semigroup);
  const __m256i tag = _mm256_and_si256(lanes, _mm256_setr_epi64x(0xFF, 0, 0, 0));
  const __m256i start = _mm256_xor_si256(lanes, tag);
  WideKunz untagged;
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(&untagged), start);

  for (const int x : numbers) {
    // Every number from kMostGaps * m on is a member, so x can be capped there.
    WideShift shift = {std::min(x, WideKunz::kMostGaps * m) * kReciprocals[m]};
    // Shifts by x, 2x, 4x and so on cover the multiples below the next, and once that is a member
    // the rest add nothing. Two are enough for most numbers, and cost less than testing for them.
    __m256i gaps = unite_shifted(start, rotations, shift);
    shift.ratio *= 2;
    for (int multiple = 2; multiple < kWideLanes; multiple *= 2) {
      gaps = unite_shifted(gaps, rotations, shift);
      shift.ratio *= 2;
      if (shift.quotient() >= untagged.lanes[shift.fraction(m)]) break;
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(results++), _mm256_or_si256(gaps, tag));
  }
}

}  // namespace
}  // namespace sylver
#elif defined(__aarch64__)
#include "sylver/semigroup/kunz_neon.hpp"
#endif

template <class K>
sylver::AdjoinEach<K> sylver::fastest_adjoin_each() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return adjoin_each_avx2;
#elif defined(__aarch64__)
  return adjoin_each_neon<K>;
#endif
  return adjoin_each<K>;
}

template sylver::AdjoinEach<sylver::ShortKunz> sylver::fastest_adjoin_each();
template sylver::AdjoinEach<sylver::WideKunz> sylver::fastest_adjoin_each();
