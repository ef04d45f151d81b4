#include "sylver/semigroup/monoid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <numeric>

#include "sylver/core/checksum.hpp"

namespace sylver {
namespace {
constexpr std::int64_t kNoMember = std::int64_t{1} << 62;
}

Monoid::Monoid(std::vector<int> numbers) : generators_(std::move(numbers)) {
  if (generators_.empty()) return;
  std::ranges::sort(generators_);
  if (generators_.front() < 1) throw BadInput("the numbers of a position must be positive");
  if (generators_.back() > kLargestGenerator) {
    throw TooLarge(fmt::format("a number is past the limit of {}", kLargestGenerator));
  }
  for (const int x : generators_) gcd_ = std::gcd(gcd_, x);
  const int modulus = generators_.front() / gcd_;
  if (modulus > kLargestModulus) {
    throw TooLarge(fmt::format("the least number, divided by the gcd, is past the limit of {}",
                               kLargestModulus));
  }

  apery_.assign(modulus, kNoMember);
  apery_[0] = 0;
  std::size_t kept = 1;
  for (const int x : generators_) {
    if (contains(x)) continue;
    adjoin(x / gcd_);
    generators_[kept++] = x;
  }
  generators_.resize(kept);
  count_gaps();
}

void Monoid::count_gaps() {
  const int modulus = multiplicity();
  frobenius_ = *std::ranges::max_element(apery_) - modulus;
  // Selmer's formula. Each term is below 2^47, and there are at most 2^17.
  std::uint64_t sum = 0;
  for (int residue = 1; residue < modulus; ++residue) sum += apery_[residue] - residue;
  genus_ = static_cast<std::int64_t>(sum / modulus);
}

/// Böcker and Lipták's round robin: adding x walks cycles of residues, and two laps settle each.
void Monoid::adjoin(std::int64_t reduced) {
  const int modulus = multiplicity();
  const auto step = static_cast<int>(reduced % modulus);
  const int cycles = std::gcd(step, modulus);
  for (int start = 0; start < cycles; ++start) {
    std::int64_t least = apery_[start];
    for (int at = start, left = 2 * modulus / cycles; left > 0; --left) {
      at += at + step < modulus ? step : step - modulus;
      least = apery_[at] = std::min(apery_[at], least + reduced);
    }
  }
}

void Monoid::add(int x) {
  if (contains(x)) return;
  if (gcd_ == 0 || x < generators_.front() || x % gcd_ != 0 || x > kLargestGenerator) {
    std::vector<int> numbers = generators_;
    numbers.push_back(x);
    *this = Monoid(std::move(numbers));
    return;
  }
  adjoin(x / gcd_);
  count_gaps();
  std::erase_if(generators_, [&](int generator) { return contains(generator - x); });
  generators_.insert(std::ranges::upper_bound(generators_, x), x);
}

Monoid Monoid::with(int x) const {
  Monoid after = *this;
  after.add(x);
  return after;
}

bool Monoid::contains(std::int64_t x) const {
  if (x <= 0 || gcd_ == 0) return x == 0;
  return x % gcd_ == 0 && x / gcd_ >= apery_[x / gcd_ % multiplicity()];
}

std::size_t hash_value(const Monoid& monoid) { return checksum(std::span(monoid.generators())); }

int least_prime_to(const Monoid& monoid, int prime) {
  assert(monoid.finite());
  const std::vector<int>& generators = monoid.generators();
  return *std::ranges::find_if(generators, [prime](int x) { return x % prime != 0; });
}

GapSet gap_set_of(const Monoid& monoid) {
  assert(monoid.finite() && monoid.frobenius() <= kLargestN);
  GapSet gaps = GapSet::ordinary(kLargestN);
  for (const int generator : monoid.generators()) gaps = gaps.with(generator);
  return gaps;
}

std::vector<int> minimal_generators(GapSet semigroup) {
  using Numbers = std::bitset<2 * (kLargestN + 1)>;
  const Wide gaps = semigroup.gaps() | 1;
  const Numbers positive = ~((Numbers(high_word(gaps)) << kWordBits) | Numbers(low_word(gaps)));
  const int multiplicity = semigroup.multiplicity();
  std::vector<int> generators;
  Numbers no_sums = positive;
  for (int x = multiplicity; x <= msb(gaps) + multiplicity; ++x) {
    if (!no_sums[x]) continue;
    generators.push_back(x);
    no_sums &= ~(positive << x);
  }
  return generators;
}

std::string in_braces(std::span<const int> numbers) {
  return fmt::format("{{{}}}", fmt::join(numbers, ", "));
}

}  // namespace sylver
