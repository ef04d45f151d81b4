// Each theorem, held against search.
#include "sylver/classic/theorems.hpp"

#include <numeric>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/classic/periodicity.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

bool is_ender_by_definition(const Monoid& position) {
  const auto t = static_cast<int>(position.frobenius());
  for (int x = 1; 2 * x < t; ++x) {
    if (!position.contains(x) && !position.contains(t - x)) return false;
  }
  return true;
}

TEST_CASE("theorems: every ender but {2, 3} is N") {
  PlainClassic plain{Classic()};
  const std::vector<Monoid> all = all_finite(12);
  CHECK(all.size() == 1412);  // OEIS A007323
  int enders = 0;
  for (const Monoid& position : all) {
    INFO(position.generators());
    if (position.frobenius() == 1) continue;
    REQUIRE(n_as_ender(position).has_value() == is_ender_by_definition(position));
    if (position.generators().size() == 2) CHECK(n_as_ender(position));
    if (!n_as_ender(position)) continue;
    ++enders;
    CHECK(plain.nim(position) != 0);
  }
  CHECK(enders > 100);
  CHECK_FALSE(n_as_ender(Monoid({2, 3})));
  CHECK_FALSE(n_as_ender(Monoid({8, 12, 18, 22, 41})));
}

TEST_CASE("theorems: in a short position, a coprime move that is no gap of S loses") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  std::vector<Monoid> all = all_finite(5);
  all.push_back(Monoid({1}));
  int checked = 0;
  for (const Monoid& reduced : all) {
    for (const int g : {2, 3, 4, 5}) {
      const Monoid position = scaled(reduced, g);
      if (!as_short(position) || position.generators().front() > 12) continue;
      for (int z = 2; z < 24; ++z) {
        if (std::gcd(z, g) != 1 || !reduced.contains(z)) continue;
        INFO(position.generators(), " with ", z);
        CHECK(n_as_ender(position.with(z)));
        CHECK_FALSE(search.is_p(position.with(z)));
        ++checked;
      }
    }
  }
  CHECK(checked > 200);
  // Without the hypothesis the bound is false.
  for (const Numbers& numbers : {Numbers{2}, {3}, {10, 16, 24, 28}})
    CHECK_FALSE(as_short(Monoid(numbers)));
}

TEST_CASE("theorems: Hutchings' prime") {
  CHECK(hutchings_prime(Monoid({35})) == 5);
  CHECK(hutchings_prime(Monoid({98, 147})) == 7);
  CHECK(hutchings_prime(Monoid({999'999'937})) == 999'999'937);
  CHECK_FALSE(hutchings_prime(Monoid({72})));
  CHECK(p_by_theorem(Monoid({101})) == Theorem::kHutchings);
  for (const Numbers& numbers : {Numbers{2}, {3}, {25}, {10, 15}})
    CHECK_FALSE(p_by_theorem(Monoid(numbers)));
}

std::optional<OddMoves> odd_moves_of(const Monoid& position, int layers, FiniteSolver& search,
                                     const Budget& budget) {
  const auto value = [&](const Monoid& finite) {
    return layers > 1 ? search.nim(finite) : (search.is_p(finite) ? 0 : 1);
  };
  return run_periodicity(position, {layers, value, kGiB}, budget);
}

TEST_CASE("theorems: the mate of any move in {8, 12} leaves a P-position") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  const Monoid start({8, 12});
  for (int x = 2; x < 44; ++x) {
    if (start.contains(x)) continue;
    INFO(x);
    const Monoid paired = start.with(x).with(mate_of(x));
    CHECK_FALSE(start.with(x).contains(mate_of(x)));
    if (paired.finite()) {
      CHECK(search.is_p(paired));
    } else {
      // The automaton knows nothing of the pairing.
      CHECK(odd_moves_of(paired, 1, search, budget)->nim == 0);
      CHECK(p_by_theorem(paired).has_value() == (x > 6));
    }
  }
  CHECK_FALSE(p_by_theorem(Monoid({8, 12, 18, 30})));
  CHECK_FALSE(p_by_theorem(Monoid({8, 12, 22, 26})));
  CHECK_FALSE(p_by_theorem(Monoid({8, 10, 14})));
}

TEST_CASE(
    "periodicity: the automaton finds the odd moves that search finds, also past its repeat") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  int repeats = 0;
  int late_wins = 0;
  std::vector<Monoid> all;
  for (const Monoid& reduced : all_finite(7)) all.push_back(scaled(reduced, 2));
  // HooveSec's records have the first odd winning moves of these at 393 and 501.
  all.push_back(Monoid({8, 30, 34, 52}));
  all.push_back(Monoid({14, 18, 26, 38}));
  for (const Monoid& position : all) {
    INFO(position.generators());
    const OddMoves odd = odd_moves_of(position, 1, search, budget).value();
    REQUIRE(odd.complete);
    Numbers expected;
    for (int x = periodicity_start(position); x <= odd.last + (2 * odd.period) + 40; x += 2) {
      if (search.is_p(position.with(x))) expected.push_back(x);
    }
    CHECK(odd.winning == expected);
    repeats += odd.period != 0 ? 1 : 0;
    late_wins += expected.empty() ? 0 : 1;
  }
  CHECK(repeats > 10);
  CHECK(late_wins > 4);
}

/// As if no odd move were above `bound`, and with all values from `cap` on as one.
int truncated_nim(const Monoid& position, int bound, int cap, FiniteSolver& search) {
  std::vector<bool> taken(cap + 1);
  for (int x = 2; x <= bound; ++x) {
    if (position.contains(x)) continue;
    const Monoid after = position.with(x);
    taken[std::min(
        cap, after.finite() ? search.nim(after) : truncated_nim(after, bound, cap, search))] = true;
  }
  return static_cast<int>(std::find(taken.begin(), taken.end() - 1, false) - taken.begin());
}

TEST_CASE("periodicity: layers give the nim-values of infinite positions") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  std::vector<Monoid> all = all_finite(4);
  all.push_back(Monoid({1}));
  for (const Monoid& reduced : all) {
    const Monoid position = scaled(reduced, 2);
    INFO(position.generators());
    const OddMoves odd = odd_moves_of(position, 4, search, budget).value();
    REQUIRE(odd.complete);
    CHECK(odd.nim == truncated_nim(position, odd.last + 30, 4, search));
  }
  // {2, 2k + 3} has the value k, so {2} has no finite one.
  CHECK(odd_moves_of(Monoid({2}), 16, search, budget)->nim == 16);
}

}  // namespace
}  // namespace sylver::test
