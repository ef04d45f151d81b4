// Solves one position on {2..n}, as a sweep of one row.
#include <fmt/format.h>

#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {
namespace {

/// A position that no table holds gets this long to show a winning move with a small subgame.
constexpr auto kGlance = std::chrono::milliseconds(300);

Answer attempt(const SweepSpec& spec, const Budget& budget, const JobObserver& observer,
               std::string& shortfall, Record& kept) {
  const int n = spec.first;
  Sweep sweep(spec, budget, {{n, kept.answer}}, {{n, kept.parts}});
  const auto keep = [&] {
    kept.answer = sweep.rows().at(n);
    kept.parts = sweep.parts_of(n);
  };
  JobObserver keeping = observer;
  keeping.on_rows = [&] {
    keep();
    observer.on_rows();
  };
  std::optional<Stopped> stop;
  try {
    sweep.run(keeping);
  } catch (const Stopped& cause) {
    stop = cause;
  } catch (const CheckFailed&) {
    keep();
    throw;
  }
  keep();
  shortfall = sweep.shortfall();
  Answer answer = kept.answer;
  if (answer.argument.empty()) answer.argument = "tablebases of an earlier run";
  if (!answer.known()) {
    stop = stop.value_or(Stopped(
        "no table that would decide it fits in the memory and disk allowed", StopReason::kMemory));
    answer.argument = stop->what();
    if (answer.left.refuted_to > 1)
      answer.argument += fmt::format("; no move up to {} wins", answer.left.refuted_to);
  }
  if (stop) answer.stop(*stop);
  if (answer.evidence.double_checked()) answer.postscript = ", double-checked";
  answer.cut_to({spec.nim_to >= spec.first, spec.all_moves});
  return answer;
}

}  // namespace

Answer solve_position(const SweepSpec& spec, const Budget& budget, const JobObserver& observer,
                      std::string& shortfall, Record* kept) {
  Record unkept;
  Record& row = kept != nullptr ? *kept : unkept;
  try {
    return attempt(spec, budget, observer, shortfall, row);
  } catch (const TooLarge&) {
    if (spec.all_moves || spec.nim_to >= spec.first) throw;
    Budget glance = budget;
    glance.deadline = Clock::now() + kGlance;
    glance.scratch.clear();
    Answer solved = attempt(spec, glance, {}, shortfall, row);
    if (!solved.known()) throw;
    return solved;
  }
}

}  // namespace sylver
