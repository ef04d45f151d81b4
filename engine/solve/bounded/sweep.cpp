#include "sylver/solve/bounded/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sylver/core/infer.hpp"
#include "sylver/solve/bounded/remote_tasks.hpp"

namespace sylver {
namespace {

constexpr double kSecondsUnpublished = 1;

}  // namespace

Sweep::Sweep(SweepSpec spec, Budget budget, Rows known, const PartsOfRows& parts)
    : spec_(std::move(spec)), budget_(std::move(budget)), rows_(std::move(known)) {
  budget_.check();
  validate(spec_);
  for (const auto& [n, of_row] : parts) {
    for (const Part& part : of_row) {
      if (has_use_for_parts(*spec_.game, n, rows_[n])) parts_at(n).add(part);
    }
  }
  for (const int n : spec_.ns()) draw_conclusions(n);
  if (spec_.method_for(spec_.last) == Method::kTablebase) planner_.require_room(rows_);

  for (const Group& group : groups()) {
    // A search for one move may end early, and one with a time limit does what it can.
    const bool may_end_early = group.method == Method::kSearch && !spec_.all_moves && !group.nim;
    if (group.method == Method::kTheorem || may_end_early || budget_.deadline) continue;
    if (const StepReport step = report_of(group);
        step.memory > static_cast<double>(budget_.memory)) {
      throw TooLarge(fmt::format("`method` {} needs about {} of memory for n = {}; it may use {}",
                                 name_of(step.method), format_bytes(step.memory), step.n,
                                 format_bytes(budget_.memory)));
    }
  }
}

std::vector<Sweep::Group> Sweep::groups() const {
  std::vector<Group> groups;
  for (const int n : spec_.ns()) {
    const Method method = spec_.method_for(n);
    const bool nim = n <= spec_.nim_to;
    const Answer& known = rows_.at(n);
    if (method == Method::kTablebase || known.covers({nim, true})) continue;
    if (groups.empty() || groups.back().method != method || groups.back().nim != nim ||
        spec_.family) {
      groups.push_back({method, nim, {}});
    }
    groups.back().ns.push_back(n);
  }
  return groups;
}

void Sweep::run(const JobObserver& observer) {
  std::vector<Group> pending = groups();
  // The theorem takes no time, so its rows should not wait for a search that may run out of it.
  std::stable_partition(pending.begin(), pending.end(),
                        [](const Group& group) { return group.method == Method::kTheorem; });
  for (const Group& group : pending) run_group(group, observer);
  const bool by_table = spec_.method_for(spec_.last) == Method::kTablebase;
  if (spec_.game->traits().has_tablebase && (by_table || spec_.double_check)) run_tables(observer);
  if (spec_.double_check && spec_.game->traits().search_reach) check_by_theorem();
}

StepReport Sweep::report_of(const Group& group) const {
  const int n = group.ns.back();
  const std::string range = group.ns.size() == 1 ? "" : fmt::format("{}..", group.ns.front());
  const SearchEstimate estimate =
      group.method == Method::kTheorem
          ? SearchEstimate{}
          : spec_.game->estimate(group.method, n, spec_.moves_at(n), {group.nim});
  const int threads = group.method == Method::kSearch ? budget_.threads : 1;
  return {fmt::format("{} for n = {}{}", group.nim ? "nim-values" : "winners", range, n),
          group.method,
          n,
          group.nim,
          estimate.seconds / threads,
          estimate.bytes + static_cast<double>(Budget::own_memory(threads))};
}

StepReport Sweep::report_of(const TableStep& step) {
  if (const std::optional<TablePlan>& plan = costs_.plan(step)) {
    return {describe(spec_, step), Method::kTablebase, step.n, step.nim,
            costs_.seconds(step),  plan->memory,       plan};
  }
  return {.task = fmt::format("opening {} for n = {}", step.moves.front(), step.n),
          .method = Method::kSplit,
          .n = step.n,
          .seconds = costs_.splitting(step).value_or(Splitting{}).seconds,
          .memory = static_cast<double>(budget_.memory)};
}

void Sweep::run_group(const Group& group, const JobObserver& observer) {
  StepReport report = report_of(group);
  observer.on_start(report);
  const auto start = Clock::now();
  const auto solved = [&](int n, Answer answer) {
    take({{n, std::move(answer)}});
    if (group.method != Method::kTheorem || n == group.ns.back()) observer.on_rows();
  };
  if (group.method == Method::kTheorem) {
    for (const int n : group.ns) solved(n, spec_.game->by_theorem(n, spec_.moves_at(n)));
  } else if (const GameModel& game = *spec_.game;
             budget_.ranks() > 1 && !game.traits().has_tablebase) {
    search_apart(game, group.method, group.ns, spec_.moves_at(group.ns.front()),
                 {group.nim, spec_.all_moves}, budget_, solved);
  } else {
    spec_.game->search(group.method, group.ns, spec_.moves_at(group.ns.front()),
                       {group.nim, spec_.all_moves}, budget_, solved);
  }
  report.seconds = seconds_since(start);
  observer.on_finish(report);
}

void Sweep::run_tables(const JobObserver& observer) {
  const bool inherited = tidy_scratch(budget_);
  spec_.table.used_pages = std::make_shared<Pages>();
  const auto next_step = [&] {
    make_room_for_parts();
    return planner_.next(rows_, budget_.seconds_left());
  };
  while (const std::optional<TableStep> step = next_step()) {
    budget_.stop_if_spent();
    if (is_worth_splitting(*step)) {
      run_split(*step, observer);
    } else if (const std::vector<TableStep> steps = steps_apart(); steps.size() > 1) {
      run_apart(steps, observer);
    } else {
      run_table(*step, observer);
    }
  }
  spec_.table.used_pages.reset();
  if (inherited) discard_obsolete_checkpoints();
  if (const std::optional<TableStep> step = planner_.too_long()) {
    budget_.stop_if_spent();
    throw costs_.no_time_for(*step);
  }
}

void Sweep::run_table(const TableStep& step, const JobObserver& observer) {
  StepReport report = report_of(step);
  observer.on_start(report);
  const auto start = Clock::now();
  const TableTask task(spec_, step);
  StepResult result;
  try {
    result = task.run(budget_, followers_of(step));
  } catch (const TooLarge& error) {
    budget_.note(fmt::format("{}: {}", report.task, error.what()));
    costs_.rule_out(step);
    if (budget_.deadline && !step.is_whole() && !step.check && task.has_checkpoint(budget_)) {
      budget_.note("its checkpoint is removed, since its parts need the room");
      task.discard_checkpoint(budget_);
    }
    return;
  }
  report.seconds = seconds_since(start);
  if (!result.answers.resumed) costs_.learn(step, report.seconds);
  take_result(step, std::move(report), std::move(result), observer);
  task.discard_checkpoint(budget_);
}

bool Sweep::can_go_apart(const TableStep& step) const {
  if (step.check || step.is_high || (step.is_whole() && spec_.is_nested()) ||
      not_apart_.contains(step))
    return false;
  // It will have no checkpoint, so it has to be short.
  const TableTask task(spec_, step);
  try {
    const TablePlan plan = task.plan(budget_apart(budget_));
    return plan.storage == Storage::kPlain && plan.seconds < budget_.checkpoint_seconds &&
           !task.has_checkpoint(budget_);
  } catch (const TooLarge&) {
    return false;
  }
}

/// The next steps, as long as each can go to a rank of its own.
std::vector<TableStep> Sweep::steps_apart() {
  std::vector<TableStep> steps;
  if (budget_.ranks() == 1) return steps;
  for (Rows rows = rows_; std::ssize(steps) < budget_.ranks();) {
    const std::optional<TableStep> step = planner_.next(rows, budget_.seconds_left());
    if (!step || !can_go_apart(*step)) break;
    suppose_done(steps.emplace_back(*step), rows);
  }
  return steps;
}

void Sweep::run_apart(const std::vector<TableStep>& steps, const JobObserver& observer) {
  spec_.table.used_pages->reset();
  std::vector<CubeTask> tasks;
  for (const TableStep& step : steps)
    tasks.emplace_back(spec_, step).ask_in_passing(followers_of(step));
  observer.on_start(report_of(steps.front()));
  std::vector<TableApart> found = solve_tables_apart(tasks, budget_);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!found[i].answers) {
      not_apart_.insert(steps[i]);
      continue;
    }
    StepReport report = report_of(steps[i]);
    report.seconds = found[i].seconds;
    take_result(steps[i], std::move(report), tasks[i].read(std::move(*found[i].answers)), observer);
  }
}

