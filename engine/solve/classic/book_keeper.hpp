// Stands between a ClassicSolver and a book: it looks before any work, and writes down after it.
//
// The solver sees nothing of the book but refutations of its root's own moves, and keeps none of
// those. So no assumed fact can reach a search's table, a checkpoint or a certificate.
#pragma once

#include "sylver/classic/book/book.hpp"
#include "sylver/solve/classic/classic_solver.hpp"

namespace sylver {

class BookKeeper {
 public:
  /// Without a path it does nothing. A book that fails gets a note, and the work goes on.
  BookKeeper(const std::filesystem::path& path, const Budget& budget,
             const ClassicOptions& options);
  /// This is for work that is pointless without the book, so it passes the book's failures on.
  BookKeeper(Book& book, const Budget& budget, const ClassicOptions& options)
      : budget_(budget), options_(options), book_(&book) {}

  /// Gives the options for a solver whose answers come here.
  [[nodiscard]] ClassicOptions solver_options() const;

  // These throw CheckFailed on a contradiction.

  /// Gives only a whole answer. A forced method is never answered from the book.
  std::optional<Answer> recall(const Monoid& position, Question question);
  /// Lists the moves of an infinite position that the book refutes, for ClassicSolver::solve.
  /// `outcome_of` looks up an option, for a caller that knows more than the book does.
  std::vector<Refutation> refutations(
      const Monoid& position,
      const std::function<std::optional<Fact>(const Monoid&)>& outcome_of = nullptr);
  /// Takes an answer, and the `blocks` that a table has decided on its way. They are
  /// committed at once if they took any time, and otherwise by flush().
  void keep(const Monoid& position, const Answer& answer, std::vector<Fact> blocks = {});
  void flush();
  /// Adds what the book knows to an answer that was cut short.
  void complete(const Monoid& position, Question question, Answer& answer);

 private:
  /// A commit waits for the disk, so quick answers are committed together. The time between two
  /// commits is at least this, and at least as long as the last one took.
  static constexpr double kSecondsBetweenCommits = 0.5;

  [[nodiscard]] bool is_consulted() const { return book_ && options_.method == Method::kAuto; }
  void guarded(bool writes, const std::function<void()>& work);
  std::optional<Fact> look_up(const Monoid& position, Question question);
  /// Gives the facts that the answer may have used, of those that were lent for its position.
  std::vector<FactId> take_back_loans(const Monoid& position, const Answer& answer);

  const Budget& budget_;
  ClassicOptions options_;
  std::optional<Book> own_;
  Book* book_ = nullptr;
  bool writable_ = true;
  std::vector<Fact> asked_;
  std::vector<Fact> blocks_;
  Clock::time_point next_commit_ = Clock::now() + to_duration(kSecondsBetweenCommits);
  /// A refutation that a solver was given comes from these facts, and assumes these claims.
  struct Loan {
    std::vector<FactId> facts;
    std::vector<Premise> claims;
  };
  std::map<std::vector<int>, std::vector<Loan>> lent_;  ///< The key is the solver's position.
};

/// Takes the open moves that the book refutes off the lists of an unfinished answer, and drops a
/// provisional outcome that hangs on a position which it knows to be N.
void strike_refuted(Book& book, const Monoid& position, Answer& answer);

}  // namespace sylver
