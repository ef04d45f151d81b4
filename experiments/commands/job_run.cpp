#include "experiments/commands/job_run.hpp"

#include "experiments/render/answers.hpp"
#include "experiments/render/narration.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

/// The row that the record has in a table of its game.
TableRow row_of(const JobSpec& spec, const Record& record) {
  TableRow row{{std::string(spec.game->name), spec.rules.text()},
               record.position.numbers,
               record.moves_played(),
               record.answer};
  sort_distinct(row.position);
  row.answer.nim = record.nim();
  return row;
}

std::vector<Number> key_of(const Record& record) {
  return record.position.n ? std::vector<Number>{*record.position.n} : record.position.numbers;
}

}  // namespace

JobRun::JobRun(Options options, Console& console, std::optional<std::string> name)
    : options_(std::move(options)), console_(console), name_(std::move(name)), job_(options_.spec) {
  if (!options_.claims.empty() && !job_.traits().why_not_by_n.empty()) {
    throw BadInput(job_.traits().why_not_by_n, "claim");
  }
  for (Record& record : job_.records()) {
    Answer& answer = record.answer;
    if (record.refused) answer.argument = answer.stop_message = with_flags(answer.argument);
  }
  if (const std::filesystem::path& table = options_.rows.expect; !table.empty()) {
    expected_ =
        parse_results_of(*options_.spec.game, read_text(table, kLargestTable), table.string());
    blaming("expect",
            [&] { row_of(options_.spec, {}).game.require(expected_->begin()->second.game); });
  }
  claim_files();
  job_.check_fit(budget(Clock::now()));
}

void JobRun::claim_files() {
  const Options& s = options_;
  if (name_) {
    job_.keep_in({.stem = s.rows.out / *name_,
                  .config = s.given,
                  .read_only = s.rows.dry_run,
                  .start_from = s.rows.start_from});
    blaming("scratch", [&] {
      scratch_.emplace(Scratch::for_output(s.limits.scratch, s.rows.out / *name_, s.rows.dry_run));
    });
    return;
  }
  const JobTraits& traits = job_.traits();
  scratch_.emplace(traits.identity.empty()
                       ? Scratch()
                       : Scratch::for_command(s.limits.scratch, s.spec.game->name, traits.identity,
                                              s.rows.dry_run));
  if (traits.lone || scratch_->path().empty()) return;
  job_.keep_in({.stem = scratch_->path() / "rows", .config = s.given, .temporary = true});
}

Budget JobRun::budget(Clock::time_point start) const {
  Budget budget = options_.limits.budget(start);
  budget.scratch = scratch_->path();
  return budget;
}

Result JobRun::run(Clock::time_point start) {
  console_.set_quiet(options_.quiet);
  Budget attached = budget(start);
  console_.attach(attached);
  for (const std::string& remark : job_.traits().remarks) console_.warn(remark);
  if (const std::string plan = options_.rows.dry_run ? job_.plan(attached) : ""; !plan.empty())
    return {plan};
  scratch_->lend_to(attached);
  if (name_) scratch_->adopt(options_.rows.out / *name_);

  const JobReport report = job_.run(attached, narrate(job_, console_));
  if (!report.stop_message.empty()) console_.warn("stopped: " + report.stop_message);
  const std::optional<Verdicts> judged = verdicts();
  Result result{Solved{&job_, name_.has_value(), name_ ? judged : std::nullopt},
                report.answered ? kAnswered : kUnknown};
  // The output of `table` is the table alone, so its verdicts are warnings.
  if (const std::string text = judged && !name_ ? judged->text() : ""; !text.empty())
    result.warnings.emplace_back(trimmed(text));
  result.later.emplace_back(
      [self = shared_from_this(), report] { return Result{.status = self->finish(report)}; });
  return result;
}

ExitStatus JobRun::finish(const JobReport& report) {
  const auto assumed = std::ranges::count_if(job_.records(), &Answer::assumed, &Record::answer);
  if (assumed > 0 && !job_.traits().lone) console_.warn(assumed_note(assumed));
  for (const std::string& missing : report.shortfall) console_.warn(missing);
  if (name_) {
    console_.info(fmt::format("the table is in {}.csv", (options_.rows.out / *name_).string()));
  } else if (report.finished) {
    scratch_->remove_files();
  }
  if (scratch_->holds_work()) tell_of_kept_work(job_, scratch_->path(), console_);
  return check_expected();
}

/// A sweep by n is always judged, and `table` is if it is given a claim.
std::optional<Verdicts> JobRun::verdicts() const {
  if (!job_.traits().why_not_by_n.empty() || (!name_ && options_.claims.empty())) return {};
  const GameKind& game = *options_.spec.game;
  ResultTable table;
  for (const Record& record : job_.records())
    table[*record.member.n] = row_of(options_.spec, record);
  return judge(std::move(table), game.name, options_.claims);
}

ExitStatus JobRun::check_expected() const {
  if (!expected_) return kAnswered;
  std::map<std::vector<Number>, const Record*> known;
  bool all_known = true;
  for (const Record& record : job_.records()) {
    all_known &= record.answer.known() || record.refused;
    if (record.answer.known()) known[key_of(record)] = &record;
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

}  // namespace sylver::cli
