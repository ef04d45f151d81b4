// One tablebase of a sweep, and the rows that it answers.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "sylver/solve/bounded/sweep_spec.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

struct TableStep {
  int n = 2;
  int opening = 0;  ///< If not 0, only the subgame after this move is solved.
  bool nim = false;
  bool check = false;               ///< A second computation, which also tests the recurrence.
  std::optional<int> other_window;  ///< A check avoids this window of the first computation.

  auto operator<=>(const TableStep&) const = default;
};

struct StepResult {
  Rows rows;  ///< If the step has an opening, they are about the positions after it.
  TableAnswers answers;
  int sampled = 0;  ///< Random positions at which the recurrence held.
};

/// Such as "nim-values to n = 60".
std::string describe(const SweepSpec& spec, const TableStep& step);

/// A step as a table of cubes, which needs an n up to kLargestN.
class CubeTask {
 public:
  /// Positions at which a check tests the recurrence.
  static constexpr int kSamples = 2000;

  CubeTask(const SweepSpec& spec, const TableStep& step, bool asks_replies = true);

  [[nodiscard]] TablePlan plan(const Budget& budget) const {
    return plan_table(table_, query_, options_, budget);
  }

  [[nodiscard]] bool has_checkpoint(const Budget& budget) const {
    return sylver::has_checkpoint(table_, query_, budget);
  }

  /// Call this once the rows that run() gave are stored.
  void discard_checkpoint(const Budget& budget) const {
    sylver::discard_checkpoint(table_, query_, budget);
  }

  /// Throws CheckFailed if a sampled position breaks the recurrence.
  [[nodiscard]] StepResult run(const Budget& budget) const;

  /// These let another rank solve the table, whose answers are then read as run() reads them.
  [[nodiscard]] const TableSpec& table() const { return table_; }
  [[nodiscard]] const TableQuery& query() const { return query_; }
  [[nodiscard]] const TableOptions& options() const { return options_; }
  [[nodiscard]] StepResult read(TableAnswers answers) const;

 private:
  /// A position in the query, followed there by its options.
  struct Parent {
    int n;
    std::size_t index;
    std::vector<int> moves;
    bool has_options;
  };

  Parent ask(int n, GapSet position, bool with_options);
  void ask_samples();
  [[nodiscard]] Answer row_of(const Parent& parent, const TableAnswers& answers) const;
  void test_recurrence(const Parent& parent, const TableAnswers& answers) const;

  const SweepSpec& spec_;
  TableStep step_;
  TableSpec table_;
  TableOptions options_;
  TableQuery query_;
  std::vector<Parent> rows_;
  std::vector<Parent> samples_;
};

/// A step as cubes or as a Kunz table, whichever is expected to be faster.
class TableTask {
 public:
  TableTask(const SweepSpec& spec, const TableStep& step) : spec_(spec), step_(step) {}

  /// Throws TooLarge.
  [[nodiscard]] TablePlan plan(const Budget& budget) const;
  [[nodiscard]] StepResult run(const Budget& budget) const;

  /// Only cubes have checkpoints.
  [[nodiscard]] bool has_checkpoint(const Budget& budget) const {
    return step_.n <= kLargestN && as_cubes(budget).has_checkpoint(budget);
  }
  void discard_checkpoint(const Budget& budget) const;

 private:
  [[nodiscard]] CubeTask as_cubes(const Budget& budget) const;

  const SweepSpec& spec_;
  TableStep step_;
};

}  // namespace sylver
