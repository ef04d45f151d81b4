// Runs one job for `solve`, `table` or `sweep`, which differ only in where the rows go.
#pragma once

#include "experiments/commands/commands.hpp"
#include "experiments/support/result_table.hpp"
#include "experiments/support/scratch.hpp"

namespace sylver::cli {

class JobRun : public std::enable_shared_from_this<JobRun> {
 public:
  /// With a `name`, the rows go to files of that name in the output folder. It checks all that can
  /// be checked beforehand, and throws BadInput without changing any result.
  JobRun(Options options, Console& console, std::optional<std::string> name);

  /// Computes and saves the rows. The time limit runs from `start`. The result keeps this alive.
  Result run(Clock::time_point start);

 private:
  void claim_files();
  [[nodiscard]] Budget budget(Clock::time_point start) const;
  [[nodiscard]] std::optional<Verdicts> verdicts() const;
  ExitStatus finish(const JobReport& report);
  [[nodiscard]] ExitStatus check_expected() const;

  Options options_;
  Console& console_;
  std::optional<std::string> name_;
  Job job_;
  std::optional<PositionResults> expected_;
  std::optional<Scratch> scratch_;
};

}  // namespace sylver::cli
