#include "experiments/bench/classic_bench.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sylver/classic/finite_solver.hpp"

namespace sylver::cli {
namespace {

constexpr int kClassicRepeats = 3;

struct Timing {
  double seconds = 0;
  bool is_p = false;
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;
};

Timing time_search(const Monoid& position, const Settings& settings, int threads,
                   Console& console) {
  Budget budget = budget_of(settings, Clock::now());
  budget.threads = threads;
  console.attach(budget);
  console.begin_task(in_braces(position));
  const auto start = Clock::now();
  FiniteSolver solver(budget, budget.working_memory(), settings.table.kernel->name == "portable");
  const bool is_p = solver.is_p(position);
  const double seconds = seconds_since(start);
  console.end_task();
  return {seconds, is_p, solver.expanded(), solver.bytes()};
}

std::array<Timing, 2> best_timings(const Monoid& position, const Settings& settings,
                                   std::array<int, 2> counts, Console& console) {
  std::array<Timing, 2> best;
  for (int repeat = 0; repeat < kClassicRepeats; ++repeat) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Timing timing = time_search(position, settings, counts[i], console);
      if (repeat == 0 || timing.seconds < best[i].seconds) best[i] = timing;
      if (timing.is_p != best[0].is_p)
        throw CheckFailed("two searches of " + in_braces(position) + " disagree");
    }
  }
  return best;
}

}  // namespace

Grid bench_classic(const Settings& settings, int threads, Console& console, Json& cases) {
  Grid grid{{"classic", "outcome", "threads", "seconds", "positions", "ns a position", "table",
             "x 1 thread"}};
  for (const Monoid& position :
       {Monoid({16, 23, 36}), Monoid({16, 21, 156}), Monoid({12, 16, 20, 90, 825}),
        Monoid({17, 19, 40, 47, 88}), Monoid({24, 26, 30, 34, 35, 44, 49, 51})}) {
    const std::array counts = {1, threads};
    const std::array<Timing, 2> best = best_timings(position, settings, counts, console);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Timing& timing = best[i];
      const double nanoseconds = 1e9 * timing.seconds / static_cast<double>(timing.positions);
      grid.rows.push_back({in_braces(position), timing.is_p ? "P" : "N", std::to_string(counts[i]),
                           fmt::format("{:.3f}", timing.seconds), std::to_string(timing.positions),
                           fmt::format("{:.0f}", nanoseconds), format_bytes(timing.bytes),
                           i == 0 ? "" : fmt::format("{:.2f}", best[0].seconds / timing.seconds)});
      cases.push_back({{"game", "classic"},
                       {"position", position.generators()},
                       {"outcome", timing.is_p ? "P" : "N"},
                       {"method", "search"},
                       {"threads", counts[i]},
                       {"positions", timing.positions},
                       {"table_bytes", timing.bytes},
                       {"seconds", timing.seconds}});
    }
  }
  return grid;
}

}  // namespace sylver::cli
