// Holds the methods of Conway's game, and makes every choice among them.
//
// Search is the method that always applies. A table is built where it is expected to be faster, but
// only after search has had a share of its time, since one small move often wins. Where a choice
// can change the move that is named, it goes by levels, which depend on the position alone.
#pragma once

#include "sylver/classic/automaton_method.hpp"
#include "sylver/classic/book/fact.hpp"
#include "sylver/classic/kunz_method.hpp"

namespace sylver {

class ShiftSolver;

struct ClassicOptions {
  /// kAuto uses the theorems, and chooses the method. kShifts takes positions of gcd 1 or 2,
  /// and kThirds those of gcd 1 or 3.
  /// kSearch and kPlain use no theorem, and so take only finite positions.
  Method method = Method::kAuto;
  /// "auto", "avx512", "avx2", "neon" or "portable". One that this processor lacks means "auto".
  std::string kernel = "auto";
  /// Computes each answer twice, each time in half the memory.
  bool double_check = false;
  /// Whether kAuto may choose a table.
  bool tables = true;
  /// Whether to keep the blocks that the tables decide on their way, for a book.
  bool keeps_block_facts = false;
  /// Whether a shift table drops a large table of search that earlier questions have left. It would
  /// otherwise save it, and each search load it again, which many small questions cannot pay.
  bool forgets = false;
  /// An undecided position gets its provisional outcome for this bound on the moves that are prime
  /// to its gcd, and a table stops there.
  std::optional<int> search_to;
  /// Whether a shift table goes on past that bound, since it may yet find a period.
  bool seeks_periods = false;

  /// Gives the bound for the table of this position, if it has one.
  [[nodiscard]] std::optional<int> bound_for(const Monoid& position) const {
    const bool bounded = position.gcd() == 3 || (position.gcd() == 2 && !seeks_periods);
    return bounded ? search_to : std::nullopt;
  }
  /// Whether that table would add nothing to an earlier answer.
  [[nodiscard]] bool is_searched_enough(const Monoid& position, const Answer& answer) const {
    const Provisional& known = answer.provisional;
    return !answer.known() && bound_for(position) && known.searched_to >= search_to &&
           !known.borrowed && (known.evidence.double_checked() || !double_check);
  }

  friend auto fields(ClassicOptions& o) {
    return std::tie(o.method, o.kernel, o.double_check, o.tables, o.keeps_block_facts, o.forgets,
                    o.search_to, o.seeks_periods);
  }
};

/// This is why the prover works on an infinite position.
enum class Aim : std::uint8_t { kOption, kRoot, kRootWithAllMoves };

class Portfolio {
 public:
  /// The portfolio of a second computation shares the tables of the `first`, which check
  /// themselves.
  Portfolio(const Budget& budget, const ClassicOptions& options, const Portfolio* first = nullptr);

  /// Throws BadInput if the position is no game or the method does not apply, and TooLarge if it
  /// is past a limit and no theorem decides it.
  static void check(const Monoid& position, Question question, Method method);
  /// Whether the work might have no end, or would only add a move to a known outcome.
  static bool is_open_ended(const Monoid& position, Question question,
                            const ClassicOptions& options);

  /// The same holds if the table that a bound asks for does not fit.
  [[nodiscard]] bool needs_time_limit(const Monoid& position, Question question) const {
    return is_open_ended(position, question, options_) ||
           (options_.bound_for(position) && !cheapest(position).fits);
  }

  [[nodiscard]] const ClassicOptions& options() const { return options_; }
  /// Makes the task of a table.
  [[nodiscard]] Task task_for(const Monoid& position, Question question = {false, false}) const {
    return {.position = position, .question = question, .search_to = options_.bound_for(position)};
  }

  // Planning.

  /// Gives the table that may be built for the question, or null if search has all of it.
  ClassicMethod* table_for(const Monoid& position, Question question);
  struct Choice : Cost {
    std::string_view table;  ///< This names the kind of table, and is empty for search.
    bool fits = true;
  };
  /// Estimates the cheapest way to the outcome.
  [[nodiscard]] Choice cheapest(const Monoid& position) const;
  /// Gives the table's method if a table, and not search, should check a fact, after `seconds` were
  /// not enough.
  std::optional<Method> table_checks(const Task& task, const Evidence& first, double seconds);
  /// Names the positions that will be asked about, so that they can share tables.
  void expect(const std::vector<std::vector<int>>& positions, Question question);

  // These solve. They throw TooLarge or Stopped, and `found` then holds what is known.

  /// Finds the winning moves of a finite position, or of any if the method is forced.
  void find_moves(const Monoid& position, Question question, Analysis& found);
  int nim(const Monoid& position);
  [[nodiscard]] bool takes_groups() const {
    return options_.method == Method::kAuto && options_.tables && !options_.double_check;
  }
  /// Solves a position and its followers on one Kunz table. Call it only if takes_groups() holds.
  /// Gives nothing if one at a time is faster, or if the table would take longer than `seconds`.
  std::vector<Analysis> solve_together(const Task& task, double seconds);

  // The prover has these for an infinite position.

  /// Lets a table work for this level. Returns false if the level is for search.
  bool try_table(const Monoid& position, Aim aim, int level, Analysis& found);
  /// If an earlier turn began a table, this gives the last level that search had before that.
  std::optional<int> searched_to(const Task& task);
  /// Gives the first odd move that is left to the automaton, if any is.
  [[nodiscard]] std::optional<int> automaton_start(const Monoid& position) const;
  std::optional<OddMoves> odd_moves(const Monoid& position, std::optional<int> level = {});
  /// Puts large tables aside.
  void make_room();
  /// Makes room for search, and gives it.
  FiniteSolver& search();
  /// This much memory is left for the prover's records.
  [[nodiscard]] std::uint64_t record_bytes() const { return record_bytes_; }

  /// Readies the methods for a new question.
  void begin_question();
  /// Says why one method stood in for another in this question, if one did. With more memory, the
  /// answer might name another move.
  [[nodiscard]] const std::string& shortage() const { return shortage_; }
  std::vector<Fact> take_block_facts();
  void save();
  void remove_saved();

  /// Gives null if such tables are not to be used.
  [[nodiscard]] ShiftSolver* shift_tables() const { return shifts_.get(); }

 private:
  /// Gives the first of the tables that applies, or null.
  [[nodiscard]] ClassicMethod* table_that_applies(const Task& task) const;
  [[nodiscard]] bool is_past_quick_search(const Monoid& position, Question question) const;
  /// Runs `work`. If the memory or a limit stops it, this notes the shortage and returns false.
  bool unless_short(const std::function<void()>& work);

  const Budget& budget_;
  ClassicOptions options_;
  std::uint64_t record_bytes_;
  FiniteSolver search_;
  AutomatonMethod automaton_;
  KunzMethod kunz_;
  std::shared_ptr<ShiftSolver> shifts_;
  /// These are the tables that take one position. A new method goes in this list.
  std::vector<ClassicMethod*> tables_;
  std::string shortage_;
};

}  // namespace sylver
