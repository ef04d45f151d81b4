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
