#include "sylver/classic/shifts/shift_solver.hpp"

namespace sylver {
namespace {

using shifts::Goal;

/// A run with a limit stops at this shift, which doubles with each level above the table's own.
constexpr int kFirstLimitedShifts = 2048;
constexpr int kMostDoublings = 16;
/// Beside search, a row waits for no table that is more than this many times its own.
constexpr double kMostSharedRatio = 64;
/// A table that is put aside is saved if it holds this much work.
constexpr double kSecondsWorthSaving = 1;

}  // namespace

int ShiftSolver::level(const Task& task) {
  const std::optional<Monoid> root = shifts::root_of(task.position);
  if (!root) return kOutOfReach;
  const double shapes = sharing.shapes(*root);
  if (shapes >= shifts::kMostCounted) return kOutOfReach;
  const double seconds = shifts::table_seconds(task.position, shapes);
  return std::clamp(std::ilogb(seconds / kSecondsPerLevelUnit), kFirstTableLevel, kOutOfReach);
}

bool ShiftSolver::is_settled(const Goal& goal) const {
  const auto found = answers_.find(goal);
  return found != answers_.end() && (found->second.checked || !options_.double_check);
}

bool ShiftSolver::table_has(std::span<const Goal> goals, bool second) const {
  return table_ && table_->setup().layout.mirrored == second &&
         std::ranges::all_of(
             goals, [this](const Goal& goal) { return table_->goals().find(goal).has_value(); });
}

Cost ShiftSolver::cost(const Task& task) const {
  const shifts::Plan rough = plan(task.position, shifts::kRoughSamples);
  if (overflowed_.contains(rough.root.generators())) throw OutOfMemory();
  shifts::require_fit(rough, budget_, bytes_);
  return {rough.seconds, rough.memory, rough.shapes};
}

void ShiftSolver::open(const shifts::TableSetup& setup, std::vector<Goal> goals,
                       std::size_t required) {
  if (!setup.layout.mirrored) std::ignore = cost({setup.root});  // It throws if that does not fit.
  close();
  kept_blocks_.clear();
  kept_at_rows_.reset();
  search_.shrink(searching_bytes(budget_));
  try {
    table_ = std::make_unique<shifts::Table>(setup, std::move(goals), required, budget_, bytes_);
  } catch (const OutOfMemory&) {
    overflowed_.insert(setup.root.generators());
    throw;
  }
}

void ShiftSolver::run_until(const std::function<bool()>& enough) {
  search_.shrink(searching_bytes(budget_));
  try {
    table_->run(enough);
  } catch (const OutOfMemory&) {
    overflowed_.insert(table_->setup().root.generators());
    table_.reset();
    throw;
  } catch (const Stopped&) {
    throw;
  } catch (...) {
    table_.reset();
    throw;
  }
}

void ShiftSolver::keep_answer(std::size_t goal) {
  const shifts::Goals& goals = table_->goals();
  if (!goals.answered(goal) || answers_.contains(goals.all()[goal])) return;
  Kept answer = {goals.analysis(goal), goals.decided_at(goal)};
  // The losing moves are reported only while a question is open.
  answer.analysis.refuted = {};
  answer.analysis.open = {};
  answers_.emplace(goals.all()[goal], std::move(answer));
}

void ShiftSolver::keep_answers() {
  if (table_->setup().layout.mirrored) return;
  for (std::size_t goal = 0; goal < table_->goals().all().size(); ++goal) keep_answer(goal);
}

void ShiftSolver::keep_even_positions() {
  if (!table_ || !options_.keeps_even_positions || table_->setup().layout.mirrored) return;
  if (std::exchange(kept_at_rows_, table_->work().rows) == table_->work().rows) return;
  // The table itself decides only the blocks that its goals depend on.
  shifts::Findings findings = table_->findings();
  for (shifts::Block block = 0; block < table_->atlas().blocks(); ++block) {
    findings.decide(block, kEndless);
    if (findings[block].outcome == Outcome::kUnknown) continue;
    const bool complete = findings.knows_all_moves(block);
    const auto [kept, is_new] = kept_blocks_.try_emplace(block, complete);
    if (!is_new && std::exchange(kept->second, complete) == complete) continue;
    const Monoid position = table_->atlas().position_of(block);
    even_positions_.push_back(
        {position.generators(), answer_of(position, findings.analysis(block, true), complete)});
  }
}

std::vector<Fact> ShiftSolver::take_even_positions() {
  keep_even_positions();
  return std::exchange(even_positions_, {});
}

void ShiftSolver::close() {
  if (!table_) return;
  keep_answers();
  keep_even_positions();
  // A book holds what a finished table has to say, unless a second table is to be held against it.
  const bool is_spent =
      table_->finished() && options_.keeps_even_positions && !options_.double_check;
  if (!is_spent &&
      table_->unsaved_seconds() >= std::min(kSecondsWorthSaving, budget_.checkpoint_seconds))
    save();
  table_.reset();
}

void ShiftSolver::make_room() {
  if (table_ && table_->work().memory > waiting_bytes(budget_)) close();
}

void ShiftSolver::finish_check() {
  const std::vector<Goal> goals = check_->second_goals();
  if (!table_has(goals, true)) open(check_->second_setup(), goals, goals.size());
  run_until([] { return false; });
  check_->compare(*table_);
  make_room();
  check_->search_witnesses(search_);
  for (auto& [goal, answer] : answers_) answer.checked |= check_->covers(goal);
  check_.reset();
}

bool ShiftSolver::fits(const Monoid& root) const {
  try {
    std::ignore = cost({root});
    return true;
  } catch (const TooLarge&) {
    return false;
  } catch (const OutOfMemory&) {
    return false;
  }
}

bool ShiftSolver::pursue(const Goal& goal, const Monoid& root, int most_shifts,
                         Analysis& analysis) {
  if (!table_has({&goal, 1}, false)) {
    std::vector<Goal> goals =
        sharing.goals_above(root, bytes_ / shifts::kGoalParts,
                            [this](const Goal& other) { return !is_settled(other); });
    goals.insert(goals.begin(), goal);
    open({root, {root.multiplicity()}, options_.kernel}, std::move(goals), 1);
  }
  const shifts::Table& table = *table_;
  const std::size_t number = *table.goals().find(goal);
  try {
    run_until([&] { return table.goals().answered(number) || table.shifts() >= most_shifts; });
  } catch (const Stopped&) {
    if (!table_) throw;
    if (most_shifts == kEndless) begun_.insert(goal);
    analysis = table.goals().analysis(number);
    throw;
  }
  if (!table.goals().answered(number)) return false;
  keep_answer(number);
  if (options_.double_check) {
    keep_answers();
    check_.emplace(table, bytes_);
  }
  if (table.finished()) close();
  return true;
}

bool ShiftSolver::run(const Task& task, std::span<Analysis> found) {
  const int most_shifts =
      task.level ? kFirstLimitedShifts << std::clamp(*task.level - level(task), 0, kMostDoublings)
                 : kEndless;
  const Goal goal = {task.position.generators(), task.question.all_moves};
  if (!is_settled(goal) && !(check_ && check_->covers(goal))) {
    const Monoid own = shifts::require_root(task.position);
    const Monoid root =
        table_has({&goal, 1}, false)
            ? table_->setup().root
            : sharing.choose_root(own, options_.beside_search ? kMostSharedRatio : HUGE_VAL,
                                  [this](const Monoid& other) { return fits(other); });
    try {
      if (!pursue(goal, root, most_shifts, found[0])) return false;
    } catch (const OutOfMemory&) {
      // A shared table that has overflowed is not chosen again.
      if (root == own || !overflowed_.contains(root.generators())) throw;
      return run(task, found);
    }
  }

  const Kept& answer = answers_.at(goal);
  if (answer.shifts > most_shifts) return false;
  found[0] = answer.analysis;
  if (!is_settled(goal)) finish_check();
  return true;
}

void ShiftSolver::analyse_all(const Monoid& root, const std::vector<Goal>& goals,
                              const std::function<bool(const shifts::Table&)>& enough,
                              std::span<Analysis> analyses) {
  open({root, {root.multiplicity()}, options_.kernel}, goals, goals.size());
  const shifts::Table& table = *table_;
  const auto report = [&] {
    for (std::size_t i = 0; i < goals.size(); ++i) {
      analyses[i] = table.goals().analysis(*table.goals().find(goals[i]));
      analyses[i].refuted = {};
    }
  };
  try {
    run_until([&] { return enough(table); });
  } catch (const Stopped&) {
    if (table_) report();
    throw;
  }
  report();
  if (!options_.double_check) return;
  keep_answers();
  check_.emplace(table, bytes_);
  finish_check();
}

void ShiftSolver::save() {
  if (table_ && table_->unsaved_seconds() > 0) table_->save();
}

void ShiftSolver::remove_saved() const {
  std::ranges::for_each(entries_in(budget_.scratch, shifts::kCheckpointPrefix), remove_quietly);
}

}  // namespace sylver
