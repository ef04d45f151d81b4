#include "sylver/tablebase/tablebase.hpp"

#include <numeric>
#include <unordered_set>

#include "sylver/games/knockout_strict.hpp"
#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/platform/machine.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/tablebase/kernel/planes.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// Every position below a root, with its nim-value by the plain search.
template <CubeGame G>
struct Oracle {
  Oracle(int n, GapSet root) : table{n, root, G::kNStaysAGap}, query{{root}} {
    PlainSearch plain{G(n)};
    std::unordered_set<GapSet, boost::hash<GapSet>> seen;
    for (std::size_t i = 0; i < query.positions.size(); ++i) {
      values.push_back(static_cast<std::uint8_t>(plain.nim(query.positions[i])));
      G(n).for_each_option(query.positions[i], [&](int, GapSet after) {
        if (seen.insert(after).second) query.positions.push_back(after);
      });
      query.nim_wanted.push_back(i);
    }
  }

  void check(int window, const Kernel* kernel, int threads) {
    INFO("n = ", table.n, ", gaps ", elements(table.root.gaps()), ", window ", window, ", ",
         std::string(kernel->name), ", ", threads, " threads");
    options.kernel = kernel;
    options.window = window;
    options.planes = false;
    CHECK(solve_table(table, query, options, budget_with(threads)).values == values);

    options.planes = true;
    const auto least = static_cast<std::size_t>(std::ranges::min_element(values) - values.begin());
    const TableAnswers on_planes =
        solve_table(table, {query.positions, {least}}, options, budget_with(threads));
    std::vector<std::uint8_t> held = values;
    std::ranges::replace_if(
        held, [](int value) { return value >= kPlaneValues; }, TableAnswers::kHigher);
    CHECK(on_planes.plan.planes);
    CHECK(on_planes.values == held);
    if (held == values) return;
    CHECK(solve_table(table, query, options, budget_with(threads)).values == values);
  }

  TableSpec table;
  TableQuery query;
  TableOptions options;
  std::vector<std::uint8_t> values;
};

TEST_CASE_TEMPLATE("tablebase: every position of the small games, for every window", G, Simplified,
                   KnockoutStrict) {
  for (int n = 2; n <= 22; ++n) {
    Oracle<G> oracle(n, GapSet::ordinary(n));
    for (int window = 1; window <= n / 2; ++window) {
      for (const Kernel* kernel : available_kernels()) oracle.check(window, kernel, 1);
    }
  }
}

TEST_CASE_TEMPLATE("tablebase: random roots, for every window, kernel and thread count", G,
                   Simplified, KnockoutStrict) {
  Random random(6);
  for (int trial = 0; trial < 12; ++trial) {
    // Half of the games have gap masks wider than 64 bits.
    const int n = trial % 2 == 0 ? random.between(64, kLargestN) : random.between(23, 63);
    Oracle<G> oracle(n, replay(G(n), n, random_moves(G(n), 14, random)));
    for (int window = 1; window <= n / 2; ++window) {
      // Moves that lose at once are dimensions too, and can make a wide window far too large.
      if (popcount(oracle.table.root.gaps() >> (n - window) >> 1) > 18) break;
      for (const Kernel* kernel : available_kernels()) {
        for (const int threads : {1, 2, 8}) oracle.check(window, kernel, threads);
      }
    }
  }
}

TEST_CASE_TEMPLATE("tablebase: cubes large enough for tiles and merging", G, Simplified,
                   KnockoutStrict) {
  const int n = G::kNStaysAGap ? 33 : 30;
  Oracle<G> oracle(n, GapSet::ordinary(n));
  for (const Kernel* kernel : available_kernels()) {
    for (const int threads : {1, 2, 8}) oracle.check((n / 2) - (threads % 3), kernel, threads);
  }
}

