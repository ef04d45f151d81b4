#include "sylver/classic/shifts/shift_solver.hpp"

#include <numeric>

#include "sylver/classic/prover.hpp"
#include "sylver/explore/infinite_positions.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

constexpr Question kFirstMove = {false, false};
constexpr Question kEveryMove = {false, true};

Answer by_shifts(const Monoid& position, Question question = kFirstMove) {
  return ClassicSolver(budget_with(2), {Method::kShifts}).solve(position, question);
}

std::string in_words(const Answer& solution) {
  return fmt::format("{} {} {} {}: {}", name_of(solution.outcome),
                     fmt::join(solution.winning_moves, ","), solution.moves_complete,
                     solution.method(), solution.reason());
}

TEST_CASE("shift solver: finite positions have the moves that the plain search finds") {
  PlainClassic plain{Classic()};
  Random random(11);
  std::vector<Monoid> positions = {Monoid({2, 3}), Monoid({2, 301}), Monoid({4, 6, 259, 261}),
                                   Monoid({8, 10, 22, 49}), Monoid({3, 4})};
  for (int trial = 0; trial < 60; ++trial) {
    positions.push_back(random_finite(random.between(2, 9), 60, 20, random));
  }
  for (const Monoid& position : positions) {
    INFO(position.generators());
    const Answer expected = plain.solve(position);
    const Answer all = by_shifts(position, kEveryMove);
    CHECK(all.outcome == expected.outcome);
    CHECK(all.winning_moves == expected.winning_moves);
    CHECK(all.moves_complete);
    CHECK(all.method() == "shifts");
    const Wins& moves = expected.winning_moves;
    CHECK(by_shifts(position).winning_moves ==
          Wins(moves.begin(), moves.begin() + (moves.empty() ? 0 : 1)));
  }
}

TEST_CASE("shift solver: infinite positions have the moves that search and the automaton find") {
  ClassicSolver by_search(budget_with(2), ClassicOptions{.tables = false});
  int periodic = 0;
  for (const Monoid& reduced : all_finite(7)) {
    const Monoid position = scaled(reduced, 2);
    INFO(position.generators());
    const Answer expected = by_search.solve(position, kEveryMove);
    const Answer found = by_shifts(position, kEveryMove);
    CHECK(found.outcome == expected.outcome);
    CHECK(found.winning_moves == expected.winning_moves);
    CHECK(found.moves_complete);
    periodic += contains(found.method(), "periodicity") ? 1 : 0;
  }
  CHECK(periodic > 5);
}

TEST_CASE("shift solver: late wins are found, and no bound is taken for a proof") {
  // The first odd wins are in HooveSec's records; {10, 26} is in Sicherman's list of P-positions.
  CHECK(by_shifts(Monoid({8, 30, 34}), kEveryMove).winning_moves == Wins{49337});
  CHECK(by_shifts(Monoid({10, 14, 26})).winning_moves == Wins{293});
  CHECK(by_shifts(Monoid({10, 26})).outcome == Outcome::kP);
  const Answer periodic = by_shifts(Monoid({8, 10, 22}));
  CHECK(periodic.outcome == Outcome::kP);
  CHECK(contains(periodic.method(), "periodicity"));

  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  ShiftSolver solver(search, budget, {});
  Analysis analysis;
  const Monoid late({8, 30, 34});
  const Task limited{late, kFirstMove, solver.level({late}) + 1};
  CHECK_FALSE(solver.run(limited, {&analysis, 1}));
  CHECK(solver.run({late}, {&analysis, 1}));
  CHECK_FALSE(solver.run(limited, {&analysis, 1}));
}

