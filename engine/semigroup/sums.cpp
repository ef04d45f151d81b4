#include "sylver/semigroup/sums.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/container/flat_map.hpp>
#include <limits>
#include <set>
#include <vector>

#include "sylver/core/errors.hpp"

namespace sylver {

std::optional<std::string> as_sum(int x, std::span<const int> terms) {
  constexpr int kNone = std::numeric_limits<int>::max();
  struct Sum {
    int length = kNone;
    int last = 0;
  };
  std::vector<Sum> shortest(x + 1);
  shortest[0].length = 0;
  for (int total = 1; total <= x; ++total) {
    for (const int term : terms) {
      if (term <= total && shortest[total - term].length < shortest[total].length - 1) {
        shortest[total] = {shortest[total - term].length + 1, term};
      }
    }
  }
  if (shortest[x].length == kNone) return std::nullopt;

  boost::container::flat_map<int, int> uses;
  for (int rest = x; rest > 0; rest -= shortest[rest].last) ++uses[shortest[rest].last];
  std::vector<std::string> parts;
  for (const auto& [term, count] : uses) {
    if (count > 3) {
      parts.push_back(fmt::format("{} * {}", count, term));
    } else {
      parts.insert(parts.end(), count, std::to_string(term));
    }
  }
  return fmt::format("{} = {}", x, fmt::join(parts, " + "));
}

std::vector<int> generators_from_gaps(const std::vector<int>& listed) {
  std::set<int> gaps(listed.begin(), listed.end());
  gaps.insert(1);
  std::vector<int> generators;
  // The least summand of a sum is a minimal generator.
  const auto summand_of = [&](int x) {
    for (const int part : generators) {
      if (part > x / 2) break;
      if (!gaps.contains(x - part)) return part;
    }
    return 0;
  };
  // No minimal generator, and no least summand of a gap, is above twice the genus plus 1.
  for (int x = 2; x <= (2 * std::ssize(gaps)) + 1; ++x) {
    if (!gaps.contains(x) && summand_of(x) == 0) generators.push_back(x);
  }
  for (const int gap : gaps) {
    const int part = summand_of(gap);
    if (part == 0) continue;
    throw BadInput(fmt::format(
        "no semigroup has these gaps: {0} = {1} + {2}, and neither {1} nor {2} is a gap", gap, part,
        gap - part));
  }
  return generators;
}

}  // namespace sylver
