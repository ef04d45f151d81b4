// Adjoining numbers to a WideKunz with AVX2. A byte shuffle cannot cross the middle of a register,
// so a rotation takes two: one of the vector, and one of the vector with its halves exchanged.
#include "sylver/semigroup/kunz.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

namespace sylver {
namespace {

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
  /// With m parts this is r. With more it still tells the residues apart.
  [[nodiscard]] constexpr std::size_t fraction(int parts) const {
    return (std::uint64_t{static_cast<std::uint32_t>(ratio)} * parts) >> kPlaces;
  }
};

/// What a shift by one residue does to each lane.
struct alignas(64) WideRotation {
  std::array<std::int8_t, kWideLanes> source;
  std::array<std::int8_t, kWideLanes> wraps;
};

/// By m - 1, and then by the shift's fraction(kWideLanes), which takes no multiplication.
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

[[gnu::target("avx2")]] void adjoin_each_wide_avx2(const WideKunz& semigroup,
                                                   std::span<const int> numbers,
                                                   WideKunz* results) {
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
    // No number past the last row is a gap, so one of them can stand for all.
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
#endif

sylver::AdjoinEach<sylver::WideKunz> sylver::fastest_wide_adjoin_each() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return adjoin_each_wide_avx2;
#endif
  return adjoin_each<WideKunz>;
}
