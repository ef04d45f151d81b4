// What the tables of a sweep would take within its budget, whether whole or split.
#pragma once

#include <map>
#include <optional>

#include "sylver/solve/bounded/table_step.hpp"

namespace sylver {

/// A split that would take longer than a year is not begun.
inline constexpr double kLongestSplit = 365 * 24 * 3600;

/// A rough guess at what it takes to decide a position from the tables of later ones.
struct Splitting {
  int depth;  ///< So many more moves make the tables fit.
  double seconds;
};

class TableCosts {
 public:
  TableCosts(const SweepSpec& spec, const Budget& budget) : spec_(spec), budget_(budget) {}

  /// Gives nothing if the table does not fit.
  const std::optional<TablePlan>& plan(const TableStep& step);
  /// Gives the plan's time, corrected by how the tables so far have gone on this machine. It is
  /// infinite if the table does not fit.
  double seconds(const TableStep& step);
  /// The table must not fit. Gives nothing if no split could be finished either.
  std::optional<Splitting> splitting(const TableStep& step);

  [[nodiscard]] bool has_checkpoint(const TableStep& step) const;
  /// Whether the table could be neither finished in this time nor saved.
  bool would_be_lost(const TableStep& step, double seconds_left);
  /// Says so, as the reason to stop.
  Stopped no_time_for(const TableStep& step);

  /// The table turned out larger than its plan, and did not fit.
  void rule_out(const TableStep& step) { plans_[step].reset(); }
  /// Drops the plans of the tables that follow these moves, which are decided.
  void forget_after(int n, const std::vector<int>& moves);
  /// The budget has changed.
  void forget_all() {
    std::erase_if(plans_, [](const auto& entry) { return entry.second.has_value(); });
    splittings_.clear();
  }
  void learn(const TableStep& step, double seconds_taken);

 private:
  /// Both sums of seconds start from this, so that a few short tables say little of the machine.
  static constexpr double kPriorSeconds = 5;

  [[nodiscard]] std::optional<Splitting> guess_splitting(const TableStep& step) const;

  const SweepSpec& spec_;
  const Budget& budget_;
  std::map<TableStep, std::optional<TablePlan>> plans_;
  std::map<TableStep, std::optional<Splitting>> splittings_;
  double planned_seconds_ = kPriorSeconds;
  double taken_seconds_ = kPriorSeconds;
};

}  // namespace sylver
