#include "sylver/solve/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sylver/solve/bounded/remote_tasks.hpp"
#include "sylver/solve/bounded/sweep_planner.hpp"

namespace sylver {

struct Sweep::Impl {
  /// Rows that a search or the theorem answers together.
  struct Group {
    Method method;
    bool nim;
    std::vector<int> ns;
  };

  Impl(SweepSpec spec, Budget budget, Rows known)
      : spec_(std::move(spec)),
        budget_(std::move(budget)),
        rows_(std::move(known)),
        planner_(spec_, budget_) {
    budget_.check();
    validate(spec_);
    for (const int n : spec_.ns()) planner_.pass_answered(n, rows_[n]);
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

  std::vector<Group> groups() const {
    std::vector<Group> groups;
    for (const int n : spec_.ns()) {
      const Method method = spec_.method_for(n);
      const bool nim = n <= spec_.nim_to;
      const Solution& known = rows_.at(n).solution;
      if (method == Method::kTablebase || (known.moves_complete && (known.nim || !nim))) continue;
      if (groups.empty() || groups.back().method != method || groups.back().nim != nim ||
          spec_.family) {
        groups.push_back({method, nim, {}});
      }
      groups.back().ns.push_back(n);
    }
    return groups;
  }

  bool uses_tables() const {
    return spec_.game->traits().has_tablebase &&
           (spec_.method_for(spec_.last) == Method::kTablebase || spec_.double_check);
  }

  void run(const SweepObserver& observer) {
    std::vector<Group> pending = groups();
    // The theorem takes no time, so its rows should not wait for a search that may run out of it.
    std::stable_partition(pending.begin(), pending.end(),
                          [](const Group& group) { return group.method == Method::kTheorem; });
    for (const Group& group : pending) run_group(group, observer);
    if (uses_tables()) run_tables(observer);
    if (spec_.double_check && spec_.game->traits().search_reach) check_by_theorem();
  }

  StepReport report_of(const Group& group) const {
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

  StepReport report_of(const TableStep& step) {
    const std::optional<TablePlan>& plan = planner_.plan(step);
    return {describe(spec_, step),  Method::kTablebase, step.n, step.nim,
            planner_.seconds(step), plan->memory,       plan};
  }

  void run_group(const Group& group, const SweepObserver& observer) {
    StepReport report = report_of(group);
    observer.on_start(report);
    const auto start = Clock::now();
    const auto solved = [&](int n, Solution solution) {
      merge({{n, {std::move(solution)}}});
      if (group.method != Method::kTheorem || n == group.ns.back()) observer.on_rows();
    };
    if (group.method == Method::kTheorem) {
      for (const int n : group.ns) solved(n, spec_.game->by_theorem(n, spec_.moves_at(n)));
    } else if (const GameModel& game = *spec_.game; budget_.ranks() > 1 && !game.traits().nested &&
                                                    find_game(game.traits().name) == &game) {
      search_apart(game, group.method, group.ns, spec_.moves_at(group.ns.front()),
                   {group.nim, spec_.all_moves}, budget_, solved);
    } else {
      spec_.game->search(group.method, group.ns, spec_.moves_at(group.ns.front()),
                         {group.nim, spec_.all_moves}, budget_, solved);
    }
    report.seconds = seconds_since(start);
    observer.on_finish(report);
  }

  void run_tables(const SweepObserver& observer) {
    const bool inherited = tidy_scratch(budget_);
    while (const std::optional<TableStep> step = planner_.next(rows_, budget_.seconds_left())) {
      budget_.stop_if_spent();
      if (const std::vector<TableStep> steps = steps_apart(); steps.size() > 1) {
        run_apart(steps, observer);
      } else {
        run_table(*step, observer);
      }
    }
    if (inherited) discard_obsolete_checkpoints();
  }

  void run_table(const TableStep& step, const SweepObserver& observer) {
    StepReport report = report_of(step);
    observer.on_start(report);
    const auto start = Clock::now();
    const TableTask task(spec_, step);
    StepResult result;
    try {
      result = task.run(budget_);
    } catch (const TooLarge& error) {
      budget_.note(fmt::format("{}: {}", report.task, error.what()));
      planner_.rule_out(step);
      return;
    }
    report.seconds = seconds_since(start);
    if (!result.answers.resumed) planner_.learn(step, report.seconds);
    take_result(step, std::move(report), std::move(result), observer);
    task.discard_checkpoint(budget_);
  }

  /// The next steps, as long as each can go to a rank of its own.
  std::vector<TableStep> steps_apart() {
    std::vector<TableStep> steps;
    if (budget_.ranks() == 1) return steps;
    const auto can_go_apart = [&](const TableStep& step) {
      if (step.check || (step.opening == 0 && spec_.is_nested()) || not_apart_.contains(step))
        return false;
      // It will have no checkpoint, so it has to be short.
      const TableTask task(spec_, step);
      try {
        const TablePlan plan = task.plan(budget_apart(budget_));
        return plan.window != 0 && plan.storage == Storage::kPlain &&
               plan.seconds < budget_.checkpoint_seconds && !task.has_checkpoint(budget_);
      } catch (const TooLarge&) {
        return false;
      }
    };
    for (Rows rows = rows_; std::ssize(steps) < budget_.ranks();) {
      const std::optional<TableStep> step = planner_.next(rows, budget_.seconds_left());
      if (!step || !can_go_apart(*step)) break;
      suppose_done(steps.emplace_back(*step), rows);
    }
    return steps;
  }

  void run_apart(const std::vector<TableStep>& steps, const SweepObserver& observer) {
    std::vector<CubeTask> tasks;
    for (const TableStep& step : steps) tasks.emplace_back(spec_, step);
    observer.on_start(report_of(steps.front()));
    std::vector<TableApart> found = solve_tables_apart(tasks, budget_);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (!found[i].answers) {
        not_apart_.insert(steps[i]);
        continue;
      }
      StepReport report = report_of(steps[i]);
      report.seconds = found[i].seconds;
      take_result(steps[i], std::move(report), tasks[i].read(std::move(*found[i].answers)),
                  observer);
    }
  }

  void take_result(const TableStep& step, StepReport report, StepResult result,
                   const SweepObserver& observer) {
    std::erase_if(result.rows, [&](const auto& entry) { return !rows_.contains(entry.first); });
    for (auto& [n, found] : result.rows) {
      // An opening's replies are of use to a row even if it is not that row's turn for the opening.
      if (!planner_.concerns(step, n, rows_.at(n))) found = {.refuted = std::move(found.refuted)};
    }
    merge(result.rows);
    report.plan = result.answers.plan;
    report.sampled = result.sampled;
    report.answers = std::move(result.answers);
    observer.on_finish(report);
    observer.on_rows();
  }

  /// Changes the rows as if the step had run, and no opening had won.
  void suppose_done(const TableStep& step, Rows& rows) {
    const Provenance provenance{planner_.plan(step)->window, step.check};
    for (int n = spec_.is_nested() ? spec_.first : step.n; n <= step.n; ++n) {
      if (!rows.contains(n)) continue;
      Row& row = rows[n];
      if (step.opening == 0) {
        row.solution = Solution::of({}, step.nim ? 0 : row.solution.nim, "", "");
        row.moves = provenance;
        if (step.nim) row.nim = provenance;
      } else if (planner_.concerns(step, n, row)) {
        row.refuted_to = step.opening;
        row.moves = provenance;
        planner_.pass_answered(n, row);
      }
    }
  }

  void merge(const Rows& found) {
    std::string first_dispute;
    for (const auto& [n, row] : found) {
      try {
        rows_[n].merge(n, row);
        planner_.pass_answered(n, rows_[n]);
      } catch (const CheckFailed& dispute) {
        rows_[n] = {.disputed = true};
        if (first_dispute.empty()) first_dispute = dispute.what();
      }
    }
    if (!first_dispute.empty()) throw CheckFailed(first_dispute);
  }

  /// An earlier run may have left the checkpoint of a table whose rows have come from another.
  void discard_obsolete_checkpoints() const {
    for (const int n : spec_.ns()) {
      if (n > kLargestN) break;
      const Row& row = rows_.at(n);
      const auto discard = [&](bool obsolete, const TableStep& step) {
        if (obsolete) TableTask(spec_, step).discard_checkpoint(budget_);
      };
      discard(row.solution.moves_complete, {.n = n});
      discard(row.solution.nim.has_value(), {.n = n, .nim = true});
      discard(row.moves.double_checked, {.n = n, .check = true});
      discard(row.nim.double_checked, {.n = n, .nim = true, .check = true});
      for (const int move : spec_.game->option_moves(n, spec_.moves_at(n)))
        discard(row.known() || move <= row.refuted_to || row.is_answered(move),
                {.n = n, .opening = move});
    }
  }

  void check_by_theorem() {
    for (const int n : spec_.ns()) {
      if (spec_.method_for(n) == Method::kTheorem) continue;
      // The theorem only confirms the row; it adds nothing that the search did not find.
      Row confirmed = rows_[n];
      merge({{n, {spec_.game->by_theorem(n, spec_.moves_at(n))}}});
      confirmed.moves.double_checked = true;
      confirmed.nim.double_checked = confirmed.solution.nim.has_value();
      rows_[n] = confirmed;
    }
  }

  std::vector<StepReport> preview(std::size_t most, Rows& rows) {
    rows = rows_;
    std::vector<StepReport> steps;
    for (const Group& group : groups()) steps.push_back(report_of(group));
    if (spec_.method_for(spec_.last) != Method::kTablebase) return steps;

    std::optional<double> time_left = budget_.seconds_left();
    while (steps.size() < most && time_left.value_or(1) > 0) {
      const std::optional<TableStep> step = planner_.next(rows, time_left);
      if (!step) break;
      const StepReport& report = steps.emplace_back(report_of(*step));
      if (time_left) *time_left -= report.seconds;
      if (time_left.value_or(0) >= 0) suppose_done(*step, rows);
    }
    return steps;
  }

  std::string shortfall() const {
    std::map<std::string_view, std::vector<int>> missing;
    for (const int n : spec_.ns()) {
      const Row& row = rows_.at(n);
      const bool nim = n <= spec_.nim_to;
      const bool checked = row.moves.double_checked && (!nim || row.nim.double_checked);
      if (!row.known()) {
        missing["no winner"].push_back(n);
      } else if (!row.solution.moves_complete && spec_.all_moves &&
                 n <= spec_.table_to.value_or(n)) {
        missing["no full list of moves"].push_back(n);
      } else if (nim && !row.solution.nim) {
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

  SweepSpec spec_;
  Budget budget_;
  Rows rows_;
  SweepPlanner planner_;
  std::set<TableStep> not_apart_;  ///< Tried on one rank, without success.
};

Sweep::Sweep(SweepSpec spec, Budget budget, Rows known)
    : impl_(std::make_unique<Impl>(std::move(spec), std::move(budget), std::move(known))) {}
Sweep::~Sweep() = default;
void Sweep::run(const SweepObserver& observer) { impl_->run(observer); }
std::vector<StepReport> Sweep::preview(std::size_t most) {
  Rows expected;
  return preview(most, expected);
}
std::vector<StepReport> Sweep::preview(std::size_t most, Rows& expected) {
  return impl_->preview(most, expected);
}
const Rows& Sweep::rows() const { return impl_->rows_; }
std::string Sweep::shortfall() const { return impl_->shortfall(); }

}  // namespace sylver
