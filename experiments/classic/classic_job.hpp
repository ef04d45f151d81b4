// Solves one position of Conway's game, a family or a list.
#pragma once

#include "experiments/classic/classic_ledger.hpp"
#include "experiments/sweep/job.hpp"

namespace sylver::cli {

class ClassicJob final : public Job {
 public:
  /// `in_words`: a lone position is explained, and not printed as a row.
  ClassicJob(Settings settings, std::optional<std::string> name, bool in_words = false);

  ExitStatus run(Clock::time_point start, Console& console) override;

 private:
  bool compute(const Budget& budget, Console& console);
  void print_rows() const;
  /// True if there is any.
  bool report_shortfall(Console& console) const;
  [[nodiscard]] ExitStatus compare(bool finished, Console& console) const;

  ClassicSpec spec_;
  PositionList list_;
  bool in_words_;
  std::optional<PositionResults> expected_;
  std::optional<ClassicLedger> ledger_;
};

}  // namespace sylver::cli
