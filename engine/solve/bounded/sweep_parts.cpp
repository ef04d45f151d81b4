// How a sweep splits an opening, and what its rows take from their parts.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/core/infer.hpp"
#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {
namespace {

/// A quicker table has no followers, since they are hardly worth storing.
constexpr double kSecondsWorthFollowers = 1;
/// A part takes this much, with its copies in the record and the manifest while that is written.
constexpr std::uint64_t kBytesPerPart = 7 * kKiB;
constexpr std::size_t kMostTablesNamed = 12;
/// A part may take this many times as long, if it then serves a later row too.
constexpr double kMostGrowth = 1.5;

std::string split_in_words(std::span<const Part> parts) {
  const std::vector<std::vector<int>> tables = tables_needed(parts);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(tables.size(), kMostTablesNamed); ++i)
    names.push_back(fmt::format("{}", fmt::join(tables[i], " ")));
  if (tables.size() > names.size()) names.emplace_back("...");
  return fmt::format("split into {} tablebases, of every position after {}", tables.size(),
                     fmt::join(names, "; "));
}

}  // namespace

KnownParts& Sweep::parts_at(int n) {
  auto parts = parts_.find(n);
  if (parts == parts_.end())
    parts = parts_.emplace(n, KnownParts(spec_.game->table(n, spec_.moves_at(n)))).first;
  return parts->second;
}

std::vector<Part> Sweep::parts_of(int n) const {
  const auto parts = parts_.find(n);
  if (parts == parts_.end() || !has_use_for_parts(*spec_.game, n, rows_.at(n))) return {};
  return parts->second.to_store(rows_.at(n));
}

/// Takes memory from the tables in large steps, since each step makes their plans void.
void Sweep::make_room_for_parts() {
  std::uint64_t needed = 0;
  for (const auto& entry : parts_) needed += entry.second.all().size() * kBytesPerPart;
  // The program's own allowance holds the first few.
  if (needed <= room_for_parts_ + kMiB) return;
  const std::uint64_t more = std::min(needed + (needed / 4) - room_for_parts_, budget_.memory);
  room_for_parts_ += more;
  budget_.memory -= more;
  costs_.forget_all();
  spec_.table.used_pages->reset();
}

SplitPlanner Sweep::split_of(int n) { return {costs_, budget_, n, rows_.at(n), parts_at(n)}; }

/// An opening that fits is left to SplitPlanner too, if it is long and serves no other row.
bool Sweep::is_worth_splitting(const TableStep& opening) {
  if (!costs_.plan(opening)) return true;
  if (opening.is_whole() || opening.check || opening.n > kLargestN || !budget_.deadline ||
      spec_.openings || costs_.seconds(opening) < SweepPlanner::kLongSeconds ||
      costs_.has_checkpoint(opening))
    return false;
  return !spec_.is_nested() || std::ranges::none_of(rows_, [&](const auto& row) {
    return row.first < opening.n && planner_.concerns(opening, row.first, row.second);
  });
}

/// After small moves a table grows slowly with n, so one that is a little larger spares the later
/// rows at the same opening a table each.
TableStep Sweep::shared_with_later_rows(const TableStep& part, double time_left) {
  TableStep shared = part;
  if (!spec_.is_nested()) return shared;
  for (const int n : spec_.ns()) {
    if (n <= part.n || n > kLargestN ||
        !planner_.concerns({n, {part.moves.front()}}, n, rows_.at(n)))
      continue;
    if (const KnownParts& parts = parts_at(n); parts.about(parts.after(part.moves)).known())
      continue;
    const TableStep larger{n, part.moves};
    if (costs_.seconds(larger) > kMostGrowth * costs_.seconds(part) ||
        costs_.would_be_lost(larger, time_left))
      break;
    shared = larger;
  }
  return shared;
}

