// Positions that are decided from the tables of later ones.
#include <set>

#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/solve/known_rows.hpp"
#include "sylver/solve/record_batch.hpp"
#include "tests/support/thread_cluster.hpp"
#include "tests/support/variants.hpp"

namespace sylver::test {
namespace {

/// A split needs a time limit.
Budget with_an_hour(Budget budget = budget_with(1, 64 * kMiB)) {
  budget.deadline = Clock::now() + std::chrono::hours(1);
  return budget;
}

Answer by_plain_search(const GameModel& game, int n, const Numbers& moves) {
  Answer found;
  game.search(Method::kPlain, {&n, 1}, moves, {}, budget_with(1),
              [&](int, Answer answer) { found = std::move(answer); });
  return found;
}

Answer by_whole_table(const GameModel& game, int n, const Numbers& moves) {
  const SweepSpec spec{.game = &game, .first = n, .last = n, .moves = moves};
  return CubeTask(spec, {n}).run(budget_with(1)).rows.at(n);
}

/// Allows only tables that are so many times smaller than that of the last row.
SweepSpec with_small_tables(SweepSpec spec, double times) {
  spec.most_positions =
      std::max(4.0, CubeTask(spec, {spec.last}).plan(budget_with(1)).positions / times);
  return spec;
}

SweepSpec row_of_simplified(int n, double times) {
  return with_small_tables({.game = find_game("simplified"), .first = n, .last = n}, times);
}

struct SplitRun {
  /// It is interrupted after `most_tables`, and goes on from `earlier`.
  explicit SplitRun(const SweepSpec& spec, const SplitRun* earlier = nullptr,
                    std::size_t most_tables = SIZE_MAX, Budget budget = with_an_hour()) {
    std::atomic<bool> interrupt = false;
    budget.interrupt = &interrupt;
    Sweep sweep(spec, budget, earlier != nullptr ? earlier->rows : Rows(),
                earlier != nullptr ? earlier->parts : PartsOfRows());
    const auto count = [&](const StepReport& step) {
      tasks.push_back(step.task);
      interrupt = tasks.size() >= most_tables;
    };
    is_stopped = error_of<Stopped>([&] { sweep.run({.on_finish = count}); }) != "no error";
    rows = sweep.rows();
    for (const int n : spec.ns()) parts[n] = sweep.parts_of(n);
  }

  [[nodiscard]] std::size_t depth() const {
    std::size_t deepest = 0;
    for (const auto& row : parts) {
      for (const Part& part : row.second) deepest = std::max(deepest, part.table.size());
    }
    return deepest;
  }

