#include "sylver/classic/open_positions.hpp"

#include <set>

#include "sylver/classic/effort.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostDeepest = 24;
constexpr int kFirstTellingMove = 5;
/// Work that is stopped before this move, or before the last gap of a block, gives no ground to
/// expect that the block is P.
constexpr std::int64_t kLeastTried = 100;

/// Prefers the argument that has been tried further, and then the one with fewer premises.
bool is_stronger(const Provisional& a, const Provisional& b) {
  return std::pair(b.searched_to, a.hangs_on.size()) < std::pair(a.searched_to, b.hangs_on.size());
}

void rest_on(Provisional& argument, const Provisional& step) {
  argument.searched_to = std::min(argument.searched_to, step.searched_to);
  argument.evidence |= step.evidence;
  if (std::ranges::includes(argument.hangs_on, step.hangs_on)) return;
  std::vector<std::vector<int>> both;
  std::ranges::set_union(argument.hangs_on, step.hangs_on, std::back_inserter(both));
  argument.hangs_on = std::move(both);
}

}  // namespace

void merge(OpenPositions& known, const OpenPositions& other) {
  const auto reach = [](const OpenPosition& open) {
    return std::tuple(open.lists_all, open.tried_to, -std::ssize(open.options));
  };
  for (const auto& [position, open] : other) {
    const auto found = known.find(position);
    if (found == known.end() ? known.size() < kMostOpenPositions
                             : reach(found->second) < reach(open)) {
      known[position] = open;
    }
  }
}

const Provisional& Provisionals::assumed(const Monoid& position) {
  const auto [entry, is_new] = known_.try_emplace(position.generators());
  Provisional& own = entry->second;
  const auto found = open_.find(position.generators());
  if (!is_new || found == open_.end()) return own;
  const OpenPosition& open = found->second;

  Provisional as_p = {
      Outcome::kP, std::nullopt, std::min(bound_, open.tried_to), {}, open.evidence};
  if (open.tried_to != kEndless) as_p.hangs_on = {position.generators()};
  const std::int64_t enough =
      std::min<std::int64_t>(bound_, std::max(position.frobenius(), kLeastTried));
  bool all_lose = open.lists_all && open.tried_to >= enough;
  for (const int move : open.options) {
    const Provisional& option = assumed(position.with(move));
    all_lose &= option.outcome == Outcome::kN;
    if (all_lose) rest_on(as_p, option);
    if (option.outcome != Outcome::kP || (own.move && !is_stronger(option, own))) continue;
    own = option;
    own.outcome = Outcome::kN;
    own.move = move;
  }
  // An argument without a premise is one that the work was stopped just short of.
  if (all_lose && !as_p.hangs_on.empty()) own = std::move(as_p);
  return own;
}

Provisional Provisionals::of(const Monoid& position) {
  Provisional found = assumed(position);
  if (found.exists()) return found;
  found.hangs_on = deepest(position);
  found.hangs_on.resize(std::min(found.hangs_on.size(), kMostDeepest));
  return found;
}

std::vector<std::vector<int>> Provisionals::deepest(const Monoid& position) const {
  std::set<std::tuple<bool, int, std::int64_t, std::vector<int>>> ends;
  std::set<std::vector<int>> seen;
  std::vector<Monoid> waiting;
  if (open_.contains(position.generators())) waiting.push_back(position);
  while (!waiting.empty()) {
    const Monoid next = std::move(waiting.back());
    waiting.pop_back();
    bool is_end = next != position;
    const OpenPosition& open = open_.at(next.generators());
    for (const int move : open.options) {
      Monoid option = next.with(move);
      // A position in which work had barely begun says nothing about what is hard.
      const auto found = open_.find(option.generators());
      if (found == open_.end() || found->second.tried_to < kFirstTellingMove) continue;
      is_end = false;
      if (seen.insert(option.generators()).second) waiting.push_back(std::move(option));
    }
    if (is_end)
      ends.emplace(!open.lists_all || !open.options.empty(), next.gcd(), next.genus(),
                   next.generators());
  }
  std::vector<std::vector<int>> listed;
  for (const auto& [unexplored, gcd, genus, generators] : ends) {
    if (unexplored == std::get<0>(*ends.begin())) listed.push_back(generators);
  }
  return listed;
}

}  // namespace sylver
