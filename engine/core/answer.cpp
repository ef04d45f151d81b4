#include "sylver/core/answer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

namespace sylver {
namespace {

/// Whether the winning moves of `whole` leave room for all that `part` says of them.
bool allows(const Answer& whole, const Answer& part) {
  const std::vector<Number>& all = whole.winning_moves;
  const std::vector<Number>& some = part.winning_moves;
  if (std::ranges::any_of(all, [&](Number move) { return part.partial.refutes(move); }))
    return false;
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
    std::string losing = fmt::format("no winning move up to {}", answer.partial.refuted_to);
    for (const auto& lost : answer.partial.refuted) {
      if (lost.move > answer.partial.refuted_to) losing += fmt::format(", nor {}", lost.move);
    }
    return losing;
  }
  return fmt::format("winning moves {{{}}}{} by {}", fmt::join(answer.winning_moves, " "),
                     answer.nim ? fmt::format(" and nim-value {}", *answer.nim) : "",
                     answer.method);
}

}  // namespace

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

}  // namespace sylver
