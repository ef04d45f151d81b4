#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/solve/classic/turns.hpp"
#include "sylver/tablebase/tablebase.hpp"
#include "tests/support/thread_cluster.hpp"

namespace sylver::test {
namespace {

TableQuery starts_up_to(int n, bool nim) {
  TableQuery query;
  for (int m = 2; m <= n; ++m) {
    query.positions.push_back(GapSet::ordinary(m));
    for (int x = 2; x <= m; ++x) query.positions.push_back(GapSet::ordinary(m).with(x));
  }
  if (nim) query.nim_wanted = {query.positions.size() - n};
  return query;
}

TEST_CASE("cluster: a shared table agrees with the plain search") {
  Random random(71);
  for (int round = 0; round < 12; ++round) {
    ThreadCluster cluster(2 + (round % 6));
    const int n = round % 3 == 0 ? random.between(64, 100) : random.between(20, 30);
    const Simplified game(n);
    const GapSet root = replay(game, n, random_moves(game, 29, random));
    TableQuery query{{root}, {0}};
    for (const auto& option : options_of(game, root)) query.positions.push_back(option.position);
    const int top = std::max(2, root.frobenius_number());
    const TableAnswers answers =
        solve_table({top, root}, query, {.window = top / 2}, cluster.budget());
    CHECK(answers.plan.ranks == 2 + (round % 6));
    PlainSearch plain(game);
    for (std::size_t i = 0; i < query.positions.size(); ++i) {
      const int nim = plain.nim(query.positions[i]);
      CHECK(answers.values[i] == (nim < answers.passes ? nim : TableAnswers::kHigher));
    }
  }
}

TEST_CASE("cluster: a checkpoint outlives a change in the number of ranks") {
  constexpr int kN = 42;
  const TableSpec table{kN, GapSet::ordinary(kN)};
  Random random(72);
  for (const bool nim : {false, true}) {
    const TableQuery query = starts_up_to(kN, nim);
    const TableOptions options{.window = 20};
    const TableAnswers expected = solve_table(table, query, options, budget_with(1));
    const TempFolder scratch;
    std::optional<TableAnswers> answers;
    int resumed = 0;
    for (std::uint64_t lanes = expected.cube_bytes / 2; !answers; lanes += lanes / 4) {
      ThreadCluster cluster(random.between(1, 4));
      Progress progress;
      Budget budget = cluster.budget();
      budget.scratch = scratch.path();
      budget.checkpoint_seconds = 0;
      budget.progress = &progress;
      budget.on_note = [&](const std::string& note) {
        CHECK(contains(note, "resuming"));
        ++resumed;
      };
      std::atomic<bool> interrupt = false;
      budget.interrupt = &interrupt;
      const std::jthread stopper([&](const std::stop_token& done) {
        while (!done.stop_requested() && progress.positions < lanes) std::this_thread::yield();
        interrupt = true;
      });
      error_of<Stopped>([&] { answers = solve_table(table, query, options, budget); });
    }
    CHECK(answers->values == expected.values);
    CHECK(files_under(scratch.path()).empty());
    if (nim) CHECK(resumed > 0);
  }
}

TEST_CASE("cluster: when one rank stops, all do, and can go on") {
  ThreadCluster cluster(3);
  const TableSpec table{30, GapSet::ordinary(30)};
  cluster.interrupt_others = true;
  CHECK_THROWS_AS(solve_table(table, {{table.root}}, {}, cluster.budget()), Stopped);
  cluster.interrupt_others = false;
  CHECK_FALSE(solve_table(table, {{table.root}}, {}, cluster.budget()).is_p(0));
}

TEST_CASE("cluster: independent rows are shared out, and are those of one rank") {
  const std::vector<SweepSpec> specs = {
      {.game = find_game("knockout-strict"), .last = 31, .nim_to = 25, .double_check = true},
      {.game = find_game("knockout"), .last = 20, .nim_to = 12},
      {.game = find_game("simplified"), .last = 44, .table_to = 20, .openings = 11}};
  ThreadCluster cluster(3);
  for (const SweepSpec& spec : specs) {
    Sweep alone(spec, budget_with(1));
    Sweep shared(spec, cluster.budget());
    int apart = 0;
    alone.run();
    shared.run({.on_finish = [&](const StepReport& step) {
      apart += !step.plan || step.plan->ranks == 1 ? 1 : 0;
    }});
    CHECK(apart > 0);
    for (const auto& [n, row] : alone.rows()) {
      const Answer& found = shared.rows().at(n);
      CHECK(found.outcome == row.outcome);
      CHECK(found.winning_moves == row.winning_moves);
      CHECK(found.method() == row.method());
      if (n <= spec.nim_to) CHECK(found.nim == row.nim);
    }
  }
}

TEST_CASE("cluster: a list of classic positions is shared out") {
  const ClassicSpec spec{.seconds_each = 600};
  std::vector<Record> alone;
  for (int a = 4; a < 9; ++a) {
    for (int b = a + 1; b < 13; ++b)
      alone.push_back(classic_record_of({a, b}, spec.question, spec.options.method));
  }
  std::vector<Record> shared = alone;
  ThreadCluster cluster(3);
  REQUIRE(run_classic_sweep(alone, spec, budget_with(1)));
  REQUIRE(run_classic_sweep(shared, spec, cluster.budget()));
  for (std::size_t i = 0; i < alone.size(); ++i) {
    CHECK(shared[i].answer.winning_moves == alone[i].answer.winning_moves);
    CHECK(shared[i].answer.reason() == alone[i].answer.reason());
  }
}

}  // namespace
}  // namespace sylver::test
