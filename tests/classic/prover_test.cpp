#include "sylver/classic/explain.hpp"
#include "sylver/solve/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

constexpr Question kOneMove = {false, false};
constexpr Question kAllMoves = {false, true};

Solution solved(const Numbers& numbers, Question question = kOneMove) {
  return ClassicSolver(budget_with(2)).solve(Monoid(numbers), question).solution;
}

TEST_CASE("prover: the talk's known results") {
  for (const int x : {2, 3, 4, 6, 8, 9, 12}) CHECK(solved({x}).outcome == Outcome::kN);
  for (const Numbers& pair : {Numbers{2, 3}, {4, 6}, {6, 9}, {8, 12}}) {
    CHECK(solved(pair).outcome == Outcome::kP);
  }
  CHECK(contains(solved({6, 9}).reason, "Quiet End"));
  CHECK(solved({8, 12}).method == "theorem:pairing");

  const Solution hutchings =
      ClassicSolver(budget_with(1)).solve(Monoid({1001, 1003}), kOneMove, 1e-9).solution;
  CHECK(hutchings.outcome == Outcome::kN);
  CHECK(hutchings.method == "theorem:hutchings");
  CHECK(hutchings.winning_moves.empty());
  CHECK(solved({3, 999'999'998}).winning_moves == Numbers{2});

  for (const int p : {5, 7, 11, 999'999'937}) CHECK(solved({p}).outcome == Outcome::kP);
  CHECK(solved({14}).winning_moves == Numbers{7});
  CHECK(solved({25}).winning_moves == Numbers{5});
  CHECK(solved({}).winning_moves == Numbers{5});
}

TEST_CASE("prover: {16} is unknown, with what is known of its replies") {
  ClassicSolver solver(budget_with(2));
  ClassicAnswer answer;
  for (double seconds = 0.05; answer.refuted.size() < 6; seconds *= 2) {
    answer = solver.solve(Monoid({16}), kOneMove, seconds);
  }
  CHECK(answer.solution.outcome == Outcome::kUnknown);
  CHECK(answer.solution.winning_moves.empty());
  CHECK_FALSE(answer.solution.moves_complete);
  CHECK(contains(answer.solution.reason, "all odd moves lose by Hutchings' theorem"));
  CHECK(std::count(answer.open.begin(), answer.open.end(), 26) == 1);
  for (const Refutation& refutation : answer.refuted) {
    CHECK(solved({16, refutation.move, refutation.reply}).outcome == Outcome::kP);
  }
}

TEST_CASE("prover: the right values where others have gone wrong") {
  CHECK(solved({9, 10, 12}, kAllMoves).winning_moves == Numbers{11, 13, 14, 17});
  CHECK(solved({4, 11, 13, 14}, kAllMoves).winning_moves == Numbers{5, 7});
  CHECK(solved({8, 12, 18, 22, 41}, kAllMoves).winning_moves == Numbers{43, 47});
  CHECK(solved({12, 16, 20}).winning_moves == Numbers{8});
  CHECK(solved({10, 16, 24, 28}).winning_moves == Numbers{5});

  const Numbers moves = solved({14, 22, 24, 32, 34, 40}, kAllMoves).winning_moves;
  CHECK(std::count(moves.begin(), moves.end(), 25) == 1);
  CHECK(std::count(moves.begin(), moves.end(), 251) == 0);

  const Solution late = solved({8, 30, 34}, kAllMoves);
  CHECK(late.winning_moves == Numbers{49337});
  CHECK(late.moves_complete);

  // An automaton that forgets the wins below its window makes 49 win here.
  const Solution periodic = solved({8, 10, 22});
  CHECK(periodic.outcome == Outcome::kP);
  CHECK(contains(periodic.reason, "the whole state of the automaton"));
  CHECK(solved({8, 10, 22, 49}).outcome == Outcome::kN);
}

