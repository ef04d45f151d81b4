#include "sylver/solve/classic/book_keeper.hpp"

#include "sylver/classic/shifts/table_kind.hpp"

namespace sylver {
namespace {

/// A position below this level is solved sooner than its options are looked up.
constexpr int kFirstLookupLevel = 15;
/// Moves are looked up to the first of these at most, and without a last candidate to the second.
constexpr int kMostLookedUp = 2000;
constexpr int kUsuallyLookedUp = 400;

/// Gives the evidence of an answer that takes the fact from the book.
Evidence by_book(const Fact& fact) {
  Evidence evidence = Method::kBook;
  evidence.trust = fact.trust();
  evidence.source = fact.answer.evidence.source;
  evidence.premises = fact.answer.evidence.premises;
  return evidence;
}

std::optional<int> reply_in(const Fact& fact) {
  const std::vector<int> moves = narrowed(fact.answer.winning_moves);
  return moves.empty() ? std::nullopt : std::optional(moves.front());
}

Answer answer_from(const Fact& fact) {
  Answer answer = fact.answer;
  answer.evidence = answer.nim_evidence = by_book(fact);
  if (const std::optional<int> move = reply_in(fact)) {
    answer.argument = fmt::format("{} leaves {}, which is P; ", *move,
                                  in_braces(Monoid(fact.position).with(*move)));
  }
  answer.argument += "the book has this";
  // The premises of an assumed answer name its sources.
  if (fact.assumed()) return answer;
  answer.argument += " from " + fact.source();
  if (!fact.is_derived()) answer.argument += ", by " + fact.answer.method();
  return answer;
}

}  // namespace

BookKeeper::BookKeeper(const std::filesystem::path& path, const Budget& budget,
                       const ClassicOptions& options)
    : budget_(budget), options_(options) {
  if (path.empty()) return;
  const double half = budget.seconds_left().value_or(HUGE_VAL) / 2;
  try {
    book_ = &own_.emplace(path, budget, std::clamp(half, 0.2, Database::kPatience));
  } catch (const std::runtime_error& failure) {
    budget.note(fmt::format("{}; going on without it", failure.what()));
  }
}

ClassicOptions BookKeeper::solver_options() const {
  ClassicOptions options = options_;
  options.keeps_block_facts = book_ != nullptr;
  return options;
}

void BookKeeper::guarded(bool writes, const std::function<void()>& work) {
  try {
    if (book_ != nullptr && (writable_ || !writes)) work();
  } catch (const SystemFailure& failure) {
    if (!own_) throw;
    budget_.note(fmt::format("{}; {}", failure.what(),
                             writes ? "nothing is added to it" : "going on without it"));
    writable_ = false;
    if (!writes) book_ = nullptr;
  }
}

std::optional<Fact> BookKeeper::look_up(const Monoid& position, Question question) {
  std::optional<Fact> fact;
  if (is_consulted()) guarded(false, [&] { fact = book_->recall(position, question); });
  return fact;
}

std::optional<Answer> BookKeeper::recall(const Monoid& position, Question question) {
  std::optional<Fact> fact = look_up(position, question);
  if (!fact) return std::nullopt;
  Answer answer = answer_from(*fact);
  const bool names_move = answer.moves_complete || !answer.winning_moves.empty();
  if (!answer.covers(question) || !names_move) return std::nullopt;
  if (options_.double_check && !answer.evidence.double_checked()) return std::nullopt;
  fact->answer = answer;
  if (fact->id == 0) asked_.push_back(std::move(*fact));
  return answer;
}

std::vector<Refutation> BookKeeper::refutations(
    const Monoid& position, const std::function<std::optional<Fact>(const Monoid&)>& outcome_of) {
  std::vector<Refutation> refuted;
  // A double check has to compute everything.
  if (!is_consulted() || options_.double_check || position.gcd() < 2) return refuted;
  if (position.gcd() == 2 && position.genus() > 0 && level_of(position) < kFirstLookupLevel)
    return refuted;
  const auto last = std::min<std::int64_t>(last_candidate(position, {}).value_or(kUsuallyLookedUp),
                                           kMostLookedUp);
  std::vector<Loan>& loans = lent_[position.generators()] = {};
  const auto look_up_all = [&] {
    for (int move = 2; move <= last; ++move) {
      if (position.contains(move) || loses_untried(position, {}, move)) continue;
      const Monoid option = position.with(move);
      const std::optional<Fact> fact =
          outcome_of ? outcome_of(option) : book_->recall(option, {false, false});
      if (!fact || fact->answer.outcome != Outcome::kN) continue;
      refuted.push_back({move, reply_in(*fact), by_book(*fact)});
      loans.push_back({fact->premises, fact->answer.evidence.premises});
    }
  };
  guarded(false, [&] { book_->reading(look_up_all); });
  return refuted;
}

std::vector<FactId> BookKeeper::take_back_loans(const Monoid& position, const Answer& answer) {
  std::vector<FactId> used;
  const auto loans = lent_.extract(position.generators());
  if (!loans || !(answer.assumed() || answer.evidence.methods.has(Method::kBook))) return used;
  const std::vector<Premise> assumed = answer.premises();
  for (const auto& [facts, claims] : loans.mapped()) {
    // An assumed refutation that was used has left its claims in the answer.
    if (std::includes(assumed.begin(), assumed.end(), claims.begin(), claims.end()))
      used.insert(used.end(), facts.begin(), facts.end());
  }
  return used;
}

void BookKeeper::keep(const Monoid& position, const Answer& answer, std::vector<Fact> blocks) {
  if (book_ == nullptr || position.gcd() == 0) return;
  std::ranges::move(blocks, back_inserter(blocks_));
  // What an unfinished question has shown of its options is all that is left of its work.
  for (const auto& [move, reply, evidence] : answer.left.refuted) {
    const Monoid option = position.with(move);
    const bool took_work =
        !option.finite() || (evidence.is_search_alone() && level_of(option) >= kFirstLookupLevel);
    if (!took_work || evidence.methods.has(Method::kBook) || shifts::has_table_method(evidence))
      continue;
    asked_.push_back({option.generators(), {.outcome = Outcome::kN, .evidence = evidence}});
    if (reply) asked_.back().answer.winning_moves = {*reply};
  }
  std::vector<FactId> premises = take_back_loans(position, answer);
  if (answer.known()) asked_.push_back({position.generators(), answer, std::move(premises)});
  if (Clock::now() >= next_commit_) flush();
}

void BookKeeper::flush() {
  const auto start = Clock::now();
  const std::vector<Fact> asked = std::exchange(asked_, {});
  const std::vector<Fact> blocks = std::exchange(blocks_, {});
  if (!asked.empty() || !blocks.empty()) guarded(true, [&] { book_->add(asked, blocks); });
  next_commit_ = Clock::now() + to_duration(std::max(kSecondsBetweenCommits, seconds_since(start)));
}

void BookKeeper::complete(const Monoid& position, Question question, Answer& answer) {
  const std::optional<Fact> fact = look_up(position, question);
  if (fact &&
      (!answer.known() || fact->answer.winning_moves.size() > answer.winning_moves.size())) {
    Answer known = answer_from(*fact);
    known.stop(Stopped(answer.stop_message, answer.stop_reason));
    known.explain_stop();
    merge(answer, known, in_braces(position));
  }
  if (is_consulted()) guarded(false, [&] { strike_refuted(*book_, position, answer); });
}

void strike_refuted(Book& book, const Monoid& position, Answer& answer) {
  const auto is_n = [&](const std::vector<int>& open) {
    const std::optional<Fact> fact = book.recall(Monoid(open), {false, false});
    return fact && fact->answer.outcome == Outcome::kN;
  };
  const std::vector<std::vector<int>>& premises = answer.provisional.hangs_on;
  if (const auto won = std::ranges::find_if(premises, is_n);
      answer.provisional.exists() && won != premises.end()) {
    answer.postscript +=
        fmt::format("; this bound is too low for a provisional outcome, since {} is known to be N",
                    in_braces(*won));
    answer.provisional = {};
  }
  for (const int move : std::vector(answer.left.open)) {
    const std::optional<Fact> fact = book.recall(position.with(move), {false, false});
    if (fact && fact->answer.outcome == Outcome::kN)
      answer.refute({move, reply_in(*fact), fact->answer.evidence});
  }
}

}  // namespace sylver
