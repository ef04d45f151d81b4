#include "sylver/solve/job.hpp"

#include "sylver/solve/result_store.hpp"

namespace sylver {
namespace {

/// A long list is saved only after solving for this many times as long as its last save took.
constexpr int kSolvingPerSaving = 20;

}  // namespace

Answer solve(const GameKind& game, const GamePosition& position, Question question,
             const Budget& budget, Method method) {
  Job job({.game = &game,
           .n = position.n ? std::optional(Range{*position.n, *position.n}) : std::nullopt,
           .numbers = position.numbers,
           .lone = true,
           .nim = question.nim,
           .all = question.all_moves,
           .method = method});
  job.run(budget);
  return job.records().front().answer;
}

Job::Job(JobSpec spec) : spec_(std::move(spec)) {
  if (spec_.game == nullptr) throw BadInput("no game is set; add game = \"simplified\", say");
  const auto require = [this](GameKind::Feature feature, bool is_used, std::string_view settings) {
    if (!is_used || spec_.game->has(feature)) return;
    throw BadInput(fmt::format("{} takes no {}", spec_.game->name, settings));
  };
  require(GameKind::kTables, spec_.nim_to || spec_.table_to || spec_.openings || spec_.window,
          "`nim_to`, `table_to`, `openings` or `window`");
  require(GameKind::kFamilies,
          (spec_.family && spec_.game->rows != GameKind::Rows::kByN) || spec_.m,
          "family of positions");
  require(GameKind::kLists, spec_.has_list() || spec_.finite || spec_.time_each,
          "`file`, `finite` or `time_each`");
  require(GameKind::kLists, spec_.search_to.has_value(), "`search_to`");
  require(GameKind::kLists, !spec_.book.value_or("").empty() || spec_.campaign || spec_.focus,
          "`book` or `campaign`");
  require(GameKind::kDoubleCheck, spec_.double_check, "`double_check`");
  require(GameKind::kRules, !spec_.rules.text().empty(), "`misere`, `allowed` or `forbid`");
  require(GameKind::kGaps, spec_.gaps, "`gaps`");
  if (spec_.numbers && spec_.family) throw BadInput("give numbers or a family, not both");
  std::ignore = spec_.game->kernel(spec_.kernel);
  batch_ = spec_.game->batch(spec_);
}

Job::~Job() = default;

const JobTraits& Job::traits() const { return batch_->traits; }
std::span<Record> Job::records() const { return batch_->records; }
std::string Job::label(const Record& record) const { return batch_->label(record); }
DataTable Job::table() const { return batch_->table(batch_->records); }
std::string Job::plan(const Budget& budget) const { return batch_->plan(for_solving(budget)); }

void Job::check_fit(const Budget& budget) const {
  batch_->check_fit(budget);
  const std::uint64_t needed = 2 * records().size() * batch_->bytes_per_record();
  if (needed <= budget.working_memory()) return;
  throw BadInput(fmt::format("{} positions need at least {} of memory", records().size(),
                             format_bytes(budget.memory - budget.working_memory() + needed)),
                 "memory");
}

Budget Job::for_solving(Budget budget) const {
  budget.check();
  check_fit(budget);
  budget.memory -= records().size() * batch_->bytes_per_record();
  return budget;
}

void Job::keep_in(Output output) {
  if (traits().lone && !output.temporary)
    throw BadInput("only a table is kept in files, and not a lone position");
  temporary_ = output.temporary;
  store_.reset();
  store_ = std::make_unique<ResultStore>(
      std::move(output), spec_, *batch_, [this](const Record& earlier) {
        return !spec_.table_to && !spec_.campaign &&
               (spec_.double_check || !earlier.answer.evidence.double_checked());
      });
}

JobReport Job::run(const Budget& budget, const JobObserver& observer) {
  const Budget own = for_solving(budget);
  if (!store_) return batch_->solve(own, observer);

  const auto start = Clock::now();
  auto next_save = start;
  const auto save = [&](bool finished) {
    if (temporary_ && (finished || !own.is_worth_saving(seconds_since(start)))) return;
    const auto began = Clock::now();
    store_->save(finished);
    next_save = Clock::now() + (kSolvingPerSaving * (Clock::now() - began));
  };
  JobObserver saving = observer;
  saving.on_finish = [&](const StepReport& step) {
    observer.on_finish(step);
    store_->manifest().add_step(step_json(step));
  };
  saving.on_rows = [&] {
    save(false);
    observer.on_rows();
  };
  saving.on_turn = [&](const Record& record) {
    observer.on_turn(record);
    if (Clock::now() >= next_save) save(false);
  };

  store_->begin_run(own, spec_.game->kernel(spec_.kernel), observer.on_info);
  try {
    JobReport report = batch_->solve(own, saving);
    save(report.finished);
    return report;
  } catch (const CheckFailed& failure) {
    store_->manifest().add_failure(failure.what());
    save(false);
    throw;
  } catch (const SystemFailure&) {
    // The disk may have room for the rows though it has none for a checkpoint.
    save(false);
    throw;
  }
}

}  // namespace sylver
