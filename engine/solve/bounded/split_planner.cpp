#include "sylver/solve/bounded/split_planner.hpp"

#include "sylver/solve/explorer.hpp"

namespace sylver {
namespace {

/// Even the smallest table takes this long to plan and to store.
constexpr double kLeastSeconds = 0.002;
/// This stands for the time of an option that no split could finish.
constexpr double kHopelessSeconds = 1e9;
/// If an option is split anyway, a table of its parent spares only the like table among its parts.
/// That is under half as large, and may not have been needed.
constexpr double kShareOfLikeTable = 0.3;
/// Even an option that hardly can win may have to be refuted.
constexpr double kLeastChance = 0.01;
/// The best cost is that within which a row is decided with this probability.
constexpr double kLuck = 0.1;
/// Followers would fill the manifest long before a deeper split than this came to use them.
constexpr int kDeepestFollowed = 4;

}  // namespace

bool SplitPlanner::is_open(const std::vector<int>& moves) const {
  return (moves.size() > 1 || !row_.left.refutes(moves[0])) &&
         parts_.outcome(parts_.after(moves)) == Outcome::kUnknown;
}

/// The table of a refuted move has nothing new to say if it was built before. An opening's was,
/// unless a smaller one answers it.
bool SplitPlanner::may_spare_others(const Option& refuted) const {
  if (const Part* part = parts_.part_at(refuted.position); part != nullptr && part->answer.known())
    return false;
  const auto is_answered = [&](const Refutation& lost) {
    return lost.move == refuted.move() && lost.reply.value_or(lost.move) < lost.move;
  };
  return refuted.step.moves.size() > 1 || std::ranges::any_of(row_.left.refuted, is_answered);
}

/// Gives the options whose tables may be of use, in the order in which they are expected to come.
SplitPlanner::Options SplitPlanner::survey(const std::vector<int>& moves) {
  Options options;
  parts_.rules().for_each_option(parts_.after(moves), [&](int move, GapSet position) {
    Option option{{n_, followed_by(moves, move)}, position};
    option.is_open = is_open(option.step.moves);
    if (!option.is_open && !may_spare_others(option)) return;
    budget_.stop_if_spent();
    option.fits = costs_.plan(option.step).has_value();
    if (option.fits) {
      option.seconds = kLeastSeconds + costs_.seconds(option.step);
    } else if (option.is_open) {
      option.seconds =
          costs_.splitting(option.step).value_or(Splitting{0, kHopelessSeconds}).seconds;
    } else {
      return;
    }
    option.chance = option.is_open ? parts_.chance(position) : 0;
    options.push_back(std::move(option));
  });
  // A row takes its openings in ascending order.
  if (!moves.empty()) std::ranges::stable_sort(options, {}, &Option::seconds);
  for (double reach = 1; Option & option : options) {
    option.reach = reach;
    reach *= 1 - option.chance;
  }
  return options;
}

double SplitPlanner::chance_of_reply(const Option& one, const Option& other) const {
  if (!one.position.is_gap(other.move())) return 0;
  const GapSet both = one.position.with(other.move());
  return parts_.rules().admits(both) ? parts_.usual_chance(both) : 0;
}

double SplitPlanner::time_spared(const Option& built, const Options& options) const {
  double spared = built.stake();
  for (const Option& other : options) {
    if (!other.is_open || &other == &built) continue;
    const double refuted = chance_of_reply(built, other) * other.stake();
    spared += built.chance * other.stake();
    spared +=
        other.fits ? refuted : std::min(refuted, kShareOfLikeTable * built.seconds * other.reach);
  }
  return spared;
}

/// Unless `only_open` is 0, no other move that is open may be taken.
std::vector<TableStep> SplitPlanner::ranked(const Options& options, int only_open) const {
  std::multimap<double, TableStep, std::greater<>> by_gain;
  for (const Option& option : options) {
    if (!option.fits || (option.is_open && only_open != 0 && option.move() != only_open)) continue;
    const double gain = time_spared(option, options) / option.seconds;
    if (option.is_open || gain > 1) by_gain.emplace(gain, option.step);
  }
  std::vector<TableStep> steps;
  for (auto& [gain, step] : by_gain) steps.push_back(std::move(step));
  return steps;
}

const SplitPlanner::Option& SplitPlanner::likeliest(const Options& options) {
  return *std::ranges::max_element(options, {}, [](const Option& option) {
    return option.is_open ? (option.chance + kLeastChance) / option.seconds : 0;
  });
}

std::vector<TableStep> SplitPlanner::next(int opening) {
  if (!parts_.conclude({opening})) {
    if (std::vector<TableStep> steps = ranked(survey({}), opening); !steps.empty()) return steps;
  }
  for (std::vector<int> moves = {opening}; !moves.empty();) {
    if (parts_.conclude(moves)) {
      costs_.forget_after(n_, moves);
      moves.pop_back();
      continue;
    }
    const Options options = survey(moves);
    if (std::vector<TableStep> steps = ranked(options, 0); !steps.empty()) return steps;
    moves = likeliest(options).step.moves;
  }
  return {};
}

std::vector<TableStep> SplitPlanner::all_left(std::vector<int> moves) {
  for (std::vector<TableStep> steps;;) {
    const Options options = survey(moves);
    for (const Option& option : options) {
      if (option.is_open && option.fits) steps.push_back(option.step);
    }
    if (!steps.empty() || options.empty()) return steps;
    // Stored rows are added up only about positions that some table follows, so one is needed.
    if (!likeliest(options).is_open) return {options.front().step};
    moves = likeliest(options).step.moves;
  }
}

SplitForecast SplitPlanner::forecast(const std::vector<int>& moves) {
  Options options = survey(moves);
  std::erase_if(options, [](const Option& option) { return !option.is_open; });
  // The first opening that has to be split is looked into, and stands for the others.
  double correction = 1;
  const auto split = std::ranges::find(options, false, &Option::fits);
  if (moves.empty() && split != options.end() && split->seconds < kHopelessSeconds)
    correction = forecast(split->step.moves).likely / split->seconds;

  SplitForecast forecast;
  std::vector<double> built;
  for (const Option& option : options) {
    double unanswered = 1;
    for (std::size_t i = 0; i < built.size(); ++i)
      unanswered *= 1 - (built[i] * chance_of_reply(options[i], option));
    built.push_back(option.chance + ((1 - option.chance) * unanswered));
    const double seconds = built.back() * option.seconds * (option.fits ? 1 : correction);
    forecast.unwon += seconds;
    forecast.likely += option.reach * seconds;
    if (option.reach > 1 - kLuck) forecast.best += option.reach * seconds;
  }
  return forecast;
}

std::vector<int> SplitPlanner::followers(const std::vector<int>& table) {
  const TableStep parent{n_, {table.begin(), table.end() - 1}};
  if (costs_.plan(parent)) return {};
  const int depth = costs_.splitting(parent).value_or(Splitting{0, 0}).depth;
  if (depth < 2 || depth > kDeepestFollowed) return {};

  std::vector<int> moves;
  parts_.rules().for_each_option(parts_.after(table), [&](int move, GapSet position) {
    if (parts_.part_at(position) == nullptr && is_open(followed_by(parent.moves, move)))
      moves.push_back(move);
  });
  return moves;
}

}  // namespace sylver
