#include "sylver/classic/explain.hpp"
#include "sylver/classic/shifts/table.hpp"
#include "sylver/explore/infinite_positions.hpp"
#include "sylver/explore/p_by_shifts.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

using Positions = std::vector<Numbers>;

Answer searched_to(int bound, const Monoid& position, Method method = Method::kAuto) {
  return ClassicSolver(budget_with(2), {.method = method, .search_to = bound})
      .solve(position, {false, false});
}

TEST_CASE("provisional: the argument takes the P option that needs the fewest premises") {
  // The moves are real, and what is known of the positions is made up.
  OpenPositions open = {{{12, 27}, {kEndless, {21, 30, 45}, true}},
                        {{12, 21, 27}, {500, {15}, true}},
                        {{12, 15, 21}, {700, {}, true}},
                        {{12, 27, 30}, {900, {21}, true}},
                        {{12, 21, 27, 30}, {900, {15}, true}},
                        {{12, 27, 45}, {900, {}, true}}};
  const Monoid root({12, 27});
  const auto in_words = [&](int bound, const Monoid& position) {
    return Provisionals(open, bound).of(position).in_words();
  };
  CHECK(in_words(600, root) == "N by 45, unless a move above 600 wins {12, 27, 45}");
  CHECK(in_words(800, Monoid({12, 27, 30})) ==
        "P, unless a move above 700 wins {12, 15, 21} or {12, 27, 30}");
  CHECK(Provisionals(open, 600).deepest(root) == Positions{{12, 15, 21}, {12, 27, 45}});

  open[{12, 27, 45}].evidence.trust = Trust::kAssumed;
  CHECK(contains(in_words(600, root), "wins {12, 27, 45}, and assuming"));

  // A position is not taken for P while an option has not been looked into, or a gap not tried.
  open[{12, 27, 45}].options = {42};
  CHECK(in_words(600, root) ==
        "N by 30, unless a move above 600 wins {12, 15, 21} or {12, 27, 30}");
  open[{12, 15, 21}].tried_to = 4;
  CHECK(in_words(600, root) == "unknown");
  CHECK(Provisionals(open, 600).of(root).hangs_on ==
        Positions{{12, 21, 27, 30}, {12, 21, 27}, {12, 27, 45}});
}

TEST_CASE("provisional: a bound gives an argument, and never an outcome") {
  // The values are those of a second program, which keeps a dense window of every block.
  for (const Method method : {Method::kAuto, Method::kThirds}) {
    const Answer answer = searched_to(300, Monoid({12, 27}), method);
    CHECK_FALSE(answer.known());
    CHECK(answer.winning_moves.empty());
    CHECK(implied_outcome(answer) == Outcome::kUnknown);
    CHECK(answer.left.open == Numbers{21, 30, 42, 45});
    CHECK(contains(answer.reason(),
                   "provisionally N by 30, unless a move above 300 wins {12, 15, 21}"));
  }

  // A late move decides what a lower bound leaves provisional.
  const Monoid late({15, 27, 36});
  CHECK(searched_to(84, late).provisional.move == 24);
  CHECK(searched_to(86, late).winning_moves == std::vector<Number>{86});
}

TEST_CASE("provisional: a pass that is cut short takes no block with a winning move for P") {
  std::atomic<bool> interrupt = false;
  Budget budget = budget_with(1);
  budget.interrupt = &interrupt;
  shifts::TableSetup setup = {Monoid({10, 26}), {5}};
  setup.on_rows = [&](const shifts::BlockShapes& block, auto&&...) {
    interrupt = block.block > 20;
  };
  const auto table = shifts::make_table(setup, {{{10, 26}}}, 1, budget, kGiB);
  CHECK_THROWS_AS(table->run([] { return false; }), Stopped);
  const OpenPositions open = table->goals().open_positions();
  CHECK(open.contains({10, 26}));
  CHECK_FALSE(open.contains({2}));
  CHECK_FALSE(Provisionals(open, 5000).of(setup.root).exists());
}

TEST_CASE("provisional: an option that the book refutes is not open behind another") {
  const Budget budget = budget_with(1);
  Portfolio methods(budget, {});
  const Prover prover(methods, budget);
  Analysis analysis;
  analysis.behind = std::make_shared<OpenPositions>(
      OpenPositions{{{24}, {kEndless, {68}}}, {{24, 68}, {9, {34}}}, {{24, 34}, {9}}});
  const auto deepest = [&] {
    return Provisionals(prover.open_behind(Monoid({24}), analysis), 9).deepest(Monoid({24}));
  };
  CHECK(deepest() == Positions{{24, 34}});
  analysis.refuted = {{34, 18, Method::kBook}};
  CHECK(deepest() == Positions{{24, 68}});
}

TEST_CASE("provisional: a merge that refutes a move no longer calls its option open") {
  const Positions deepest = {{18, 27}, {27, 48}};
  Answer answer{.left = {.open = {8, 18, 48}},
                .provisional = {.hangs_on = deepest},
                .postscript = explain_deepest(deepest) + "; more"};
  merge(answer, {.left = {.refuted = {{8}}}}, "");
  CHECK(answer.postscript == explain_deepest(deepest) + "; more");
  for (const int move : {18, 48}) {
    Answer struck = answer;
    merge(struck, {.left = {.refuted = {{move}}}}, "");
    CHECK(struck.postscript == "; more");
    CHECK(struck.provisional.hangs_on == Positions{deepest[move == 18 ? 1 : 0]});
  }
}