void Sweep::run_split(const TableStep& opening, const JobObserver& observer) {
  const int n = opening.n;
  for (const Part& part : parts_at(n).all()) {
    const TableStep begun{n, part.moves};
    if (!part.answer.known() && costs_.has_checkpoint(begun) && costs_.plan(begun))
      return run_table(begun, observer);
  }

  std::vector<TableStep> steps = split_of(n).next(opening.moves.front());
  if (steps.empty()) return take({{n, {}}});
  const TableStep best = steps.front();
  const double time_left = budget_.seconds_left().value_or(0);
  std::erase_if(steps,
                [&](const TableStep& step) { return costs_.would_be_lost(step, time_left); });
  if (steps.empty()) throw costs_.no_time_for(best);

  std::size_t apart = 0;
  const auto most = std::min<std::size_t>(steps.size(), budget_.ranks());
  for (std::size_t i = 0; i < most; ++i) steps[i] = shared_with_later_rows(steps[i], time_left);
  while (most > 1 && apart < most && can_go_apart(steps[apart])) ++apart;
  steps.resize(std::max<std::size_t>(apart, 1));
  if (apart > 1) return run_apart(steps, observer);

  // The next run finds the table's checkpoint by this part, whatever it would choose itself.
  parts_at(steps[0].n).add({.moves = steps[0].moves, .table = steps[0].moves});
  if (budget_.is_worth_saving(costs_.seconds(steps[0]))) observer.on_rows();
  run_table(steps[0], observer);
}

Followers Sweep::followers_of(const TableStep& step) {
  Followers followers;
  if (step.is_whole() || step.n > kLargestN) return followers;
  const bool is_large = spec_.most_positions || costs_.seconds(step) >= kSecondsWorthFollowers;
  for (const int n : spec_.ns()) {
    if (n > step.n || n < (spec_.is_nested() ? step.least_n() : step.n)) continue;
    if (step.check && parts_.contains(n)) {
      for (const Part* part : parts_.at(n).proof(rows_.at(n)).parts) {
        if (part->table == step.moves && part->moves != step.moves)
          followers.push_back({n, part->moves.back()});
      }
    } else if (!step.check && budget_.deadline && is_large && !rows_.at(n).known() &&
               spec_.game->can_play(n, spec_.moves_at(n), step.moves)) {
      for (const int move : split_of(n).followers(step.moves)) followers.push_back({n, move});
    }
  }
  return followers;
}

/// A row that is known takes only the second computation of its parts.
PartsOfRows Sweep::parts_in(const TableStep& step, const StepResult& result) const {
  PartsOfRows parts;
  if (step.is_whole()) return parts;
  for (const auto& [n, answer] : result.rows) {
    const Answer& row = rows_.at(n);
    const bool is_wanted = step.check ? parts_.contains(n) : !row.known();
    if (is_wanted && spec_.game->traits().has_tablebase && n <= kLargestN && !answer.lacks_move() &&
        spec_.game->can_play(n, spec_.moves_at(n), step.moves))
      parts[n].push_back({step.moves, answer, step.moves});
  }
  for (const auto& [next, answer] : result.followers) {
    Part& part = parts[next.n].emplace_back(Part{step.moves, answer, step.moves});
    part.moves.push_back(next.move);
  }
  return parts;
}

void Sweep::take_openings_of_parts(int n, const KnownParts& parts) {
  Answer& row = rows_.at(n);
  while (!row.known()) {
    const int opening = planner_.next_opening(n, row);
    const Answer option = opening == 0 ? Answer() : parts.about(parts.after({&opening, 1}));
    if (!option.known()) return;
    merge_findings(row, row_after({n, {opening}}, n, option), fmt::format("n = {}", n));
    planner_.pass_answered(n, row);
  }
}

/// Says of a row whether it was split, and whether all that it rests on was computed twice.
void Sweep::credit_parts(int n, const KnownParts& parts) {
  Answer& row = rows_.at(n);
  if (!row.known() || !row.evidence.methods.has(Method::kOpenings)) return;
  const KnownParts::Proof proof = parts.proof(row);
  if (proof.is_whole && proof.trust >= Trust::kTwice) row.evidence.trust = Trust::kTwice;
  if (proof.is_whole) row.evidence.methods.erase(Method::kSplit);
  const auto is_deep = [](const Part* part) { return part->table.size() != 1; };
  if (std::ranges::any_of(proof.parts, is_deep)) row.evidence.methods |= Method::kSplit;
  if (row.evidence.methods.has(Method::kSplit)) row.argument = split_in_words(parts.to_store(row));
}

}  // namespace sylver