TEST_CASE_TEMPLATE("tablebase: keys wider than a word", G, Simplified, KnockoutStrict) {
  Oracle<G> oracle(91, GapSet::ordinary(91).with(4));
  for (const Kernel* kernel : available_kernels()) {
    for (const int window : {1, 10, 20}) oracle.check(window, kernel, 2);
  }
}

TEST_CASE("tablebase: only a wanted value that planes cannot hold is worth a table with masks") {
  // <2, 2k+3> has the nim-value k.
  const TableSpec table{41, GapSet::ordinary(41).with(2)};
  TableQuery query{
      {table.root.with((2 * kPlaneValues) + 1), table.root.with((2 * kPlaneValues) + 3)}, {0}};
  query.nim_welcome = {1};
  const TableAnswers held = solve_table(table, query, {.planes = true}, budget_with(1));
  CHECK(held.nim(0) == kPlaneValues - 1);
  CHECK_FALSE(held.nim(1));
  CHECK(solve_table(table, query, {.planes = false}, budget_with(1)).nim(1) == kPlaneValues);

  query.nim_wanted = {0, 1};
  const TableAnswers higher = solve_table(table, query, {.planes = true}, budget_with(1));
  CHECK_FALSE(held.plan.masks);
  CHECK(higher.plan.masks);
  CHECK(higher.passes == 2 * kPlaneValues);
  CHECK(higher.nim(1) == kPlaneValues);
}

GapSet position_in(const TableSpec& table, Random& random) {
  GapSet position = table.root;
  for (int x = random.between(2, table.n); x <= table.n; ++x) {
    if (random.one_in(3) && has(table.nameable(), x) && table.holds(position.with(x)))
      position = position.with(x);
  }
  return position;
}

TEST_CASE("tablebase: planes agree with passes under random rules") {
  Random random(21);
  int high_values = 0;
  for (int trial = 0; trial < 45; ++trial) {
    const bool is_high = trial % 5 == 0;
    const int n = is_high ? random.between(38, 44) : random.between(4, 38);
    TableSpec table{n, GapSet::ordinary(n), random.one_in(4)};
    table.variant.misere = random.one_in(2);
    if (random.one_in(3)) table.variant.allowed = ~Wide{random.word() & random.word() & ~Word{3}};
    TableQuery query;
    for (int i = 0; i < 300; ++i) query.positions.push_back(position_in(table, random));
    TableOptions options{available_kernels()[trial % available_kernels().size()],
                         std::max(1, (n / 2) - random.between(0, 5))};
    query.wants_pass = [&](int pass) { return pass < (is_high ? 2 : 1) * kPlaneValues; };
    const TableAnswers by_passes = solve_table(table, query, options, budget_with(2));
    query.wants_pass = nullptr;
    query.nim_wanted = {static_cast<std::size_t>(std::ranges::min_element(by_passes.values) -
                                                 by_passes.values.begin())};
    for (std::size_t i = 0; is_high && i < query.positions.size(); ++i) {
      if (by_passes.nim(i)) query.nim_wanted.push_back(i);
      high_values += by_passes.nim(i) >= kPlaneValues ? 1 : 0;
    }
    options.planes = true;
    const TableAnswers on_planes = solve_table(table, query, options, budget_with(2));
    INFO("trial ", trial);
    CHECK(on_planes.plan.planes != by_passes.plan.planes);
    CHECK(on_planes.values == by_passes.values);
  }
  CHECK(high_values > 20);
}

TEST_CASE("tablebase: the planner takes planes even if they spill, unless the table is tiny") {
  const TempFolder scratch;
  const TableSpec table{60, GapSet::ordinary(60)};
  const auto plan = [&](std::uint64_t memory) {
    return plan_table(table, {{table.root}, {0}}, {},
                      {.memory = memory, .scratch = scratch.path()});
  };
  CHECK(plan(2 * kGiB).planes);
  if (can_spill()) CHECK(plan(600 * kMiB).planes);
  const TableSpec tiny{20, GapSet::ordinary(20)};
  CHECK_FALSE(plan_table(tiny, {{tiny.root}, {0}}, {}, budget_with(2)).planes);
}

