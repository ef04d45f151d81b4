#include "sylver/classic/explain.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

constexpr Question kOneMove = {false, false};
constexpr Question kAllMoves = {false, true};

Answer solved(const Numbers& numbers, Question question = kOneMove) {
  return ClassicSolver(budget_with(2)).solve(Monoid(numbers), question);
}

TEST_CASE("prover: the talk's known results") {
  for (const int x : {2, 3, 4, 6, 8, 9, 12}) CHECK(solved({x}).outcome == Outcome::kN);
  for (const Numbers& pair : {Numbers{2, 3}, {4, 6}, {6, 9}, {8, 12}}) {
    CHECK(solved(pair).outcome == Outcome::kP);
  }
  CHECK(contains(solved({6, 9}).reason(), "Quiet End"));
  CHECK(solved({8, 12}).method() == "theorem:pairing");

  const Answer hutchings =
      ClassicSolver(budget_with(1)).solve(Monoid({1001, 1003}), kOneMove, 1e-9);
  CHECK(hutchings.outcome == Outcome::kN);
  CHECK(hutchings.method() == "theorem:hutchings");
  CHECK(hutchings.winning_moves.empty());
  CHECK(solved({3, 999'999'998}).winning_moves == Wins{2});

  for (const int p : {5, 7, 11, 999'999'937}) CHECK(solved({p}).outcome == Outcome::kP);
  CHECK(solved({14}).winning_moves == Wins{7});
  CHECK(solved({25}).winning_moves == Wins{5});
  CHECK(solved({}).winning_moves == Wins{5});
}

TEST_CASE("prover: {16} is unknown, with what is known of its replies") {
  ClassicSolver solver(budget_with(2));
  Answer answer;
  for (double seconds = 0.05; answer.left.refuted.size() < 6; seconds *= 2) {
    answer = solver.solve(Monoid({16}), kOneMove, seconds);
  }
  CHECK(answer.outcome == Outcome::kUnknown);
  CHECK(answer.winning_moves.empty());
  CHECK_FALSE(answer.moves_complete);
  CHECK(contains(answer.reason(), "all odd moves lose by Hutchings' theorem"));
  CHECK(std::count(answer.left.open.begin(), answer.left.open.end(), 26) == 1);
  for (const Refutation& refutation : answer.left.refuted) {
    CHECK(solved({16, refutation.move, refutation.reply.value_or(0)}).outcome == Outcome::kP);
  }
}

TEST_CASE("prover: the right values where others have gone wrong") {
  CHECK(solved({9, 10, 12}, kAllMoves).winning_moves == Wins{11, 13, 14, 17});
  CHECK(solved({4, 11, 13, 14}, kAllMoves).winning_moves == Wins{5, 7});
  CHECK(solved({8, 12, 18, 22, 41}, kAllMoves).winning_moves == Wins{43, 47});
  CHECK(solved({12, 16, 20}).winning_moves == Wins{8});
  CHECK(solved({10, 16, 24, 28}).winning_moves == Wins{5});

  const Wins moves = solved({14, 22, 24, 32, 34, 40}, kAllMoves).winning_moves;
  CHECK(std::count(moves.begin(), moves.end(), 25) == 1);
  CHECK(std::count(moves.begin(), moves.end(), 251) == 0);

  const Answer late = solved({8, 30, 34}, kAllMoves);
  CHECK(late.winning_moves == Wins{49337});
  CHECK(late.moves_complete);

  // An automaton that forgets the wins below its window makes 49 win here.
  const Answer periodic = solved({8, 10, 22});
  CHECK(periodic.outcome == Outcome::kP);
  CHECK(contains(periodic.reason(), "the whole state of the automaton"));
  CHECK(solved({8, 10, 22, 49}).outcome == Outcome::kN);
}

TEST_CASE("prover: every winning move of an opening") {
  // Sicherman, Theory and Practice of Sylver Coinage.
  const Answer six = solved({6}, kAllMoves);
  CHECK(six.winning_moves == Wins{4, 9});
  CHECK(six.moves_complete);
  CHECK(solved({4}, kAllMoves).winning_moves == Wins{6});
  CHECK(solved({8}, kAllMoves).winning_moves == Wins{12, 14});
  CHECK(solved({9}, kAllMoves).winning_moves == Wins{6});
}

Numbers wins_below(int bound, const Monoid& position, ClassicSolver& solver) {
  Numbers winning;
  for (int x = 2; x < bound; ++x) {
    if (position.contains(x)) continue;
    const Monoid after = position.with(x);
    const bool wins = after.finite() ? solver.methods().search().is_p(after)
                                     : solver.solve(after, kOneMove).outcome == Outcome::kP;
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
      const Answer all = solver.solve(position, kAllMoves);
      REQUIRE(all.moves_complete);
      const Numbers expected = wins_below(g == 2 ? 150 : 50, position, solver);
      CHECK(all.winning_moves == widened(expected));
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
    const Answer alone = ClassicSolver(budget_with(1)).solve(position, kOneMove);
    Answer answer;
    for (double seconds = 1e-5; answer.outcome == Outcome::kUnknown; seconds *= 1.5) {
      answer = shared.solve(position, kOneMove, seconds);
    }
    CHECK(answer.winning_moves == alone.winning_moves);
    CHECK(answer.reason() == alone.reason());
  }
}

TEST_CASE("prover: a nim-value is given only where it is established") {
  CHECK(solved({4, 6}, {true, false}).nim == 0);
  CHECK(solved({4, 10}, {true, false}).nim == 1);
  for (const int x : {2, 3}) {
    const Answer solution = solved({x}, {true, false});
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
