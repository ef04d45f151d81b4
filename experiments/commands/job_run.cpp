// Runs one job for `solve`, `table` or `sweep`, which differ only in where the rows go.
#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/support/scratch.hpp"
#include "experiments/support/table_files.hpp"
#include "sylver/core/checksum.hpp"
#include "sylver/solve/step_report.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// Work that takes fewer seconds gets no line in the log. Ten times as long is announced too.
constexpr double kWorthALine = 1;

/// Makes the job say on the console what it is doing.
JobObserver narrate(const Job& job, Console& console) {
  JobObserver observer;
  observer.on_start = [&console](const StepReport& step) {
    if (step.plan && step.seconds >= 10 * kWorthALine) {
      console.info(fmt::format("{}: {} positions, {}, about {} and {}", step.task,
                               format_count(step.plan->positions),
                               step.plan->storage == Storage::kKunz
                                   ? "a Kunz table"
                                   : fmt::format("{} cubes", name_of(step.plan->storage)),
                               format_bytes(step.memory), format_seconds(step.seconds)));
    }
    console.begin_task(step.task, step.plan && step.plan->storage != Storage::kKunz && step.nim);
  };
  observer.on_finish = [&console](const StepReport& step) {
    console.end_task();
    const StoreStatistics store = step.answers ? step.answers->store : StoreStatistics{};
    if (step.seconds < kWorthALine && store.written_bytes == 0) return;
    console.info(fmt::format(
        "{}: done in {}{}", step.task, format_seconds(step.seconds),
        store.written_bytes == 0
            ? ""
            : fmt::format("; wrote {} to scratch, at most {} at once",
                          format_bytes(store.written_bytes), format_bytes(store.peak_disk))));
    if (!step.answers || step.answers->plan.ranks == 1) return;
    const TableWork& work = step.answers->work;
    console.info(fmt::format(
        "{} ranks of at most {}; {:.0f}% of the bytes read were remote, and {} were sent",
        step.answers->plan.ranks, format_bytes(work.peak_rank_memory),
        100.0 * static_cast<double>(work.remote_bytes) / static_cast<double>(work.read_bytes),
        format_bytes(work.fetched_bytes)));
  };
  observer.on_turn_start = [&](const Record& record) { console.begin_task(job.label(record)); };
  observer.on_turn = [&](const Record& record) {
    console.end_task();
    if (!record.settled || record.seconds < kWorthALine || job.traits().lone) return;
    console.info(fmt::format("{}: {} {}, in {}", job.label(record), name_of(record.answer.outcome),
                             spaced(record.answer.winning_moves), format_seconds(record.seconds)));
  };
  observer.on_info = [&console](const std::string& message) { console.info(message); };
  return observer;
}

/// Gives the row that the record has in a table of its game.
TableRow row_of(const JobSpec& spec, const Record& record) {
  TableRow row{{std::string(spec.game->name), spec.rules.text()},
               record.position.numbers,
               record.moves_played(),
               record.answer};
  sort_distinct(row.position);
  row.answer.nim = record.nim();
  return row;
}

/// Names the files of `table --out`, so that different tables can share a folder.
std::string name_for(const Job& job) {
  const JobSpec& spec = job.spec();
  std::string name(spec.game->name);
  if (spec.n) name += fmt::format("-{}", spec.n->first);
  if (spec.n && spec.n->last != spec.n->first) name += fmt::format("-to-{}", spec.n->last);
  constexpr std::size_t kMostMovesNamed = 8;
  const std::vector<Number> moves = spec.numbers.value_or(std::vector<Number>());
  const bool is_plain = spec.game->rows == GameKind::Rows::kByN && !spec.family && !spec.gaps &&
                        moves.size() <= kMostMovesNamed;
  if (is_plain && !moves.empty()) name += fmt::format("-after-{}", fmt::join(moves, "-"));
  if (is_plain && spec.rules.text().empty() && spec.method == Method::kAuto) return name;
  std::string all = job.traits().identity;
  for (const Record& record : job.records()) all += job.label(record);
  return fmt::format("{}-{:08x}", name, checksum(all) >> 32);
}

