#include "sylver/classic/portfolio.hpp"

#include "sylver/classic/shifts/shift_solver.hpp"

namespace sylver {
namespace {

/// The plain search recurses once for each gap.
constexpr std::int64_t kLargestPlainGenus = 2000;

/// A finite position of a lower level takes search a fraction of a second.
constexpr int kFirstFiniteTableLevel = 19;
/// Up to this level, a few seconds, it is search that chooses among the winning moves of an
/// infinite position, so that it names the one that stored results have.
constexpr int kLastNamingLevel = 20;
/// Search gets an eighth of a table's time first.
constexpr int kTableLead = 3;
/// A bound on the moves asks for the table, so then search gets only a sixty-fourth.
constexpr int kBoundedTableLead = 6;
/// A root has many options, and its own table would serve them all, so theirs come later.
constexpr int kOptionTableLag = 4;
/// A check by the other method may cost this many levels more than one by the same.
constexpr int kLevelsForIndependence = 3;

/// To find all moves, or the nim-value, search takes this many seconds for each position of a Kunz
/// table and each gap of its root.
constexpr double kSecondsForAllMoves = 0.3e-9;
constexpr double kSecondsForNim = 10e-9;
/// A list that takes search fewer seconds is left to it.
constexpr double kQuickSearchSeconds = 1;

/// Gives the level of search from which the position is left to the table.
int first_level_of(ClassicMethod& table, const Task& task) {
  const int cost = table.level(task);
  if (task.search_to && cost != kOutOfReach) return cost - kBoundedTableLead;
  if (cost <= kLastNamingLevel || cost == kOutOfReach) return cost;
  return std::max(cost - kTableLead, kLastNamingLevel + 1);
}

/// Few semigroups lie above one with a small Frobenius number, whatever level_of() makes of it.
/// A search that stops at the first winning move visits about one in 64 of them.
int bounded_level(const Monoid& finite, Question question) {
  const std::int64_t bound = (finite.frobenius() / 2) + (question.all_moves ? 2 : -4);
  return static_cast<int>(std::min<std::int64_t>(level_of(finite), bound));
}

bool knows_more(const Analysis& found, const Analysis& before) {
  if (found.winning.size() != before.winning.size())
    return found.winning.size() > before.winning.size();
  return found.outcome == Outcome::kP || found.next >= before.next;
}

/// Gives nothing if the task's level was too low. If the table is stopped, it leaves what it knows
/// in `partial`, unless that knows more. A task with a level leaves only what it hangs on there.
std::optional<Analysis> run_table(ClassicMethod& table, const Task& task, Analysis& partial) {
  Analysis found;
  try {
    if (table.run(task, {&found, 1})) return found;
    if (found.behind) partial.behind = found.behind;
    return std::nullopt;
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Stopped&) {
    if (found.behind) partial.behind = found.behind;
    if (!task.level && knows_more(found, partial)) partial = std::move(found);
    throw;
  }
}

}  // namespace

// Search has three quarters of the memory. The rest is for a table that waits, the automaton and
// the prover's records.
Portfolio::Portfolio(const Budget& budget, const ClassicOptions& options, const Portfolio* first)
    : budget_(budget),
      options_(options),
      record_bytes_(((budget.working_memory() / 4) -
                     (options.tables ? ShiftSolver::waiting_bytes(budget) : 0)) /
                    4),
      search_(budget, budget.working_memory() / 4 * 3, options.kernel),
      automaton_(search_, budget, 3 * record_bytes_),
      kunz_(budget) {
  const bool chooses = options.method == Method::kAuto;
  if (first != nullptr) {
    shifts_ = first->shifts_;
  } else if (shifts::is_table_method(options.method) || (chooses && options.tables)) {
    shifts_ = std::make_shared<ShiftSolver>(
        search_, budget,
        ShiftSolver::Options{&prefer_kernel(shifts::available_kernels(), options.kernel),
                             options.double_check, options.method, options.keeps_block_facts});
  }
  if (shifts_) tables_ = {shifts_.get()};
}

void Portfolio::check(const Monoid& position, Question question, Method method) {
  if (position.contains(1)) throw BadInput("1 is no move: whoever names it has lost");
  if (method == Method::kTablebase || method == Method::kTheorem || method > Method::kThirds) {
    throw BadInput(
        fmt::format("classic has no method {}; use auto, shifts, thirds, search or plain",
                    name_of(method)),
        "method");
  }
  if (shifts::is_table_method(method)) {
    const shifts::TableKind& kind = shifts::kind_of(method);
    if (question.nim) {
      throw BadInput(fmt::format("{} gives no nim-values; use auto", kind.the_method), "method");
    }
    shifts::require_root(position, kind.gcd);
  }
  if (!position.finite()) {
    if (method == Method::kAuto || shifts::is_table_method(method)) return;
    throw BadInput(fmt::format("{} is infinite, so `method` {} cannot decide it; use auto",
                               in_braces(position), name_of(method)),
                   "method");
  }
  if (method == Method::kPlain && position.genus() > kLargestPlainGenus) {
    throw TooLarge(fmt::format("`method` plain takes at most {} gaps", kLargestPlainGenus));
  }
  if (!is_open_ended(position, question, {method})) {
    FiniteSolver::require_searchable(position, question.nim);
  }
}

bool Portfolio::is_open_ended(const Monoid& position, Question question,
                              const ClassicOptions& options) {
  if (!position.finite())
    return question.nim || !options.bound_for(position) ||
           shifts::roots_of(position, options.method).empty();
  return options.method == Method::kAuto && n_as_ender(position) && !question.nim &&
         !question.all_moves;
}

ClassicMethod* Portfolio::table_that_applies(const Task& task) const {
  const auto found =
      std::ranges::find_if(tables_, [&](ClassicMethod* table) { return table->applies(task); });
  return found == tables_.end() ? nullptr : *found;
}

bool Portfolio::is_past_quick_search(const Monoid& position, Question question) const {
  if (options_.method != Method::kAuto || !position.finite()) return true;
  // The search for a nim-value visits every position anyway.
  return !question.nim && bounded_level(position, question) >= kFirstFiniteTableLevel &&
         position.frobenius() / position.multiplicity() < FiniteSolver::kMostRows;
}

ClassicMethod* Portfolio::table_for(const Monoid& position, Question question) {
  if (shifts::is_table_method(options_.method)) return shifts_.get();
  if (!is_past_quick_search(position, question)) return nullptr;
  ClassicMethod* table = table_that_applies({position});
  const int search = position.finite() ? bounded_level(position, question) : kOutOfReach;
  return table != nullptr && table->level({position}) < search ? table : nullptr;
}

Portfolio::Choice Portfolio::cheapest(const Monoid& position) const {
  const Task task = task_for(position);
  const Cost search = search_.cost(task);
  const Choice searched = {
      search, {}, search.memory <= static_cast<double>(budget_.working_memory())};
  const ClassicMethod* table = table_that_applies(task);
  if (table == nullptr ||
      (position.finite() && bounded_level(position, task.question) < kFirstFiniteTableLevel))
    return searched;
  try {
    // Only a table can exhaust the moves of an infinite position in a time that can be told.
    const Cost cost = table->cost(task);
    return !position.finite() || cost.seconds < search.seconds
               ? Choice{cost, shifts_->kind_for(position).a_table}
               : searched;
  } catch (const TooLarge&) {
    return {search, {}, searched.fits && position.finite()};
  }
}

std::optional<Method> Portfolio::table_checks(const Task& task, const Evidence& first,
                                              double seconds) {
  ClassicMethod* table = table_that_applies(task);
  if (table == nullptr) return std::nullopt;
  // The estimate of search may be far too low, so the time that it has taken counts too.
  const int search = std::max({level_of(task.position), ShiftSolver::kFirstTableLevel,
                               std::ilogb(seconds / ShiftSolver::kSecondsPerLevelUnit)});
  // The other method is preferred. If it costs far more, a table with another layout has to do.
  const int handicap = shifts::has_table_method(first) ? -1 : 1;
  const int level = table->level(task);
  if (level == kOutOfReach || level > search + (handicap * kLevelsForIndependence))
    return std::nullopt;
  return shifts_->kind_for(task.position).method;
}

void Portfolio::expect(const std::vector<std::vector<int>>& positions, Question question) {
  if (!shifts_) return;
  shifts_->sharing.expect(positions, question.all_moves, [this, question](const Monoid& position) {
    return is_past_quick_search(position, question);
  });
}

bool Portfolio::unless_short(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const TooLarge& limit) {
    shortage_ = limit.what();
  } catch (const OutOfMemory& stop) {
    shortage_ = stop.what();
  }
  return false;
}

