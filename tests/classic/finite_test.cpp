#include <numeric>

#include "sylver/games/simplified.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

void check_solution(ClassicSolver& solver, const Monoid& position, const Answer& expected) {
  INFO(position.generators());
  const Answer least = solver.solve(position, {false, false});
  const Answer all = solver.solve(position, {true, true});
  CHECK(least.outcome == expected.outcome);
  CHECK(least.winning_moves == Wins(expected.winning_moves.begin(),
                                    expected.winning_moves.begin() + (expected.nim == 0 ? 0 : 1)));
  CHECK(all.winning_moves == expected.winning_moves);
  CHECK(all.moves_complete);
  CHECK(all.nim == expected.nim);
}

void check_solver(ClassicSolver& solver, PlainClassic& plain, const Monoid& position) {
  check_solution(solver, position, plain.solve(position));
}

TEST_CASE("classic: search agrees with the plain search, on a table that many roots share") {
  PlainClassic plain{Classic()};
  for (const int threads : {1, 2, 8}) {
    Random random(threads);
    ClassicSolver solver(budget_with(threads),
                         {Method::kSearch, threads == 2 ? "portable" : "auto"});
    for (int trial = 0; trial < 40; ++trial) {
      const int m = random.between(2, 18);
      check_solver(solver, plain, random_finite(m, 60, m < 7 ? 45 : 21, random));
    }
  }
}

TEST_CASE("classic: search agrees with the plain search for each least member from 17 to 32") {
  // The simplified game has the same positions, and its plain search is much the faster.
  constexpr int kLastGap = 31;
  PlainSearch plain{Simplified(kLastGap)};
  Random random(7);
  ClassicSolver solver(budget_with(2), {Method::kSearch});
  for (int m = 17; m <= 32; ++m) {
    Numbers members(2 * m);
    std::iota(members.begin(), members.end(), m);
    for (int i = 0; i < 3 && m < kLastGap; ++i)
      std::erase(members, random.between(m + 1, kLastGap));
    const Monoid position(members);
    check_solution(solver, position, plain.solve(gap_set_of(position)));
  }
}

TEST_CASE("classic: the kernels for 32 lanes lead search through the same positions") {
  const Budget budget = budget_with(1);
  for (const Monoid& position : {Monoid({17, 21, 27}), Monoid({18, 21, 29, 34})}) {
    FiniteSolver fast(budget, kGiB);
    FiniteSolver portable(budget, kGiB, "portable");
    CHECK(fast.is_p(position) == portable.is_p(position));
    CHECK(fast.expanded() == portable.expanded());
  }
}

TEST_CASE("classic: search agrees with the plain search in wide lanes") {
  PlainClassic plain{Classic()};
  ClassicSolver solver(budget_with(2), {Method::kSearch});
  // On both sides of the most that a byte holds.
  for (const int x : {507, 509, 511, 513}) check_solver(solver, plain, Monoid({2, x}));
  check_solver(solver, plain, Monoid({4, 6, 1025, 1027}));
}

TEST_CASE("classic: a large least member gives the answers of the simplified game") {
  // The talk's game on {2..n} starts at <n+1, ..., 2n+1>. These rows are in results/simplified.csv.
  const auto start = [](int n) {
    Numbers numbers;
    for (int x = n + 1; x <= (2 * n) + 1; ++x) numbers.push_back(x);
    return Monoid(numbers);
  };
  ClassicSolver solver(budget_with(2), {Method::kSearch});
  CHECK(solver.solve(start(29), {false, false}).outcome == Outcome::kP);
  CHECK(solver.solve(start(86), {false, false}).winning_moves == Wins{5});
  CHECK(solver.methods().search().is_p(start(86).with(5)));
  CHECK_FALSE(solver.methods().search().is_p(start(86)));
  CHECK(contains(error_of<TooLarge>([&] {
                   solver.solve(start(86), {true, false});
                 }),
                 "at most 64"));
}

TEST_CASE("classic: threads that share a long search agree with one") {
  for (const int threads : {1, 8}) {
    ClassicSolver solver(budget_with(threads), {Method::kSearch});
    CHECK(solver.methods().search().is_p(Monoid({11, 16, 26, 40})));
    CHECK(solver.solve(Monoid({13, 15}), {false, true}).winning_moves == Wins{17, 55});
    CHECK(solver.solve(Monoid({10, 11}), {false, true}).winning_moves == Wins{24, 28, 47});
  }
}

TEST_CASE("classic: a Frobenius number of 100,000") {
  ClassicSolver solver(budget_with(2), {Method::kSearch});
  CHECK(solver.solve(Monoid({2, 100'003}), {false, true}).winning_moves == Wins{3});
  // Boyers et al., Integers 24 (2024), G2, Proposition 8(1).
  CHECK(solver.solve(Monoid({4, 6, 100'005, 100'007}), {}).outcome == Outcome::kP);
}

TEST_CASE("classic: too little memory or time gives unknown, and harms no later answer") {
  ClassicSolver solver(budget_with(2, Budget::own_memory(2)));
  const Answer starved = solver.solve(Monoid({16, 23, 36}), {});
  CHECK(starved.outcome == Outcome::kUnknown);
  CHECK(starved.stop_message == "out of memory");
  const Answer hurried = solver.solve(Monoid({16, 198, 685}), {}, 1e-9);
  CHECK(hurried.outcome == Outcome::kUnknown);
  CHECK(hurried.stop_message == "out of time");
  CHECK(solver.solve(Monoid({9, 10, 12}), {}).winning_moves == Wins{11, 13, 14, 17});
}

TEST_CASE("classic: saved P-positions spare work, and damaged ones are named and not used") {
  const TempFolder folder;
  const Monoid position({13, 15, 55});
  const fs::path file = folder / "classic-16x8.positions";
  std::string note;
  Budget budget = budget_with(1);
  budget.scratch = folder.path();
  budget.on_note = [&](const std::string& text) { note = text; };
  const auto work = [&] {
    FiniteSolver solver(budget, kGiB);
    CHECK(solver.is_p(position));
    solver.save();
    return solver.expanded();
  };
  const std::uint64_t fresh = work();
  CHECK(work() == 0);
  CHECK(note.empty());

  Random random(4);
  for (const Damage how : {Damage::kTruncate, Damage::kFlip, Damage::kFill, Damage::kAppend}) {
    damage(file, how, random);
    note.clear();
    CHECK(work() == fresh);
    CHECK(contains(note, file.string()));
  }
  FiniteSolver(budget, kGiB).remove_saved();
  CHECK(files_under(folder.path()).empty());
}

TEST_CASE("classic: P-positions saved in format 1 are still read") {
  const TempFolder folder;
  for (const char* name : {"classic-16x8.positions", "classic-32x8.positions"}) {
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1" / name, folder.path());
  }
  Budget budget = budget_with(1);
  budget.scratch = folder.path();
  FiniteSolver solver(budget, kGiB);
  CHECK(solver.is_p(Monoid({9, 10, 11, 12})));
  CHECK(solver.is_p(Monoid({17, 18, 19, 21, 22, 23, 25, 26, 27, 28, 29, 30, 31, 32, 33})));
  CHECK(solver.expanded() == 0);
}

}  // namespace
}  // namespace sylver::test
