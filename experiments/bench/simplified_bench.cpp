#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "experiments/bench/bench.hpp"
#include "experiments/bench/map_search.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/tablebase/size_estimate.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver::cli {
namespace {

// The sizes of a full run; --n scales them all.
constexpr int kSearchN = 42;
constexpr int kTableN = 60;
constexpr int kLargeTableN = 68;

/// Near the planner's choice, but fixed, so that the work counted does not depend on the machine.
int bench_window(int n) { return std::min(n / 2, 9 + (n / 4)); }

struct Case {
  Method method;
  int n;
  bool nim;
  int threads;
  int repeats;
  bool on_tbb_map = false;

  double seconds = 0;  ///< The best of the repeats.
  /// Child cubes looked up, or positions expanded; 0 where threads make it vary.
  std::uint64_t work = 0;
  std::uint64_t bytes_moved = 0;

  [[nodiscard]] std::string_view solver() const {
    return on_tbb_map ? "search-tbb-map" : name_of(method);
  }
  [[nodiscard]] std::string job() const {
    return fmt::format("{} to n = {}", nim ? "nim-values" : "winners", n);
  }
};

class Bench {
 public:
  Bench(const Options& settings, Console& console) : settings_(settings), console_(console) {}

  /// The cases take turns, so that a slow spell of the machine falls on all alike.
  void run(std::vector<Case>& cases) {
    const int rounds = std::ranges::max(cases, {}, &Case::repeats).repeats;
    for (int round = 0; round < rounds; ++round) {
      for (Case& one : cases) {
        if (round >= one.repeats) continue;
        const Case before = one;
        time(one);
        if (round == 0) continue;
        if (one.work != before.work) throw CheckFailed("the work of " + one.job() + " varies");
        one.seconds = std::min(one.seconds, before.seconds);
      }
    }
  }

  [[nodiscard]] Budget budget_with(int threads) const {
    Budget budget = bench_budget(settings_, threads, console_);
    budget.cluster = nullptr;
    return budget;
  }

 private:
  void time(Case& one) {
    const Budget budget = budget_with(one.threads);
    console_.begin_task(fmt::format("{}: {}", one.solver(), one.job()));
    const std::uint64_t counted = budget.progress->positions;
    const auto start = Clock::now();
    TableWork work;
    const Rows rows = one.on_tbb_map ? map_rows(one, budget) : sweep_rows(one, budget, work);
    one.seconds = seconds_since(start);
    one.work = work.children;
    if (one.method == Method::kSearch && one.threads == 1)
      one.work = budget.progress->positions - counted;
    one.bytes_moved = work.read_bytes + work.written_bytes;
    console_.end_task();
    // A fast wrong answer must not make a figure.
    for (const auto& [n, row] : rows) merge(agreed_[n], row, fmt::format("n = {}", n));
  }

  Rows sweep_rows(const Case& one, const Budget& budget, TableWork& work) const {
    SweepSpec spec{.game = find_game("simplified"),
                   .last = one.n,
                   .nim_to = one.nim ? one.n : 0,
                   .method = one.method,
                   .table = {&kernel_named(settings_.spec.kernel)}};
    if (one.method == Method::kTablebase) spec.table.window = bench_window(one.n);
    Sweep sweep(spec, budget);
    sweep.run({.on_finish = [&](const StepReport& step) {
      if (step.answers) work += step.answers->work;
    }});
    return sweep.rows();
  }

  [[nodiscard]] Rows map_rows(const Case& one, const Budget& budget) const {
    Rows rows;
    int n = 2;
    for (const int nim : nim_values_on_tbb_map(one.n, budget)) {
      rows[n] = agreed_.at(n);
      rows[n++].nim = nim;
    }
    return rows;
  }

  const Options& settings_;
  Console& console_;
  Rows agreed_;
};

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

std::string fixed_or_blank(double x, int digits) {
  return x == 0 ? "" : fmt::format("{:.{}f}", x, digits);
}

}  // namespace

