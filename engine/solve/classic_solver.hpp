// Answers questions about any position of Conway's game, finite or infinite, on one shared table.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/classic/theorems.hpp"
#include "sylver/solve/game_model.hpp"

namespace sylver {

class ShiftSolver;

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
  StopReason stop_reason = StopReason::kNone;
  std::vector<EvenPosition> even_positions;  ///< See ClassicOptions.

  [[nodiscard]] Answer answer() const;
};

struct ClassicOptions {
  /// kAuto uses the theorems, and chooses between search and the shift method. kShifts takes
  /// positions of gcd 1 or 2. kSearch and kPlain use no theorem, and so take only finite positions.
  Method method = Method::kAuto;
  /// "auto", "avx512", "avx2", "neon" or "portable". One that this processor lacks means "auto".
  std::string kernel = "auto";
  /// Computes each answer twice, each time in half the memory.
  bool double_check = false;
  /// Whether kAuto may choose the shift method.
  bool tables = true;
  /// Whether an answer brings the even positions that its shift tables have decided, for a book.
  bool keeps_even_positions = false;
  /// Whether a question drops a large table of search that earlier ones have left. Each shift table
  /// would otherwise save it, and each search load it again, which many small questions cannot pay.
  bool forgets = false;
};

/// Whether the outcome is known, with the nim-value and all moves if they were asked for.
bool answers(const Solution& solution, Question question);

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
  /// The same, given some losing moves of an infinite position, ascending. An answer that rests on
  /// them names their theorems, and the solver keeps nothing that follows from them.
  ClassicAnswer solve(const Monoid& position, Question question, std::optional<double> seconds,
                      std::span<const Refutation> known);

  /// For a known outcome that solve() has given. `bytes` is beyond the solver's own memory. Throws
  /// as certify_classic() does.
  Certificate prove(const Monoid& position, const Solution& solved, std::uint64_t bytes);

  /// Writes unfinished work to the scratch folder, if there is one.
  void save();
  void remove_saved();

  [[nodiscard]] FiniteSolver& finite();
  /// Null if the shift method is not to be used. Its type is not among the installed headers.
  [[nodiscard]] ShiftSolver* tables();

  /// Whether a table may be used for the position, which depends on nothing else.
  bool may_use_table(const Monoid& position, Question question);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sylver
