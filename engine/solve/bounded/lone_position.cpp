// Solves one position on {2..n}, as a sweep of one row.
#include <fmt/format.h>

#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {
namespace {

/// A position that no table holds gets this long to show a winning move with a small subgame.
constexpr auto kGlance = std::chrono::milliseconds(300);

Answer attempt(const SweepSpec& spec, const Budget& budget, const JobObserver& observer,
               std::string& shortfall) {
  Sweep sweep(spec, budget);
  std::optional<Stopped> stop;
  try {
    sweep.run(observer);
  } catch (const Stopped& cause) {
    stop = cause;
  }
  shortfall = sweep.shortfall();
  Answer answer = sweep.rows().at(spec.first);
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
                      std::string& shortfall) {
  try {
    return attempt(spec, budget, observer, shortfall);
  } catch (const TooLarge&) {
    if (spec.all_moves || spec.nim_to >= spec.first) throw;
    Budget glance = budget;
    glance.deadline = Clock::now() + kGlance;
    glance.scratch.clear();
    Answer solved = attempt(spec, glance, {}, shortfall);
    if (!solved.known()) throw;
    return solved;
  }
}

}  // namespace sylver
