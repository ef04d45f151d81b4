// Answers questions about any position of Conway's game, finite or infinite, on one shared table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sylver/classic/prover.hpp"
#include "sylver/solve/game_model.hpp"

namespace sylver {

struct ClassicAnswer {
  Solution solution;
  /// Why part of the question is unanswered, as in "out of time"; empty if none is.
  std::string obstacle;
  /// More time would not help.
  bool final = false;

  /// While the winning moves are not all known: the losing moves that no general theorem covers,
  /// the moves left open, and the least of those that have not been looked at.
  std::vector<Refutation> refuted;
  std::vector<int> open;
  std::optional<int> unexamined_from;
};

/// Whether the outcome is known, with the nim-value and all moves if they were asked for.
bool answers(const Solution& solution, Question question);

class ClassicSolver {
 public:
  /// kAuto uses the theorems; kSearch and kPlain do not, and so take only finite positions.
  /// With a scratch folder in the budget, long searches are saved there and taken up again.
  explicit ClassicSolver(Budget budget, Method method = Method::kAuto, bool portable = false);

  /// Throws BadInput if the position is no game or the method does not apply, and TooLarge if it
  /// is past a limit and no theorem decides it.
  static void check(const Monoid& position, Question question, Method method);

  /// Whether the work might have no end, or would only add a move to a known outcome.
  static bool is_open_ended(const Monoid& position, Question question, Method method);

  /// Gives what is known at the budget's deadline, or after `seconds`. Throws as check() does.
  ClassicAnswer solve(const Monoid& position, Question question,
                      std::optional<double> seconds = std::nullopt);

  /// For a known outcome that solve() has given. `bytes` is beyond the solver's own memory. Throws
  /// as certify_classic() does.
  Certificate prove(const Monoid& position, const Solution& solved, std::uint64_t bytes);

  [[nodiscard]] FiniteSolver& finite() { return finite_; }

 private:
  void solve_finite(const Monoid& position, Question question, ClassicAnswer& answer);
  void solve_infinite(const Monoid& position, Question question, ClassicAnswer& answer);
  void add_infinite_nim(const Monoid& position, ClassicAnswer& answer);

  std::optional<Clock::time_point> deadline_;
  Budget budget_;  ///< With the deadline of the position at hand.
  Method method_;
  FiniteSolver finite_;
  Prover prover_;
};

}  // namespace sylver
