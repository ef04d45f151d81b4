// Answers questions about any position of Conway's game, finite or infinite, on one shared table.
#pragma once

#include <memory>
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

  bool double_checked = false;
};

struct ClassicOptions {
  /// kAuto uses the theorems, and chooses between search and the shift method. kShifts takes
  /// positions of gcd 1 or 2. kSearch and kPlain use no theorem, and so take only finite positions.
  Method method = Method::kAuto;
  /// "auto", "avx512", "avx2" or "portable". One that this processor lacks is taken as "auto".
  std::string kernel = "auto";
  /// Computes each answer twice, each time in half the memory.
  bool double_check = false;
  /// Whether kAuto may choose the shift method.
  bool tables = true;
};

/// Whether the outcome is known, with the nim-value and all moves if they were asked for.
bool answers(const Solution& solution, Question question);

/// Throws CheckFailed if two answers to one question about the position contradict each other.
void require_agreement(const Solution& a, const Solution& b, const std::vector<int>& position);

class ClassicSolver {
 public:
  /// With a scratch folder in the budget, long work is saved there and taken up again.
  ClassicSolver(Budget budget, const ClassicOptions& options);
  explicit ClassicSolver(Budget budget, Method method = Method::kAuto, bool portable = false);
  ~ClassicSolver();

  /// Throws BadInput if the position is no game or the method does not apply, and TooLarge if it
  /// is past a limit and no theorem decides it.
  static void check(const Monoid& position, Question question, Method method);

  /// Whether the work might have no end, or would only add a move to a known outcome.
  static bool is_open_ended(const Monoid& position, Question question, Method method);

  /// Names the positions that solve() will be asked about, so that they can share shift tables.
  void expect(const std::vector<std::vector<int>>& positions, Question question);

  /// Gives what is known at the budget's deadline, or after `seconds`. Throws as check() does.
  ClassicAnswer solve(const Monoid& position, Question question,
                      std::optional<double> seconds = std::nullopt);

  /// For a known outcome that solve() has given. `bytes` is beyond the solver's own memory. Throws
  /// as certify_classic() does.
  Certificate prove(const Monoid& position, const Solution& solved, std::uint64_t bytes);

  /// Writes unfinished work to the scratch folder, if there is one.
  void save();
  void remove_saved();

  [[nodiscard]] FiniteSolver& finite() { return finite_; }
  /// Null if the shift method is not to be used.
  [[nodiscard]] ShiftSolver* tables() { return tables_.get(); }

  /// Whether a table may be used for the position, which depends on nothing else.
  bool may_use_table(const Monoid& position, Question question);

 private:
  ClassicAnswer solve_once(const Monoid& position, Question question);
  void check_again(const Monoid& position, Question question, ClassicAnswer& answer);

  void solve_finite(const Monoid& position, Question question, ClassicAnswer& answer);
  void solve_infinite(const Monoid& position, Question question, ClassicAnswer& answer);
  void add_infinite_nim(const Monoid& position, ClassicAnswer& answer);

  std::optional<Clock::time_point> deadline_;
  Budget budget_;  ///< With the deadline of the position at hand.
  Method method_;
  FiniteSolver finite_;
  std::shared_ptr<ShiftSolver> tables_;
  Prover prover_;
  /// Why one method stood in for the other in the position at hand; empty if none did.
  std::string shortage_;
  /// For the second computation. It shares the tables, which check themselves.
  std::unique_ptr<ClassicSolver> twin_;
};

}  // namespace sylver