class JobRun : public std::enable_shared_from_this<JobRun> {
 public:
  JobRun(Options options, Console& console, std::optional<std::string> name)
      : options_(std::move(options)),
        console_(console),
        is_sweep_(name.has_value()),
        name_(std::move(name)),
        job_(options_.spec) {
    if (!is_sweep_ && options_.given.contains("out")) name_ = name_for(job_);
    if (!options_.claims.empty() && !job_.traits().why_not_by_n.empty()) {
      throw BadInput(job_.traits().why_not_by_n, "claim");
    }
    for (Record& record : job_.records()) {
      Answer& answer = record.answer;
      if (record.refused) answer.argument = answer.stop_message = with_flags(answer.argument);
    }
    if (const std::filesystem::path& table = options_.rows.expect; !table.empty()) {
      const GameKind* game = options_.spec.game;
      expected_ = read_rows({read_text(table, kLargestTable), table},
                            game->has(GameKind::kFamilies) ? game : nullptr);
      blaming("expect",
              [&] { row_of(options_.spec, {}).game.require(expected_->begin()->second.game); });
    }
    claim_files();
    job_.check_fit(budget(Clock::now()));
  }

  /// The result keeps this object alive.
  Result run(Clock::time_point start) {
    console_.set_quiet(options_.quiet);
    Budget attached = budget(start);
    console_.attach(attached);
    for (const std::string& remark : job_.traits().remarks) console_.warn(remark);
    if (const std::string plan = options_.rows.dry_run ? job_.plan(attached) : ""; !plan.empty())
      return {plan};
    scratch_->lend_to(attached);
    if (name_) scratch_->adopt(options_.rows.out / *name_);

    const JobReport report = solve_all(attached);
    if (!report.stop_message.empty()) console_.warn("stopped: " + report.stop_message);
    const std::optional<Verdicts> judged = verdicts();
    Result result{Solved{&job_, is_sweep_, is_sweep_ ? judged : std::nullopt},
                  report.answered ? kAnswered : kUnknown};
    // The output of `table` is the table alone, so its verdicts are warnings.
    if (const std::string text = judged && !is_sweep_ ? judged->text() : ""; !text.empty())
      result.warnings.emplace_back(trimmed(text));
    result.later.emplace_back(
        [self = shared_from_this(), report] { return Result{.status = self->finish(report)}; });
    return result;
  }

 private:
  /// The answer of `solve` is always its own, so a stored row is only pointed to.
  [[nodiscard]] std::string shipped_hint() const {
    return job_.traits().lone ? where_it_ships(options_.spec, job_.records().front()) : "";
  }

  JobReport solve_all(const Budget& budget) {
    JobObserver observer = narrate(job_, console_);
    // The user should not wait for hours to learn that the row ships.
    observer.on_start = [this, announce = observer.on_start,
                         is_told = false](const StepReport& step) mutable {
      if (step.seconds >= 10 * kWorthALine && !std::exchange(is_told, true)) {
        if (const std::string hint = shipped_hint(); !hint.empty()) console_.info(hint);
      }
      announce(step);
    };
    try {
      return job_.run(budget, observer);
    } catch (const TooLarge& refusal) {
      const std::string hint = shipped_hint();
      if (hint.empty()) throw;
      throw TooLarge(fmt::format("{}. But {}", refusal.what(), hint));
    }
  }

  void claim_files() {
    const Options& s = options_;
    if (name_) {
      job_.keep_in({.stem = s.rows.out / *name_,
                    .config = s.given,
                    .read_only = s.rows.dry_run,
                    .start_from = s.rows.start_from,
                    .read_csv = [this](const std::filesystem::path& path, bool is_named) {
                      TableFiles files(options_.spec.game, options_.spec.rules.text());
                      files.read_one(path, is_named, console_);
                      return std::move(files.rows);
                    }});
      blaming("scratch", [&] {
        scratch_.emplace(Scratch::for_output(s.limits, s.rows.out / *name_, s.rows.dry_run));
      });
      return;
    }
    const JobTraits& traits = job_.traits();
    scratch_.emplace(
        traits.identity.empty()
            ? Scratch()
            : Scratch::for_command(s.limits, s.spec.game->name, traits.identity, s.rows.dry_run));
    // A lone position on {2..n} has the tables of its openings to remember.
    const bool has_rows = !traits.lone || s.spec.game->rows == GameKind::Rows::kByN;
    if (!has_rows || scratch_->path().empty()) return;
    job_.keep_in({.stem = scratch_->path() / "rows", .config = s.given, .temporary = true});
  }

