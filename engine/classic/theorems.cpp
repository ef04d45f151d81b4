#include "sylver/classic/theorems.hpp"

namespace sylver {
namespace {

bool is_paired(const std::vector<int>& generators) {
  if (generators.size() < 2 || generators[0] != 8) return false;
  std::vector<int> rest(generators.begin() + 1, generators.end());
  if (std::erase(rest, 12) == 0) return false;
  return rest.empty() || (rest.size() == 2 && rest[0] % 8 == 2 && rest[1] == mate_of(rest[0]));
}

}  // namespace

std::optional<Theorem> n_as_ender(const Monoid& position) {
  if (!position.finite() || position.frobenius() <= 1) return std::nullopt;
  // Of x and t - x at least one is a gap, so the genus is least when no two different gaps pair up.
  if (position.genus() != (position.frobenius() / 2) + 1) return std::nullopt;
  return position.generators().size() == 2 ? Theorem::kHutchings : Theorem::kEnder;
}

std::optional<Theorem> as_short(const Monoid& position) {
  if (position.gcd() < 2 || 2 * position.genus() != position.frobenius() + 1) return std::nullopt;
  if (position.genus() > 0) return Theorem::kQuietEnd;
  return position.gcd() > 3 ? std::optional(Theorem::kHutchings) : std::nullopt;
}

std::optional<Theorem> p_by_theorem(const Monoid& position) {
  const std::vector<int>& generators = position.generators();
  if (is_paired(generators)) return Theorem::kPairing;
  if (generators.size() == 1 && hutchings_prime(position) == generators[0]) {
    return Theorem::kHutchings;
  }
  return std::nullopt;
}

std::optional<int> hutchings_prime(const Monoid& position) {
  int rest = position.gcd();
  if (rest == 0) return 5;
  while (rest % 2 == 0) rest /= 2;
  while (rest % 3 == 0) rest /= 3;
  for (int p = 5; p <= rest / p; p += 2) {
    if (rest % p == 0) return p;
  }
  return rest > 1 ? std::optional(rest) : std::nullopt;
}

int mate_of(int x) {
  if (x <= 3) return 5 - x;
  if (x == 4 || x == 6) return 10 - x;
  return x % 2 == 1 ? x ^ 2 : x ^ 4;
}

}  // namespace sylver
