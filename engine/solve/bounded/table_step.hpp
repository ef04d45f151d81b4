// One tablebase of a sweep, and the rows that it answers.
#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <vector>

#include "sylver/solve/bounded/sweep_spec.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

struct TableStep {
  int n = 2;
  /// Only the subgame after these moves is solved. One move is an opening, and more are a split.
  std::vector<int> moves;
  bool nim = false;
  bool check = false;               ///< A second computation, which also tests the recurrence.
  std::optional<int> other_window;  ///< A check avoids this window of the first computation.
  bool is_high = false;             ///< The nim-value of n is too high for one pass on planes.

  [[nodiscard]] bool is_whole() const { return moves.empty(); }
  /// The step has rows from this n on, if the game is nested.
  [[nodiscard]] int least_n() const { return is_whole() ? 2 : std::ranges::max(moves); }
  auto operator<=>(const TableStep&) const = default;
};

/// Names the position that one more move reaches from a step's own, in the game on {2..n}.
struct Follower {
  int n;
  int move;

  auto operator<=>(const Follower&) const = default;
};
using Followers = std::vector<Follower>;

struct StepResult {
  Rows rows;  ///< They are about the positions after the step's moves.
  TableAnswers answers;
  int sampled = 0;  ///< Random positions at which the recurrence held.
  /// A Kunz table answers none of the followers, and a resumed table may miss some.
  std::map<Follower, Answer> followers;
};

/// Such as "nim-values to n = 60".
std::string describe(const SweepSpec& spec, const TableStep& step);

/// A step as a table of cubes, which needs an n up to kLargestN.
class CubeTask {
 public:
  /// Positions at which a check tests the recurrence.
  static constexpr int kSamples = 2000;

  CubeTask(const SweepSpec& spec, const TableStep& step, bool asks_replies = true);

  /// Asks for their winning moves too, which leaves the checkpoint as it is.
  void ask_in_passing(const Followers& followers);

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
  TableSpec loose_;  ///< The table has the step's n here, and the least possible in `table_`.
  TableSpec table_;
  TableOptions options_;
  TableQuery query_;
  std::vector<Parent> rows_;
  std::vector<Parent> samples_;
  std::map<Follower, Parent> followers_;
};

/// A step as cubes or as a Kunz table, whichever is expected to be faster.
class TableTask {
 public:
  TableTask(const SweepSpec& spec, TableStep step) : spec_(spec), step_(std::move(step)) {}

  /// Throws TooLarge.
  [[nodiscard]] TablePlan plan(const Budget& budget) const;
  [[nodiscard]] StepResult run(const Budget& budget, const Followers& followers = {}) const;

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