/// Gives what follows for a row from the answer about the position after the step's opening.
Answer Sweep::row_after(const TableStep& step, int n, const Answer& option) const {
  const std::vector<int> start = spec_.moves_at(n);
  const int opening = step.moves.front();
  // A nested table also has rows in which its opening cannot be played.
  if (step.moves.size() > 1 || !spec_.game->can_play(n, start, {opening})) return {};
  const auto can_follow = [&](int x, int y) { return spec_.game->can_play(n, start, {x, y}); };
  Answer row = infer(opening, option, {can_follow, Method::kOpenings});
  // A row takes its openings in order, so that the move which it names is the least. Out of turn,
  // it keeps only the refutations.
  if (!planner_.concerns(step, n, rows_.at(n))) return {.left = row.left};
  if (row.known()) {
    row.argument = fmt::format("tablebase of every position after {}", opening);
  } else {
    row.left.refuted_to = opening;
  }
  return row;
}

void Sweep::take_result(const TableStep& step, StepReport report, StepResult result,
                        const JobObserver& observer) {
  std::erase_if(result.rows, [&](const auto& entry) { return !rows_.contains(entry.first); });
  const PartsOfRows parts = parts_in(step, result);
  for (auto& [n, found] : result.rows) {
    const Answer& row = rows_.at(n);
    if (step.nim && result.answers.plan.planes && !found.nim) planner_.note_too_high(n);
    if (!step.is_whole()) found = row_after(step, n, found);
    // A check is the second computation only of the values that the row already has.
    if (step.check && row.known() && found.known() && row.moves_complete == found.moves_complete)
      found.evidence.trust = Trust::kTwice;
    if (step.check && row.nim && found.nim) found.nim_evidence.trust = Trust::kTwice;
  }
  take(result.rows, parts, step.check);
  report.plan = result.answers.plan;
  report.sampled = result.sampled;
  report.answers = std::move(result.answers);
  observer.on_finish(report);
  // A split may have thousands of quick tables, and each would store all the parts again.
  if (step.moves.size() > 1 && seconds_since(published_) < kSecondsUnpublished) return;
  observer.on_rows();
  published_ = Clock::now();
}

