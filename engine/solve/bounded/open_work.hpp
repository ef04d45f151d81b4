// The tables that would decide the open rows of a game on {2..n}.
//
// No task needs another, so they may run on different machines. KnownRows adds up their rows.
#pragma once

#include "sylver/results/record.hpp"
#include "sylver/solve/game_kind.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver {

/// The table after these moves, for a range of n.
struct OpenTask {
  std::vector<int> moves;
  Range n;
  /// A game that has no tablebase has no plan.
  std::optional<TablePlan> plan;
};

struct OpenWork {
  std::vector<OpenTask> tasks;  ///< The cheapest is first.
  std::size_t costlier = 0;     ///< So many more tasks are not listed.
  /// These rows have an undecided move that no table takes, nor any split.
  std::vector<int> out_of_reach;
};

/// `rows` are as KnownRows gives them, and ascend. A row is open if it has no winner, or with
/// `spec.all` if it has undecided moves. The tables fit in the budget, and the
/// least opening of a row that does not is split.
OpenWork open_work(const JobSpec& spec, std::span<const Record> rows, std::size_t most,
                   const Budget& budget);

}  // namespace sylver
