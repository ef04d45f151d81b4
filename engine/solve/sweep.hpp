// Solves a game for a range of n, with the methods that its SweepSpec and Budget allow.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sylver/solve/rows.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

/// One table or search of a sweep.
struct StepReport {
  std::string task;  ///< Such as "nim-values to n = 60".
  Method method = Method::kAuto;
  int n = 0;
  bool nim = false;
  double seconds = 0;  ///< Estimated until it has run.
  double memory = 0;   ///< Estimated.
  std::optional<TablePlan> plan;
  std::optional<TableAnswers> answers;
  int sampled = 0;  ///< Random positions at which the recurrence held.
};

struct SweepObserver {
  std::function<void(const StepReport&)> on_start = [](const StepReport&) {};
  std::function<void(const StepReport&)> on_finish = [](const StepReport&) {};
  /// Rows have changed; the time to make them durable.
  std::function<void()> on_rows = [] {};
};

class Sweep {
 public:
  /// `known` rows are not computed again. Throws BadInput, or TooLarge with an estimate.
  Sweep(SweepSpec spec, Budget budget, Rows known = {});
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;
  ~Sweep();

  /// Throws Stopped when the budget is spent; rows() keeps what was found. Throws CheckFailed
  /// when two computations disagree; the rows in dispute are then unknown.
  void run(const SweepObserver& observer = {});

  /// The steps that run() would take if no opening won, at most `most` of them.
  std::vector<StepReport> preview(std::size_t most);
  /// `expected` becomes the rows after those tables that can finish in time. It says only which
  /// values will be there, and not what they are.
  std::vector<StepReport> preview(std::size_t most, Rows& expected);

  [[nodiscard]] const Rows& rows() const;
  /// What was asked and is missing, as in "no winner for n = 80..90"; empty if nothing is.
  [[nodiscard]] std::string shortfall() const;
  [[nodiscard]] bool answered() const { return shortfall().empty(); }

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sylver
