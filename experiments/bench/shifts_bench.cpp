#include "experiments/bench/shifts_bench.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sylver/solve/classic_solver.hpp"

namespace sylver::cli {
namespace {

constexpr int kShiftRepeats = 3;

struct MethodRun {
  Method method;
  int threads;
  Solution solution;
  double seconds = 0;
  std::uint64_t positions = 0;
};

/// Keeps the best time. kSearch stands for search with the theorems and the automaton.
void time_method(const Monoid& position, const Settings& settings, Console& console,
                 MethodRun& run) {
  Budget budget = budget_of(settings, Clock::now());
  budget.threads = run.threads;
  console.attach(budget);
  console.begin_task(in_braces(position));
  const ClassicOptions options = {
      .method = run.method == Method::kShifts ? run.method : Method::kAuto,
      .kernel = settings.kernel,
      .tables = false};
  const auto start = Clock::now();
  const ClassicAnswer answer = ClassicSolver(budget, options).solve(position, {false, false});
  const double seconds = seconds_since(start);
  if (!answer.obstacle.empty()) throw Stopped(answer.obstacle);
  run.solution = answer.solution;
  run.seconds = run.seconds == 0 ? seconds : std::min(run.seconds, seconds);
  run.positions = budget.progress->positions;
  console.end_task();
}

}  // namespace

Grid bench_shifts(const Settings& settings, int threads, Console& console, Json& cases) {
  Grid grid{{"classic", "outcome", "method", "threads", "seconds", "positions", "ns a position",
             "x search"}};
  // Search takes minutes on the last.
  const std::vector<std::pair<Monoid, bool>> positions = {{Monoid({12, 16, 20, 90, 825}), true},
                                                          {Monoid({10, 26}), true},
                                                          {Monoid({16, 20, 34}), true},
                                                          {Monoid({16, 26, 88}), false}};
  for (const auto& [position, searched] : positions) {
    std::vector<MethodRun> runs = {{Method::kShifts, 1}, {Method::kShifts, threads}};
    if (searched) runs.insert(runs.begin(), {Method::kSearch, threads});
    for (int repeat = 0; repeat < kShiftRepeats; ++repeat) {
      for (MethodRun& run : runs) {
        time_method(position, settings, console, run);
        require_agreement(run.solution, runs[0].solution, position.generators());
      }
    }
    for (const MethodRun& run : runs) {
      const bool compared = searched && &run == &runs.back();
      const std::string outcome(name_of(run.solution.outcome));
      grid.rows.push_back(
          {in_braces(position), outcome, std::string(name_of(run.method)),
           std::to_string(run.threads), fmt::format("{:.3f}", run.seconds),
           std::to_string(run.positions),
           fmt::format("{:.1f}", 1e9 * run.seconds / static_cast<double>(run.positions)),
           compared ? fmt::format("{:.1f}", runs[0].seconds / run.seconds) : ""});
      cases.push_back({{"game", "classic"},
                       {"position", position.generators()},
                       {"outcome", outcome},
                       {"method", run.method == Method::kShifts ? "shifts" : "search-and-theorems"},
                       {"threads", run.threads},
                       {"positions", run.positions},
                       {"seconds", run.seconds}});
    }
  }
  return grid;
}

}  // namespace sylver::cli
