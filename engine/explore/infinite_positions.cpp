#include "sylver/explore/infinite_positions.hpp"

#include "sylver/classic/shifts/shift_solver.hpp"
#include "sylver/solve/classic/book_keeper.hpp"

namespace sylver {
namespace {

/// A position takes this much with its analysis, while it is solved and checked.
constexpr double kBytesPerListed = 2 * kKiB;
constexpr std::size_t kMostWithBound = 100'000;

// Some odd moves may neither win nor repeat in any time. Without a deadline, a table goes on until
// it has done its first pass this many times over, or is this far. Both count work and not time,
// so the list is the same on every machine.
constexpr std::uint64_t kMostFirstPasses = 4;
constexpr std::uint64_t kLeastRows = 32'000'000;
constexpr int kMostShifts = 1 << 19;

/// Where no table applies, many positions cannot be decided in any time.
constexpr double kSecondsWithoutTable = 1;

/// Adding generators in ascending order reaches each position once.
void list_above(const Monoid& position, int first, int bound, std::size_t most,
                const Budget& budget, std::vector<InfinitePositions::Row>& rows) {
  if (rows.size() == most) {
    throw TooLarge(fmt::format("more than the limit of {} positions; lower the bound", most));
  }
  budget.stop_if_spent();
  rows.push_back({position});
  const bool prime_gcd = position.gcd() == 2 || position.gcd() == 3;
  const std::int64_t last = prime_gcd ? position.gcd() * position.frobenius() : bound;
  for (int x = first; x <= std::min<std::int64_t>(bound, last); ++x) {
    if (std::gcd(x, position.gcd()) == 1 || position.contains(x)) continue;
    list_above(position.with(x), x + 1, bound, most, budget, rows);
  }
}

void solve_on_one_table(const Monoid& root, const ClassicSpec& spec, Budget budget,
                        InfinitePositions& found) {
  ClassicOptions options = spec.options;
  options.method = shifts::kind_of(root.gcd()).method;
  if (root.gcd() == 3 && !options.search_to && !budget.deadline) options.search_to = kUsualSearchTo;
  shifts::require_root(root, root.gcd());
  options.keeps_block_facts = !spec.book.empty();
  const Portfolio estimator(budget, options);
  shifts::Plan plan =
      estimator.shift_tables()->plan(estimator.task_for(root), shifts::kRoughSamples);
  const double list_bytes = plan.blocks * kBytesPerListed;
  plan.least_memory += list_bytes;
  shifts::require_fit(plan, budget, estimator.shift_tables()->bytes());
  budget.memory -= static_cast<std::uint64_t>(list_bytes);

  list_above(root, 2, Monoid::kLargestGenerator, -1, budget, found.rows);
  std::vector<shifts::Goal> goals;
  std::vector<InfinitePositions::Row*> unknown;
  BookKeeper keeper(spec.book, budget, spec.options);
  for (auto& row : found.rows) {
    row.answer = keeper.recall(row.position, spec.question).value_or(Answer());
    if (row.answer.known()) continue;
    unknown.push_back(&row);
    goals.push_back({row.position.generators(), spec.question.all_moves});
  }
  if (goals.empty()) return;

  const auto enough = [&](const shifts::Table& table) {
    const std::uint64_t most_rows = std::max(kMostFirstPasses * table.work().shapes, kLeastRows);
    if (budget.deadline || options.search_to ||
        (table.rows_solved() < most_rows && table.shifts() < kMostShifts)) {
      return false;
    }
    found.stop_message = fmt::format("the odd moves were tried up to {}", (2 * table.shifts()) - 1);
    return true;
  };

  Portfolio methods(budget, options);
  ShiftSolver& solver = *methods.shift_tables();
  std::vector<Analysis> analyses(goals.size());
  const auto start = Clock::now();
  try {
    found.at_bound = !solver.analyse_all(root, options.search_to, goals, enough, analyses) &&
                     found.stop_message.empty();
    if (found.at_bound) found.stop_message = reached_bound(*options.search_to).what();
    // A run with a deadline goes on from where the limit on work has ended this one.
    if (found.stop_message.empty()) {
      methods.remove_saved();
    } else if (!found.at_bound || budget.is_worth_saving(seconds_since(start))) {
      solver.save();
    }
  } catch (const Stopped& stop) {
    found.stop_message = stop.what();
    found.final = !budget.spent();
    solver.save();
  }
  keeper.keep(root, {}, solver.take_block_facts());
  keeper.flush();
  const OpenPositions none;
  Provisionals provisionals(analyses[0].behind ? *analyses[0].behind : none,
                            options.search_to.value_or(kEndless));
  for (std::size_t i = 0; i < goals.size(); ++i) {
    auto& [position, answer] = *unknown[i];
    answer = answer_of(position, analyses[i], spec.question.all_moves);
    answer.left = {};  // The list shows only outcomes and winning moves.
    if (spec.options.search_to) answer.provisional = provisionals.of(position);
    if (!answer.covers(spec.question)) keeper.complete(position, spec.question, answer);
  }
}

/// Solves the rows that are still unknown, and with the shift method only those that it takes.
void sweep_unknown(const ClassicSpec& spec, Budget budget, InfinitePositions& found) {
  const bool by_table = spec.options.method == Method::kShifts;
  std::vector<Record> rows;
  std::vector<Answer*> unknown;
  for (auto& [position, answer] : found.rows) {
    if (answer.known() || (by_table && shifts::roots_of(position, Method::kShifts).empty()))
      continue;
    rows.push_back(classic_record_of(position.generators(), spec.question, spec.options.method));
    unknown.push_back(&answer);
  }
  // A sweep that finishes clears its folder, so each has its own.
  if (!budget.scratch.empty()) budget.scratch /= name_of(spec.options.method);
  run_classic_sweep(rows, spec, budget);
  remove_quietly(budget.scratch);  // It stays if it holds work.

  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Answer& answer = *unknown[i] = std::move(rows[i].answer);
    const bool tried_again = by_table && !answer.known();
    if (rows[i].settled || tried_again || (!found.stop_message.empty() && !found.final)) continue;
    found.stop_message = answer.stop_message.empty() ? "out of time" : answer.stop_message;
    found.final = is_final(answer.stop_reason);
  }
}

/// Tables come first, and may take half of the time. Search has the positions that are left.
void solve_one_by_one(ClassicSpec spec, const Budget& budget, InfinitePositions& found) {
  spec.options.method = Method::kShifts;
  Budget half = budget;
  if (half.deadline) *half.deadline += to_duration(seconds_since(*half.deadline) / 2);
  sweep_unknown(spec, half, found);

  spec.question.all_moves = false;
  spec.options.method = Method::kAuto;
  if (!spec.seconds_each && !budget.deadline) spec.seconds_each = kSecondsWithoutTable;
  sweep_unknown(spec, budget, found);
}

}  // namespace

InfinitePositions solve_infinite_positions(const Monoid& root, std::optional<int> bound,
                                           const ClassicSpec& spec, const Budget& budget) {
  if (root.finite()) throw BadInput(in_braces(root) + " is finite, and so is all that follows it");
  InfinitePositions found;
  if (bound) {
    const auto room = static_cast<double>(budget.working_memory()) / 2 / kBytesPerListed;
    list_above(root, 2, *bound, std::min(kMostWithBound, static_cast<std::size_t>(room)), budget,
               found.rows);
    Budget rest = budget;
    rest.memory -= found.rows.size() * static_cast<std::uint64_t>(kBytesPerListed);
    solve_one_by_one(spec, rest, found);
  } else if (root.gcd() == 2 || root.gcd() == 3) {
    solve_on_one_table(root, spec, budget, found);
  } else {
    throw BadInput(fmt::format("{} has gcd {}, so infinitely many positions lie above it; give "
                               "`bound` 30, say, for those with generators up to 30",
                               in_braces(root), root.gcd()),
                   "bound");
  }
  std::ranges::sort(
      found.rows, {}, [](auto& row) -> auto& { return row.position.generators(); });
  return found;
}

}  // namespace sylver