  [[nodiscard]] Budget budget(Clock::time_point start) const {
    Budget budget = options_.limits.budget(start);
    budget.scratch = scratch_->path();
    return budget;
  }

  ExitStatus finish(const JobReport& report) {
    const auto assumed = std::ranges::count_if(job_.records(), &Answer::assumed, &Record::answer);
    if (assumed > 0 && !job_.traits().lone) console_.warn(assumed_note(assumed));
    for (const std::string& missing : report.shortfall) console_.warn(missing);
    if (const std::string hint = report.answered ? "" : shipped_hint(); !hint.empty())
      console_.warn(hint);
    if (name_) {
      console_.info(fmt::format("the table is in {}.csv", (options_.rows.out / *name_).string()));
    } else if (report.finished) {
      scratch_->remove_files();
    }
    if (const std::string folder = scratch_->path(); scratch_->holds_work()) {
      job_.traits().lone&& job_.spec().game->rows == GameKind::Rows::kByN
          ? console_.info("the same command goes on from " + folder)
          : console_.warn("unfinished work is kept in " + folder +
                          ", for the command that left it");
    }
    return check_expected();
  }

  /// A sweep by n is always judged, and `table` is if it is given a claim.
  [[nodiscard]] std::optional<Verdicts> verdicts() const {
    if (!job_.traits().why_not_by_n.empty() || (!is_sweep_ && options_.claims.empty())) return {};
    ResultTable table;
    for (const Record& record : job_.records())
      table[*record.member.n] = row_of(options_.spec, record);
    return judge(std::move(table), options_.spec.game->name, options_.claims,
                 options_.has_claim_flag());
  }

  [[nodiscard]] ExitStatus check_expected() const {
    if (!expected_) return kAnswered;
    std::map<std::vector<Number>, const Record*> known;
    bool all_known = true;
    for (const Record& record : job_.records()) {
      all_known &= record.answer.known() || record.refused;
      const auto& [n, numbers] = record.position;
      if (record.answer.known()) known[n ? std::vector<Number>{*n} : numbers] = &record;
    }

    const std::string file = options_.rows.expect.string();
    std::size_t compared = 0;
    bool different = false;
    for (const auto& [key, expected] : *expected_) {
      if (!known.contains(key)) continue;
      const TableRow found = row_of(options_.spec, *known[key]);
      compared += comparable(found, expected) ? 1 : 0;
      for (const std::string& difference : differences(found, expected)) {
        console_.warn(fmt::format("{}: found {} in {}", job_.label(*known[key]), difference, file));
        different = true;
      }
    }
    if (different) return kCheckFailed;
    if (compared == 0) {
      console_.warn("no computed value can be compared with " + file);
      return all_known ? kCheckFailed : kUnknown;
    }
    const std::string summary = fmt::format("{} of the {} rows of {} were compared, and agree",
                                            compared, expected_->size(), file);
    compared == expected_->size() ? console_.info(summary) : console_.warn(summary);
    return kAnswered;
  }

  Options options_;
  Console& console_;
  bool is_sweep_;
  std::optional<std::string> name_;  ///< The files that keep the rows have this name.
  Job job_;
  std::optional<PositionResults> expected_;
  std::optional<Scratch> scratch_;
};

}  // namespace

PreparedJob prepare_job(const Options& options, Console& console,
                        const std::optional<std::string>& name) {
  return std::bind_front(&JobRun::run, std::make_shared<JobRun>(options, console, name));
}

}  // namespace sylver::cli
