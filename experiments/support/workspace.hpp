// What a command needs to look into one position: a budget, with a scratch folder of its own.
#pragma once

#include "experiments/options/options.hpp"
#include "experiments/support/console.hpp"
#include "experiments/support/scratch.hpp"

namespace sylver::cli {

struct Workspace {
  /// The same `task` on the same position finds the same scratch folder again.
  Workspace(const Options& options, Console& console, Text task)
      : scratch(Scratch::for_command(options.limits, options.spec.game->name,
                                     identity(options.spec, task))),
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

  static std::string identity(const JobSpec& spec, Text task) {
    return with_rules(fmt::format("{} {} {}", task, spec.n ? spec.n->first : 0,
                                  fmt::join(spec.numbers.value_or(std::vector<Number>()), ",")),
                      spec.rules.text());
  }

  Scratch scratch;
  Budget budget;
};

}  // namespace sylver::cli