TEST_CASE("provisional: a table that was saved within a shift passes its double check") {
  const TempFolder folder;
  std::atomic<bool> interrupt = false;
  Budget budget = budget_with(1);
  budget.interrupt = &interrupt;
  budget.scratch = folder.path();
  shifts::TableSetup setup = {Monoid({12, 27}), {4}};
  setup.on_lines = [&](shifts::Block block, int shift, auto&&) {
    interrupt = shift == 50 && block > 8;
  };
  const auto table = shifts::make_table(setup, {{{12, 27}}}, 1, budget, kGiB);
  CHECK_THROWS_AS(table->run([] { return false; }), Stopped);
  table->save();
  interrupt = false;
  const Answer answer =
      ClassicSolver(budget, {.method = Method::kThirds, .double_check = true, .search_to = 40})
          .solve(setup.root, {false, false});
  CHECK(answer.provisional.evidence.trust == Trust::kTwice);
}

TEST_CASE("provisional: only a bound whose table does not fit needs a time limit") {
  Budget budget = budget_with(1);
  budget.memory = 100 * kMiB;
  ClassicSolver solver(budget, {.search_to = 100});
  CHECK_FALSE(solver.methods().needs_time_limit(Monoid({15, 27}), {false, false}));
  for (const Monoid& position : {Monoid({21, 27}), Monoid({51, 54}), Monoid({27})})
    CHECK(solver.methods().needs_time_limit(position, {false, false}));
  CHECK(contains(solver.solve(Monoid({21, 27}), {false, false}).reason(), "pairs of shapes"));
}

TEST_CASE("provisional: in random roots, every argument holds unless one of its premises fails") {
  Random random(30);
  const Budget budget = budget_with(2);
  std::array<int, 2> seen{};
  for (int round = 0; round < 12; ++round) {
    const Monoid root = scaled(random_finite(random.between(3, 5), 16, 8, random), 3);
    INFO(root.generators());
    const auto listed = [&](int bound) {
      std::map<Numbers, Answer> answers;
      for (auto& [position, answer] :
           solve_infinite_positions(root, {}, {{false, false}, {.search_to = bound}}, budget).rows)
        answers[position.generators()] = std::move(answer);
      return answers;
    };
    const int bound = random.between(4, 12);
    const auto later = listed(150);
    const auto outcome_later = [&](const Numbers& position) {
      const Answer& answer = later.at(position);
      return answer.known() ? answer.outcome : answer.provisional.outcome;
    };
    for (const auto& [position, answer] : listed(bound)) {
      if (answer.known()) {
        CHECK(later.at(position).outcome == answer.outcome);
        continue;
      }
      CHECK(answer.provisional.searched_to == bound);
      const auto fails = [&](const Numbers& premise) {
        return outcome_later(premise) == Outcome::kN;
      };
      const bool overturned = std::ranges::any_of(answer.provisional.hangs_on, fails);
      CHECK((overturned || outcome_later(position) == answer.provisional.outcome));
      ++seen[overturned ? 1 : 0];
    }
  }
  CHECK(seen[0] > 5);
  CHECK(seen[1] > 5);
}

TEST_CASE("thirds: the P-positions of a block are counted by their shifts") {
  constexpr int kShifts = 9;
  const Monoid block({12, 15, 21});
  PlainClassic plain{Classic()};
  CountsByShifts expected;
  std::set<Numbers> seen;
  // The last gap of the block is 18, so no generator is more than that above the least of its
  // class.
  for (std::vector<Monoid> waiting = {block}; !waiting.empty();) {
    const Monoid position = waiting.back();
    waiting.pop_back();
    std::array<int, 3> least = {0, 1, 2};
    for (int& x : least) {
      while (x < 3 * kShifts && !position.contains(x)) x += 3;
    }
    if (std::ranges::max(least) < 3 * kShifts && plain.nim(position) == 0)
      ++expected[{least[1] / 3, least[2] / 3}];
    for (int move = 2; move < (3 * kShifts) + 18; ++move) {
      const Monoid after = position.with(move);
      const bool keeps_block = !after.contains(9) && !after.contains(18);
      if (keeps_block && seen.insert(after.generators()).second) waiting.push_back(after);
    }
  }
  CHECK(expected.size() > 10);
  CHECK(p_positions_by_shifts(block, kShifts, budget_with(2)) == expected);
}

TEST_CASE("thirds: finite positions get the winning moves that the plain search finds") {
  Random random(31);
  PlainClassic plain{Classic()};
  ClassicSolver solver(budget_with(2), {Method::kThirds});
  for (int round = 0; round < 60; ++round) {
    Monoid position = scaled(random_finite(random.between(2, 4), 9, 4, random), 3);
    while (!position.finite() || random.one_in(2)) position.add(random.between(2, 70));
    INFO(position.generators());
    const Answer answer = solver.solve(position, {false, true});
    CHECK(answer.method() == "thirds");
    CHECK(answer.moves_complete);
    CHECK(answer.winning_moves == plain.solve(position).winning_moves);
  }
}

TEST_CASE(
    "provisional: answers add up to the higher bound, and a refuted move takes its argument "
    "along") {
  const Monoid root({12, 27});
  Answer known = searched_to(100, root);
  merge(known, searched_to(200, root), "");
  merge(known, searched_to(150, root), "");
  CHECK(known.provisional.searched_to == 200);
  const ClassicOptions bounded = {.search_to = 200};
  CHECK(bounded.is_searched_enough(root, known));
  known.provisional.borrowed = true;
  CHECK_FALSE(bounded.is_searched_enough(root, known));
  known.refute({30});
  CHECK_FALSE(known.provisional.exists());
  merge(known, searched_to(200, root), "");
  CHECK_FALSE(known.provisional.exists());
}

}  // namespace
}  // namespace sylver::test