std::string bench_simplified(const Options& settings, int threads, Console& console, Json& json) {
  const int search_n = settings.spec.n ? settings.spec.one_n() : kSearchN;
  const int table_n = search_n * kTableN / kSearchN;
  const int large_n = search_n * kLargeTableN / kSearchN;
  if (large_n > kLargestN) throw BadInput("--n: far more than the plain search can hold");

  using enum Method;
  std::vector<Case> cases = {{kPlain, search_n, true, 1, 1},
                             {kSearch, search_n, true, 1, 2},
                             {kSearch, search_n, true, threads, 2},
                             {kSearch, search_n, true, 1, 1, true},
                             {kSearch, search_n, true, threads, 1, true},
                             {kTablebase, search_n, true, 1, 7},
                             {kTablebase, table_n, false, 1, 7},
                             {kTablebase, table_n, false, threads, 7},
                             {kTablebase, table_n, true, threads, 1},
                             {kTablebase, large_n, false, threads, 2}};
  Bench bench(settings, console);
  bench.run(cases);
  std::map<int, double> bandwidth;
  for (const int count : {1, threads}) {
    // As large as the cubes of the table, which in a full run is far more than any cache.
    const std::uint64_t bytes = std::clamp(cases[6].bytes_moved / 5, kMiB, kGiB);
    bandwidth[count] = memory_bandwidth(bench.budget_with(count), bytes);
    json["bandwidth"].push_back({{"threads", count}, {"bytes_per_second", bandwidth[count]}});
  }

  Grid times{{"simplified", "solver", "threads", "seconds", "positions/s", "x plain", "x tbb map",
              "x 1 thread", "work"}};
  Grid traffic{{"tablebase", "threads", "bytes moved", "GB/s", "memory GB/s", "% of that"}};
  for (const Case& one : cases) {
    const std::uint64_t positions =
        count_positions({one.n, GapSet::ordinary(one.n)}, bench_window(one.n));
    // The time of the first case that `matches`, over that of this one.
    const auto ratio = [&](int digits, const auto& matches) {
      const auto other = std::ranges::find_if(
          cases, [&](const Case& c) { return c.n == one.n && c.nim == one.nim && matches(c); });
      return other == cases.end() ? "" : fixed_or_blank(other->seconds / one.seconds, digits);
    };
    times.rows.push_back(
        {one.job(), std::string(one.solver()), std::to_string(one.threads),
         fixed_or_blank(one.seconds, 3), format_count(static_cast<double>(positions) / one.seconds),
         ratio(1, [](const Case& c) { return c.method == kPlain; }),
         ratio(1, [&](const Case& c) { return c.on_tbb_map && c.threads == one.threads; }),
         ratio(
             2,
             [&](const Case& c) { return c.solver() == one.solver() && c.threads < one.threads; }),
         one.work == 0 ? "" : std::to_string(one.work)});
    json["cases"].push_back({{"game", "simplified"},
                             {"n", one.n},
                             {"nim", one.nim},
                             {"method", one.solver()},
                             {"threads", one.threads},
                             {"positions", positions},
                             {"seconds", one.seconds},
                             {"work", one.work == 0 ? Json() : Json(one.work)},
                             {"bytes_moved", one.bytes_moved}});
    if (one.method != kTablebase || one.n == search_n) continue;
    const double rate = static_cast<double>(one.bytes_moved) / one.seconds;
    traffic.rows.push_back({one.job(), std::to_string(one.threads), std::to_string(one.bytes_moved),
                            fixed_or_blank(rate / 1e9, 1),
                            fixed_or_blank(bandwidth[one.threads] / 1e9, 1),
                            fixed_or_blank(100 * rate / bandwidth[one.threads], 0)});
  }
  return times.aligned() + "\n" + traffic.aligned();
}

}  // namespace sylver::cli
