// Solves a game for a range of n, with the methods that its SweepSpec and Budget allow.
#pragma once

#include <set>

#include "sylver/solve/bounded/split_planner.hpp"
#include "sylver/solve/bounded/sweep_planner.hpp"
#include "sylver/solve/job.hpp"
#include "sylver/solve/step_report.hpp"

namespace sylver {

class Sweep {
 public:
  /// `known` rows and `parts` are not computed again. Throws BadInput, or TooLarge with an
  /// estimate.
  Sweep(SweepSpec spec, Budget budget, Rows known = {}, const PartsOfRows& parts = {});
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  /// Throws Stopped when the budget is spent; rows() keeps what was found. Throws CheckFailed
  /// when two computations disagree; the rows in dispute are then unknown.
  void run(const JobObserver& observer = {});

  /// Lists at most `most` of the steps that run() would take if no opening won. `rows` then shows
  /// which values the tables that finish in time will give, though not what the values are.
  std::vector<StepReport> preview(std::size_t most, Rows& rows);

  /// Says how long the first row of a preview that has to be split will take, or else the one row
  /// that is left to its openings. The sentence is empty if there is no such row.
  std::string forecast(const std::vector<StepReport>& steps);

  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] std::vector<Part> parts_of(int n) const;

  /// Names what was asked and is missing, as in "no winner for n = 80..90"; empty if nothing is.
  [[nodiscard]] std::string shortfall() const;

  /// Under a time limit, says where memory and disk stop the tables for these rows. Each item is a
  /// sentence without its full stop.
  std::vector<std::string> obstacles(const Rows& rows);

 private:
  /// Rows that a search or the theorem answers together.
  struct Group {
    Method method;
    bool nim;
    std::vector<int> ns;
  };

  [[nodiscard]] std::vector<Group> groups() const;
  [[nodiscard]] StepReport report_of(const Group& group) const;
  StepReport report_of(const TableStep& step);
  void run_group(const Group& group, const JobObserver& observer);
  void run_tables(const JobObserver& observer);
  void run_table(const TableStep& step, const JobObserver& observer);
  [[nodiscard]] bool can_go_apart(const TableStep& step) const;
  std::vector<TableStep> steps_apart();
  void run_apart(const std::vector<TableStep>& steps, const JobObserver& observer);
  [[nodiscard]] Answer row_after(const TableStep& step, int n, const Answer& option) const;
  void take_result(const TableStep& step, StepReport report, StepResult result,
                   const JobObserver& observer);
  void suppose_done(const TableStep& step, Rows& rows);
  void take(const Rows& found, const PartsOfRows& parts = {}, bool is_check = false);
  /// Takes the openings that the row's parts decide, and makes the row P if all are refuted.
  void draw_conclusions(int n);
  void discard_obsolete_checkpoints() const;
  void check_by_theorem();

  // These are in sweep_parts.cpp.
  KnownParts& parts_at(int n);
  void make_room_for_parts();
  SplitPlanner split_of(int n);
  bool is_worth_splitting(const TableStep& opening);
  TableStep shared_with_later_rows(const TableStep& part, double time_left);
  void run_split(const TableStep& opening, const JobObserver& observer);
  Followers followers_of(const TableStep& step);
  [[nodiscard]] PartsOfRows parts_in(const TableStep& step, const StepResult& result) const;
  void take_openings_of_parts(int n, const KnownParts& parts);
  void credit_parts(int n, const KnownParts& parts);

  SweepSpec spec_;
  Budget budget_;
  Rows rows_;
  std::map<int, KnownParts> parts_;
  TableCosts costs_{spec_, budget_};
  SweepPlanner planner_{spec_, budget_, costs_, parts_};
  Clock::time_point published_;
  std::uint64_t room_for_parts_ = 0;  ///< This has been taken from the budget's memory.
  std::set<TableStep> not_apart_;     ///< These were tried on one rank, without success.
};

/// Solves the row `spec.first`, and sets `shortfall` as Sweep::shortfall() gives it. A position
/// that is too large for a table may still have a quick winning move. It goes on from what `kept`
/// holds, and keeps that up to date. Throws BadInput or TooLarge.
Answer solve_position(const SweepSpec& spec, const Budget& budget, const JobObserver& observer,
                      std::string& shortfall, Record* kept = nullptr);

/// Lists the steps of a preview. If there are many and the time is limited, it says in ten lines
/// what they add to the `known` rows.
std::string describe_plan(const std::vector<StepReport>& steps, const Rows& known,
                          const Rows& expected, const Budget& budget);

}  // namespace sylver