TEST_CASE("prover: every winning move of an opening") {
  // Sicherman, Theory and Practice of Sylver Coinage.
  const Solution six = solved({6}, kAllMoves);
  CHECK(six.winning_moves == Numbers{4, 9});
  CHECK(six.moves_complete);
  CHECK(solved({4}, kAllMoves).winning_moves == Numbers{6});
  CHECK(solved({8}, kAllMoves).winning_moves == Numbers{12, 14});
  CHECK(solved({9}, kAllMoves).winning_moves == Numbers{6});
}

Numbers wins_below(int bound, const Monoid& position, ClassicSolver& solver) {
  Numbers winning;
  for (int x = 2; x < bound; ++x) {
    if (position.contains(x)) continue;
    const Monoid after = position.with(x);
    const bool wins = after.finite()
                          ? solver.finite().is_p(after)
                          : solver.solve(after, kOneMove).solution.outcome == Outcome::kP;
    if (wins) winning.push_back(x);
  }
  return winning;
}

TEST_CASE("prover: complete lists of moves agree with search, and with the options' own outcomes") {
  ClassicSolver solver(budget_with(2));
  int p_positions = 0;
  for (const Monoid& reduced : all_finite(6)) {
    for (const int g : {2, 3}) {
      const Monoid position = scaled(reduced, g);
      if (g == 3 && (reduced.genus() > 4 || !as_short(position))) continue;
      INFO(position.generators());
      const Solution all = solver.solve(position, kAllMoves).solution;
      REQUIRE(all.moves_complete);
      const Numbers expected = wins_below(g == 2 ? 150 : 50, position, solver);
      CHECK(all.winning_moves == expected);
      p_positions += expected.empty() ? 1 : 0;
    }
  }
  CHECK(p_positions >= 5);
}

TEST_CASE("prover: an answer does not depend on threads, interruptions or earlier positions") {
  Random random(5);
  ClassicSolver shared(budget_with(3));
  for (int trial = 0; trial < 25; ++trial) {
    const Monoid position = scaled(random_finite(random.between(3, 6), 20, 10, random), 2);
    INFO(position.generators());
    const Solution alone = ClassicSolver(budget_with(1)).solve(position, kOneMove).solution;
    ClassicAnswer answer;
    for (double seconds = 1e-5; answer.solution.outcome == Outcome::kUnknown; seconds *= 1.5) {
      answer = shared.solve(position, kOneMove, seconds);
    }
    CHECK(answer.solution.winning_moves == alone.winning_moves);
    CHECK(answer.solution.reason == alone.reason);
  }
}

TEST_CASE("prover: a reason's list of open moves refutes none that is unexamined") {
  const Monoid position({8, 30, 34});
  const std::string reason = "3 moves are refuted one by one; the moves that remain are 14 26";
  const Numbers all = moves_refuted_in(reason, position);
  CHECK(std::ranges::count(all, 25) == 1);
  const Numbers some = moves_refuted_in(reason + ", and others from 11 on", position);
  CHECK(some == Numbers(all.begin(), std::ranges::lower_bound(all, 11)));
}

TEST_CASE("prover: a nim-value is given only where it is established") {
  CHECK(solved({4, 6}, {true, false}).nim == 0);
  CHECK(solved({4, 10}, {true, false}).nim == 1);
  for (const int x : {2, 3}) {
    const Solution solution = solved({x}, {true, false});
    CHECK(solution.outcome == Outcome::kN);
    CHECK_FALSE(solution.nim);
  }
  // OEIS A046671.
  const Numbers ns = {4, 5, 7, 8, 10, 11, 13, 14, 16, 17};
  const Numbers values = {2, 3, 4, 6, 7, 8, 9, 11, 12, 14};
  for (std::size_t i = 0; i < ns.size(); ++i)
    CHECK(solved({3, ns[i]}, {true, false}).nim == values[i]);
}

}  // namespace
}  // namespace sylver::test
