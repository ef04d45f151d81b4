#include "sylver/core/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <limits>
#include <utility>

namespace sylver {
namespace {

/// Whether the winning moves of `whole` leave room for all that `part` says of them.
bool allows(const Answer& whole, const Answer& part) {
  const std::vector<Number>& all = whole.winning_moves;
  const std::vector<Number>& some = part.winning_moves;
  if (std::ranges::any_of(all, [&](Number move) { return part.left.refutes(move); })) return false;
  return !whole.moves_complete || std::includes(all.begin(), all.end(), some.begin(), some.end());
}

bool points_to_p(const Answer& answer) {
  return answer.outcome == Outcome::kP || answer.nim == 0 ||
         (answer.moves_complete && answer.winning_moves.empty() && !answer.wins_without_move);
}

bool points_to_n(const Answer& answer) {
  return answer.outcome == Outcome::kN || answer.nim.value_or(0) != 0 ||
         !answer.winning_moves.empty();
}

std::string in_words(const Answer& answer) {
  if (!answer.known()) {
    std::string losing = fmt::format("no winning move up to {}", answer.left.refuted_to);
    for (const auto& lost : answer.left.refuted) {
      if (lost.move > answer.left.refuted_to) losing += fmt::format(", nor {}", lost.move);
    }
    return losing;
  }
  return fmt::format("winning moves {{{}}}{} by {}", fmt::join(answer.winning_moves, " "),
                     answer.nim ? fmt::format(" and nim-value {}", *answer.nim) : "",
                     answer.method());
}

/// Of two arguments for one value, the first is kept, unless it is only assumed.
void confirm(Evidence& known, const Evidence& other) {
  if (known.assumed() && !other.assumed()) known = other;
  known.trust = std::max(known.trust, other.trust);
}

/// Takes the outcome, the moves and their argument from an answer that has more of them.
void take_moves(Answer& known, Answer other) {
  other.left.refuted_to = known.left.refuted_to;
  // A stop describes the run at hand, and not the position.
  std::tie(other.nim, other.nim_evidence, other.stop_reason, other.stop_message) =
      std::tie(known.nim, known.nim_evidence, known.stop_reason, known.stop_message);
  known = std::move(other);
}

void merge_moves(Answer& known, const Answer& other) {
  std::vector<Number>& moves = known.winning_moves;
  const std::vector<Number>& others = other.winning_moves;
  if (known.known() && moves == others && known.moves_complete == other.moves_complete) {
    confirm(known.evidence, other.evidence);
  } else if (!known.known() || (!known.moves_complete && std::ranges::includes(others, moves))) {
    take_moves(known, other);
  } else if (!std::ranges::includes(moves, others)) {
    moves.insert(moves.end(), others.begin(), others.end());
    sort_distinct(moves);
    std::erase_if(known.left.open, [&](int x) { return std::ranges::binary_search(others, x); });
    known.evidence |= other.evidence;
  }
}

void merge_refutations(Answer& known, const MovesLeft& other) {
  MovesLeft& left = known.left;
  const bool has_candidates = left.has_candidates();
  for (const Refutation& lost : other.refuted) {
    const bool is_candidate = std::ranges::binary_search(left.open, lost.move) ||
                              lost.move >= left.unexamined_from.value_or(INT_MAX);
    if (is_candidate || !has_candidates) known.refute(lost);
  }
}

}  // namespace

bool MovesLeft::refutes(Number move) const {
  // The move 1 exists in Euclid's game, so a bound of 1 says nothing.
  return (refuted_to > 1 && move <= refuted_to) ||
         std::ranges::binary_search(refuted, move, {}, &Refutation::move);
}

bool Provisional::goes_past(const Provisional& other) const {
  const auto reach = [](const Provisional& one) {
    return std::tuple(one.searched_to, one.exists() ? one.evidence.trust : Trust::kAssumed,
                      !one.borrowed, !one.hangs_on.empty());
  };
  return reach(*this) > reach(other);
}

Answer Answer::of(const std::vector<int>& winning_moves, std::optional<int> nim,
                  const Evidence& evidence, std::string argument) {
  return {.outcome = winning_moves.empty() ? Outcome::kP : Outcome::kN,
          .nim = nim,
          .winning_moves = widened(winning_moves),
          .moves_complete = true,
          .evidence = evidence,
          .nim_evidence = evidence,
          .argument = std::move(argument)};
}

Evidence Answer::overall() const {
  Evidence both = evidence;
  if (nim) both.rest_on(nim_evidence);
  return both;
}

void Answer::refute(Refutation refutation) {
  const auto place = std::ranges::lower_bound(left.refuted, refutation.move, {}, &Refutation::move);
  if (place != left.refuted.end() && place->move == refutation.move) return;
  if (refutation.evidence.assumed()) evidence.rest_on(refutation.evidence);
  if (provisional.move == refutation.move) provisional = {};
  if (std::erase(left.open, refutation.move) > 0) withdraw_open_after(refutation.move);
  left.refuted.insert(place, std::move(refutation));
}

void Answer::cut_to(Question question) {
  if (!question.nim) nim.reset();
  if (question.all_moves || outcome != Outcome::kN || wins_without_move) return;
  if (!winning_moves.empty()) winning_moves = {winning_moves.front()};
  moves_complete = false;
}

std::vector<int> narrowed(const std::vector<Number>& numbers) {
  constexpr Number kMost = std::numeric_limits<int>::max();
  std::vector<int> narrow;
  for (const Number x : numbers) narrow.push_back(static_cast<int>(std::clamp(x, -kMost, kMost)));
  return narrow;
}

Outcome implied_outcome(const Answer& answer) {
  if (answer.known()) return answer.outcome;
  if (points_to_n(answer)) return Outcome::kN;
  return points_to_p(answer) ? Outcome::kP : Outcome::kUnknown;
}

Dispute dispute_between(const Answer& a, const Answer& b) {
  return {.outcome = a.known() && b.known() && a.outcome != b.outcome,
          .nim = a.nim && b.nim && a.nim != b.nim,
          .moves = !allows(a, b) || !allows(b, a),
          .winner = (points_to_p(a) || points_to_p(b)) && (points_to_n(a) || points_to_n(b))};
}

bool agree(const Answer& a, const Answer& b) {
  const Dispute dispute = dispute_between(a, b);
  return !dispute.nim && !dispute.moves && !dispute.winner;
}

void require_agreement(const Answer& a, const Answer& b, std::string_view position) {
  if (agree(a, b)) return;
  throw CheckFailed(fmt::format("two computations of {} disagree: {}, against {}", position,
                                in_words(a), in_words(b)));
}

bool adds_to(const Answer& known, const Answer& other, Question question) {
  const bool has_its_moves =
      known.moves_complete ||
      (!other.moves_complete && std::ranges::includes(known.winning_moves, other.winning_moves));
  return (question.nim && other.nim && !known.nim) ||
         (known.winning_moves.empty() && !other.winning_moves.empty()) ||
         (question.all_moves && !has_its_moves);
}

void merge(Answer& known, const Answer& other, std::string_view position) {
  require_agreement(known, other, position);
  if (other.known()) {
    merge_moves(known, other);
  } else if (!known.known()) {
    const std::optional<int> move = other.provisional.move;
    if (other.provisional.goes_past(known.provisional) && !(move && known.left.refutes(*move)))
      known.provisional = other.provisional;
    merge_refutations(known, other.left);
  }
  known.left.refuted_to = std::max(known.left.refuted_to, other.left.refuted_to);
  if (other.nim && known.nim) {
    confirm(known.nim_evidence, other.nim_evidence);
  } else if (other.nim) {
    known.nim = other.nim;
    known.nim_evidence = other.nim_evidence;
  }
}

}  // namespace sylver
