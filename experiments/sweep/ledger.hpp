// Keeps the rows of a sweep on {2..n} on disk.
#pragma once

#include "experiments/sweep/result_files.hpp"
#include "sylver/solve/sweep.hpp"

namespace sylver::cli {

class Ledger {
 public:
  /// Reads `stem`.json, if it is there. Changes nothing.
  Ledger(const std::filesystem::path& stem, const SweepSpec& spec);

  /// The rows that need not be computed again.
  [[nodiscard]] Rows kept() const { return repeating_ ? Rows{} : earlier_; }

  void begin_run(const Settings& settings, const Budget& budget, Console& console);
  void add_step(const StepReport& step);
  void save(const Rows& rows, bool finished);

  ResultFiles& files() { return files_; }

 private:
  const SweepSpec& spec_;
  Rows earlier_;
  ResultFiles files_;
  /// A short sweep that is run again is computed again, and held against its earlier rows.
  bool repeating_ = false;
};

}  // namespace sylver::cli
