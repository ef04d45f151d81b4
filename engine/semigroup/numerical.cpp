#include "sylver/semigroup/numerical.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sylver {
namespace {

void require_listable(std::int64_t length, std::string_view what) {
  if (length <= NumericalSemigroup::kLongestList) return;
  throw TooLarge(fmt::format("{} has {} numbers, and the limit is {}", what, length,
                             NumericalSemigroup::kLongestList));
}

}  // namespace

NumericalSemigroup::NumericalSemigroup(std::vector<int> generators)
    : Monoid(std::move(generators)) {
  if (finite()) return;
  throw BadInput(fmt::format("a numerical semigroup needs the gcd 1, and that of {} is {}",
                             in_braces(Monoid::generators()), gcd()));
}

std::vector<std::int64_t> NumericalSemigroup::gaps() const {
  require_listable(genus(), "the list of gaps");
  std::vector<std::int64_t> gaps;
  for (std::int64_t x = 1; x <= frobenius(); ++x) {
    if (!contains(x)) gaps.push_back(x);
  }
  return gaps;
}

std::vector<std::int64_t> NumericalSemigroup::apery_set(std::int64_t modulus) const {
  if (modulus < 1 || !contains(modulus))
    throw BadInput(fmt::format("an Apéry set needs a positive member, and {} is none", modulus));
  require_listable(modulus, "the Apéry set");
  std::vector<std::int64_t> least(modulus);
  for (int residue = 0; residue < multiplicity(); ++residue) {
    for (auto x = least_congruent(residue); !contains(x - modulus); x += multiplicity())
      least[x % modulus] = x;
  }
  return least;
}

std::vector<std::int64_t> NumericalSemigroup::pseudo_frobenius() const {
  std::vector<std::int64_t> found;
  for (int residue = 0; residue < multiplicity(); ++residue) {
    const std::int64_t x = least_congruent(residue) - multiplicity();
    if (std::ranges::all_of(generators(), [&](int g) { return contains(x + g); }))
      found.push_back(x);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace sylver
