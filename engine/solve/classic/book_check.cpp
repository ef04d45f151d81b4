#include "sylver/solve/classic/book_check.hpp"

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
        shifts_(third_of(budget), {.method = Method::kShifts, .double_check = true}),
        thirds_(third_of(budget), {.method = Method::kThirds, .double_check = true}) {}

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
      const auto table = any_.methods().table_checks(task, fact.answer.evidence, seconds);
      if (!table) return search_.solve(position, task.question, seconds);
      // The two kinds of table share one third of the memory.
      (table == Method::kShifts ? thirds_ : shifts_).methods().make_room();
      return (table == Method::kShifts ? shifts_ : thirds_).solve(position, task.question, seconds);
    } catch (const TooLarge&) {
      return {};
    }
  }

  ClassicSolver any_;
  ClassicSolver search_;
  ClassicSolver shifts_;
  ClassicSolver thirds_;
};

/// Runs `work`, and notes a contradiction that it meets.
void noting(BookCheck& check, const std::function<void()>& work) {
  try {
    work();
  } catch (const CheckFailed& contradiction) {
    check.contradictions.emplace_back(contradiction.what());
  }
}

/// Gives a turn to each of the facts' positions, unless it is beyond doubt or follows from other
/// facts. The least trusted and the cheapest go first. Returns those that need a longer turn.
/// The facts up to `last_old` were in the book before this check.
std::vector<Fact> take_turns(std::span<const Fact> facts, double seconds, FactId last_old,
                             Book& book, const Budget& budget, Recomputation& again,
                             BookCheck& check) {
  std::vector<Fact> confirmed;
  std::multimap<std::pair<Trust, int>, Fact> doubtful;
  const auto take = [&](const Monoid& position) {
    const std::optional<Fact> fact = book.recall(position, {true, true});
    if (!fact || fact->is_derived()) return;
    // What this check has found meanwhile may settle it. A second computation is the next check's.
    if (!fact->assumed() && fact->premises.front() > last_old) return confirmed.push_back(*fact);
    if (fact->trust() < Trust::kTwice)
      doubtful.emplace(std::pair(fact->trust(), level_of(position)), *fact);
  };
  book.reading([&] {
    for (const Fact& fact : facts) noting(check, [&] { take(Monoid(fact.position)); });
  });

  std::vector<Fact> hard;
  auto since = Clock::now();
  const auto commit = [&] {
    check.confirmed += confirmed.size();
    if (!confirmed.empty()) noting(check, [&] { book.add(std::exchange(confirmed, {})); });
    since = Clock::now();
  };
  for (const auto& [urgency, fact] : doubtful) {
    const auto start = Clock::now();
    noting(check, [&, &fact = fact] {
      const auto own = budget.spent() ? std::nullopt : again.confirm(fact, seconds, book);
      if (own) return confirmed.push_back(*own);
      // Work that ended early has met a limit, and more time would not help.
      seconds_since(start) < seconds ? void(++check.left) : hard.push_back(fact);
    });
    if (seconds_since(since) >= kSecondsOfConfirmations) commit();
  }
  commit();
  return hard;
}

}  // namespace

BookCheck check_book(Book& book, const Selection& selection, const Budget& budget) {
  BookCheck check;
  const FactId last_old = book.newest();
  std::vector<Fact> hard;
  double seconds = kFirstCheckSeconds;
  if (selection.position) {
    // A position that only follows from other facts has none of its own to select.
    hard = {{*selection.position}};
  } else {
    const std::size_t unseen =
        book.for_each_page(selection, Book::Order::kLeastTrustedFirst, [&](auto page) {
          // Each page has new solvers, since these remember something of every position.
          Recomputation again(budget);
          std::ranges::move(take_turns(page, seconds, last_old, book, budget, again, check),
                            back_inserter(hard));
          return !budget.spent();
        });
    check.left += unseen;
    seconds *= kCheckGrowth;
  }
  for (Recomputation again(budget); !hard.empty() && !budget.spent(); seconds *= kCheckGrowth)
    hard = take_turns(hard, seconds, last_old, book, budget, again, check);
  check.left += hard.size();
  sort_distinct(check.contradictions);
  return check;
}

void note_certified(const std::filesystem::path& book, const checker::Proved& proved,
                    const Budget& budget) {
  if (book.empty() || proved.game != Classic::kName || proved.position.empty()) return;
  if (!proved.hypotheses.empty()) return;
  Evidence evidence = Method::kCertificate;
  evidence.trust = Trust::kCertified;
  Fact fact{
      Monoid(proved.position).generators(),
      Answer::of({proved.winning_moves.begin(), proved.winning_moves.end()}, proved.nim, evidence)};
  fact.answer.outcome = proved.is_p ? Outcome::kP : Outcome::kN;
  fact.answer.moves_complete = proved.moves_complete;
  Book(book, budget).add({&fact, 1});
}

}  // namespace sylver
