// The automaton of the periodicity theorem, as a method: it decides the large odd moves of a
// position of gcd 2, or gives its nim-value. Search decides the finite positions that it starts
// from.
#pragma once

#include <fmt/format.h>

#include "sylver/classic/finite_solver.hpp"

namespace sylver {

class AutomatonMethod final : public ClassicMethod {
 public:
  AutomatonMethod(FiniteSolver& search, const Budget& budget, std::uint64_t bytes)
      : ClassicMethod(budget), search_(search), bytes_(bytes) {}

  [[nodiscard]] bool applies(const Task& task) const override {
    return periodicity_applies(task.position);
  }

  /// Sets the `odd_moves` of the analysis, and its `nim` if that is asked for.
  bool run(const Task& task, std::span<Analysis> found) override {
    if (!applies(task)) throw TooLarge("the position is too wide for the automaton");
    PeriodicityTask work = {.most_bytes = bytes_};
    work.value = [&](const Monoid& finite) {
      return task.question.nim ? search_.nim(finite) : (search_.is_p(finite) ? 0 : 1);
    };
    if (task.level) {
      work.most_nodes = std::uint64_t{1} << (*task.level - kNodeLag);
      work.most_work = std::uint64_t{1} << (*task.level + kWorkLead);
    }
    std::optional<OddMoves>& odd = found[0].odd_moves;
    for (work.layers = task.question.nim ? 2 : 1; work.layers <= kMostLayers; work.layers *= 2) {
      odd = run_periodicity(task.position, work, budget_);
      if (task.level) return odd.has_value();
      if (!odd || !odd->complete) throw OutOfMemory();
      if (!task.question.nim) return true;
      found[0].nim = odd->nim;
      if (odd->nim < work.layers) return true;
    }
    throw TooLarge(fmt::format("its nim-value is at least {}, and may be infinite", kMostLayers));
  }

 private:
  /// Nim-values are told apart up to this.
  static constexpr int kMostLayers = 32;
  /// A level allows 2^(level - lag) nodes and 2^(level + lead) steps, as tuned on positions that
  /// hold 16. Search visits few of the nodes, so it pays to search for long before building them
  /// all.
  static constexpr int kNodeLag = 8;
  static constexpr int kWorkLead = 7;

  FiniteSolver& search_;
  std::uint64_t bytes_;
};

}  // namespace sylver
