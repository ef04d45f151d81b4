#include "sylver/solve/bounded/sweep.hpp"

#include "sylver/solve/bounded/table_step.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

SweepSpec spec_for(std::string_view game, int first, int last, bool nim = false) {
  return {.game = find_game(game), .first = first, .last = last, .nim_to = nim ? last : 0};
}

struct Run {
  explicit Run(const SweepSpec& spec, const Budget& budget = budget_with(2), Rows known = {}) {
    Sweep sweep(spec, budget, std::move(known));
    sweep.run({.on_finish = [&](const StepReport& step) { steps.push_back(step); }});
    rows = sweep.rows();
    answered = sweep.shortfall().empty();
  }

  const Answer& operator[](int n) const { return rows.at(n); }

  [[nodiscard]] Numbers won_by_b() const {
    Numbers ns;
    for (const auto& [n, row] : rows) {
      if (row.outcome == Outcome::kP) ns.push_back(n);
    }
    return ns;
  }

  Rows rows;
  std::vector<StepReport> steps;
  bool answered;
};

TEST_CASE("sweep: every method gives the talk's table") {
  // Hazelman, Montfort, Voinescu and Wood (2016), for n = 2..12.
  const Numbers published = {1, 0, 3, 0, 3, 0, 5, 0, 1, 0, 4};
  for (const Method method : {Method::kPlain, Method::kSearch, Method::kTablebase}) {
    SweepSpec spec = spec_for("simplified", 2, 13, true);
    spec.method = method;
    const Run run(spec);
    for (int n = 2; n <= 12; ++n) CHECK(run[n].nim == published[n - 2]);
    CHECK(run[13].winning_moves == Wins{5});
    CHECK(run[13].method() == name_of(method));
  }
}

TEST_CASE("sweep: the methods agree, from the start and after moves") {
  for (const GameModel* game : all_games()) {
    for (const Numbers& moves : {Numbers{}, Numbers{13, 17}}) {
      SweepSpec spec = spec_for(game->traits().name, moves.empty() ? 2 : 18, 24, true);
      spec.moves = moves;
      spec.method = Method::kPlain;
      const Run expected(spec);
      std::vector methods = {Method::kSearch};
      if (game->traits().has_tablebase) methods.push_back(Method::kTablebase);
      if (game->traits().search_reach) methods.push_back(Method::kTheorem);
      for (const Method method : methods) {
        spec.method = method;
        const Run run(spec);
        for (const auto& [n, row] : expected.rows) {
          const auto shown = fmt::format("{}, n = {}, {}", game->traits().name, n, name_of(method));
          INFO(shown);
          CHECK(run[n].nim == row.nim);
          CHECK(run[n].winning_moves == row.winning_moves);
        }
      }
    }
  }
}

TEST_CASE("sweep: one table answers simplified, and n + 1 wins exactly when B wins n") {
  const Run run(spec_for("simplified", 2, 48));
  CHECK(run.steps.size() == 1);
  CHECK(run.won_by_b() == Numbers{3, 5, 7, 9, 11, 15, 17, 23, 27, 29, 39});
  for (int n = 2; n < 48; ++n) {
    const Wins& moves = run[n + 1].winning_moves;
    CHECK((run[n].outcome == Outcome::kP) == (!moves.empty() && moves.back() == n + 1));
  }
}

TEST_CASE("sweep: in strict Knock Out 2 wins every odd n") {
  const Run run(spec_for("knockout-strict", 2, 48));
  CHECK(run.won_by_b() == Numbers{2, 6, 30, 44});
  for (int n = 3; n <= 48; n += 2) CHECK(run[n].winning_moves.at(0) == 2);
}

TEST_CASE("sweep: knockout is searched, and past that the theorem is named") {
  SweepSpec spec = spec_for("knockout", 2, 32, true);
  spec.double_check = true;
  const Run searched(spec);
  const Run beyond(spec_for("knockout", 41, kLargestN, true));
  for (const Run* run : {&searched, &beyond}) {
    for (const auto& [n, row] : run->rows) {
      CHECK(row.nim == (n % 4 == 0 || n % 4 == 3 ? 1 : 0));
      CHECK(row.method() == (n <= 40 ? "search" : "theorem:irreducible"));
      CHECK(row.evidence.double_checked() == (n <= 40));
    }
  }
}

