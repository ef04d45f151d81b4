#include "sylver/classic/shifts/findings.hpp"

#include <set>

#include "sylver/classic/explain.hpp"

namespace sylver::shifts {

Findings::Findings(const Atlas& atlas) : atlas_(atlas), facts_(atlas.blocks()) {
  for (Block block = 0; block < atlas.blocks(); ++block) {
    const Monoid position = atlas.position_of(block);
    const std::optional<Theorem> pairing = p_by_theorem(position);
    theorems_.push_back(pairing ? pairing : as_short(position));
    decide(block, 0);
  }
}

int Findings::finish(Block block) const {
  const auto& wins = facts_[block].coprime_wins;
  return wins.empty() ? kEndless : finish_after(wins.front(), kind_.gcd, atlas_.frobenius(block));
}

int Findings::shifts_needed(Block block) const {
  if (theorems_[block] == Theorem::kPairing || facts_[block].repeated_at != 0) return 0;
  // A winning coprime move of a short position is a gap of the block.
  return theorems_[block] ? kind_.shifts_to(atlas_.frobenius(block)) : finish(block);
}

bool Findings::knows_all_moves(Block block) const {
  if (facts_[block].outcome != Outcome::kN) return facts_[block].outcome == Outcome::kP;
  const auto decided = [&](Block child) { return facts_[child].outcome != Outcome::kUnknown; };
  return knows_coprime_moves(block) && atlas_.all_children(block, decided);
}

void Findings::add_coprime_win(Block block, int move) {
  BlockFacts& facts = facts_[block];
  const bool is_gap = !atlas_.residues().contains(atlas_.members(block), move);
  if (facts.outcome == Outcome::kP || facts.repeated_at != 0 || (theorems_[block] && !is_gap)) {
    throw CheckFailed(fmt::format("the table has {} win {}, which a theorem rules out", move,
                                  in_braces(atlas_.position_of(block))));
  }
  facts.coprime_wins.push_back(move);
}

Theorems Findings::exhaustion(Block block) const {
  if (theorems_[block]) return *theorems_[block];
  return facts_[block].coprime_wins.empty() ? Theorems(Theorem::kPeriodicity) : Theorems();
}

void Findings::decide(Block block, int shifts) {
  BlockFacts& facts = facts_[block];
  if (facts.outcome != Outcome::kUnknown) return;
  const BlockFacts* p_option = nullptr;
  bool all_lose = knows_coprime_moves(block);
  Theorems refuting = exhaustion(block);
  atlas_.for_each_child(block, [&](int, Block child) {
    if (facts_[child].outcome == Outcome::kP && p_option == nullptr) p_option = &facts_[child];
    all_lose &= facts_[child].outcome == Outcome::kN;
    refuting |= facts_[child].theorems;
  });
  if (theorems_[block] == Theorem::kPairing) {
    facts.outcome = Outcome::kP;
    facts.theorems = Theorem::kPairing;
  } else if (!facts.coprime_wins.empty() || p_option != nullptr) {
    facts.outcome = Outcome::kN;
    facts.theorems = facts.coprime_wins.empty() ? p_option->theorems : Theorems();
  } else if (all_lose) {
    facts.outcome = Outcome::kP;
    facts.theorems = refuting;
  }
  facts.decided_at = shifts;
}

std::vector<int> Findings::deciding_moves(Block block) const {
  const BlockFacts& facts = facts_[block];
  std::vector<int> moves = facts.coprime_wins;
  std::erase_if(moves, [&](int move) { return move / kind_.gcd >= facts.decided_at; });
  atlas_.for_each_child(block, [&](int gap, Block child) {
    if (facts_[child].outcome == Outcome::kP && facts_[child].decided_at <= facts.decided_at) {
      moves.push_back(kind_.gcd * gap);
    }
  });
  return moves;
}

int Findings::named_move(Block block) const {
  const Monoid position = atlas_.position_of(block);
  std::pair cheapest(kEndless, 0);
  for (const int move : deciding_moves(block))
    cheapest = std::min(cheapest, {level_of(position.with(move)), move});
  return cheapest.second;
}

std::string Findings::why_p(Block block) const {
  if (theorems_[block]) return explain_p(atlas_.position_of(block), {});
  return fmt::format(
      "no odd move up to {0} wins, and by the periodicity theorem no later one does, since the "
      "whole state of the table at {0} repeats an earlier one; each of the other moves has a "
      "winning reply",
      (2 * facts_[block].repeated_at) - 1);
}

int Findings::next_move(Block block) const {
  const BlockFacts& facts = facts_[block];
  // If an undecided block has winning moves, their pass was cut short, and they do not count yet.
  if (facts.outcome == Outcome::kUnknown && !facts.coprime_wins.empty())
    return facts.coprime_wins.front();
  return knows_coprime_moves(block) ? kEndless : kind_.first_move(facts.solved);
}

OpenPositions Findings::open_behind(std::span<const Block> blocks) const {
  // A winning move shows that a block is N even if its pass was cut short.
  const auto is_n = [this](Block block) {
    return facts_[block].outcome == Outcome::kN || !facts_[block].coprime_wins.empty();
  };
  std::set<Block, std::greater<>> waiting;
  const auto look_into = [&](Block block) {
    if (facts_[block].outcome != Outcome::kP && !is_n(block)) waiting.insert(block);
  };
  std::ranges::for_each(blocks, look_into);
  OpenPositions listed;
  while (!waiting.empty() && listed.size() < kMostOpenPositions) {
    const Block next = waiting.extract(waiting.begin()).value();
    const int move = next_move(next);
    OpenPosition open = {move == kEndless ? move : move - 1, {}, true, kind_.method};
    if (move == kEndless) open.evidence |= exhaustion(next);
    atlas_.for_each_child(next, [&](int gap, Block child) {
      if (is_n(child)) return void(open.evidence |= facts_[child].theorems);
      open.options.push_back(kind_.gcd * gap);
      look_into(child);
    });
    listed[atlas_.position_of(next).generators()] = std::move(open);
  }
  return listed;
}

Analysis Findings::analysis(Block block, bool all_moves) const {
  const BlockFacts& facts = facts_[block];
  Analysis analysis{facts.outcome};
  analysis.next = next_move(block);
  analysis.refuting = kind_.method;
  if (facts.outcome == Outcome::kP) {
    analysis.refuting |= facts.theorems;
    analysis.reason = why_p(block);
    return analysis;
  }

  const int named = facts.outcome == Outcome::kN ? named_move(block) : 0;
  analysis.has_rivals = deciding_moves(block).size() > 1;
  const auto add_winner = [&](int move, Theorems theorems) {
    if (facts.outcome != Outcome::kN || (move != named && !all_moves)) return;
    analysis.winning.insert(move == named ? analysis.winning.begin() : analysis.winning.end(),
                            move);
    analysis.evidence |= theorems;
    analysis.evidence |= kind_.method;
  };
  for (const int move : facts.coprime_wins) add_winner(move, {});
  atlas_.for_each_child(block, [&](int gap, Block child) {
    const BlockFacts& option = facts_[child];
    if (option.outcome == Outcome::kP) return add_winner(kind_.gcd * gap, option.theorems);
    if (option.outcome == Outcome::kUnknown)
      return analysis.open.push_back({kind_.gcd * gap, kOutOfReach});
    analysis.refuting |= option.theorems;
    Refutation& lost = analysis.refuted.emplace_back(Refutation{kind_.gcd * gap, {}, kind_.method});
    lost.evidence |= option.theorems;
    if (const std::vector<int> replies = deciding_moves(child); !replies.empty())
      lost.reply = replies.front();
  });

  if (knows_coprime_moves(block)) analysis.refuting |= exhaustion(block);
  if (facts.repeated_at != 0) analysis.odd_moves = {.complete = true};
  if (named != 0) {
    const Monoid after = atlas_.position_of(block).with(named);
    analysis.reason = after.finite() ? explain_win_by(named, after, kind_.a_table)
                                     : explain_win(named, after, why_p(atlas_.block_of(after)));
  } else if (facts.repeated_at != 0) {
    analysis.reason = "by the periodicity theorem no odd move wins";
  } else if (analysis.next > 3 && analysis.next != kEndless) {
    analysis.reason = fmt::format("no {} up to {} wins", kind_.coprime_move, analysis.next - 2);
  }
  return analysis;
}

}  // namespace sylver::shifts
