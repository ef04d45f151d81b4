#include "experiments/render/narration.hpp"

#include "sylver/solve/step_report.hpp"

namespace sylver::cli {
namespace {

/// Work that takes fewer seconds gets no line in the log. Ten times as long is announced too.
constexpr double kWorthALine = 1;

}  // namespace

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

void tell_of_kept_work(const Job& job, const std::filesystem::path& folder, Console& console) {
  if (job.traits().lone && job.spec().game->rows == GameKind::Rows::kByN) {
    return console.info("the same command goes on from " + folder.string());
  }
  console.warn(
      fmt::format("unfinished work is kept in {}, for the command that left it", folder.string()));
}

}  // namespace sylver::cli
