#include "sylver/classic/shifts/goals.hpp"

namespace sylver::shifts {

Goals::Goals(std::vector<Goal> goals, const Atlas& atlas, const Findings& findings)
    : atlas_(atlas),
      findings_(findings),
      goals_(std::move(goals)),
      probes_by_block_(atlas.blocks()) {
  sort_distinct(goals_);
  for (const Goal& goal : goals_) {
    const Monoid position(goal.position);
    open_.push_back(targets_.size());
    Target& target = targets_.emplace_back(Target{atlas.block_of(position)});
    if (position.finite()) add_probes(position, target);
  }
  for (std::vector<std::uint32_t>& numbers : probes_by_block_)
    std::ranges::sort(numbers, {}, [this](std::uint32_t i) { return probes_[i].lane.shift; });
}

std::uint64_t Goals::bytes_for(const Goal& goal, const Monoid& root) {
  constexpr std::uint64_t kBytesPerGoal = 256;
  const Monoid position(goal.position);
  if (!position.finite()) return kBytesPerGoal;
  // For gcd 3, the coprime options run from half of the least coprime member to twice that. Arrays
  // may be twice as long as they need to be.
  const std::int64_t far = root.gcd() == 2 ? 0 : least_prime_to(position, root.gcd());
  const auto options =
      static_cast<std::uint64_t>(far + ((root.gcd() + 1) * (root.frobenius() + 2)));
  return kBytesPerGoal + (2 * options * (sizeof(Probe) + sizeof(std::uint32_t)));
}

void Goals::add_probes(const Monoid& position, Target& target) {
  const auto add = [&](int move) {
    if (move != 0 && position.contains(move)) return;
    const Lane lane = atlas_.lane_of(move == 0 ? position : position.with(move));
    probes_by_block_[lane.block].push_back(static_cast<std::uint32_t>(probes_.size()));
    probes_.push_back({lane, move});
  };
  const int gcd = kind_.gcd;
  const int last_multiple = gcd * atlas_.frobenius(target.block);
  target.first_probe = probes_.size();
  target.first_near =
      std::max((least_prime_to(position, gcd) - last_multiple) / (gcd - 1), kind_.first_move(0));
  for (int move = 0; move <= last_multiple; move += gcd) add(move);
  for (int move = target.first_near; move <= position.frobenius(); ++move) {
    if (move % gcd != 0) add(move);
  }
  target.end_probe = probes_.size();
}

std::optional<std::size_t> Goals::find(const Goal& goal) const {
  const auto found = std::ranges::lower_bound(goals_, goal);
  if (found == goals_.end() || *found != goal) return std::nullopt;
  return found - goals_.begin();
}

std::span<const Goals::Probe> Goals::probes_of(const Target& target) const {
  return std::span(probes_).subspan(target.first_probe, target.end_probe - target.first_probe);
}

Outcome Goals::outcome_of(const Probe& probe) const {
  return probe.lane.shift >= findings_.finish(probe.lane.block) ? Outcome::kN : probe.outcome;
}

std::pair<std::vector<int>, int> Goals::finite_moves(const Target& target) const {
  const BlockFacts& block = findings_[target.block];
  std::vector<int> winning;
  for (const int move : block.coprime_wins) {
    if (move < target.first_near) winning.push_back(move);
  }
  int undecided = kind_.first_move(block.solved);
  if (undecided >= target.first_near || block.solved >= findings_.finish(target.block)) {
    undecided = kEndless;
  }
  for (const Probe& option : probes_of(target).subspan(1)) {
    if (outcome_of(option) == Outcome::kP) winning.push_back(option.move);
    if (outcome_of(option) == Outcome::kUnknown) undecided = std::min(undecided, option.move);
  }
  std::ranges::sort(winning);
  return {winning, undecided};
}

bool Goals::answered(std::size_t goal) const {
  const Target& target = targets_[goal];
  const bool all_moves = goals_[goal].all_moves;
  if (!target.finite()) {
    return all_moves ? findings_.knows_all_moves(target.block)
                     : findings_[target.block].outcome != Outcome::kUnknown;
  }
  const auto [winning, undecided] = finite_moves(target);
  if (!all_moves && !winning.empty()) return winning.front() < undecided;
  // The position's own lane is waited for, so that it can be held against the options.
  return undecided == kEndless && outcome_of(probes_of(target).front()) != Outcome::kUnknown;
}

Analysis Goals::analysis(std::size_t goal) const {
  const Target& target = targets_[goal];
  if (!target.finite()) return findings_.analysis(target.block, goals_[goal].all_moves);

  Analysis analysis{.evidence = kind_.method, .decided_by = kind_.a_table};
  std::tie(analysis.winning, analysis.next) = finite_moves(target);
  if (!analysis.winning.empty() || analysis.next == kEndless) {
    analysis.outcome = analysis.winning.empty() ? Outcome::kP : Outcome::kN;
    const Outcome own = outcome_of(probes_of(target).front());
    if (own != Outcome::kUnknown && own != analysis.outcome) {
      throw CheckFailed("the table's lane for " + in_braces(goals_[goal].position) +
                        " contradicts those of its options");
    }
  }
  std::erase_if(analysis.winning, [&](int move) { return move > analysis.next; });
  if (!goals_[goal].all_moves && !analysis.winning.empty())
    analysis.winning = {analysis.winning[0]};
  return analysis;
}

OpenPositions Goals::open_positions() const {
  std::vector<Block> blocks;
  for (const Target& target : targets_) {
    if (!target.finite()) blocks.push_back(target.block);
  }
  return findings_.open_behind(blocks);
}

void Goals::demand_lanes(std::size_t goal, std::vector<int>& shifts) const {
  const Target& target = targets_[goal];
  const std::vector<int> winning = finite_moves(target).first;
  const int bound = goals_[goal].all_moves || winning.empty() ? kEndless : winning.front();
  for (const auto& [lane, move, outcome] : probes_of(target)) {
    // The position's own lane stands for the small coprime moves.
    const int shift = move == 0 ? std::min(lane.shift, bound / kind_.gcd) : lane.shift;
    if (move < bound && (move == 0 || outcome_of({lane, move, outcome}) == Outcome::kUnknown)) {
      shifts[lane.block] = std::max(shifts[lane.block], shift + 1);
    }
  }
}

Goals::Demand Goals::demand(int from) {
  Demand demand{std::vector<int>(atlas_.blocks())};
  std::vector<bool> asked(atlas_.blocks());
  std::erase_if(open_, [this](std::size_t goal) { return answered(goal); });
  for (const std::size_t goal : open_) {
    if (targets_[goal].finite()) {
      demand_lanes(goal, demand.shifts);
    } else {
      asked[targets_[goal].block] = true;
    }
  }
  for (Block block = atlas_.blocks(); block-- > 0;) {
    int& shifts = demand.shifts[block];
    if (asked[block]) {
      demand.in_question.push_back(block);
      shifts = std::max(shifts, findings_.shifts_needed(block));
    }
    shifts = std::min(shifts, findings_.finish(block));
    if (shifts <= from && !asked[block]) continue;
    atlas_.for_each_child(block, [&](int, Block child) {
      if (asked[block] && findings_[child].outcome == Outcome::kUnknown) asked[child] = true;
      demand.shifts[child] = std::max(demand.shifts[child], shifts);
    });
  }
  std::ranges::reverse(demand.in_question);
  return demand;
}

void Goals::record(Block block, int from, int to, const std::function<bool(const Lane&)>& is_p) {
  const std::vector<std::uint32_t>& numbers = probes_by_block_[block];
  const auto shift_of = [this](std::uint32_t number) { return probes_[number].lane.shift; };
  for (auto next = std::ranges::lower_bound(numbers, from, {}, shift_of);
       next != numbers.end() && shift_of(*next) < to; ++next) {
    probes_[*next].outcome = is_p(probes_[*next].lane) ? Outcome::kP : Outcome::kN;
  }
}

}  // namespace sylver::shifts
