// What a sweep on {2..n} will take, as a dry run shows it.
#include <algorithm>

#include "sylver/platform/scratch_room.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostStepsListed = 7;
constexpr std::size_t kMostScansNamed = 6;

double disk_needed(const StepReport& step, const Budget& budget) {
  if (step.method == Method::kSplit) return static_cast<double>(scratch_room(budget).free_bytes);
  if (!step.plan) return 0;
  const bool saves = step.plan->may_checkpoint && step.seconds > budget.checkpoint_seconds;
  return step.plan->storage == Storage::kSpilled || saves ? step.plan->disk : 0;
}

std::string list_steps(const std::vector<StepReport>& steps, const Budget& budget) {
  DataTable grid{
      {"step", "method", "positions", "window", "cubes", "store", "memory", "disk", "time"}};
  for (const StepReport& step : steps) {
    auto& cells = grid.rows.emplace_back(grid.header.size());
    cells[0] = step.task;
    cells[1] = name_of(step.method);
    cells[6] = format_bytes(step.memory);
    cells[8] = format_seconds(step.seconds);
    if (const auto& plan = step.plan) {
      cells[2] = format_count(plan->positions);
      cells[5] = name_of(plan->storage);
      if (plan->storage == Storage::kKunz) continue;
      cells[3] = plan->window;
      cells[4] = format_bytes(plan->cube_bytes);
      cells[7] = format_bytes(disk_needed(step, budget));
    }
  }
  return grid.aligned() + "\n";
}

/// Names the rows that pass the test in `after` and not in `before`.
std::string rows_gaining(const Rows& before, const Rows& after, bool (*has_it)(const Answer&)) {
  std::vector<int> ns;
  for (const auto& [n, row] : after) {
    if (has_it(row) && !(before.contains(n) && has_it(before.at(n)))) ns.push_back(n);
  }
  return ns.empty() ? "none" : "n = " + format_runs(ns);
}

std::string scans_of_openings(const Rows& known, const Rows& expected) {
  std::vector<std::string> scans;
  for (const auto& [n, row] : expected) {
    if (row.known() || row.left.refuted_to == known.at(n).left.refuted_to) continue;
    scans.push_back(fmt::format("to {} for n = {}", row.left.refuted_to, n));
  }
  if (scans.size() > kMostScansNamed) {
    const std::size_t more = scans.size() - kMostScansNamed + 1;
    scans.resize(kMostScansNamed);
    scans.back() = fmt::format("and in {} more rows", more);
  }
  return scans.empty() ? "none" : fmt::format("{}", fmt::join(scans, ", "));
}

std::string forecast(const std::vector<StepReport>& steps, const Rows& known,
                     const Rows& expected) {
  const auto has_moves = [](const Answer& row) { return row.moves_complete; };
  const auto has_nim = [](const Answer& row) { return row.nim.has_value(); };
  const auto has_one_move = [](const Answer& row) { return row.known() && !row.moves_complete; };
  const auto has_moves_twice = [](const Answer& row) {
    return row.known() && row.evidence.double_checked();
  };
  const auto has_nim_twice = [](const Answer& row) { return row.nim_evidence.double_checked(); };
  const StepReport& longest = *std::ranges::max_element(steps, {}, &StepReport::seconds);
  return fmt::format(
      "Known: winners with all moves, {}; nim-values, {}\n"
      "Won by a known opening: {}\n"
      "By the end, if no opening wins sooner:\n"
      "  new winners with all moves: {}\n"
      "  new nim-values: {}\n"
      "  computed a second time: winners, {}; nim-values, {}\n"
      "  openings tried: {}\n"
      "The longest of the {} steps: {}, about {}\n",
      rows_gaining({}, known, has_moves), rows_gaining({}, known, has_nim),
      rows_gaining({}, known, has_one_move), rows_gaining(known, expected, has_moves),
      rows_gaining(known, expected, has_nim), rows_gaining(known, expected, has_moves_twice),
      rows_gaining(known, expected, has_nim_twice), scans_of_openings(known, expected),
      steps.size(), longest.task, format_seconds(longest.seconds));
}

}  // namespace

/// Changes the rows as if the step had run, and no opening had won.
void Sweep::suppose_done(const TableStep& step, Rows& rows) {
  Evidence evidence;
  if (const auto& plan = costs_.plan(step); plan && plan->storage != Storage::kKunz)
    evidence.window = plan->window;
  if (step.check) evidence.trust = Trust::kTwice;
  for (int n = spec_.is_nested() ? spec_.first : step.n; n <= step.n; ++n) {
    if (!rows.contains(n)) continue;
    Answer& row = rows[n];
    if (step.is_whole()) {
      row.outcome = Outcome::kP;
      row.moves_complete = true;
      row.evidence = evidence;
      if (step.nim) std::tie(row.nim, row.nim_evidence) = std::pair(0, evidence);
    } else if (step.check) {
      if (n == step.n || planner_.concerns(step, n, row)) row.evidence = evidence;
    } else if (planner_.concerns(step, n, row)) {
      row.left.refuted_to = step.moves.front();
      row.evidence = evidence;
      planner_.pass_answered(n, row);
    }
  }
}