TEST_CASE("shift solver: one table serves a list, and gives each row the answer of its own table") {
  const Monoid root({12, 14, 22});
  std::vector<Numbers> list;
  for (const auto& row : solve_infinite_positions(root, {}, {kEveryMove}, budget_with(2)).rows) {
    list.push_back(row.position.generators());
    if (list.size() % 4 == 0) list.push_back(row.position.with(45).generators());
  }
  for (const Question question : {kFirstMove, kEveryMove}) {
    Progress progress;
    Budget budget = budget_with(3);
    budget.progress = &progress;
    ClassicSolver shared(budget, {Method::kShifts});
    shared.methods().expect(list, question);
    std::uint64_t lanes_apart = 0;
    for (const Numbers& numbers : list) {
      Progress own;
      Budget alone = budget_with(1);
      alone.progress = &own;
      const Monoid position(numbers);
      CHECK(in_words(shared.solve(position, question)) ==
            in_words(ClassicSolver(alone, {Method::kShifts}).solve(position, question)));
      lanes_apart += own.positions;
    }
    CHECK(progress.positions < lanes_apart / 5);
  }
}

TEST_CASE("shift solver: what is known when time runs out is true") {
  ClassicSolver solver(budget_with(2), {Method::kShifts});
  const Monoid position({8, 30, 34});
  Answer answer;
  std::map<int, int> replies;
  for (double seconds = 1e-5; answer.outcome == Outcome::kUnknown; seconds *= 1.2) {
    answer = solver.solve(position, kFirstMove, seconds);
    CHECK(answer.left.unexamined_from.value_or(0) <= 49337);
    for (const Refutation& refuted : answer.left.refuted)
      replies[refuted.move] = refuted.reply.value_or(0);
  }
  CHECK(answer.winning_moves == Wins{49337});
  CHECK(replies.size() > 10);
  for (const auto& [move, reply] : replies) {
    CHECK(by_shifts(position.with(move).with(reply)).outcome == Outcome::kP);
  }
}

TEST_CASE("shift solver: the method follows from the position alone") {
  for (const std::uint64_t memory : {32 * kMiB, 8 * kGiB}) {
    ClassicSolver solver(budget_with(memory < kGiB ? 1 : 3, memory));
    CHECK(solver.methods().table_for(Monoid({16, 26, 82, 88, 701}), kFirstMove));
    CHECK_FALSE(solver.methods().table_for(Monoid({16, 26, 82, 88, 701}), {true, false}));
    CHECK_FALSE(solver.methods().table_for(Monoid({16, 21, 156}), kFirstMove));
    CHECK_FALSE(solver.methods().table_for(Monoid({4, 6, 1025, 1027}), kFirstMove));
    CHECK(solver.methods().table_for(Monoid({16, 42}), kFirstMove));
    CHECK_FALSE(solver.methods().table_for(Monoid({16, 20}), kFirstMove));
    CHECK_FALSE(solver.methods().table_for(Monoid({34, 36}), kFirstMove));
    ShiftSolver& tables = *solver.methods().shift_tables();
    CHECK(tables.level({Monoid({16, 42})}) > tables.level({Monoid({16, 26})}));
  }
}

TEST_CASE("shift solver: a position with a small Frobenius number gets no table") {
  // Each such row of a long list would build one, and search takes less than a millisecond.
  ClassicSolver solver(budget_with(1));
  for (const int frobenius : {31, 39, 45}) {
    Numbers numbers(frobenius);
    std::iota(numbers.begin(), numbers.end(), frobenius + 1);
    numbers.insert(numbers.end(), {24, 26, 28});
    CHECK_FALSE(solver.methods().table_for(Monoid(numbers), kFirstMove));
  }
}

TEST_CASE("shift solver: a table that does not fit marks only its own answer") {
  const Budget small = budget_with(1, Budget::own_memory(1) + (1000 * kKiB));
  const Monoid position({16, 22, 26, 91});
  ClassicSolver solver(small);
  const Answer starved = solver.solve(position, kFirstMove);
  CHECK(starved.winning_moves == by_shifts(position).winning_moves);
  CHECK(starved.method() == "search");
  CHECK(contains(starved.stop_message, "the shift table of {16, 22, 26}"));
  CHECK(is_final(starved.stop_reason));
  CHECK(solver.solve(Monoid({4, 5}), kFirstMove).stop_message.empty());
}

