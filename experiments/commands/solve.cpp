#include "experiments/commands/commands.hpp"
#include "experiments/commands/job_run.hpp"
#include "experiments/support/destination.hpp"

namespace sylver::cli {
namespace {

class SolveCommand final : public Command {
  Flags flags() override {
    return with_shared(
        "n gaps book file nim all method double-check threads memory time time-each scratch "
        "checkpoint "
        "window kernel quiet",
        {dry_run_flag(rows_.dry_run), json_flag(rows_.json)});
  }

  ExitStatus run() override {
    spec.lone = true;
    use_own_book();
    const bool names_none = !spec.has_position() && spec.file.empty();
    const bool is_piped = limits.host == nullptr && !stdin_is_terminal();
    if (names_none && spec.game->has(GameKind::kLists) && is_piped) spec.file = "-";
    const auto start = Clock::now();
    return JobRun({static_cast<SharedOptions&>(*this), rows_}).run(start);
  }

  RowOptions rows_;
};

}  // namespace

OwnedCommand solve_command() {
  return make_command<SolveCommand>({"solve", "GAME [MOVE...]",
                                     "Solve the position after some moves",
                                     "  sylver solve simplified --n 13 --all --nim\n"
                                     "  sylver solve simplified 4 5 --n 10\n"
                                     "  sylver solve knockout 4 --n 6 --json\n"
                                     "  sylver solve classic 8 12\n"
                                     "  sylver solve classic --file positions.txt --time-each 10s\n"
                                     "  sylver solve euclid 5 3\n"});
}

}  // namespace sylver::cli