TEST_CASE("sweep: openings find the least winning move, and never say that B wins") {
  for (const char* game : {"simplified", "knockout-strict"}) {
    SweepSpec spec = spec_for(game, 2, 44);
    const Run full(spec);
    spec.table_to = 20;
    spec.double_check = true;
    const Run scan(spec);
    CHECK_FALSE(scan.answered);
    for (int n = 21; n <= 44; ++n) {
      INFO(game, ", n = ", n);
      const Wins& all = full[n].winning_moves;
      const bool small = !all.empty() && all.front() <= 13;
      CHECK(scan[n].outcome == (small ? Outcome::kN : Outcome::kUnknown));
      CHECK(scan[n].winning_moves == (small ? Wins{all.front()} : Wins{}));
      CHECK_FALSE(scan[n].moves_complete);
      CHECK(scan.rows.at(n).evidence.double_checked() == small);
    }

    // A later full table completes those rows.
    const Run later(spec_for(game, 2, 44), budget_with(2), scan.rows);
    for (int n = 2; n <= 44; ++n) CHECK(later[n].winning_moves == full[n].winning_moves);
    CHECK(later[44].method() == "tablebase");
  }
}

TEST_CASE("sweep: an opening that a smaller one answers gets no table") {
  SweepSpec spec = spec_for("simplified", 39, 39);
  spec.table_to = 2;
  spec.openings = 39;
  const Run whole(spec);
  CHECK(whole.steps.size() == 16);
  CHECK(whole.rows.at(39).outcome == Outcome::kP);
  CHECK(whole.rows.at(39).method() == "openings");

  SweepSpec part = spec;
  part.openings = 15;
  const Run scan(part);
  const auto& row = scan.rows.at(39);
  CHECK(row.left.refuted_to == 15);
  CHECK(row.left.refuted.size() > 12);
  CHECK(Run(spec, budget_with(1), {{39, {.left = {.refuted_to = 38, .refuted = {{39, 2}}}}}})
            .rows.at(39)
            .left.refuted_to == 39);
  for (const auto& lost : row.left.refuted) {
    SweepSpec pair = spec_for("simplified", 39, 39);
    pair.moves = {lost.move, lost.reply.value_or(0)};
    CHECK(Run(pair)[39].outcome == Outcome::kP);
  }
}

TEST_CASE("sweep: an opening goes on from a checkpoint that lacks its replies") {
  const TempFolder scratch;
  Budget budget = budget_with(1);
  budget.scratch = scratch.path();
  budget.checkpoint_seconds = 0;
  SweepSpec spec = spec_for("simplified", 53, 53);
  spec.table_to = 2;
  spec.openings = 10;
  std::ignore = CubeTask(spec, {.n = 53, .moves = {10}}, false).run(budget);
  // The first release gave the folder this name.
  REQUIRE(fs::exists(scratch / "table-53-0e60eb981269bc01/checkpoint"));

  const Run scan(spec, budget, {{53, {.left = {.refuted_to = 9}}}});
  REQUIRE(scan.steps.size() == 1);
  CHECK(scan.steps[0].answers.value_or(TableAnswers()).resumed);
  CHECK(scan.rows.at(53).left.refuted_to == 10);
  CHECK(fs::is_empty(scratch.path()));
}

TEST_CASE("sweep: finished rows are kept") {
  const Run first(spec_for("knockout-strict", 2, 20, true));
  const Run second(spec_for("knockout-strict", 2, 22, true), budget_with(2), first.rows);
  CHECK(second.steps.size() == 2);
  CHECK(second.answered);
}

TEST_CASE("sweep: a double check uses another window and tests the recurrence") {
  SweepSpec spec = spec_for("simplified", 2, 40);
  spec.nim_to = 36;
  spec.double_check = true;
  spec.table.window = 15;
  const Run run(spec);
  int repeated = 0;
  for (const StepReport& step : run.steps) {
    const bool second = step.task.starts_with("second");
    CHECK((step.sampled > 0) == second);
    if (step.n >= 36) CHECK((step.plan->window == 15) != second);
    repeated += second && step.n >= 36 ? 1 : 0;
  }
  CHECK(repeated == 2);
  for (const auto& [n, row] : run.rows) {
    CHECK(row.evidence.double_checked());
    if (n <= 36) CHECK(row.nim_evidence.double_checked());
  }
}

