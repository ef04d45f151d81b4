// One table or search of a sweep on {2..n}, as a JobObserver hears of it.
#pragma once

#include <optional>
#include <string>

#include "sylver/core/evidence.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

struct StepReport {
  std::string task;  ///< Such as "nim-values to n = 60".
  Method method = Method::kAuto;
  int n = 0;
  bool nim = false;
  double seconds = 0;  ///< This is an estimate until the step has run.
  double memory = 0;   ///< This is always an estimate.
  std::optional<TablePlan> plan;
  std::optional<TableAnswers> answers;
  int sampled = 0;  ///< The recurrence was tested at so many random positions.
};

}  // namespace sylver