void Portfolio::find_moves(const Monoid& position, Question question, Analysis& found) {
  const Task task = task_for(position, {false, question.all_moves});
  ClassicMethod* table = table_for(position, question);
  const auto by_table = [&] { found = run_table(*table, task, found).value(); };
  if (shifts::is_table_method(options_.method)) return by_table();
  if (table != nullptr) {
    // Search first tries the moves that cost less than the table. It goes on if no table fits.
    try {
      const Task first{position, task.question, first_level_of(*table, task) - 1};
      if (!table->has_begun(task) && search().run(first, {&found, 1})) return;
    } catch (const TooLarge&) {
      // An option is past a limit of search, which the table does not have.
    } catch (const OutOfMemory& stop) {
      shortage_ = stop.what();
    }
    if (unless_short(by_table)) return;
  }
  search().run(task, {&found, 1});
}

int Portfolio::nim(const Monoid& position) {
  const Task task{position, {true, false}};
  for (ClassicMethod* method : std::initializer_list<ClassicMethod*>{&search(), &automaton_}) {
    Analysis found;
    if (method->applies(task) && method->run(task, {&found, 1})) return found.nim.value();
  }
  throw TooLarge("no theorem gives its nim-value");
}

std::vector<Analysis> Portfolio::solve_together(const Task& task, double seconds) {
  const Cost cost = kunz_.cost(task);
  const double each = (task.question.nim ? kSecondsForNim : kSecondsForAllMoves) *
                      static_cast<double>(task.position.genus());
  double searched = each * cost.positions;
  if (!task.question.nim && !task.question.all_moves) {
    searched = search_.cost(task).seconds * budget_.threads;
    for (const Monoid* other : task.followers)
      searched += search_.cost({*other}).seconds * budget_.threads;
  }
  if (searched < kQuickSearchSeconds ||
      cost.seconds > std::min(searched / budget_.threads, seconds))
    return {};
  // Another table is far faster where it is small.
  ClassicMethod* table = table_that_applies({task.position, task.question});
  if (table != nullptr && cost.seconds * budget_.threads >=
                              std::ldexp(ShiftSolver::kSecondsPerLevelUnit, table->level(task)))
    return {};
  std::vector<Analysis> found(1 + task.followers.size());
  kunz_.run(task, found);
  return found;
}

