#include "sylver/solve/bounded/position.hpp"

#include <fmt/format.h>

namespace sylver {
namespace {

/// A position that no table holds gets this long to show a winning move with a small subgame.
constexpr auto kGlance = std::chrono::milliseconds(300);

SolvedPosition attempt(const SweepSpec& spec, const Budget& budget, const SweepObserver& observer) {
  Sweep sweep(spec, budget);
  std::optional<Stopped> stop;
  try {
    sweep.run(observer);
  } catch (const Stopped& cause) {
    stop = cause;
  }
  Row row = sweep.rows().at(spec.first);
  Solution& solution = row.solution;
  if (!row.known()) {
    stop = stop.value_or(Stopped(
        "no table that would decide it fits in the memory and disk allowed", StopReason::kMemory));
    solution.reason = stop->what();
    if (row.refuted_to > 1)
      solution.reason += fmt::format("; no move up to {} wins", row.refuted_to);
  }
  if (row.moves.double_checked) solution.reason += ", double-checked";
  if (spec.nim_to < spec.first) solution.nim.reset();
  if (!spec.all_moves && !solution.winning_moves.empty()) {
    // The answer must not depend on which tables the budget allowed.
    solution.winning_moves = {solution.winning_moves.front()};
    solution.moves_complete = false;
  }
  return {row, sweep.shortfall(), stop};
}

}  // namespace

SolvedPosition solve_position(const SweepSpec& spec, const Budget& budget,
                              const SweepObserver& observer) {
  try {
    return attempt(spec, budget, observer);
  } catch (const TooLarge&) {
    if (spec.all_moves || spec.nim_to >= spec.first) throw;
    Budget glance = budget;
    glance.deadline = Clock::now() + kGlance;
    glance.scratch.clear();
    SolvedPosition solved = attempt(spec, glance, {});
    if (solved.solution.outcome == Outcome::kUnknown) throw;
    return solved;
  }
}

}  // namespace sylver
