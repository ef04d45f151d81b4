#include "sylver/solve/classic/book_keeper.hpp"

#include <fmt/format.h>

#include "sylver/classic/effort.hpp"
#include "sylver/classic/explain.hpp"

namespace sylver {
namespace {

/// A commit waits for the disk, so quick answers are committed together.
constexpr double kSecondsBetweenCommits = 0.5;
/// A position below this level is solved sooner than its options are looked up.
constexpr int kFirstLookupLevel = 15;
/// The moves that are looked up, where a position has a last candidate and where it has none.
constexpr int kMostLookedUp = 2000;
constexpr int kUsuallyLookedUp = 400;

Theorems by_book(const Fact& fact) {
  Theorems used = Theorem::kBook;
  if (fact.assumed()) used |= Theorem::kAssumed;
  return used;
}

int reply_in(const Fact& fact) {
  return fact.solution.winning_moves.empty() ? 0 : fact.solution.winning_moves.front();
}

Answer answer_from(const Fact& fact) {
  Answer answer = Answer::of(fact.solution);
  answer.method = by_book(fact).method();
  answer.moves_from.double_checked = !fact.assumed() && fact.checked >= Checked::kTwice;
  const int move = reply_in(fact);
  answer.reason = fmt::format(
      "{}{} {}",
      move == 0 ? ""
                : fmt::format("{} leaves {}, which is P; ", move,
                              in_braces(Monoid(fact.position).with(move))),
      fact.assumed() ? "this is assumed, as the book has it from" : "the book has this from",
      fact.source);
  if (!fact.assumed() && !fact.is_derived()) answer.reason += ", by " + fact.solution.method;
  return answer;
}

bool is_whole(const Answer& answer, Question question) {
  return answer.covers(question) && (answer.moves_complete || !answer.winning_moves.empty());
}

}  // namespace

BookKeeper::BookKeeper(const std::filesystem::path& path, const Budget& budget,
                       const ClassicOptions& options)
    : budget_(budget), options_(options) {
  if (path.empty()) return;
  Patience patience = Patience::within(budget);
  patience.seconds =
      std::clamp(budget.seconds_left().value_or(HUGE_VAL) / 2, 0.2, patience.seconds);
  try {
    book_ = &own_.emplace(path, patience);
  } catch (const std::runtime_error& failure) {
    budget.note(fmt::format("{}; going on without it", failure.what()));
  }
}

ClassicOptions BookKeeper::solver_options() const {
  ClassicOptions options = options_;
  options.keeps_even_positions = book_ != nullptr;
  return options;
}

bool BookKeeper::is_consulted() const {
  return book_ != nullptr && options_.method == Method::kAuto;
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
  if (!is_whole(answer, question)) return std::nullopt;
  if (options_.double_check && !answer.moves_from.double_checked) return std::nullopt;
  fact->solution.method = answer.method;
  if (fact->id == 0) asked_.push_back(std::move(*fact));
  return answer;
}

std::vector<Refutation> BookKeeper::refutations(const Monoid& position) {
  std::vector<Refutation> refuted;
  // A double check has to compute everything.
  if (!is_consulted() || options_.double_check || position.gcd() < 2) return refuted;
  if (position.gcd() == 2 && position.genus() > 0 && level_of(position) < kFirstLookupLevel)
    return refuted;
  const auto last = std::min<std::int64_t>(last_candidate(position, {}).value_or(kUsuallyLookedUp),
                                           kMostLookedUp);
  std::vector<FactId>& premises = lent_[position.generators()] = {};
  const auto look_up_all = [&] {
    for (int move = 2; move <= last; ++move) {
      if (position.contains(move) || loses_untried(position, {}, move)) continue;
      const std::optional<Fact> fact = book_->recall(position.with(move), {false, false});
      if (!fact || fact->solution.outcome != Outcome::kN) continue;
      refuted.push_back({move, reply_in(*fact), by_book(*fact)});
      premises.insert(premises.end(), fact->premises.begin(), fact->premises.end());
    }
  };
  guarded(false, [&] { book_->reading(look_up_all); });
  return refuted;
}

void BookKeeper::keep(const std::vector<EvenPosition>& positions) {
  for (const auto& [position, solution] : positions) even_.push_back(own_fact(position, solution));
}

void BookKeeper::keep(const Monoid& position, const ClassicAnswer& answer) {
  if (book_ == nullptr || position.gcd() == 0) return;
  keep(answer.even_positions);
  // What an unfinished question has shown of its options is all that is left of its work.
  for (const auto& [move, reply, theorems] : answer.refuted) {
    const Monoid option = position.with(move);
    const bool took_work =
        !option.finite() || (theorems.empty() && level_of(option) >= kFirstLookupLevel);
    if (!took_work || theorems.has(Theorem::kBook) || theorems.has(Theorem::kShifts)) continue;
    const std::vector<int> replies(reply == 0 ? 0 : 1, reply);
    asked_.push_back(
        own_fact(option.generators(), {Outcome::kN, {}, replies, false, theorems.method()}));
  }
  const auto lent = lent_.extract(position.generators());
  if (answer.solution.outcome != Outcome::kUnknown) {
    Fact& fact =
        asked_.emplace_back(own_fact(position.generators(), answer.solution,
                                     answer.double_checked ? Checked::kTwice : Checked::kOnce));
    if (lent && uses_book(fact.solution.method)) fact.premises = lent.mapped();
  }
  if (seconds_since(flushed_at_) >= kSecondsBetweenCommits) flush();
}

void BookKeeper::flush() {
  const std::vector<Fact> asked = std::exchange(asked_, {});
  const std::vector<Fact> even = std::exchange(even_, {});
  if (!asked.empty() || !even.empty()) guarded(true, [&] { book_->add(asked, even); });
  flushed_at_ = Clock::now();
}

void BookKeeper::complete(const Monoid& position, Question question, Answer& answer) {
  const std::optional<Fact> fact = look_up(position, question);
  if (fact &&
      (!answer.known() || fact->solution.winning_moves.size() > answer.winning_moves.size())) {
    Answer known = answer_from(*fact);
    require_agreement(answer, known, in_braces(position));
    if (!answer.stop_message.empty()) known.reason += " (" + answer.stop_message + ")";
    known.stop(Stopped(answer.stop_message, answer.stop_reason));
    answer = std::move(known);
  }
  if (is_consulted()) guarded(false, [&] { strike_refuted(*book_, position, answer); });
}

void strike_refuted(Book& book, const Monoid& position, Answer& answer) {
  Answer::Partial partial = answer.partial;
  bool assumed = false;
  std::erase_if(partial.open, [&](int move) {
    const std::optional<Fact> fact = book.recall(position.with(move), {false, false});
    if (!fact || fact->solution.outcome != Outcome::kN) return false;
    partial.refuted.push_back({move, reply_in(*fact), fact->solution.method});
    assumed |= fact->assumed();
    return true;
  });
  narrow_to(std::move(partial), answer);
  if (assumed && !answer.assumed()) {
    answer.reason += "; some of the refutations are assumed";
    mark_assumed(answer.method);
  }
}

}  // namespace sylver
