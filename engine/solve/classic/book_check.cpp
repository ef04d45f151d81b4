#include "sylver/solve/classic/book_check.hpp"

#include <map>

#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/classic_solver.hpp"

namespace sylver {
namespace {

/// The facts take turns, so that a hard one does not hold up the others.
constexpr double kFirstCheckSeconds = 0.05;
constexpr double kCheckGrowth = 4;
/// Quick confirmations are committed together, about this often.
constexpr double kSecondsOfConfirmations = 0.5;

class Recomputation {
 public:
  explicit Recomputation(const Budget& budget)
      : any_(third_of(budget)),
        search_(third_of(budget), {.kernel = "portable", .tables = false}),
        tables_(third_of(budget), {.method = Method::kShifts, .double_check = true}) {}

  /// Gives the fact as our own, if `seconds` are enough for each of its parts. On a contradiction
  /// it adds what it has found to the book, and throws CheckFailed.
  std::optional<Fact> confirm(const Fact& fact, double seconds, Book& book) {
    const Answer& claim = fact.answer;
    const Monoid position(fact.position);
    std::vector<Fact> parts;
    // Another method may name another move, so a partial list is checked by its P-positions.
    for (const int move : narrowed(claim.winning_moves)) {
      if (claim.moves_complete) break;
      parts.push_back({position.with(move).generators(), Answer::of({}, {}, claim.evidence)});
    }
    if (parts.empty() || claim.nim) parts.push_back(fact);
    Evidence evidence;
    for (const Fact& part : parts) {
      const Fact own{part.position, solve(part, seconds)};
      if (!own.answer.known()) return std::nullopt;
      if (!agree(part.answer, own.answer)) {
        book.add({&own, 1});
        report_contradiction(part, own);
      }
      if (!own.answer.covers(question_in(part))) return std::nullopt;
      evidence = own.answer.evidence;
    }
    evidence.trust = fact.assumed() ? Trust::kOnce : Trust::kTwice;
    Fact confirmed{fact.position, claim};
    confirmed.answer.evidence = confirmed.answer.nim_evidence = evidence;
    return confirmed;
  }

 private:
  static Budget third_of(Budget budget) {
    budget.memory -= budget.working_memory() / 3 * 2;
    return budget;
  }

  static Question question_in(const Fact& fact) {
    const Answer& claim = fact.answer;
    return {claim.nim.value_or(0) != 0, claim.moves_complete && claim.outcome == Outcome::kN};
  }

  Answer solve(const Fact& fact, double seconds) {
    const Monoid position(fact.position);
    const Task task{position, question_in(fact)};
    try {
      if (fact.assumed()) return any_.solve(position, task.question, seconds);
      const bool by_table = tables_.methods().table_checks(task, fact.answer.evidence, seconds);
      return (by_table ? tables_ : search_).solve(position, task.question, seconds);
    } catch (const TooLarge&) {
      return {};
    }
  }

  ClassicSolver any_;
  ClassicSolver search_;
  ClassicSolver tables_;
};

class BookChecker {
 public:
  BookChecker(Book& book, const Budget& budget) : book_(book), budget_(budget) {}

  /// Gives a turn to each of the positions that is in doubt, the cheapest first. It adds those that
  /// need a longer turn to `hard`.
  void take_turns(std::span<const std::vector<int>> positions, double seconds, Recomputation& again,
                  Book::Page& hard) {
    auto since = Clock::now();
    for (const auto& [urgency, fact] : doubtful_facts(positions)) {
      const auto start = Clock::now();
      noting_contradictions([&, &fact = fact] {
        const auto confirmed = budget_.spent() ? std::nullopt : again.confirm(fact, seconds, book_);
        if (confirmed) return confirmed_.push_back(*confirmed);
        // Work that ended early has met a limit, and more time would not help.
        seconds_since(start) < seconds ? void(++result.left) : hard.push_back(fact.position);
      });
      if (seconds_since(since) < kSecondsOfConfirmations) continue;
      commit();
      since = Clock::now();
    }
    commit();
  }

  BookCheck result;

 private:
  void noting_contradictions(const std::function<void()>& work) {
    try {
      work();
    } catch (const CheckFailed& contradiction) {
      result.contradictions.emplace_back(contradiction.what());
    }
  }

  /// Recalls each position, unless it is beyond doubt or follows from other facts.
  std::multimap<std::pair<Trust, int>, Fact> doubtful_facts(
      std::span<const std::vector<int>> positions) {
    std::multimap<std::pair<Trust, int>, Fact> by_urgency;
    const auto take = [&](const Monoid& position) {
      const std::optional<Fact> fact = book_.recall(position, {true, true});
      if (fact && !fact->is_derived() && fact->trust() < Trust::kTwice)
        by_urgency.emplace(std::pair(fact->trust(), level_of(position)), *fact);
    };
    book_.reading([&] {
      for (const auto& position : positions) noting_contradictions([&] { take(Monoid(position)); });
    });
    return by_urgency;
  }

  void commit() {
    if (confirmed_.empty()) return;
    result.confirmed += confirmed_.size();
    noting_contradictions([this] { book_.add(std::exchange(confirmed_, {})); });
  }

  Book& book_;
  const Budget& budget_;
  std::vector<Fact> confirmed_;
};

}  // namespace

BookCheck check_book(Book& book, const Selection& selection, const Budget& budget) {
  BookChecker checker(book, budget);
  // A position that only follows from other facts has none of its own to select.
  Book::Page hard = selection.position ? Book::Page{*selection.position} : Book::Page();
  double seconds = kFirstCheckSeconds;
  if (!selection.position) {
    std::size_t queued = 0;
    book.within(budget,
                [&] { queued = book.queue_positions(selection, Book::Order::kLeastTrustedFirst); });
    while (queued > 0 && !budget.spent()) {
      const Book::Page page = book.next_positions();
      queued -= page.size();
      // Each page has new solvers, since these remember something of every position.
      Recomputation again(budget);
      checker.take_turns(page, seconds, again, hard);
    }
    checker.result.left += queued;
    seconds *= kCheckGrowth;
  }
  for (Recomputation again(budget); !hard.empty() && !budget.spent(); seconds *= kCheckGrowth)
    checker.take_turns(std::exchange(hard, {}), seconds, again, hard);
  checker.result.left += hard.size();
  sort_distinct(checker.result.contradictions);
  return checker.result;
}

void note_certified(const std::filesystem::path& book, const checker::Proved& proved,
                    const Budget& budget) {
  if (book.empty() || proved.game != Classic::kName || proved.position.empty()) return;
  Evidence evidence = Method::kCertificate;
  evidence.trust = Trust::kCertified;
  Fact fact{
      Monoid(proved.position).generators(),
      Answer::of({proved.winning_moves.begin(), proved.winning_moves.end()}, proved.nim, evidence)};
  fact.answer.outcome = proved.is_p ? Outcome::kP : Outcome::kN;
  fact.answer.moves_complete = proved.moves_complete;
  Book(book, Patience::within(budget)).add({&fact, 1});
}

}  // namespace sylver
