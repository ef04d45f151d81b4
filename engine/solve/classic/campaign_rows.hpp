// The table of a campaign: a row for each reply to an opening, with its answer or its candidates.
//
// A row's `member.n` is the reply. An open row is assumed if an assumed fact has shortened its
// list. Its `left.refuted` then holds the moves that were struck so, and a row with an assumed
// answer keeps its list. Both are what the row goes back to if the assumption is withdrawn.
#pragma once

#include "sylver/solve/classic/campaign_memory.hpp"
#include "sylver/solve/classic/turns.hpp"

namespace sylver {

/// It is asked before each candidate, since a large opening has millions of them.
using GoesOn = std::function<bool()>;

/// Leaves out the multiples of the opening, and the replies that lose by Hutchings' theorem.
inline std::vector<Record> replies_to(int opening, Range replies) {
  std::vector<Record> rows;
  for (int reply = replies.first; reply <= replies.last; reply += replies.step) {
    if (reply < 2) continue;
    const Monoid position({opening, reply});
    if (reply % opening == 0 || (position.finite() && n_as_ender(position))) continue;
    rows.push_back({{{}, widened(position.generators())}, {false, false}, {}, {reply}});
  }
  return rows;
}

/// Lists the row's candidates up to `most`, from where an earlier run has stopped.
inline void list_candidates(Record& reply, std::int64_t most, const GoesOn& goes_on) {
  // Where the candidates have no end, a row lists those up to here, or up to its last coprime one.
  constexpr std::int64_t kCandidatesListedTo = 200;
  constexpr std::int64_t kLargestCandidate = 5000;
  MovesLeft& left = reply.answer.left;
  reply.settled = reply.answer.known();
  if (reply.settled) return;
  if (!left.has_candidates()) left.unexamined_from = 2;
  if (!left.unexamined_from) return;
  const Monoid position(generators_of(reply));
  const std::optional<std::int64_t> last = last_candidate(position, {});
  const std::int64_t bound =
      std::min({last.value_or(std::max(position.frobenius(), kCandidatesListedTo)),
                kLargestCandidate, most});
  int& move = *left.unexamined_from;
  for (; move <= bound && goes_on(); ++move) {
    if (position.contains(move) || loses_untried(position, {}, move)) continue;
    if (!n_as_ender(position.with(move))) left.open.push_back(move);
  }
  if (last && move > *last) left.unexamined_from.reset();
}

/// Takes the row's answer from the memory, if that has a better one, and says whether it has any.
inline bool look_up_answer(const CampaignMemory& memory, Record& reply) {
  const std::optional<Fact> fact = memory.answer_to(Monoid(generators_of(reply)));
  if (!fact) return reply.settled;
  require_agreement(reply.answer, fact->answer, in_braces(fact->position));
  const bool names_move = fact->answer.moves_complete || !fact->answer.winning_moves.empty();
  if (names_move && (!reply.settled || fact->trust() > reply.answer.evidence.trust)) {
    MovesLeft left = fact->assumed() ? std::move(reply.answer.left) : MovesLeft();
    reply.answer = fact->answer;
    reply.answer.left = std::move(left);
    reply.answer.argument = name_of(fact->trust());
    reply.settled = true;
  }
  return reply.settled;
}

/// Strikes each candidate for which `why_it_loses` gives evidence.
inline void strike_candidates(Answer& reply,
                              const std::function<std::optional<Evidence>(int)>& why_it_loses) {
  std::vector<Refutation> assumed;
  std::erase_if(reply.left.open, [&](int move) {
    const std::optional<Evidence> evidence = why_it_loses(move);
    if (evidence && evidence->assumed()) assumed.push_back({move, std::nullopt, *evidence});
    return evidence.has_value();
  });
  for (Refutation& refutation : assumed) reply.refute(std::move(refutation));
}

/// Strikes the candidates that the memory refutes.
inline void look_up_candidates(const CampaignMemory& memory, Record& reply, const GoesOn& goes_on) {
  const Monoid position(generators_of(reply));
  strike_candidates(reply.answer, [&](int move) {
    const auto fact = goes_on() ? memory.outcome_of(position.with(move)) : std::nullopt;
    const bool loses = fact && fact->answer.outcome == Outcome::kN;
    return loses ? std::optional(fact->answer.evidence) : std::nullopt;
  });
}

/// Takes what a turn has found provisionally, of the reply itself or of its option after `move`.
inline void take_provisional(Answer& reply, int move, Provisional found) {
  if (move != 0) {
    if (found.outcome != Outcome::kP) return;
    found.outcome = Outcome::kN;
    found.move = move;
    found.borrowed = true;
  }
  if (!found.evidence.assumed() && found.goes_past(reply.provisional))
    reply.provisional = std::move(found);
}

/// Drops a provisional outcome that later work has overturned.
inline void review_provisional(const CampaignMemory& memory, Answer& reply) {
  const auto is_decided = [&](const std::vector<int>& open) {
    return memory.outcome_of(Monoid(open)).has_value();
  };
  Provisional& provisional = reply.provisional;
  if (!provisional.exists()) {
    std::erase_if(provisional.hangs_on, is_decided);
  } else if (std::ranges::any_of(provisional.hangs_on, is_decided) ||
             (provisional.move && is_no_candidate(*provisional.move, reply.left))) {
    provisional = {};
  }
}

/// Names the positions on which most of the open replies hang, or gives "" if there are none.
inline std::string most_hung_on(const std::vector<Record>& rows) {
  constexpr std::size_t kPositionsRanked = 8;
  std::map<std::vector<int>, std::vector<int>> replies;
  for (const Record& row : rows) {
    if (row.answer.known()) continue;
    for (const std::vector<int>& open : row.answer.provisional.hangs_on)
      replies[open].push_back(*row.member.n);
  }
  std::vector<std::pair<std::vector<int>, std::vector<int>>> ranked(replies.begin(), replies.end());
  std::ranges::stable_sort(ranked, std::greater(),
                           [](const auto& one) { return one.second.size(); });
  ranked.resize(std::min(ranked.size(), kPositionsRanked));
  std::vector<std::string> parts;
  constexpr std::size_t kMostNamed = 8;
  for (auto& [open, hanging] : ranked) {
    const std::size_t all = hanging.size();
    hanging.resize(std::min(all, kMostNamed));
    parts.push_back(fmt::format("{} ({}{})", in_braces(open), spaced(hanging),
                                all > kMostNamed ? fmt::format(" ..., {} in all", all) : ""));
  }
  return parts.empty() ? "" : fmt::format("most replies hang on {}", fmt::join(parts, ", "));
}

/// Gives the candidates that an assumed row has without its assumptions.
inline std::vector<int> unassumed_candidates(const MovesLeft& left) {
  std::vector<int> moves = left.open;
  for (const Refutation& assumed : left.refuted) moves.push_back(assumed.move);
  sort_distinct(moves);
  return moves;
}

inline Cells campaign_cells(const Record& reply) {
  const Answer& answer = reply.answer;
  const Monoid position(generators_of(reply));
  const bool is_n = answer.outcome == Outcome::kN;
  const Monoid witness = is_n ? position.with(static_cast<int>(answer.winning_moves[0])) : position;
  Cell left = answer.left.open.size();
  if (answer.left.unexamined_from) left = last_candidate(position, {}) ? "unknown" : "infinite";
  const Cell verdict = is_n ? Cell(answer.winning_moves[0]) : (answer.known() ? "none" : "open");
  constexpr std::size_t kCandidatesShown = 24;
  std::vector<int> shown = answer.left.open;
  shown.resize(std::min(shown.size(), kCandidatesShown));
  const bool has_more = shown.size() < answer.left.open.size() || answer.left.unexamined_from;
  return {position.generators(),
          name_of(answer.outcome),
          reply.member.n,
          verdict,
          answer.known() ? witness.generators() : std::vector<int>(),
          answer.known() ? name_of(answer.evidence.trust) : "",
          answer.known() ? Cell() : left,
          answer.known() ? Cell(std::vector<int>()) : Cell(shown, has_more ? "..." : "")};
}

}  // namespace sylver
