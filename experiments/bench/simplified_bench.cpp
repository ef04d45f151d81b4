#include "experiments/bench/bench.hpp"
#include "experiments/bench/map_search.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/tablebase/size_estimate.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver::cli {
namespace {

// These are the sizes of a full run. --n scales them all.
constexpr int kSearchN = 42;
constexpr int kTableN = 60;
constexpr int kLargeTableN = 68;

/// The window is near the planner's choice, but fixed, so that the work is the same on any machine.
int bench_window(int n) { return std::min(n / 2, 9 + (n / 4)); }

using Case = Bench::Case;

Text solver_of(const Case& one) { return one.on_tbb_map ? "search-tbb-map" : name_of(one.method); }

std::string job_of(const Case& one) {
  return fmt::format("{} to n = {}", one.nim ? "nim-values" : "winners", one.n);
}

/// Gives the rows of the case, and adds the work of its tables to `work`.
Rows rows_of(const Case& one, Text kernel, const Budget& budget, TableWork& work) {
  if (one.on_tbb_map) return nim_values_on_tbb_map(one.n, budget);
  SweepSpec spec{.game = find_game("simplified"),
                 .last = one.n,
                 .nim_to = one.nim ? one.n : 0,
                 .method = one.method,
                 .table = {&kernel_named(kernel)}};
  if (one.method == Method::kTablebase) spec.table.window = bench_window(one.n);
  Sweep sweep(spec, budget);
  sweep.run({.on_finish = [&](const StepReport& step) {
    if (step.answers) work += step.answers->work;
  }});
  return sweep.rows();
}

void time_cases(std::vector<Case>& cases, const Bench& bench) {
  Rows agreed;
  bench.time(cases, [&](Case& one, const Budget& budget) {
    bench.console.begin_task(fmt::format("{}: {}", solver_of(one), job_of(one)));
    const auto start = Clock::now();
    TableWork work;
    const Rows rows = rows_of(one, bench.options.spec.kernel, budget, work);
    const bool is_repeat = std::exchange(one.seconds, seconds_since(start)) > 0;
    // The work of a search varies on several threads, and is then left at 0.
    const bool counts_positions = one.method == Method::kSearch && one.threads == 1;
    const std::uint64_t done = counts_positions ? budget.progress->positions.load() : work.children;
    if (is_repeat && done != one.work) throw CheckFailed("the work of " + job_of(one) + " varies");
    one.work = done;
    one.bytes = work.read_bytes + work.written_bytes;
    for (const auto& [n, row] : rows) merge(agreed[n], row, fmt::format("n = {}", n));
  });
}

/// Measures the bytes a second that the threads read from memory, as a limit for the tablebase.
double memory_bandwidth(const Budget& budget, std::uint64_t bytes) {
  constexpr std::size_t kStreams = 8;
  constexpr int kRepeats = 5;
  const std::size_t stream =
      std::min(bytes, budget.working_memory()) / sizeof(Word) / kStreams / budget.threads;
  const PagedArray<Word> words(stream * kStreams * budget.threads);
  std::fill_n(words.data(), words.size(), 1);

  Workers workers(budget.threads);
  std::atomic<Word> total = 0;
  double best = 0;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const auto start = Clock::now();
    workers.for_each(budget.threads, [&](std::size_t part, int /*worker*/) {
      const Word* first = &words[part * kStreams * stream];
      Word sum = 0;
      // One word brings in its whole cache line, whatever instructions the compiler has chosen.
      for (std::size_t at = 0; at < stream; at += kLineWords) {
        for (std::size_t s = 0; s < kStreams; ++s) sum += first[(s * stream) + at];
      }
      total += sum;
    });
    best = std::max(best, static_cast<double>(words.size() * sizeof(Word)) / seconds_since(start));
  }
  return best;
}

std::string with_digits(double x, int digits) { return fmt::format("{:.{}f}", x, digits); }

}  // namespace

std::string bench_simplified(Bench& bench) {
  const int search_n = bench.options.spec.n ? bench.options.spec.one_n() : kSearchN;
  const int table_n = search_n * kTableN / kSearchN;
  const int large_n = search_n * kLargeTableN / kSearchN;
  if (large_n > kLargestN) throw BadInput("--n: far more than the plain search can hold");

  using enum Method;
  const int threads = bench.threads;
  std::vector<Case> cases = {{kPlain, 1, 1, search_n, true},
                             {kSearch, 1, 2, search_n, true},
                             {kSearch, threads, 2, search_n, true},
                             {kSearch, 1, 1, search_n, true, true},
                             {kSearch, threads, 1, search_n, true, true},
                             {kTablebase, 1, 7, search_n, true},
                             {kTablebase, 1, 7, table_n},
                             {kTablebase, threads, 7, table_n},
                             {kTablebase, threads, 1, table_n, true},
                             {kTablebase, threads, 2, large_n}};
  time_cases(cases, bench);
  std::map<int, double> bandwidth;
  for (const int count : {1, threads}) {
    // The array is as large as the cubes of the table, which in a full run fit in no cache.
    const std::uint64_t bytes = std::clamp(cases[6].bytes / 5, kMiB, kGiB);
    bandwidth[count] = memory_bandwidth(bench.budget_with(count), bytes);
    bench.json["bandwidth"].push_back({{"threads", count}, {"bytes_per_second", bandwidth[count]}});
  }

  DataTable times{{"simplified", "solver", "threads", "seconds", "positions/s", "x plain",
                   "x tbb map", "x 1 thread", "work"}};
  DataTable traffic{{"tablebase", "threads", "bytes moved", "GB/s", "memory GB/s", "% of that"}};
  for (const Case& one : cases) {
    const std::uint64_t positions =
        count_positions({one.n, GapSet::ordinary(one.n)}, bench_window(one.n));
    // Divides the time of the first case that `matches` by that of this one.
    const auto ratio = [&](int digits, const auto& matches) {
      const auto other = std::ranges::find_if(
          cases, [&](const Case& c) { return c.n == one.n && c.nim == one.nim && matches(c); });
      return other == cases.end() ? "" : with_digits(other->seconds / one.seconds, digits);
    };
    times.rows.push_back(
        {job_of(one), solver_of(one), one.threads, with_digits(one.seconds, 3),
         format_count(static_cast<double>(positions) / one.seconds),
         ratio(1, [](const Case& c) { return c.method == kPlain; }),
         ratio(1, [&](const Case& c) { return c.on_tbb_map && c.threads == one.threads; }),
         ratio(2,
               [&](const Case& c) {
                 return solver_of(c) == solver_of(one) && c.threads < one.threads;
               }),
         one.work == 0 ? "" : std::to_string(one.work)});
    bench.json["cases"].push_back({{"game", "simplified"},
                                   {"n", one.n},
                                   {"nim", one.nim},
                                   {"method", solver_of(one)},
                                   {"threads", one.threads},
                                   {"positions", positions},
                                   {"seconds", one.seconds},
                                   {"work", one.work == 0 ? Json() : Json(one.work)},
                                   {"bytes_moved", one.bytes}});
    if (one.method != kTablebase || one.n == search_n) continue;
    const double rate = static_cast<double>(one.bytes) / one.seconds;
    traffic.rows.push_back({job_of(one), one.threads, one.bytes, with_digits(rate / 1e9, 1),
                            with_digits(bandwidth[one.threads] / 1e9, 1),
                            with_digits(100 * rate / bandwidth[one.threads], 0)});
  }
  return times.aligned() + "\n" + traffic.aligned();
}

}  // namespace sylver::cli
