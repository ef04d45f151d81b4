#include "sylver/solve/bounded/table_costs.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "sylver/platform/scratch_room.hpp"

namespace sylver {
namespace {

/// An estimate may be this many times too long.
constexpr double kEstimateMargin = 1.5;

/// Each further move halves the room, and multiplies the time by this. The tables that just fit are
/// packed, which makes them slower than the plain ones that the guess starts from.
constexpr double kTimePerMove = 2.5;
constexpr double kPackedTime = 1.5;
/// Packing lets the memory hold this many times what it could hold plain.
constexpr double kPackedRoom = 1.7;
/// A table that spills keeps one part in this many in memory.
constexpr double kPartsSpilled = 40;
/// Any table takes this much for its buffers.
constexpr double kLeastTableMemory = 2 * kMiB;

}  // namespace

const std::optional<TablePlan>& TableCosts::plan(const TableStep& step) {
  const auto [entry, fresh] = plans_.try_emplace(step);
  try {
    if (fresh) entry->second = TableTask(spec_, step).plan(budget_);
    // A part that only just fits may have no second window to be checked with.
    if (fresh && entry->second && spec_.double_check && !step.check && step.moves.size() > 1) {
      TableStep again = step;
      again.other_window = entry->second->window;
      std::ignore = TableTask(spec_, again).plan(budget_);
    }
  } catch (const TooLarge&) {
    entry->second.reset();
  }
  if (entry->second && spec_.most_positions && entry->second->positions > *spec_.most_positions)
    entry->second.reset();
  return entry->second;
}

double TableCosts::seconds(const TableStep& step) {
  const auto& planned = plan(step);
  return planned ? planned->seconds * taken_seconds_ / planned_seconds_
                 : std::numeric_limits<double>::infinity();
}

std::optional<Splitting> TableCosts::splitting(const TableStep& step) {
  const auto [entry, fresh] = splittings_.try_emplace(step);
  if (fresh) entry->second = guess_splitting(step);
  return entry->second;
}

std::optional<Splitting> TableCosts::guess_splitting(const TableStep& step) const {
  const double memory = static_cast<double>(budget_.working_memory()) - kLeastTableMemory;
  // Past kLargestN only a small move has a table, and a further move hardly shrinks that.
  if (step.n > kLargestN || step.nim || memory <= 0) return std::nullopt;
  const Budget ample{.threads = budget_.threads, .memory = kAmpleBytes};
  TablePlan whole;
  try {
    whole = CubeTask(spec_, step).plan(ample);
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  const double plain =
      (whole.memory - static_cast<double>(Budget::own_memory(ample.threads))) / budget_.ranks();
  double excess = plain / (kPackedRoom * memory);
  if (const ScratchRoom disk = scratch_room(budget_); !disk.in_memory && disk.free_bytes > 0) {
    excess = std::min(excess, std::max(whole.disk / static_cast<double>(disk.free_bytes),
                                       plain / (kPartsSpilled * memory)));
  }
  if (spec_.most_positions) excess = whole.positions / *spec_.most_positions;
  const int depth = std::max(1, static_cast<int>(std::ceil(std::log2(excess))));
  const double seconds =
      kPackedTime * whole.seconds * std::pow(kTimePerMove, depth) / budget_.ranks();
  return seconds > kLongestSplit ? std::nullopt : std::optional(Splitting{depth, seconds});
}

bool TableCosts::has_checkpoint(const TableStep& step) const {
  std::error_code missing;
  return std::filesystem::exists(budget_.scratch, missing) &&
         TableTask(spec_, step).has_checkpoint(budget_);
}

bool TableCosts::would_be_lost(const TableStep& step, double seconds_left) {
  const TablePlan planned = plan(step).value_or(TablePlan());
  const bool cannot_be_saved =
      planned.storage == Storage::kKunz || (!planned.may_checkpoint && !budget_.scratch.empty());
  return cannot_be_saved && seconds(step) / kEstimateMargin > seconds_left && !has_checkpoint(step);
}

Stopped TableCosts::no_time_for(const TableStep& step) {
  return Stopped(fmt::format("out of time for the {}: that takes about {}, and cannot be saved",
                             describe(spec_, step), format_seconds(seconds(step))));
}

void TableCosts::forget_after(int n, const std::vector<int>& moves) {
  const auto follows = [&](const auto& entry) {
    const TableStep& step = entry.first;
    return step.n == n && step.moves.size() > moves.size() &&
           std::equal(moves.begin(), moves.end(), step.moves.begin());
  };
  std::erase_if(plans_, follows);
  std::erase_if(splittings_, follows);
}

void TableCosts::learn(const TableStep& step, double seconds_taken) {
  if (const auto& planned = plan(step); planned && !step.nim) {
    planned_seconds_ += planned->seconds;
    taken_seconds_ += seconds_taken;
  }
}

}  // namespace sylver
