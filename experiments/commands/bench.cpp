// Times the solvers side by side. Ratios from one run hold up on a busy or different machine far
// better than times do.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "experiments/classic/classic_bench.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/grid.hpp"
#include "sylver/solve/sweep.hpp"
#include "sylver/tablebase/census.hpp"

namespace sylver::cli {
namespace {

constexpr int kNimN = 42;
constexpr int kWinnersN = 60;

struct Case {
  Method method;
  int n;
  bool nim;
  int threads;
  int repeats;
  double seconds = 0;  ///< The best of the repeats.
};

class Bench {
 public:
  Bench(const Settings& settings, Console& console) : settings_(settings), console_(console) {}

  /// The cases take turns, so that a slow spell of the machine falls on all alike.
  void run(std::vector<Case>& cases) {
    const auto by_repeats = [](const Case& a, const Case& b) { return a.repeats < b.repeats; };
    const int rounds = std::max_element(cases.begin(), cases.end(), by_repeats)->repeats;
    for (int round = 0; round < rounds; ++round) {
      for (Case& one : cases) {
        if (round >= one.repeats) continue;
        const double seconds = time(one);
        one.seconds = round == 0 ? seconds : std::min(one.seconds, seconds);
      }
    }
  }

 private:
  double time(const Case& one) {
    Budget budget = budget_of(settings_, Clock::now());
    budget.threads = one.threads;
    console_.attach(budget);
    console_.begin_task(fmt::format("{} to n = {}", name_of(one.method), one.n));
    const auto start = Clock::now();
    Sweep sweep({.game = find_game("simplified"),
                 .last = one.n,
                 .nim_to = one.nim ? one.n : 0,
                 .method = one.method,
                 .table = {settings_.table.kernel}},
                budget);
    sweep.run();
    const double seconds = seconds_since(start);
    console_.end_task();
    // A fast wrong answer must not make a figure.
    for (const auto& [n, row] : sweep.rows()) agreed_[n].merge(n, row);
    return seconds;
  }

  const Settings& settings_;
  Console& console_;
  Rows agreed_;
};

Grid bench_simplified(const Settings& settings, int threads, Console& console, Json& json) {
  if (settings.n && settings.n->first != settings.n->last) throw BadInput("--n: bench takes one n");
  const int nim_n = settings.n ? settings.n->last : kNimN;
  const int winners_n = nim_n * kWinnersN / kNimN;
  if (winners_n > kLargestN) throw BadInput("--n: far more than the plain search can hold");

  std::vector<Case> cases = {{Method::kPlain, nim_n, true, 1, 1},
                             {Method::kSearch, nim_n, true, 1, 3},
                             {Method::kSearch, nim_n, true, threads, 3},
                             {Method::kTablebase, nim_n, true, 1, 9},
                             {Method::kTablebase, winners_n, false, 1, 9},
                             {Method::kTablebase, winners_n, false, threads, 9}};
  Bench(settings, console).run(cases);

  Grid grid{{"simplified", "solver", "threads", "seconds", "positions/s", "x plain", "x 1 thread"}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Case& one = cases[i];
    const std::uint64_t positions =
        count_positions({one.n, GapSet::ordinary(one.n)}, std::max(1, one.n * 2 / 5));
    const double over_plain = one.nim ? cases[0].seconds / one.seconds : 0;
    const double over_one = one.threads > 1 ? cases[i - 1].seconds / one.seconds : 0;
    const auto ratio = [](double x, int digits) {
      return x == 0 ? "" : fmt::format("{:.{}f}", x, digits);
    };
    grid.rows.push_back({fmt::format("{} to n = {}", one.nim ? "nim-values" : "winners", one.n),
                         std::string(name_of(one.method)), std::to_string(one.threads),
                         ratio(one.seconds, 3),
                         format_count(static_cast<double>(positions) / one.seconds),
                         ratio(over_plain, 1), ratio(over_one, 2)});
    json.push_back({{"game", "simplified"},
                    {"n", one.n},
                    {"nim", one.nim},
                    {"method", name_of(one.method)},
                    {"threads", one.threads},
                    {"positions", positions},
                    {"seconds", one.seconds}});
  }
  return grid;
}

ExitStatus run_bench(const Arguments& arguments) {
  const Settings settings = arguments.over();
  constexpr std::array<std::string_view, 2> kGames = {"simplified", "classic"};
  std::array<bool, 2> chosen = {arguments.words.empty(), arguments.words.empty() && !settings.n};
  for (const std::string& word : arguments.words)
    chosen[parse_choice(word, "benchmark", kGames)] = true;
  if (settings.n && !chosen[0]) throw BadInput("--n: does not apply to classic");

  const int threads = settings.threads.value_or(std::max(2, usable_cores()));
  Console console(settings.quiet);
  Json json = {{"processor", processor_name()}, {"kernel", settings.table.kernel->name}};
  std::string text = fmt::format("{}, {} kernel\n", processor_name(), settings.table.kernel->name);
  if (chosen[0])
    text += "\n" + bench_simplified(settings, threads, console, json["cases"]).aligned();
  if (chosen[1]) text += "\n" + bench_classic(settings, threads, console, json["cases"]).aligned();
  print(settings.json ? json.dump() + "\n" : text);
  return kAnswered;
}

}  // namespace

constinit const Command kBenchCommand = {
    "bench",
    kBench,
    "[simplified|classic]",
    "Time the solvers against the plain search, and on one thread against several",
    "  sylver bench\n"
    "  sylver bench classic\n"
    "  sylver bench --n 32 --kernel portable      (a quicker run, of simplified only)\n",
    run_bench};

}  // namespace sylver::cli
