// Answers questions about any position of Conway's game, finite or infinite. What one question has
// found is kept for the next.
#pragma once

#include "sylver/classic/prover.hpp"
#include "sylver/proof/certificate.hpp"

namespace sylver {

/// This is the stop of a table that has tried all the moves that were asked for.
inline Stopped reached_bound(int search_to) {
  return Stopped(fmt::format("searched to {}", search_to), StopReason::kLimit);
}

class ClassicSolver {
 public:
  /// With a scratch folder in the budget, long work is saved there and taken up again. `first` is
  /// for the solver of a second computation.
  explicit ClassicSolver(Budget budget, const ClassicOptions& options = {},
                         const Portfolio* first = nullptr);

  /// Returns with what is known at the budget's deadline, or after `seconds`. `known` are losing
  /// moves of an infinite position, ascending: an answer that rests on them takes on their
  /// evidence, and the solver keeps nothing that follows from them. Throws as Portfolio::check()
  /// does.
  Answer solve(const Monoid& position, Question question,
               std::optional<double> seconds = std::nullopt,
               std::span<const Refutation> known = {});

  /// Gives the answers of Portfolio::solve_together().
  std::vector<Answer> solve_together(const Task& task, double seconds);

  /// Certifies a known outcome that solve() has given without tables, or else a provisional one of
  /// any solver, whose open_positions() are `open`. `bytes` is beyond the solver's own memory.
  /// Throws as certify_classic() does.
  Certificate prove(const Monoid& position, const Answer& solved, std::uint64_t bytes,
                    const OpenPositions& open = {});

  Portfolio& methods() { return methods_; }
  /// Lists what the last infinite position hangs on, if it was left undecided.
  [[nodiscard]] const OpenPositions& open_positions() const { return open_; }

 private:
  Answer solve_once(const Monoid& position, Question question, std::span<const Refutation> known);
  Answer solve_finite(const Monoid& position, Question question);
  Answer solve_infinite(const Monoid& position, Question question,
                        std::span<const Refutation> known);
  void add_nim(const Monoid& position, Answer& answer);

  std::optional<Clock::time_point> deadline_;
  Budget budget_;  ///< It has the deadline of the position at hand.
  Method method_;
  Portfolio methods_;
  Prover prover_{methods_, budget_};
  OpenPositions open_;
  std::unique_ptr<ClassicSolver> twin_;  ///< It makes the second computation.
};

}  // namespace sylver
