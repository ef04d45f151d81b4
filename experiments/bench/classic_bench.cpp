#include "experiments/bench/bench.hpp"
#include "sylver/classic/finite_solver.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver::cli {
namespace {

double nanoseconds_each(const Bench::Case& run) {
  return 1e9 * run.seconds / static_cast<double>(run.work);
}

Json case_json(const Bench::Case& run, const Monoid& position, Outcome outcome, Text method) {
  return {{"game", "classic"},           {"position", position.generators()},
          {"outcome", name_of(outcome)}, {"method", method},
          {"threads", run.threads},      {"positions", run.work}};
}

}  // namespace

std::string bench_classic(Bench& bench) {
  DataTable table{{"classic", "outcome", "threads", "seconds", "positions", "ns a position",
                   "table", "x 1 thread"}};
  for (const Monoid& position :
       {Monoid({16, 23, 36}), Monoid({16, 21, 156}), Monoid({12, 16, 20, 90, 825}),
        Monoid({17, 19, 40, 47, 88}), Monoid({24, 26, 30, 34, 35, 44, 49, 51})}) {
    std::vector<Bench::Case> runs = {{Method::kSearch, 1}, {Method::kSearch, bench.threads}};
    Answer agreed;
    bench.time(runs, [&](Bench::Case& run, const Budget& budget) {
      bench.console.begin_task(in_braces(position));
      const auto start = Clock::now();
      FiniteSolver solver(budget, budget.working_memory(),
                          kernel_named(bench.options.spec.kernel).name);
      merge(agreed, {solver.is_p(position) ? Outcome::kP : Outcome::kN}, in_braces(position));
      run.seconds = seconds_since(start);
      run.work = solver.expanded();
      run.bytes = solver.bytes();
    });
    for (const Bench::Case& run : runs) {
      table.rows.push_back(
          {in_braces(position), name_of(agreed.outcome), run.threads,
           fmt::format("{:.3f}", run.seconds), run.work,
           fmt::format("{:.0f}", nanoseconds_each(run)), format_bytes(run.bytes),
           &run == runs.data() ? "" : fmt::format("{:.2f}", runs[0].seconds / run.seconds)});
      Json& json =
          bench.json["cases"].emplace_back(case_json(run, position, agreed.outcome, "search"));
      json.update({{"table_bytes", run.bytes}, {"seconds", run.seconds}});
    }
  }
  return table.aligned();
}

std::string bench_shifts(Bench& bench) {
  DataTable table{{"classic", "outcome", "method", "threads", "seconds", "positions",
                   "ns a position", "x search"}};
  const Monoid unsearched({16, 26, 88});  // Search takes minutes on it.
  for (const Monoid& position :
       {Monoid({12, 16, 20, 90, 825}), Monoid({10, 26}), Monoid({16, 20, 34}), unsearched}) {
    // Without tables, kAuto is search with the theorems and the automaton.
    std::vector<Bench::Case> runs = {{Method::kShifts, 1}, {Method::kShifts, bench.threads}};
    if (position != unsearched) runs.insert(runs.begin(), {Method::kAuto, bench.threads});
    Answer agreed;
    bench.time(runs, [&](Bench::Case& run, const Budget& budget) {
      bench.console.begin_task(in_braces(position));
      const ClassicOptions options = {
          .method = run.method, .kernel = bench.options.spec.kernel, .tables = false};
      const auto start = Clock::now();
      const Answer answer = ClassicSolver(budget, options).solve(position, {false, false});
      run.seconds = seconds_since(start);
      if (answer.stopped()) throw Stopped(answer.stop_message, answer.stop_reason);
      merge(agreed, answer, in_braces(position));
      run.work = budget.progress->positions;
    });
    for (const Bench::Case& run : runs) {
      const bool by_shifts = run.method == Method::kShifts;
      const bool compared = position != unsearched && &run == &runs.back();
      table.rows.push_back({in_braces(position), name_of(agreed.outcome),
                            by_shifts ? "shifts" : "search", run.threads,
                            fmt::format("{:.3f}", run.seconds), run.work,
                            fmt::format("{:.1f}", nanoseconds_each(run)),
                            compared ? fmt::format("{:.1f}", runs[0].seconds / run.seconds) : ""});
      const Text method = by_shifts ? "shifts" : "search-and-theorems";
      bench.json["cases"].emplace_back(
          case_json(run, position, agreed.outcome, method))["seconds"] = run.seconds;
    }
  }
  return table.aligned();
}

}  // namespace sylver::cli
