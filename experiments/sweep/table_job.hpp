// A sweep of a game on {2..n}.
#pragma once

#include "experiments/sweep/job.hpp"
#include "experiments/sweep/ledger.hpp"

namespace sylver::cli {

/// Shows each step on the console.
SweepObserver narrate(Console& console);

/// Names the scratch folder of a command that prints its rows.
std::string command_of(const SweepSpec& spec);

class TableJob final : public Job {
 public:
  TableJob(Settings settings, std::optional<std::string> name);

  ExitStatus run(Clock::time_point start, Console& console) override;

 private:
  bool compute(Sweep& sweep, const Budget& budget, Console& console);
  [[nodiscard]] ExitStatus compare(const Rows& rows, Console& console) const;

  SweepSpec spec_;
  std::optional<ResultTable> expected_;
  std::optional<Ledger> ledger_;
};

}  // namespace sylver::cli