void Sweep::take(const Rows& found, const PartsOfRows& parts, bool is_check) {
  std::string first_dispute;
  for (const auto& [n, row] : found) {
    try {
      merge_findings(rows_[n], row, fmt::format("n = {}", n));
      if (const auto of_row = parts.find(n); of_row != parts.end()) {
        for (const Part& part : of_row->second) parts_at(n).add(part, is_check);
      }
      draw_conclusions(n);
    } catch (const CheckFailed& dispute) {
      rows_[n] = {.disputed = true};
      parts_.erase(n);
      if (first_dispute.empty()) first_dispute = dispute.what();
    }
  }
  if (!first_dispute.empty()) throw CheckFailed(first_dispute);
}

void Sweep::draw_conclusions(int n) {
  Answer& row = rows_[n];
  const auto parts = parts_.find(n);
  planner_.pass_answered(n, row);
  if (parts != parts_.end()) take_openings_of_parts(n, parts->second);
  if (!row.known() && (row.left.refuted_to > 1 || !row.left.refuted.empty())) {
    const std::vector<int> options = spec_.game->option_moves(n, spec_.moves_at(n));
    if (std::optional<Answer> whole = infer_from_all(row, options, spec_.game->rules(n).misere)) {
      whole->argument = "the tablebases of single openings refute every move";
      merge_findings(row, *whole, fmt::format("n = {}", n));
    }
  }
  if (parts != parts_.end()) credit_parts(n, parts->second);
}

/// An earlier run may have left the checkpoint of a table whose rows have come from another.
void Sweep::discard_obsolete_checkpoints() const {
  for (const int n : spec_.ns()) {
    if (n > kLargestN) break;
    const Answer& row = rows_.at(n);
    const auto discard = [&](bool obsolete, const TableStep& step) {
      if (obsolete) TableTask(spec_, step).discard_checkpoint(budget_);
    };
    discard(row.moves_complete, {.n = n});
    discard(row.nim.has_value(), {.n = n, .nim = true});
    discard(row.evidence.double_checked(), {.n = n, .check = true});
    discard(row.nim_evidence.double_checked(), {.n = n, .nim = true, .check = true});
    for (const int move : spec_.game->option_moves(n, spec_.moves_at(n)))
      discard(row.known() || row.left.refutes(move), {n, {move}});
    if (const auto parts = parts_.find(n); parts != parts_.end()) {
      for (const Part& part : parts->second.all())
        discard(row.known() && !part.answer.known(), {n, part.moves});
    }
  }
}

void Sweep::check_by_theorem() {
  for (const int n : spec_.ns()) {
    if (spec_.method_for(n) == Method::kTheorem) continue;
    // The theorem only confirms the row; it adds nothing that the search did not find.
    Answer confirmed = rows_[n];
    take({{n, spec_.game->by_theorem(n, spec_.moves_at(n))}});
    confirmed.evidence.trust = Trust::kTwice;
    if (confirmed.nim) confirmed.nim_evidence.trust = Trust::kTwice;
    rows_[n] = confirmed;
  }
}

std::string Sweep::shortfall() const {
  std::map<std::string_view, std::vector<int>> missing;
  for (const int n : spec_.ns()) {
    const Answer& row = rows_.at(n);
    const bool nim = n <= spec_.nim_to;
    const bool checked =
        row.evidence.double_checked() && (!nim || row.nim_evidence.double_checked());
    if (!row.known()) {
      missing["no winner"].push_back(n);
    } else if (!row.moves_complete && spec_.all_moves && n <= spec_.table_to.value_or(n)) {
      missing["no full list of moves"].push_back(n);
    } else if (nim && !row.nim) {
      missing["no nim-value"].push_back(n);
    } else if (spec_.double_check && !checked && spec_.method_for(n) != Method::kTheorem) {
      missing["no second computation"].push_back(n);
    }
  }
  std::vector<std::string> parts;
  for (const auto& [what, ns] : missing)
    parts.push_back(fmt::format("{} for n = {}", what, format_runs(ns)));
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace sylver
