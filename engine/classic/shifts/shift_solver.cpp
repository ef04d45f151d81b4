#include "sylver/classic/shifts/shift_solver.hpp"

namespace sylver {
namespace {

using shifts::Goal;

/// The shifts of a run with a limit double with each level above the table's own.
constexpr int kMostDoublings = 16;
/// Beside search, a row waits for no table that is more than this many times its own.
constexpr double kMostSharedRatio = 64;
/// A table that is put aside is saved if it holds this much work.
constexpr double kSecondsWorthSaving = 1;

}  // namespace

int ShiftSolver::level(const Task& task) {
  const std::optional<Monoid> root = sharing.own_root(task.position);
  if (!root) return kOutOfReach;
  const double shapes = sharing.shapes(*root);
  if (shapes >= shifts::kMostCounted) return kOutOfReach;
  const double seconds = shifts::table_seconds({task.position}, *root, shapes);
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
  const shifts::Plan rough = plan(task, shifts::kRoughSamples);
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
    table_ = shifts::make_table(setup, std::move(goals), required, budget_, bytes_);
  } catch (const OutOfMemory&) {
    overflowed_.insert(setup.root.generators());
    throw;
  }
}

void ShiftSolver::run_until(const std::function<bool()>& enough, int most_shifts) {
  search_.shrink(searching_bytes(budget_));
  try {
    table_->run(enough, most_shifts);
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

void ShiftSolver::keep_block_facts() {
  if (!table_ || !options_.keeps_block_facts || table_->setup().layout.mirrored) return;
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
    block_facts_.push_back(
        {position.generators(), answer_of(position, findings.analysis(block, true), complete)});
  }
}

std::vector<Fact> ShiftSolver::take_block_facts() {
  keep_block_facts();
  return std::exchange(block_facts_, {});
}

void ShiftSolver::close() {
  if (!table_) return;
  keep_answers();
  keep_block_facts();
  // A book holds what a finished table has to say, unless a second table is to be held against it.
  const bool is_spent = table_->finished() && options_.keeps_block_facts && !options_.double_check;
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
  run_until([] { return false; }, check_->second_shifts());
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

Analysis ShiftSolver::unfinished(std::size_t goal) const {
  Analysis analysis = table_->goals().analysis(goal);
  analysis.behind = std::make_shared<OpenPositions>(table_->goals().open_positions());
  return analysis;
}

void ShiftSolver::keep_at_bound() {
  const shifts::Goals& goals = table_->goals();
  OpenPositions open = goals.open_positions();
  // Under a double check, nobody sees these before the second table has agreed.
  for (auto& [position, one] : open)
    one.evidence.trust = options_.double_check ? Trust::kTwice : Trust::kOnce;
  const auto behind = std::make_shared<const OpenPositions>(std::move(open));
  for (std::size_t goal = 0; goal < goals.all().size(); ++goal) {
    if (goals.answered(goal) || Monoid(goals.all()[goal].position).finite()) continue;
    Kept kept = {goals.analysis(goal), 0};
    kept.analysis.behind = behind;
    kept.analysis.at_bound = true;
    answers_.emplace(goals.all()[goal], std::move(kept));
  }
  // A later run may ask for a higher bound.
  if (budget_.is_worth_saving(table_->unsaved_seconds())) table_->save();
  table_->forget_unsaved();
}

bool ShiftSolver::pursue(const Goal& goal, const Monoid& root, int most_shifts, int bound,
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
    run_until([&] { return table.goals().answered(number); }, std::min(most_shifts, bound));
  } catch (const Stopped&) {
    if (!table_) throw;
    if (most_shifts == kEndless) begun_.insert(goal);
    analysis = unfinished(number);
    throw;
  }
  const bool at_bound = !table.goals().answered(number);
  if (at_bound && table.shifts() < bound) {
    analysis = unfinished(number);
    return false;
  }
  at_bound ? keep_at_bound() : keep_answer(number);
  if (options_.double_check) {
    keep_answers();
    check_.emplace(table, bytes_, at_bound);
  }
  if (table.finished()) close();
  return true;
}

bool ShiftSolver::run(const Task& task, std::span<Analysis> found) {
  const Monoid own = sharing.own_root(task.position).value();
  const shifts::TableKind& kind = shifts::kind_of(own.gcd());
  const int most_shifts =
      task.level ? kind.usual_shifts << std::clamp(*task.level - level(task), 0, kMostDoublings)
                 : kEndless;
  const Goal goal = {task.position.generators(), task.question.all_moves};
  if (!is_settled(goal) && !(check_ && check_->covers(goal))) {
    const Monoid root =
        table_has({&goal, 1}, false)
            ? table_->setup().root
            : sharing.choose_root(own,
                                  options_.method == Method::kAuto ? kMostSharedRatio : HUGE_VAL,
                                  [this](const Monoid& other) { return fits(other); });
    try {
      const int bound = task.search_to ? kind.shifts_to(*task.search_to) : kEndless;
      if (!pursue(goal, root, most_shifts, bound, found[0])) return false;
    } catch (const OutOfMemory&) {
      // A shared table that has overflowed is not chosen again.
      if (root == own || !overflowed_.contains(root.generators())) throw;
      return run(task, found);
    }
  }

  const Kept& answer = answers_.at(goal);
  if (answer.shifts > most_shifts) return false;
  if (!answer.analysis.at_bound) found[0] = answer.analysis;
  if (!is_settled(goal)) finish_check();
  found[0] = answer.analysis;
  return true;
}

bool ShiftSolver::analyse_all(const Monoid& root, std::optional<int> search_to,
                              const std::vector<Goal>& goals,
                              const std::function<bool(const shifts::Table&)>& enough,
                              std::span<Analysis> analyses) {
  open({root, {root.multiplicity()}, options_.kernel}, goals, goals.size());
  const shifts::Table& table = *table_;
  const auto report = [&] {
    const auto behind = std::make_shared<const OpenPositions>(table.goals().open_positions());
    for (std::size_t i = 0; i < goals.size(); ++i) {
      analyses[i] = table.goals().analysis(*table.goals().find(goals[i]));
      analyses[i].refuted = {};
      analyses[i].behind = behind;
    }
  };
  try {
    run_until([&] { return enough(table); },
              search_to ? shifts::kind_of(root.gcd()).shifts_to(*search_to) : kEndless);
  } catch (const Stopped&) {
    if (table_) report();
    throw;
  }
  report();
  const bool finished = table.finished();
  if (options_.double_check) {
    keep_answers();
    check_.emplace(table, bytes_, search_to && !finished);
    finish_check();
  }
  return finished;
}

void ShiftSolver::save() {
  if (table_ && table_->unsaved_seconds() > 0) table_->save();
}

void ShiftSolver::remove_saved() const {
  std::ranges::for_each(entries_in(budget_.scratch, shifts::kCheckpointPrefix), remove_quietly);
}

}  // namespace sylver
