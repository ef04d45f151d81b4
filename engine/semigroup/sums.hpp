// Sums in a semigroup: why a number is out of play, and which generators leave a set of gaps.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sylver {

/// Returns a shortest way to write x with the positive numbers `terms`, such as "9 = 4 + 5" or
/// "23 = 5 + 6 * 3", if there is one.
std::optional<std::string> as_sum(int x, std::span<const int> terms);

constexpr bool is_prime(std::int64_t x) {
  for (std::int64_t d = 2; d * d <= x; ++d) {
    if (x % d == 0) return false;
  }
  return x > 1;
}

/// Returns the minimal generators of the semigroup that has these gaps and the gap 1. Throws
/// BadInput if there is none.
std::vector<int> generators_from_gaps(const std::vector<int>& listed);

}  // namespace sylver