TEST_CASE("sweep: a double check catches a wrong row") {
  SweepSpec spec = spec_for("simplified", 2, 20, true);
  const Rows right = Run(spec).rows;
  spec.double_check = true;
  const auto caught = [&](const auto& spoil) {
    Rows rows = right;
    spoil(rows[13]);
    Sweep sweep(spec, budget_with(2), rows);
    const std::string error = error_of<CheckFailed>([&] { sweep.run(); });
    return contains(error, "n = 13 disagree") && !sweep.rows().at(13).known();
  };
  CHECK(caught([](Answer& solution) { solution.winning_moves = {5, 7}; }));
  CHECK(caught([](Answer& solution) { solution.winning_moves = {}; }));
  CHECK(caught([](Answer& solution) { solution.nim = 4; }));
}

TEST_CASE("sweep: the theorem does not confirm a nim-value that was never searched") {
  SweepSpec spec = spec_for("knockout", 2, 10);
  spec.double_check = true;
  const Run run(spec);
  CHECK(run.rows.at(7).evidence.double_checked());
  CHECK_FALSE(run.rows.at(7).nim_evidence.double_checked());
  CHECK_FALSE(run[7].nim.has_value());
}

TEST_CASE("sweep: what the budget leaves undone is named") {
  SweepSpec spec = spec_for("simplified", 2, 52);
  const Rows known = Run(spec).rows;
  const auto shortfall = [&](const Rows& rows) {
    Sweep sweep(spec, budget_with(1, 16 * kMiB), rows);
    sweep.run();
    return sweep.shortfall();
  };
  spec.double_check = true;
  CHECK(shortfall(known).starts_with("no second computation for n = "));
  CHECK(shortfall(known).ends_with("52"));

  // With more memory this row would list all its moves.
  spec = spec_for("simplified", 48, 48);
  spec.openings = 13;
  CHECK(shortfall({}) == "no full list of moves for n = 48");
}

TEST_CASE("sweep: a plan that is accepted finishes, however tight the cap") {
  const TempFolder scratch;
  SweepSpec spec = spec_for("simplified", 56, 56);
  spec.moves = {17};
  const Wins expected = Run(spec)[56].winning_moves;
  int accepted = 0;
  for (std::uint64_t mebibytes = 18; mebibytes <= 28; mebibytes += 2) {
    Budget budget = budget_with(2, mebibytes * kMiB);
    budget.scratch = scratch.path();
    if (error_of<TooLarge>([&] { Sweep(spec, budget); }) != "no error") continue;
    const Run run(spec, budget);
    CHECK(run.answered);
    CHECK(run[56].winning_moves == expected);
    ++accepted;
  }
  CHECK(accepted > 0);
}

TEST_CASE("sweep: a checkpoint stays until its rows are stored") {
  const TempFolder scratch;
  Budget budget = budget_with(2);
  budget.scratch = scratch.path();
  budget.checkpoint_seconds = 0;
  const SweepSpec spec = spec_for("simplified", 2, 40);
  Sweep failing(spec, budget);
  CHECK_THROWS_AS(failing.run({.on_rows = [] { throw SystemFailure("disk full"); }}),
                  SystemFailure);

  // A smaller sweep leaves it alone, and the same one goes on from it.
  CHECK(Run(spec_for("simplified", 2, 20), budget).answered);
  CHECK(Run(spec, budget).steps.at(0).answers->resumed);
  CHECK(fs::is_empty(scratch.path()));

  // One whose rows are known by now is removed.
  CHECK_THROWS(Sweep(spec, budget).run({.on_rows = [] { throw SystemFailure("disk full"); }}));
  CHECK(Run(spec, budget, failing.rows()).steps.empty());
  CHECK(fs::is_empty(scratch.path()));
}

