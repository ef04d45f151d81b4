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

struct TableCase {
  Monoid position;
  bool searched;  ///< Search takes minutes on the others, or never ends.
  std::optional<int> search_to;
};

/// Times a table's method on one thread and on all, beside search.
std::string bench_table(Bench& bench, Method method, const std::vector<TableCase>& cases) {
  DataTable table{{"classic", "outcome", "method", "threads", "seconds",
                   method == Method::kShifts ? "positions" : "positions, or those that are P",
                   "ns a position", "x search"}};
  for (const TableCase& one : cases) {
    const Monoid& position = one.position;
    // Without tables, kAuto is search with the theorems and the automaton.
    std::vector<Bench::Case> runs = {{method, 1}, {method, bench.threads}};
    if (one.searched) runs.insert(runs.begin(), {Method::kAuto, bench.threads});
    Answer agreed;
    bench.time(runs, [&](Bench::Case& run, const Budget& budget) {
      bench.console.begin_task(in_braces(position));
      const ClassicOptions options = {.method = run.method,
                                      .kernel = bench.options.spec.kernel,
                                      .tables = false,
                                      .search_to = one.search_to};
      const auto start = Clock::now();
      const Answer answer = ClassicSolver(budget, options).solve(position, {false, false});
      run.seconds = seconds_since(start);
      if (answer.stopped() && !options.is_searched_enough(position, answer))
        throw Stopped(answer.stop_message, answer.stop_reason);
      merge(agreed, answer, in_braces(position));
      run.work = budget.progress->positions;
    });
    const std::string name =
        in_braces(position) + (one.search_to ? fmt::format(" to {}", *one.search_to) : "");
    for (const Bench::Case& run : runs) {
      const bool by_table = run.method == method;
      const bool compared = one.searched && &run == &runs.back();
      table.rows.push_back({name, name_of(agreed.outcome), by_table ? name_of(method) : "search",
                            run.threads, fmt::format("{:.3f}", run.seconds), run.work,
                            fmt::format("{:.1f}", nanoseconds_each(run)),
                            compared ? fmt::format("{:.1f}", runs[0].seconds / run.seconds) : ""});
      bench.json["cases"].emplace_back(
          case_json(run, position, agreed.outcome,
                    by_table ? name_of(method) : "search-and-theorems"))["seconds"] = run.seconds;
    }
  }
  return table.aligned();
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
  return bench_table(bench, Method::kShifts,
                     {{Monoid({12, 16, 20, 90, 825}), true},
                      {Monoid({10, 26}), true},
                      {Monoid({16, 20, 34}), true},
                      {Monoid({16, 26, 88}), false}});
}

std::string bench_thirds(Bench& bench) {
  return bench_table(bench, Method::kThirds,
                     {{Monoid({12, 15, 21, 601}), true},
                      {Monoid({15, 27, 36, 86}), true},
                      {Monoid({12, 15, 21}), false, 20'000},
                      {Monoid({15, 27}), false, 1200}});
}

}  // namespace sylver::cli
