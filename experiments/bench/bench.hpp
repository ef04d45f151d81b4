// Times the solvers side by side. Ratios from one run hold up on a busy or different machine far
// better than times do.
#pragma once

#include "experiments/options/options.hpp"
#include "experiments/support/console.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

struct Bench {
  struct Case {
    Method method;
    int threads;
    int repeats = 3;
    int n = 0;
    bool nim = false;
    bool on_tbb_map = false;

    // A run measures these.
    double seconds = 0;
    std::uint64_t work = 0;  ///< It counts the positions expanded, or the child cubes looked up.
    std::uint64_t bytes = 0;
  };

  [[nodiscard]] Budget budget_with(int count) const {
    Budget budget = options.limits.budget();
    budget.threads = count;
    budget.cluster = nullptr;
    console.attach(budget);
    return budget;
  }

  /// Each case keeps its fastest run. The cases take turns, so that a slow spell of the machine
  /// falls on all alike.
  void time(std::vector<Case>& cases, const std::function<void(Case&, const Budget&)>& run) const {
    for (int round = 0; round < std::ranges::max(cases, {}, &Case::repeats).repeats; ++round) {
      for (Case& best : cases) {
        if (round >= best.repeats) continue;
        Case one = best;
        run(one, budget_with(one.threads));
        console.end_task();
        if (round == 0 || one.seconds < best.seconds) best = one;
      }
    }
  }

  const Options& options;
  Console& console;
  int threads;  ///< The cases run on one thread, and on this many.
  Json json;
};

// Each of these adds its cases to the JSON, and returns its tables. It throws CheckFailed if two
// solvers disagree, since a fast wrong answer must not make a figure.
std::string bench_simplified(Bench& bench);
std::string bench_classic(Bench& bench);
std::string bench_shifts(Bench& bench);
std::string bench_thirds(Bench& bench);

}  // namespace sylver::cli
