#include "sylver/classic/thirds/thirds_table.hpp"

#include <mutex>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/classic/shifts/double_check.hpp"
#include "sylver/classic/shifts/plan.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

using thirds::BlockLines;
using thirds::Place;

using LaneVisit = std::function<void(const shifts::Atlas&, const shifts::Lane&, bool is_p)>;

/// Visits each lane that a parent may read, whether it is a position or copies one.
void visit_stage(const shifts::Atlas& atlas, shifts::Block block, int shift,
                 const BlockLines& lines, const LaneVisit& visit) {
  const thirds::BlockMoves& moves = lines.moves;
  for (int arm = shift == 0 ? 1 : 0; arm < 2; ++arm) {
    for (int pair = 0; pair < moves.count() * moves.count(); ++pair) {
      const auto own = static_cast<Place>(pair / moves.count());
      const auto other = static_cast<Place>(pair % moves.count());
      for (int v = shift + arm; v <= thirds::rim_of(arm, shift + moves[own].life); ++v) {
        visit(atlas, {block, moves.shape_at(own), shift, arm, moves.shape_at(other), v},
              lines.is_p(arm, shift, own, v, other));
      }
    }
  }
}

/// Solves every block up to the move `last`, or until it is finished.
std::unique_ptr<shifts::Table> solved_thirds(shifts::TableSetup setup, int last,
                                             const Budget& budget,
                                             const LaneVisit& visit = nullptr) {
  std::unique_ptr<shifts::Table> table;
  std::mutex mutex;
  setup.on_lines = [&](shifts::Block block, int shift, const BlockLines& lines) {
    const std::scoped_lock lock(mutex);
    if (visit) visit_stage(table->atlas(), block, shift, lines, visit);
  };
  const shifts::Goal goal = {setup.root.with(last).generators(), true};
  table = shifts::make_table(std::move(setup), {goal}, 1, budget, kGiB);
  table->run([] { return false; });
  return table;
}

/// Holds every lane against the plain search, with every kernel. Returns how many are P.
int check_every_third(const Monoid& root, const Numbers& moduli, int last, PlainClassic& plain) {
  const Budget budget = budget_with(2);
  int p_lanes = 0;
  for (const int modulus : moduli) {
    for (const shifts::Kernel* kernel : shifts::available_kernels()) {
      INFO(root.generators(), " modulo ", modulus, " with ", kernel->name);
      Numbers wrong;
      p_lanes = 0;
      solved_thirds({root, {modulus, modulus % 2 == 0}, kernel}, last, budget,
                    [&](const shifts::Atlas& atlas, const shifts::Lane& lane, bool is_p) {
                      const Monoid position = atlas.position_of(lane);
                      if (is_p != (plain.nim(position) == 0)) wrong = position.generators();
                      p_lanes += is_p ? 1 : 0;
                    });
      CHECK(wrong == Numbers{});
    }
  }
  return p_lanes;
}

TEST_CASE("thirds: every lane agrees with the plain search, for every modulus and kernel") {
  PlainClassic plain{Classic()};
  CHECK(check_every_third(Monoid({3}), {1, 2, 16}, 20, plain) > 0);
  CHECK(check_every_third(Monoid({6, 15}), {2, 5, 16}, 40, plain) > 50);
  CHECK(check_every_third(Monoid({9, 12}), {3, 4}, 35, plain) > 200);
  CHECK(check_every_third(Monoid({15, 18, 21, 24, 27}), {5}, 19, plain) > 200);
}

TEST_CASE("thirds: every lane agrees with the plain search after lines and blocks are dropped") {
  PlainClassic plain{Classic()};
  const Monoid root({12, 15, 21});
  CHECK(check_every_third(root, {4}, 77, plain) > 2000);

  const Budget budget = budget_with(1);
  const auto table = solved_thirds({root, {4}}, 77, budget);
  int finished = 0;
  for (shifts::Block block = 0; block < table->atlas().blocks(); ++block)
    finished += table->findings().finish(block) < table->shifts() / 2 ? 1 : 0;
  CHECK(finished >= 3);
}