std::vector<StepReport> Sweep::preview(std::size_t most, Rows& rows) {
  rows = rows_;
  std::vector<StepReport> steps;
  for (const Group& group : groups()) steps.push_back(report_of(group));
  if (spec_.method_for(spec_.last) != Method::kTablebase) return steps;

  std::optional<double> time_left = budget_.seconds_left();
  while (steps.size() < most && time_left.value_or(1) > 0) {
    const std::optional<TableStep> step = planner_.next(rows, time_left);
    if (!step) break;
    std::vector<TableStep> tables = {*step};
    if (step->check && !step->is_whole()) tables = planner_.checks_of(step->n, rows);
    for (const TableStep& table : tables) {
      if (table.check && !costs_.plan(table)) continue;
      const StepReport& report = steps.emplace_back(report_of(table));
      if (time_left) *time_left -= report.seconds;
    }
    if (time_left.value_or(0) >= 0) suppose_done(*step, rows);
  }
  return steps;
}

std::vector<std::string> Sweep::obstacles(const Rows& rows) {
  std::vector<std::string> found;
  if (!budget_.deadline || spec_.method_for(spec_.last) != Method::kTablebase) return found;
  const std::string lack = planner_.lack_of_room(rows, budget_.seconds_left().value_or(0));
  if (!lack.empty()) found.push_back("memory stops the full tables: " + lack);
  if (const std::vector<int> stuck = planner_.stuck_rows(rows); !stuck.empty())
    found.push_back("memory stops the openings of n = " + format_runs(stuck));
  std::vector<TableStep> unfit;
  for (const auto& entry : parts_) {
    const Answer& row = rows.at(entry.first);
    if (!spec_.double_check || !row.known() || row.evidence.double_checked()) continue;
    std::ranges::copy_if(planner_.checks_of(entry.first, rows), std::back_inserter(unfit),
                         [&](const TableStep& check) { return !costs_.plan(check); });
  }
  if (!unfit.empty()) {
    found.push_back(
        fmt::format("memory stops the {}{}", describe(spec_, unfit.front()),
                    unfit.size() == 1 ? "" : fmt::format(", and {} more", unfit.size() - 1)));
  }
  return found;
}

std::string Sweep::forecast(const std::vector<StepReport>& steps) {
  const auto split = std::ranges::find(steps, Method::kSplit, &StepReport::method);
  const int n = split != steps.end() ? split->n : spec_.last;
  const bool is_left_to_openings = budget_.deadline && spec_.first == n && n <= kLargestN &&
                                   !spec_.openings && spec_.method_for(n) == Method::kTablebase &&
                                   (n > spec_.table_to.value_or(n) || !costs_.plan({n}));
  if (steps.empty() || rows_.at(n).known() || (split == steps.end() && !is_left_to_openings))
    return "";
  // The time limit is for the run, and this is only its plan.
  const Budget unhurried{.interrupt = budget_.interrupt};
  const SplitForecast time =
      SplitPlanner(costs_, unhurried, n, rows_.at(n), parts_at(n)).forecast();
  if (time.likely > kLongestSplit) return "";
  return fmt::format(
      "The winner of n = {} takes about {} at best and likely {}, or {} if no move wins.\n", n,
      format_seconds(time.best), format_seconds(time.likely), format_seconds(time.unwon));
}

std::string describe_plan(const std::vector<StepReport>& steps, const Rows& known,
                          const Rows& expected, const Budget& budget) {
  if (steps.empty()) return "Nothing is left that this budget can compute.\n";
  double memory = 0;
  double disk = 0;
  double seconds = 0;
  for (const StepReport& step : steps) {
    memory = std::max(memory, step.memory);
    disk = std::max(disk, disk_needed(step, budget));
    seconds += step.seconds;
  }
  const bool is_summed_up = budget.deadline && steps.size() > kMostStepsListed &&
                            (steps[0].plan || steps[0].method == Method::kSplit);
  std::string text = is_summed_up ? forecast(steps, known, expected) : list_steps(steps, budget);
  if (is_summed_up && seconds > *budget.seconds_left()) {
    text += fmt::format("{}: {}\n",
                        !steps.back().plan || steps.back().plan->may_checkpoint
                            ? "Only begun, for the next run to go on with"
                            : "Lost if it does not finish in time, since it cannot be saved",
                        steps.back().task);
  }
  return text +
         fmt::format("Estimated: memory {} of the {} allowed, disk {}, time {} on {} thread{}.\n",
                     format_bytes(memory), format_bytes(budget.memory), format_bytes(disk),
                     format_seconds(seconds), budget.threads, budget.threads == 1 ? "" : "s");
}

}  // namespace sylver