TEST_CASE("tablebase: without nim-values it makes one pass") {
  Oracle<Simplified> oracle(20, GapSet::ordinary(20));
  const TableAnswers answers = solve_table(
      oracle.table, {.positions = oracle.query.positions, .nim_welcome = {0}}, {}, budget_with(2));
  CHECK(answers.passes == 1);
  for (std::size_t i = 0; i < oracle.values.size(); ++i) {
    REQUIRE(answers.nim(i) == (oracle.values[i] == 0 ? std::optional(0) : std::nullopt));
  }
}

TEST_CASE("tablebase: what is not in the table is refused") {
  const TableSpec table{12, GapSet::ordinary(12).with(5)};
  const Budget budget = budget_with(1);
  CHECK_THROWS_AS(solve_table(table, {{GapSet::ordinary(12)}}, {}, budget), BadInput);
  CHECK_THROWS_AS(solve_table({10, table.root}, {}, {}, budget), BadInput);
  CHECK_THROWS_AS(solve_table(table, {}, {.window = 7}, budget), BadInput);
}

TEST_CASE("tablebase: the planner packs, then spills, then refuses") {
  const TempFolder scratch;
  const TableSpec table{62, GapSet::ordinary(62)};
  const TableOptions options;
  const auto plan = [&](std::uint64_t memory, const fs::path& folder) {
    Budget budget = budget_with(2, memory);
    budget.scratch = folder;
    const TablePlan found = plan_table(table, false, options, budget);
    CHECK(found.memory <= static_cast<double>(memory));
    return found;
  };
  CHECK(plan(2 * kGiB, "").storage == Storage::kPlain);
  CHECK(plan(400 * kMiB, "").storage == Storage::kPacked);
  if (can_spill()) CHECK(plan(150 * kMiB, scratch.path()).storage == Storage::kSpilled);
  CHECK(contains(error_of<TooLarge>([&] { plan(150 * kMiB, ""); }), "n = 62 needs about"));
  CHECK_THROWS_AS(plan(20 * kMiB, scratch.path()), TooLarge);

  if (disk_of("/dev/shm").in_memory) {
    CHECK(contains(error_of<TooLarge>([&] { plan(150 * kMiB, "/dev/shm"); }), "is in memory"));
    CHECK_FALSE(plan(400 * kMiB, "/dev/shm").may_checkpoint);
  }
}

TEST_CASE("tablebase: the planned disk covers what large tables took, without doubling it") {
  struct Measured {
    int n;
    bool nim;
    int window;
    double peak_scratch_bytes;
  };
  // From results/simplified.json. The planner is fitted to the winners at n = 60, 64, 68, 76 and
  // 78, so those steps would prove nothing.
  for (const Measured& step : {Measured{75, false, 28, 12'255'104'654},
                               {68, true, 26, 10'614'158'098},
                               {68, true, 27, 9'304'450'233}}) {
    INFO("n = ", step.n, ", window ", step.window);
    const TablePlan plan = plan_table({step.n, GapSet::ordinary(step.n)}, step.nim,
                                      {.window = step.window}, budget_with(2, 512 * kGiB));
    CHECK(plan.disk > step.peak_scratch_bytes);
    CHECK(plan.disk < 2 * step.peak_scratch_bytes);
  }
}

TEST_CASE("tablebase: the work counted is the same for any threads and kernel") {
  const TableSpec table{36, GapSet::ordinary(36)};
  const TableWork first = solve_table(table, {{table.root}}, {.window = 14}, budget_with(1)).work;
  CHECK(first.read_bytes > first.written_bytes);
  for (const Kernel* kernel : available_kernels()) {
    const TableWork work = solve_table(table, {{table.root}}, {kernel, 14}, budget_with(3)).work;
    CHECK(work.children == first.children);
    CHECK(work.read_bytes == first.read_bytes);
  }
}

}  // namespace
}  // namespace sylver::test