  Rows rows;
  PartsOfRows parts;
  std::vector<std::string> tasks;
  bool is_stopped;
};

Numbers joined(Numbers moves, const Numbers& more) {
  moves.insert(moves.end(), more.begin(), more.end());
  return moves;
}

void check_split_row(const SweepSpec& spec, const SplitRun& run, int n) {
  INFO(spec.game->traits().name, " ", spec.game->traits().rules, ", n = ", n, " after ",
       spec.moves);
  Answer expected = by_plain_search(*spec.game, n, spec.moves);
  CHECK(by_whole_table(*spec.game, n, spec.moves).winning_moves == expected.winning_moves);
  const Answer& row = run.rows.at(n);
  if (!row.moves_complete) expected.cut_to({.all_moves = false});
  CHECK(row.outcome == expected.outcome);
  CHECK(row.winning_moves == expected.winning_moves);
  CHECK(row.evidence.double_checked() == spec.double_check);
  for (const Part& part : run.parts.at(n)) {
    const Answer truth = by_whole_table(*spec.game, n, joined(spec.moves, part.moves));
    REQUIRE(part.answer.outcome == truth.outcome);
    REQUIRE(part.answer.winning_moves == truth.winning_moves);
  }
}

TEST_CASE("split: random positions and rules agree with the plain search and the whole table") {
  Random random(32);
  std::map<Outcome, int> deep;
  for (int trial = 0; trial < 48; ++trial) {
    const int n = random.between(14, 25);
    const auto game =
        trial % 4 == 0 ? find_game("simplified")->under({}) : random_game(n - 2, random);
    SweepSpec spec{.game = game.get(), .first = n - random.between(0, 2), .last = n};
    const Numbers move = {random.between(n / 2, n - 2)};
    if (std::ranges::all_of(spec.ns(), [&](int row) { return game->can_play(row, move); }) &&
        random.one_in(2))
      spec.moves = move;
    spec.double_check = trial % 3 == 0;
    spec = with_small_tables(spec, random.between(3, 24));
    const SplitRun run(spec);
    for (const int row : spec.ns()) check_split_row(spec, run, row);
    if (run.depth() >= 3) ++deep[run.rows.at(n).outcome];
  }
  CHECK(deep[Outcome::kP] >= 3);
  CHECK(deep[Outcome::kN] >= 3);
}

TEST_CASE("split: the tables that a row rests on are enough to prove it") {
  for (const int n : {23, 27, 28, 29}) {
    INFO("n = ", n);
    const SweepSpec spec = row_of_simplified(n, 12);
    SplitRun run(spec);
    const Answer row = run.rows.at(n);
    CHECK(row.method() == "openings+split");
    CHECK(
        contains(row.reason(), fmt::format("split into {} ", tables_needed(run.parts[n]).size())));
    CHECK(std::erase_if(run.parts[n], [](const Part& part) { return !part.needed; }) > 0);

    KnownParts needed(spec.game->table(n, {}));
    for (const Part& part : run.parts[n]) needed.add(part);
    CHECK(needed.proof(row).is_whole);
    KnownParts one_less(spec.game->table(n, {}));
    const auto last = std::ranges::max_element(run.parts[n], {}, [](const Part& part) {
      return part.table.size() == part.moves.size() ? part.moves.front() : 0;
    });
    for (const Part& part : run.parts[n]) {
      if (part.moves.front() != last->moves.front()) one_less.add(part);
    }
    CHECK_FALSE(one_less.proof(row).is_whole);
  }
}

TEST_CASE("split: stopped again and again, it builds no table twice") {
  SweepSpec spec = row_of_simplified(29, 6);
  spec.double_check = true;
  std::multiset<std::string> tasks;
  SplitRun run(spec, nullptr, 7);
  for (; run.is_stopped; run = SplitRun(spec, &run, 7))
    tasks.insert(run.tasks.begin(), run.tasks.end());
  CHECK(tasks.size() > 50);
  CHECK(std::ranges::adjacent_find(tasks) == tasks.end());
  check_split_row(spec, run, 29);
}

TEST_CASE("split: a table answers the deeper positions too, in its own row and in smaller ones") {
  SweepSpec spec = row_of_simplified(29, 12);
  spec.first = 27;
  const SplitRun run(spec, nullptr, 14);
  const auto is_follower = [](const Part& part) { return part.table.size() < part.moves.size(); };
  for (const int n : {27, 29}) CHECK(std::ranges::count_if(run.parts.at(n), is_follower) > 10);

  // A table of their own would leave these parts as they are, and show only among the tasks.
  const SplitRun rest(spec, &run);
  for (const Part& part : run.parts.at(29)) {
    if (is_follower(part))
      CHECK(std::ranges::count(rest.tasks, describe(spec, {29, part.moves})) == 0);
  }
  const auto is_needed = [&](const Part& part) { return part.needed && is_follower(part); };
  CHECK(std::ranges::any_of(rest.parts.at(29), is_needed));
}

TEST_CASE("split: a part's table serves a later row too, if that is at the same opening") {
  SweepSpec spec = row_of_simplified(54, 12);
  spec.first = 53;
  SplitRun earlier(spec, nullptr, 1);
  const auto first_part = [&](int opening_of_54) {
    earlier.rows[53].left.refuted_to = 45;
    earlier.rows[54].left.refuted_to = opening_of_54 - 1;
    for (const std::string& task : SplitRun(spec, &earlier, 4).tasks) {
      if (task.starts_with("part 46 ")) return task;
    }
    return std::string();
  };
  CHECK(first_part(46).ends_with("to n = 54"));
  CHECK(first_part(47).ends_with("for n = 53"));
}

TEST_CASE("split: a wrong part is found out, and its row is then unknown") {
  SweepSpec spec = row_of_simplified(27, 6);
  SplitRun run(spec);
  Part& last = *std::ranges::max_element(run.parts[27], {}, [](const Part& part) {
    return part.table == part.moves && part.moves.size() == 1 ? part.moves[0] : 0;
  });
  REQUIRE(last.needed);
  std::vector<Number>& moves = last.answer.winning_moves;
  const int wrong = std::ranges::count(moves, 23) == 0 ? 23 : 25;
  moves.insert(std::ranges::lower_bound(moves, wrong), wrong);
  spec.double_check = true;
  CHECK_THROWS_AS(SplitRun(spec, &run), CheckFailed);

  KnownParts parts(spec.game->table(13, {}));
  parts.add({{6, 13}, Answer::of({5}, {}, Method::kTablebase), {6, 13}});
  CHECK(parts.outcome(parts.after(Numbers{5, 6})) == Outcome::kN);
  CHECK_THROWS_AS(parts.add({{5, 6}, Answer::of({}, {}, Method::kTablebase), {5, 6}}), CheckFailed);
}

TEST_CASE("split: its parts alone give the row, as the rows of any tables do") {
  for (const int n : {23, 27, 28, 29}) {
    const SplitRun run(row_of_simplified(n, 12));
    KnownRows known(&kind_named("simplified"), {});
    // Tables that were handed out come back without the conclusions that a split draws.
    std::vector<Part> tables = run.parts.at(n);
    std::erase_if(tables, [](const Part& part) { return part.table.empty(); });
    known.add({.position = {n}, .parts = tables});
    const Record found = known.about({{n}}).front();
    CHECK(std::ranges::any_of(found.parts, [](const Part& part) {
      return !part.table.empty() && part.table.size() < part.moves.size();
    }));
    const Answer& row = found.answer;
    CHECK(row.outcome == run.rows.at(n).outcome);
    CHECK(row.method() == "openings+split");
  }
}

TEST_CASE("split: a part from another table adds to the row's own, and takes nothing away") {
  const auto batch = kind_named("simplified").batch({.n = Range{20, 20}});
  const Answer whole = by_whole_table(*find_game("simplified"), 20, {9, 11});
  Answer checked{.outcome = whole.outcome, .winning_moves = {whole.winning_moves.at(0)}};
  checked.evidence = whole.evidence;
  checked.evidence.trust = Trust::kTwice;

  Record own{.position = {20}, .parts = {{{9, 11}, whole, {9, 11}}}};
  batch->take(own, {.position = {20}, .parts = {{{11, 9}, checked, {11}}}});
  REQUIRE(own.parts.size() == 1);
  CHECK(own.parts[0].answer.moves_complete);
  CHECK(own.parts[0].answer.winning_moves == whole.winning_moves);
}

TEST_CASE("split: ranks take one part each") {
  const SweepSpec spec = row_of_simplified(29, 6);
  ThreadCluster cluster(3);
  Sweep shared(spec, with_an_hour(cluster.budget()));
  int apart = 0;
  shared.run({.on_finish = [&](const StepReport& step) {
    apart += step.task.starts_with("part") && step.plan.value_or(TablePlan()).ranks == 1 ? 1 : 0;
  }});
  CHECK(apart > 10);
  CHECK(shared.rows().at(29).outcome == Outcome::kP);
}

TEST_CASE("split: a table that is cut short goes on from its checkpoint, whatever comes next") {
  const TempFolder scratch;
  Budget budget = with_an_hour();
  budget.scratch = scratch.path();
  budget.checkpoint_seconds = 0;
  const SweepSpec spec = row_of_simplified(53, 3);
  const TableStep begun{53, {50, 25}};
  std::ignore = TableTask(spec, begun).run(budget);
  SplitRun earlier(spec, nullptr, 1);
  earlier.rows[53].left.refuted_to = 49;
  earlier.parts[53].push_back({.moves = begun.moves, .table = begun.moves});
  CHECK(SplitRun(spec, &earlier, 1, budget).tasks == std::vector{describe(spec, begun)});
  CHECK(fs::is_empty(scratch.path()));
}

}  // namespace
}  // namespace sylver::test
