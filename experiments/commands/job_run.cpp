#include "experiments/commands/job_run.hpp"

#include "experiments/claims/verdicts.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/render/narration.hpp"
#include "experiments/support/destination.hpp"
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

JobRun::JobRun(JobSettings settings, std::optional<std::string> name)
    : settings_(std::move(settings)), name_(std::move(name)), job_(settings_.spec) {
  if (!settings_.claims.empty() && !job_.traits().why_not_by_n.empty()) {
    throw BadInput(job_.traits().why_not_by_n, "claim");
  }
  for (Record& record : job_.records()) {
    Answer& answer = record.answer;
    if (record.refused) answer.argument = answer.stop_message = with_flags(answer.argument);
  }
  if (const std::filesystem::path& table = settings_.expect; !table.empty()) {
    expected_ =
        parse_results_of(*settings_.spec.game, read_text(table, kLargestTable), table.string());
    blaming("expect",
            [&] { row_of(settings_.spec, {}).game.require(expected_->begin()->second.game); });
  }
  claim_files();
  job_.check_fit(budget(Clock::now()));
}

void JobRun::claim_files() {
  const JobSettings& s = settings_;
  if (name_) {
    job_.keep_in({.stem = s.out / *name_,
                  .config = s.given,
                  .read_only = s.dry_run,
                  .start_from = s.start_from});
    blaming("scratch", [&] {
      scratch_.emplace(Scratch::for_output(s.limits.scratch, s.out / *name_, s.dry_run));
    });
    return;
  }
  const JobTraits& traits = job_.traits();
  scratch_.emplace(
      traits.identity.empty()
          ? Scratch()
          : Scratch::for_command(s.limits.scratch, s.spec.game->name, traits.identity, s.dry_run));
  if (traits.lone || scratch_->path().empty()) return;
  job_.keep_in({.stem = scratch_->path() / "rows", .config = s.given, .temporary = true});
}

Budget JobRun::budget(Clock::time_point start) const {
  Budget budget = settings_.limits.budget(start);
  budget.scratch = scratch_->path();
  return budget;
}

ExitStatus JobRun::run(Clock::time_point start) {
  Console console = settings_.limits.console();
  Budget attached = budget(start);
  console.attach(attached);
  for (const std::string& remark : job_.traits().remarks) console.warn(remark);
  if (const std::string plan = settings_.dry_run ? job_.plan(attached) : ""; !plan.empty()) {
    settings_.show(plan);
    return kAnswered;
  }
  scratch_->lend_to(attached);
  if (name_) scratch_->adopt(settings_.out / *name_);

  const JobReport report = job_.run(attached, narrate(job_, console));
  console.end_task();
  if (!report.stop_message.empty()) console.warn("stopped: " + report.stop_message);
  print_records();
  show_verdicts(console);
  const auto assumed = std::ranges::count_if(job_.records(), &Answer::assumed, &Record::answer);
  if (assumed > 0 && !job_.traits().lone) console.warn(assumed_note(assumed));
  for (const std::string& missing : report.shortfall) console.warn(missing);
  if (name_) {
    console.info(fmt::format("the table is in {}.csv", (settings_.out / *name_).string()));
  } else if (report.finished) {
    scratch_->remove_files();
  }
  if (scratch_->holds_work()) tell_of_kept_work(job_, scratch_->path(), console);
  return worst(check_expected(console), report.answered ? kAnswered : kUnknown);
}

void JobRun::print_records() const {
  if (settings_.json) {
    for (const Record& record : job_.records())
      settings_.show_json(answer_json(settings_.spec, record));
  } else if (job_.traits().lone) {
    settings_.show(answer_text(settings_.spec, job_.records().front()));
  } else if (settings_.limits.host != nullptr) {
    settings_.show(job_.grid());
  } else {
    print(name_ || stdout_is_terminal() ? readable_grid(job_).aligned() : job_.grid().csv());
  }
}

/// A sweep by n always shows them, and `table` does if it is given a claim.
void JobRun::show_verdicts(Console& console) const {
  if (!job_.traits().why_not_by_n.empty() || (!name_ && settings_.claims.empty())) return;
  const GameKind& game = *settings_.spec.game;
  ResultTable table;
  for (const Record& record : job_.records())
    table[*record.member.n] = row_of(settings_.spec, record);
  const std::string text = judge(std::move(table), game.name, settings_.claims).text();
  // The output of `table` is the table alone.
  if (!text.empty()) name_ ? settings_.show("\n" + text) : console.warn(trimmed(text));
}

ExitStatus JobRun::check_expected(Console& console) const {
  if (!expected_) return kAnswered;
  std::map<std::vector<Number>, const Record*> known;
  bool all_known = true;
  for (const Record& record : job_.records()) {
    all_known &= record.answer.known() || record.refused;
    if (record.answer.known()) known[key_of(record)] = &record;
  }

  const std::string file = settings_.expect.string();
  std::size_t compared = 0;
  bool different = false;
  for (const auto& [key, expected] : *expected_) {
    if (!known.contains(key)) continue;
    const TableRow found = row_of(settings_.spec, *known[key]);
    compared += comparable(found, expected) ? 1 : 0;
    for (const std::string& difference : differences(found, expected)) {
      console.warn(fmt::format("{}: found {} in {}", job_.label(*known[key]), difference, file));
      different = true;
    }
  }
  if (different) return kCheckFailed;
  if (compared == 0) {
    console.warn("no computed value can be compared with " + file);
    return all_known ? kCheckFailed : kUnknown;
  }
  const std::string summary = fmt::format("{} of the {} rows of {} were compared, and agree",
                                          compared, expected_->size(), file);
  compared == expected_->size() ? console.info(summary) : console.warn(summary);
  return kAnswered;
}

}  // namespace sylver::cli
