#include "sylver/core/infer.hpp"

#include <climits>
#include <iterator>

namespace sylver {
namespace {

/// A position was split if one of its options was in turn decided from its own options.
bool is_split(const Evidence& option) { return option.methods.has(Method::kOpenings); }

void add_winning_move(Answer& parent, int move, const Evidence& proof, bool was_split,
                      const Choices& choices) {
  parent.outcome = Outcome::kN;
  parent.winning_moves.push_back(move);
  parent.evidence = proof;
  if (choices.method) parent.evidence.methods = *choices.method;
  if (choices.method && was_split) parent.evidence.methods |= Method::kSplit;
}

bool may_still_win(const MovesLeft& left, int move) {
  return !left.refutes(move) &&
         (!left.has_candidates() || std::ranges::binary_search(left.open, move) ||
          move >= left.unexamined_from.value_or(INT_MAX));
}

/// Keeps the moves that are candidates in both.
void narrow_candidates(MovesLeft& left, const MovesLeft& other) {
  if (!other.has_candidates()) return;
  std::vector<int> open = left.open;
  open.insert(open.end(), other.open.begin(), other.open.end());
  sort_distinct(open);
  std::erase_if(open, [&](int x) { return !may_still_win(left, x) || !may_still_win(other, x); });
  if (!left.has_candidates() || !other.unexamined_from) {
    left.unexamined_from = other.unexamined_from;
  } else if (left.unexamined_from) {
    left.unexamined_from = std::max(left.unexamined_from, other.unexamined_from);
  }
  if (!left.last_candidate) left.last_candidate = other.last_candidate;
  left.open = std::move(open);
}

}  // namespace

Answer infer(int move, const Answer& option, const Choices& choices) {
  Answer parent;
  if (option.outcome == Outcome::kP)
    add_winning_move(parent, move, option.evidence, is_split(option.evidence), choices);
  if (option.outcome != Outcome::kN) return parent;

  const std::vector<int> replies = narrowed(option.winning_moves);
  parent.refute(
      {move, replies.empty() ? std::nullopt : std::optional(replies.front()), option.evidence});
  for (const int reply : replies) {
    if (choices.can_follow(reply, move)) {
      parent.refute({reply, move, option.evidence});
    } else {
      // The reply reaches the same P-position from both, so the proof gets no deeper.
      add_winning_move(parent, reply, option.evidence, option.evidence.methods.has(Method::kSplit),
                       choices);
    }
  }
  return parent;
}

Answer infer(std::span<const int> options, const std::function<bool(std::size_t)>& leads_to_p,
             bool misere, const Evidence& evidence) {
  std::vector<int> winning;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (leads_to_p(i)) winning.push_back(options[i]);
  }
  Answer parent = Answer::of(winning, std::nullopt, evidence);
  if (options.empty() && misere) parent.win_without_move();
  return parent;
}

int infer_nim(std::span<const int> values, bool misere) {
  int mex = values.empty() && misere ? 1 : 0;
  while (std::ranges::find(values, mex) != values.end()) ++mex;
  return mex;
}

std::vector<int> undecided_moves(const Answer& answer, std::span<const int> options) {
  std::vector<int> moves;
  if (answer.moves_complete) return moves;
  std::ranges::copy_if(options, std::back_inserter(moves), [&](int move) {
    return !answer.left.refutes(move) && !std::ranges::binary_search(answer.winning_moves, move);
  });
  return moves;
}

std::optional<Answer> infer_from_all(const Answer& answer, std::span<const int> options,
                                     bool misere) {
  const auto wins = [&](int x) { return std::ranges::binary_search(answer.winning_moves, x); };
  const auto is_decided = [&](int move) { return answer.left.refutes(move) || wins(move); };
  if (answer.moves_complete || !std::ranges::all_of(options, is_decided)) return std::nullopt;

  Evidence evidence = Method::kOpenings;
  // A bound on the refuted moves does not say how far they were checked.
  if (answer.left.refuted_to == 1 && !options.empty()) evidence.trust = Trust::kCertified;
  if (!answer.winning_moves.empty() || answer.evidence.assumed()) evidence.rest_on(answer.evidence);
  for (const Refutation& lost : answer.left.refuted) {
    evidence.rest_on(lost.evidence);
    if (is_split(lost.evidence)) evidence.methods |= Method::kSplit;
  }
  return infer(
      options, [&](std::size_t i) { return wins(options[i]); }, misere, evidence);
}

void merge_findings(Answer& known, const Answer& other, std::string_view position) {
  MovesLeft left = known.left;
  merge(known, other, position);
  left.refuted_to = known.left.refuted_to;
  if (known.moves_complete) {
    known.left = {.refuted_to = left.refuted_to};
    return;
  }
  narrow_candidates(left, other.left);
  // What is only assumed of one move must not weaken a win by another.
  const bool is_proved = known.known() && !known.evidence.assumed();
  const auto is_idle = [&](const Refutation& lost) { return is_proved && lost.evidence.assumed(); };
  std::erase_if(left.refuted, is_idle);
  known.left = std::move(left);
  for (const Refutation& lost : other.left.refuted) {
    if (!known.left.refutes(lost.move) && !is_idle(lost)) known.refute(lost);
  }
}

}  // namespace sylver
