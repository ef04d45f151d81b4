#include <limits>
#include <numeric>

#include "sylver/semigroup/kunz.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

/// Positions with least member m, from the fewest gaps to the most that the lanes hold.
std::vector<Monoid> wide_samples(int m, Random& random) {
  const auto from_row = [m](int row) {
    Numbers numbers(m);
    std::iota(numbers.begin(), numbers.end(), row * m);
    numbers.front() = m;
    return Monoid(numbers);
  };
  const Monoid fullest = from_row(WideKunz::kMostGaps);
  std::vector<Monoid> samples = {from_row(1), fullest, Monoid({m, m + 1})};
  for (const int rows : {3, 12, WideKunz::kMostGaps}) {
    Monoid position = fullest;
    for (int i = 0; i < 3; ++i) position.add(random.between(m + 1, rows * m));
    samples.push_back(position);
  }
  return samples;
}

/// The modulus stays m, even if x is smaller.
WideKunz adjoined_by_monoid(const Monoid& position, int x) {
  const int m = position.multiplicity();
  const Monoid after = position.with(x);
  WideKunz kunz{{static_cast<std::uint8_t>(m - 1)}};
  for (int r = 1; r < m; ++r) {
    while (!after.contains((kunz.lanes[r] * m) + r)) ++kunz.lanes[r];
  }
  return kunz;
}

template <class K>
std::vector<K> adjoined_by(AdjoinEach<K> kernel, const Monoid& position, const Numbers& numbers) {
  std::vector<K> results(numbers.size());
  kernel(K::of(position), numbers, results.data());
  return results;
}

template <class K>
void require_as_portable(AdjoinEach<K> kernel, const Monoid& position, const Numbers& numbers) {
  INFO(position.generators());
  REQUIRE(K::fits(position));
  const auto fast = adjoined_by(kernel, position, numbers);
  const auto portable = adjoined_by<K>(adjoin_each<K>, position, numbers);
  const std::size_t agreed = std::ranges::mismatch(fast, portable).in1 - fast.begin();
  REQUIRE_MESSAGE(agreed == numbers.size(), "they differ at ", numbers[agreed]);
}

TEST_CASE("kunz: the short kernel agrees with the portable one on every number and modulus") {
  Random random(7);
  Numbers numbers(4095);
  std::iota(numbers.begin(), numbers.end(), 1);
  for (int m = 2; m <= ShortKunz::kLanes; ++m) {
    for (const Monoid& position : wide_samples(m, random))
      require_as_portable(fastest_adjoin_each<ShortKunz>(), position, numbers);
  }
}

TEST_CASE("kunz: the wide kernel agrees with the portable one on every number and modulus") {
  Random random(5);
  for (int m = 2; m <= WideKunz::kLanes; ++m) {
    // Search also tries remembered replies, which may lie far past the last gap.
    Numbers numbers(257 * m);
    std::iota(numbers.begin(), numbers.end(), 1);
    numbers.insert(numbers.end(), {65'537, 1 << 24, std::numeric_limits<int>::max()});
    for (const Monoid& position : wide_samples(m, random))
      require_as_portable(fastest_adjoin_each<WideKunz>(), position, numbers);
  }
}

TEST_CASE("kunz: the wide kernel makes the moves of the definition for every modulus") {
  Random random(6);
  for (int m = 2; m <= WideKunz::kLanes; ++m) {
    for (const Monoid& position : wide_samples(m, random)) {
      INFO(position.generators());
      const int last = static_cast<int>(position.frobenius());
      // In the fullest position, m + 1 needs all of its first m - 1 multiples.
      Numbers numbers = {2, 3, m, m + 1, (2 * m) - 1, last, last + 1};
      for (int i = 0; i < 6; ++i) numbers.push_back(random.between(2, 2 + (last >> i)));
      const auto results = adjoined_by(fastest_adjoin_each<WideKunz>(), position, numbers);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        INFO(numbers[i]);
        REQUIRE(results[i] == adjoined_by_monoid(position, numbers[i]));
      }
    }
  }
}

}  // namespace
}  // namespace sylver::test
