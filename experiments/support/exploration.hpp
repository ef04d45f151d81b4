// What the commands that look into one position share: a scratch folder, a budget and the console.
#pragma once

#include "experiments/options/shared.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/scratch.hpp"
#include "sylver/results/grid.hpp"

namespace sylver::cli {

struct Exploration {
  /// `command` names the scratch folder, with the position.
  Exploration(const SharedOptions& options, std::string_view command)
      : scratch(Scratch::for_command(options.limits.scratch, options.spec.game->name,
                                     identity(options.spec, command))),
        console(options.limits.console()),
        budget(options.limits.budget()) {
    console.attach(budget);
    scratch.lend_to(budget);
  }

  /// Keeps memory from the solvers for the command's own lists, up to half. Returns how much.
  std::uint64_t set_aside(std::uint64_t bytes) {
    bytes = std::min(bytes, budget.working_memory() / 2);
    budget.memory -= bytes;
    return bytes;
  }

  static std::string identity(const JobSpec& spec, std::string_view command) {
    return with_rules(fmt::format("{} {} {}", command, spec.n ? spec.n->first : 0,
                                  fmt::join(spec.numbers.value_or(std::vector<Number>()), ",")),
                      spec.rules.text());
  }

  Scratch scratch;
  Console console;
  Budget budget;
};

}  // namespace sylver::cli