TEST_CASE("sweep: the recurrence catches a faulty kernel") {
  // Wrong only in one-word cubes, which are far from the rows.
  Kernel faulty = kernel_named("auto");
  faulty.solve_word = [](const CubeShape& shape, std::span<const ChildCube> children, Word done) {
    const Word cube = kernel_named("auto").solve_word(shape, children, done);
    return popcount(shape.free) == 5 ? cube ^ 0x5A5A5A5A : cube;
  };
  SweepSpec spec = spec_for("simplified", 36, 36);
  spec.table.kernel = &faulty;
  const TableTask check(spec, {.n = 36, .check = true});
  CHECK(contains(error_of<CheckFailed>([&] { std::ignore = check.run(budget_with(2)); }),
                 "breaks the recurrence"));
}

TEST_CASE("sweep: a long table is reached by a ladder, and a short one directly") {
  const Budget budget = budget_with(1, 1024 * kGiB);
  Rows expected;
  CHECK(Sweep(spec_for("simplified", 2, 60), budget).preview(10, expected).size() == 1);
  const auto ladder = Sweep(spec_for("simplified", 2, 78), budget).preview(10, expected);
  REQUIRE(ladder.size() >= 3);
  CHECK(ladder.back().n == 78);
  double lower = 0;
  for (std::size_t i = 0; i + 1 < ladder.size(); ++i) {
    CHECK(ladder[i].n < ladder[i + 1].n);
    lower += ladder[i].seconds;
  }
  CHECK(lower < ladder.back().seconds / 2);
}

TEST_CASE("sweep: no rung of an opening's ladder is barely above the one before") {
  SweepSpec spec = spec_for("simplified", 92, 118);
  spec.table_to = 2;
  spec.openings = 16;
  Rows expected;
  std::map<std::string, std::vector<double>> ladders;
  for (const StepReport& step : Sweep(spec, budget_with(1, 1024 * kGiB)).preview(100, expected))
    ladders[step.task.substr(0, step.task.find(" to "))].push_back(step.seconds);
  REQUIRE(ladders.at("opening 16").size() >= 3);
  for (const auto& ladder : ladders) {
    INFO(ladder.first);
    const std::vector<double>& seconds = ladder.second;
    for (std::size_t i = 1; i + 1 < seconds.size(); ++i) CHECK(seconds[i] >= 2 * seconds[i - 1]);
  }
}

TEST_CASE("sweep: what cannot fit is refused with an estimate") {
  SweepSpec spec = spec_for("simplified", 2, 90);
  for (const Method method : {Method::kAuto, Method::kPlain, Method::kSearch}) {
    spec.method = method;
    CHECK(contains(error_of<TooLarge>([&] { Sweep(spec, budget_with(2)); }), "needs about"));
  }
  CHECK_THROWS_AS(Sweep(spec_for("knockout-strict", 2, 90), budget_with(2)), TooLarge);
}

TEST_CASE("sweep: a spent budget leaves rows unknown") {
  for (const Method method : {Method::kAuto, Method::kPlain, Method::kSearch}) {
    SweepSpec spec = spec_for("simplified", 60, 100);
    spec.method = method;
    Budget budget = budget_with(2);
    budget.deadline = Clock::now();
    Sweep sweep(spec, budget);
    CHECK(error_of<Stopped>([&] { sweep.run(); }) == "out of time");
    CHECK_FALSE(sweep.rows().at(60).known());
    CHECK_FALSE(sweep.shortfall().empty());
  }
}

TEST_CASE("sweep: one position, with the least winning move") {
  SweepSpec spec = spec_for("simplified", 20, 20);
  spec.all_moves = false;
  std::string shortfall;
  CHECK(solve_position(spec, budget_with(2), {}, shortfall).winning_moves == Wins{5});

  // Far too large for a table, but its first opening wins.
  spec = spec_for("knockout-strict", 101, 101);
  spec.all_moves = false;
  CHECK(solve_position(spec, budget_with(2), {}, shortfall).winning_moves == Wins{2});
  spec.all_moves = true;
  CHECK_THROWS_AS(solve_position(spec, budget_with(2), {}, shortfall), TooLarge);
}

}  // namespace
}  // namespace sylver::test
