// Random positions of Conway's game, and the definition to hold the solvers against.
#pragma once

#include "sylver/games/classic.hpp"
#include "sylver/search/plain_search.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {

/// A finite position with this least member, and at most `genus` gaps unless that is too few.
inline Monoid random_finite(int multiplicity, int largest, int genus, Random& random) {
  Monoid position({multiplicity});
  while (!position.finite() || position.genus() > std::max(genus, multiplicity - 1)) {
    position.add(random.between(multiplicity + 1, std::max(largest, 2 * multiplicity)));
  }
  return position;
}

inline Monoid scaled(const Monoid& position, int factor) {
  Numbers numbers = position.generators();
  for (int& x : numbers) x *= factor;
  return Monoid(numbers);
}

/// Every numerical semigroup with from 1 to `genus` gaps.
inline std::vector<Monoid> all_finite(int genus) {
  std::vector<Monoid> all = {Monoid({2, 3})};
  for (std::size_t next = 0; next < all.size() && all[next].genus() < genus; ++next) {
    const Monoid parent = all[next];
    for (const int removed : parent.generators()) {
      if (removed < parent.frobenius()) continue;
      Numbers members;
      for (int x = 2; x <= (2 * removed) + 1; ++x) {
        if (x != removed && parent.contains(x)) members.push_back(x);
      }
      all.emplace_back(members);
    }
  }
  return all;
}

using PlainClassic = PlainSearch<Classic>;

}  // namespace sylver::test