TEST_CASE("shift solver: auto takes a table where an option is past the limits of search") {
  const Monoid position({8, 10, 22, 140'001});
  const Answer found = ClassicSolver(budget_with(1)).solve(position, kFirstMove);
  CHECK(found.method() == "shifts");
  CHECK(found.winning_moves == by_shifts(position).winning_moves);
}

/// Forgets the even moves into children of more than 8 rows.
void add_most_moves(std::span<const shifts::Shape> shapes, const shifts::EvenMove& move,
                    shifts::Row* lost) {
  if (move.child.size() <= 8) shifts::kPortableKernel.add_move(shapes, move, lost);
}

TEST_CASE("shift solver: a double check passes a sound kernel, and catches a faulty one") {
  shifts::Kernel faulty = shifts::kPortableKernel;
  faulty.add_move = add_most_moves;
  const Budget budget = budget_with(2);
  FiniteSolver search(budget, kGiB);
  const Monoid position({12, 14, 22, 41});
  Analysis analysis;
  CHECK(ShiftSolver(search, budget, {.double_check = true})
            .run({position, kEveryMove}, {&analysis, 1}));
  CHECK(search.expanded() > 0);
  CHECK_THROWS_AS(ShiftSolver(search, budget, {&faulty, true})
                      .run({Monoid({12, 14, 22}), kEveryMove}, {&analysis, 1}),
                  CheckFailed);
}

TEST_CASE("shift solver: each part of a double check can fail by itself") {
  shifts::Kernel faulty = shifts::kPortableKernel;
  faulty.add_move = add_most_moves;
  const Budget budget = budget_with(1);
  const Monoid root({14, 16, 18, 20});
  const auto solved = [&](shifts::TableSetup setup, const std::vector<shifts::Goal>& goals) {
    auto table = shifts::make_table(std::move(setup), goals, 1, budget, kGiB);
    table->run([] { return false; });
    return table;
  };
  const std::vector<shifts::Goal> goals = {{root.with(61).generators(), true}};
  const shifts::Kernel* sound = &shifts::kPortableKernel;
  const auto failure_of = [&](const shifts::Kernel* first, const shifts::Kernel* second) {
    return error_of<CheckFailed>([&] {
      const shifts::DoubleCheck check(*solved({root, {7}, first}, goals), kGiB);
      shifts::TableSetup setup = check.second_setup();
      CHECK(setup.layout.modulus == 8);
      setup.kernel = second;
      check.compare(*solved(setup, check.second_goals()));
    });
  };
  CHECK(failure_of(sound, sound) == "no error");
  CHECK(failure_of(sound, &faulty) != "no error");
  CHECK(contains(failure_of(&faulty, &faulty), "contradicts those of its options"));
}

TEST_CASE("infinite positions: a list has each position above the root once, with its own answer") {
  const InfinitePositions found =
      solve_infinite_positions(Monoid({12, 14, 16, 18, 20, 22}), {}, {kEveryMove}, budget_with(2));
  // OEIS A124506: the semigroups with a Frobenius number up to 5, and that of all numbers.
  CHECK(found.rows.size() == 1 + 1 + 1 + 2 + 2 + 5);
  CHECK(found.stop_message.empty());
  ClassicSolver by_search(budget_with(2), ClassicOptions{.tables = false});
  for (const auto& [position, answer] : found.rows) {
    CHECK(answer.moves_complete);
    CHECK(answer.winning_moves == by_search.solve(position, kEveryMove).winning_moves);
  }

  std::vector<std::string> bounded;
  for (const auto& [position, answer] :
       solve_infinite_positions(Monoid({6}), 10, {kEveryMove, {}, 600}, budget_with(2)).rows) {
    bounded.push_back(in_braces(position) + std::string(name_of(answer.outcome)));
  }
  CHECK(fmt::format("{}", fmt::join(bounded, " ")) ==
        "{2}N {3}N {4, 6}P {6}N {6, 8}N {6, 8, 10}N {6, 9}P {6, 10}N");
  CHECK_THROWS_AS(solve_infinite_positions(Monoid({6}), {}, {}, budget_with(1)), BadInput);
}

}  // namespace
}  // namespace sylver::test