TEST_CASE("thirds: in tables of many words a row, the kernels agree, and search with them") {
  const Budget budget = budget_with(3);
  FiniteSolver search(budget, kGiB);
  // The second has rows of 34 bytes, and the third a Frobenius number of 61.
  for (const auto& one :
       {std::pair(Monoid({15, 24}), 53), std::pair(Monoid({27, 30, 33, 36, 39, 42, 45, 51}), 17),
        std::pair(Monoid({6, 189}), 80)}) {
    const Monoid& root = one.first;
    const int last = one.second;
    INFO(root.generators());
    const shifts::Layout layout = {root.multiplicity()};
    std::array<int, 2> seen{};
    Numbers wrong;
    const auto fastest =
        solved_thirds({root, layout}, last, budget,
                      [&](const shifts::Atlas& atlas, const shifts::Lane& lane, bool is_p) {
                        if (++seen[is_p ? 1 : 0] % (is_p ? 5003 : 200'003) != 0) return;
                        const Monoid position = atlas.position_of(lane);
                        if (search.is_p(position) != is_p) wrong = position.generators();
                      });
    CHECK(wrong == Numbers{});
    CHECK(seen[1] > 50'000);
    for (const shifts::Kernel* kernel : shifts::available_kernels()) {
      const auto other = solved_thirds({root, {layout.modulus, true}, kernel}, last, budget);
      CHECK_NOTHROW(shifts::DoubleCheck(*fastest, 0).compare(*other));
    }
  }
}

/// All that a table has found.
std::string thirds_summary(const shifts::Table& table) {
  std::string text;
  for (shifts::Block block = 0; block < table.atlas().blocks(); ++block) {
    const shifts::BlockFacts& facts = table.findings()[block];
    text += fmt::format("{} {} {} {};", name_of(facts.outcome), facts.solved, facts.p_lanes,
                        fmt::join(facts.coprime_wins, ","));
  }
  return text + fmt::format("{}", fmt::join(table.goals().analysis(1).winning, ","));
}

TEST_CASE("thirds: stopped at any block and saved, a table goes on to the same end, or further") {
  const TempFolder folder;
  Budget budget = budget_with(2);
  const auto open = [&](shifts::TableSetup setup) {
    setup.root = Monoid({12, 27});
    setup.layout = {4};
    return shifts::make_table(std::move(setup), {{{12, 27}}, {{12, 27, 42, 100}, true}}, 1, budget,
                              kGiB);
  };
  const auto run = [](shifts::Table& table, int shifts) {
    table.run([] { return false; }, shifts);
    return thirds_summary(table);
  };
  const std::string to_40 = run(*open({}), 40);
  const std::string to_200 = run(*open({}), 200);

  budget.scratch = folder.path();
  Random random(9);
  const std::vector<const shifts::Kernel*> kernels = shifts::available_kernels();
  std::atomic<bool> interrupt = false;
  budget.interrupt = &interrupt;
  std::string found;
  int stops = 0;
  for (; found.empty(); ++stops) {
    interrupt = false;
    std::atomic<int> blocks_left = random.between(1, 40);
    budget.threads = random.between(1, 3);
    const auto table = open({.kernel = kernels[stops % kernels.size()],
                             .on_lines = [&](auto&&...) { interrupt = --blocks_left <= 0; }});
    try {
      found = run(*table, 40);
    } catch (const Stopped&) {
      CHECK(interrupt);
    }
    table->save();
  }
  CHECK(stops > 20);
  CHECK(found == to_40);

  interrupt = false;
  const auto further = open({});
  CHECK(further->shifts() == 40);
  CHECK(run(*further, 200) == to_200);
}

TEST_CASE("thirds: a table keeps to its memory, and its size is estimated well") {
  const Budget budget = budget_with(2);
  for (const Monoid& root : {Monoid({15, 24}), Monoid({9, 60}), Monoid({21, 24, 27, 39})}) {
    INFO(root.generators());
    const auto open = [&](std::uint64_t bytes) {
      return shifts::make_table({root, {root.multiplicity()}},
                                {{root.with(200).generators(), true}}, 1, budget, bytes);
    };
    const auto table = open(kGiB);
    std::uint64_t peak = 0;
    table->run([&] {
      peak = std::max(peak, table->work().memory);
      return false;
    });
    const shifts::Plan plan = shifts::plan_table({root}, root, shifts::kPortableKernel, budget,
                                                 kGiB, shifts::kFineSamples);
    CHECK(plan.shapes == doctest::Approx(static_cast<double>(table->work().shapes)).epsilon(0.3));
    CHECK(plan.memory == doctest::Approx(static_cast<double>(peak)).epsilon(0.5));
    CHECK_THROWS_AS(open(peak / 2)->run([] { return false; }), OutOfMemory);
  }
}

}  // namespace
}  // namespace sylver::test