bool Portfolio::try_table(const Monoid& position, Aim aim, int level, Analysis& found) {
  Task task = task_for(position, {false, aim == Aim::kRootWithAllMoves});
  const bool is_option = aim == Aim::kOption;
  if (is_option) level -= kOptionTableLag;
  if (level < (is_option && !task.search_to ? kLastNamingLevel + 1 : ShiftSolver::kFirstTableLevel))
    return false;
  ClassicMethod* table = table_that_applies(task);
  const bool is_asked_for = task.search_to && !is_option;
  // The answer is to say why the table that was asked for is not built.
  if (is_asked_for && level == ShiftSolver::kFirstTableLevel) {
    unless_short([&] {
      shifts::require_root(position, position.gcd());
      if (table != nullptr) std::ignore = table->cost(task);
    });
  }
  if (table == nullptr) return false;
  const int late = level - (task.search_to && is_option ? table->level(task) - kTableLead
                                                        : first_level_of(*table, task));
  if (late < 0) return false;

  // An option's table may never end, so it gets only the effort of the levels so far.
  if (is_option) task.level = table->level(task) + late;
  std::optional<Analysis> in_table;
  const auto work = [&] { in_table = run_table(*table, task, found); };
  // Without a time limit, search in place of that table might never end.
  if (is_asked_for && !budget_.deadline) {
    work();
  } else if (!unless_short(work)) {
    return false;
  }
  if (!in_table) return true;
  const bool search_names = level <= kLastNamingLevel && aim == Aim::kRoot && !is_asked_for &&
                            in_table->outcome == Outcome::kN && in_table->has_rivals;
  if (!search_names) found = std::move(*in_table);
  return !search_names;
}

std::optional<int> Portfolio::searched_to(const Task& task) {
  ClassicMethod* table = table_that_applies(task);
  if (table == nullptr || !table->has_begun(task)) return std::nullopt;
  const int last = first_level_of(*table, task) - 1;
  return last >= kLastNamingLevel ? std::optional(last) : std::nullopt;
}

std::optional<int> Portfolio::automaton_start(const Monoid& position) const {
  // The Quiet End theorem leaves a short position no large odd move to decide.
  if (!automaton_.applies({position}) || as_short(position)) return std::nullopt;
  return periodicity_start(position);
}

std::optional<OddMoves> Portfolio::odd_moves(const Monoid& position, std::optional<int> level) {
  search();
  Analysis found;
  automaton_.run({.position = position, .level = level}, {&found, 1});
  return found.odd_moves;
}

void Portfolio::make_room() {
  for (ClassicMethod* table : tables_) table->make_room();
}

FiniteSolver& Portfolio::search() {
  make_room();
  return search_;
}

void Portfolio::begin_question() {
  shortage_.clear();
  if (options_.forgets) search_.disown(ShiftSolver::searching_bytes(budget_));
}

std::vector<Fact> Portfolio::take_block_facts() {
  return shifts_ ? shifts_->take_block_facts() : std::vector<Fact>();
}

void Portfolio::save() {
  search_.save();
  for (ClassicMethod* table : tables_) table->save();
}

void Portfolio::remove_saved() {
  search_.remove_saved();
  for (const ClassicMethod* table : tables_) table->remove_saved();
}

}  // namespace sylver
