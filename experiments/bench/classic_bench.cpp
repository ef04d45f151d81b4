#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "experiments/bench/bench.hpp"
#include "sylver/classic/finite_solver.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver::cli {
namespace {

constexpr int kClassicRepeats = 3;

struct TimedRun {
  int threads;
  Method method = Method::kSearch;
  Answer answer;
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;
  double seconds = 0;

  [[nodiscard]] std::string outcome() const { return std::string(name_of(answer.outcome)); }
  [[nodiscard]] double nanoseconds() const {
    return 1e9 * seconds / static_cast<double>(positions);
  }
  [[nodiscard]] Json json(const Monoid& position, std::string_view how) const {
    return {{"game", "classic"},    {"position", position.generators()},
            {"outcome", outcome()}, {"method", how},
            {"threads", threads},   {"positions", positions}};
  }
};

/// The runs take turns at `solve(run, budget)`, which times itself, and each keeps its fastest.
void time_runs(std::vector<TimedRun>& runs, const Monoid& position, const Options& settings,
               Console& console, const std::function<void(TimedRun&, const Budget&)>& solve) {
  for (int repeat = 0; repeat < kClassicRepeats; ++repeat) {
    for (TimedRun& best : runs) {
      TimedRun run = best;
      const Budget budget = bench_budget(settings, run.threads, console);
      console.begin_task(in_braces(position));
      solve(run, budget);
      console.end_task();
      require_agreement(run.answer, runs[0].answer, in_braces(position));
      if (repeat == 0 || run.seconds < best.seconds) best = run;
    }
  }
}

}  // namespace

Budget bench_budget(const Options& settings, int threads, Console& console) {
  Budget budget = settings.limits.budget();
  budget.threads = threads;
  console.attach(budget);
  return budget;
}

Grid bench_classic(const Options& settings, int threads, Console& console, Json& cases) {
  Grid grid{{"classic", "outcome", "threads", "seconds", "positions", "ns a position", "table",
             "x 1 thread"}};
  for (const Monoid& position :
       {Monoid({16, 23, 36}), Monoid({16, 21, 156}), Monoid({12, 16, 20, 90, 825}),
        Monoid({17, 19, 40, 47, 88}), Monoid({24, 26, 30, 34, 35, 44, 49, 51})}) {
    std::vector<TimedRun> runs = {{1}, {threads}};
    time_runs(runs, position, settings, console, [&](TimedRun& run, const Budget& budget) {
      const auto start = Clock::now();
      FiniteSolver solver(budget, budget.working_memory(), kernel_named(settings.spec.kernel).name);
      run.answer.outcome = solver.is_p(position) ? Outcome::kP : Outcome::kN;
      run.seconds = seconds_since(start);
      run.positions = solver.expanded();
      run.bytes = solver.bytes();
    });
    for (const TimedRun& run : runs) {
      grid.rows.push_back(
          {in_braces(position), run.outcome(), std::to_string(run.threads),
           fmt::format("{:.3f}", run.seconds), std::to_string(run.positions),
           fmt::format("{:.0f}", run.nanoseconds()), format_bytes(run.bytes),
           &run == runs.data() ? "" : fmt::format("{:.2f}", runs[0].seconds / run.seconds)});
      Json& json = cases.emplace_back(run.json(position, "search"));
      json["table_bytes"] = run.bytes;
      json["seconds"] = run.seconds;
    }
  }
  return grid;
}

Grid bench_shifts(const Options& settings, int threads, Console& console, Json& cases) {
  Grid grid{{"classic", "outcome", "method", "threads", "seconds", "positions", "ns a position",
             "x search"}};
  const Monoid unsearched({16, 26, 88});  // Search takes minutes on it.
  for (const Monoid& position :
       {Monoid({12, 16, 20, 90, 825}), Monoid({10, 26}), Monoid({16, 20, 34}), unsearched}) {
    // Here kSearch stands for search with the theorems and the automaton.
    std::vector<TimedRun> runs = {{1, Method::kShifts}, {threads, Method::kShifts}};
    if (position != unsearched) runs.insert(runs.begin(), {threads, Method::kSearch});
    time_runs(runs, position, settings, console, [&](TimedRun& run, const Budget& budget) {
      const ClassicOptions options = {
          .method = run.method == Method::kShifts ? run.method : Method::kAuto,
          .kernel = settings.spec.kernel,
          .tables = false};
      const auto start = Clock::now();
      run.answer = ClassicSolver(budget, options).solve(position, {false, false});
      run.seconds = seconds_since(start);
      if (run.answer.stopped()) throw Stopped(run.answer.stop_message, run.answer.stop_reason);
      run.positions = budget.progress->positions;
    });
    for (const TimedRun& run : runs) {
      const bool compared = position != unsearched && &run == &runs.back();
      grid.rows.push_back({in_braces(position), run.outcome(), std::string(name_of(run.method)),
                           std::to_string(run.threads), fmt::format("{:.3f}", run.seconds),
                           std::to_string(run.positions), fmt::format("{:.1f}", run.nanoseconds()),
                           compared ? fmt::format("{:.1f}", runs[0].seconds / run.seconds) : ""});
      cases.push_back(
          run.json(position, run.method == Method::kShifts ? "shifts" : "search-and-theorems"));
      cases.back()["seconds"] = run.seconds;
    }
  }
  return grid;
}

}  // namespace sylver::cli
