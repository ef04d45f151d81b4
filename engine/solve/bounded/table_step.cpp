#include "sylver/solve/bounded/table_step.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "sylver/core/infer.hpp"
#include "sylver/solve/bounded/kunz_task.hpp"

namespace sylver {
namespace {

/// A table of nim-values goes on with passes until this many rows below its own have theirs. A
/// lower row whose value needs more passes gets them cheaper from a smaller table.
constexpr int kLowerRowsValued = 3;
/// Cubes that take no longer than this are not weighed against a Kunz table.
constexpr double kQuickCubeSeconds = 0.05;

TableSpec table_for(const SweepSpec& spec, const TableStep& step) {
  TableSpec table = spec.game->table(step.n, spec.moves_at(step.n));
  for (const int move : step.moves) table.root = table.root.with(move);
  return table;
}

}  // namespace

std::string describe(const SweepSpec& spec, const TableStep& step) {
  std::string what = step.nim ? "nim-values" : "winners";
  if (!step.is_whole())
    what = fmt::format("{} {}", step.moves.size() == 1 ? "opening" : "part",
                       fmt::join(step.moves, " "));
  const bool many = spec.is_nested() && spec.first < step.n;
  return fmt::format("{}{} {} n = {}", step.check ? "second computation of " : "", what,
                     many ? "to" : "for", step.n);
}

CubeTask::CubeTask(const SweepSpec& spec, const TableStep& step, bool asks_replies)
    : spec_(spec),
      step_(step),
      loose_(table_for(spec, step)),
      table_(loose_),
      options_(spec.table) {
  // The query does not depend on the sweep's range, so a checkpoint outlives a change of that.
  const int least_n = spec.is_nested() ? step.least_n() : step.n;
  for (int n = least_n; n <= step.n; ++n) {
    rows_.push_back(ask(n, table_.root_cut_at(n), step.is_whole() || asks_replies));
    if (step.nim && n >= std::max(spec.first, step.n - kLowerRowsValued))
      (n == step.n ? query_.nim_wanted : query_.nim_welcome).push_back(rows_.back().index);
  }
  if (step.check) ask_samples();
  options_.keep_checkpoint = true;
  options_.falls_back = false;
  options_.is_high = step.is_high;

  if (spec.is_nested()) table_ = table_.tightened();
  if (options_.window) options_.window = std::min(*options_.window, table_.widest_window());
  if ((step.check || step.other_window) &&
      (!options_.window || options_.window == step.other_window)) {
    options_.window.reset();
    options_.other_window = step.other_window;
  }
}

CubeTask::Parent CubeTask::ask(int n, GapSet position, bool with_options) {
  Parent parent{n, query_.positions.size(), {}, with_options};
  query_.positions.push_back(position);
  if (!with_options) return parent;
  for (const auto& [move, after] : spec_.game->options(step_.n, position)) {
    parent.moves.push_back(move);
    query_.positions.push_back(after);
  }
  return parent;
}

void CubeTask::ask_in_passing(const Followers& followers) {
  const std::size_t lasting = query_.lasting().size();
  for (const Follower& next : followers)
    followers_.emplace(next, ask(next.n, loose_.root_cut_at(next.n).with(next.move), true));
  query_.in_passing = query_.positions.size() - lasting;
}

/// Random play soon names a small number and leaves little. Most positions have only large members,
/// so each sample names some of the numbers above a random bound.
void CubeTask::ask_samples() {
  std::mt19937_64 random(step_.n);
  for (int sample = 0; sample < kSamples; ++sample) {
    const int bound = 2 + static_cast<int>(random() % (step_.n / 2));
    GapSet position = table_.root;
    for (int x = bound; x <= step_.n; ++x) {
      const unsigned odds = 2 * x > step_.n ? 2 : 5;
      if (random() % odds == 0 && has(table_.nameable(), x) && table_.holds(position.with(x)))
        position = position.with(x);
    }
    samples_.push_back(ask(step_.n, position, true));
  }
}

StepResult CubeTask::run(const Budget& budget) const {
  return read(solve_table(table_, query_, options_, budget));
}

StepResult CubeTask::read(TableAnswers answers) const {
  StepResult result{{}, std::move(answers), static_cast<int>(samples_.size())};
  for (const Parent& sample : samples_) test_recurrence(sample, result.answers);
  for (const Parent& parent : rows_) {
    if (parent.n < spec_.first) continue;
    if (parent.has_options) test_recurrence(parent, result.answers);
    result.rows[parent.n] = row_of(parent, result.answers);
  }
  for (const auto& [next, parent] : followers_) {
    const auto values =
        std::span(result.answers.values).subspan(parent.index, 1 + parent.moves.size());
    if (std::ranges::count(values, TableAnswers::kMissed) > 0) continue;
    test_recurrence(parent, result.answers);
    result.followers[next] = row_of(parent, result.answers);
  }
  return result;
}

Answer CubeTask::row_of(const Parent& parent, const TableAnswers& answers) const {
  const auto leads_to_p = [&](std::size_t i) { return answers.is_p(parent.index + 1 + i); };
  Answer row = infer(parent.moves, leads_to_p, table_.variant.misere, Method::kTablebase);
  if (!parent.has_options) {
    row = {.outcome = answers.is_p(parent.index) ? Outcome::kP : Outcome::kN,
           .evidence = Method::kTablebase};
  }
  if (step_.nim) row.nim = answers.nim(parent.index);
  row.argument = "tablebase of every position";
  row.evidence.window = row.nim_evidence.window = answers.plan.window;
  return row;
}

void CubeTask::test_recurrence(const Parent& parent, const TableAnswers& answers) const {
  const auto options = std::span(answers.values).subspan(parent.index + 1, parent.moves.size());
  const int mex =
      infer_nim(std::vector<int>(options.begin(), options.end()), table_.variant.misere);
  if (answers.values[parent.index] == (mex < answers.passes ? mex : TableAnswers::kHigher)) return;

  std::vector<int> gaps;
  for (const int gap : Elements(query_.positions[parent.index].gaps())) gaps.push_back(gap);
  throw CheckFailed(fmt::format("the table for n = {} breaks the recurrence at the gaps {{{}}}",
                                step_.n, fmt::join(gaps, " ")));
}

/// A checkpoint fixes the questions, and an older one may lack the replies to an opening.
CubeTask TableTask::as_cubes(const Budget& budget) const {
  if (step_.moves.size() == 1) {
    if (CubeTask bare(spec_, step_, false); bare.has_checkpoint(budget)) return bare;
  }
  return {spec_, step_};
}

void TableTask::discard_checkpoint(const Budget& budget) const {
  if (step_.n > kLargestN) return;
  CubeTask(spec_, step_).discard_checkpoint(budget);
  if (step_.moves.size() == 1) CubeTask(spec_, step_, false).discard_checkpoint(budget);
}

TablePlan TableTask::plan(const Budget& budget) const {
  if (step_.n > kLargestN) return KunzTask(spec_, step_).plan(budget);
  const CubeTask cubes = as_cubes(budget);
  const auto kunz_plan = [&]() -> std::optional<TablePlan> {
    if (spec_.table.window || spec_.game->traits().largest_n == kLargestN ||
        cubes.has_checkpoint(budget))
      return std::nullopt;
    try {
      return KunzTask(spec_, step_).plan(budget);
    } catch (const TooLarge&) {
      return std::nullopt;
    }
  };
  try {
    const TablePlan plan = cubes.plan(budget);
    const std::optional<TablePlan> other =
        plan.seconds > kQuickCubeSeconds ? kunz_plan() : std::nullopt;
    return other && other->seconds < plan.seconds ? *other : plan;
  } catch (const TooLarge&) {
    if (const std::optional<TablePlan> other = kunz_plan()) return *other;
    throw;
  }
}

StepResult TableTask::run(const Budget& budget, const Followers& followers) const {
  const TablePlan chosen = plan(budget);
  if (chosen.storage != Storage::kKunz) {
    CubeTask cubes = as_cubes(budget);
    cubes.ask_in_passing(followers);
    return cubes.run(budget);
  }
  if (spec_.table.used_pages) spec_.table.used_pages->reset();
  return {KunzTask(spec_, step_).run(budget),
          {.passes = 1, .plan = chosen},
          step_.check ? KunzTask::kSamples : 0};
}

}  // namespace sylver
