// Independent pieces of a sweep on {2..n}, one on each rank of the budget's cluster.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sylver/cluster/cluster.hpp"
#include "sylver/solve/bounded/table_step.hpp"

namespace sylver {

/// Gives what one rank has for a table of its own. It has no scratch, so the table has to fit.
Budget budget_apart(Budget budget);

struct TableApart {
  std::optional<TableAnswers> answers;  ///< A table that was stopped or did not fit has none.
  double seconds = 0;
};
/// Takes at most as many tasks as there are ranks.
std::vector<TableApart> solve_tables_apart(std::span<const CubeTask> tasks, const Budget& budget);

/// Works as GameModel::search does. The ranks play the game under its usual rules.
void search_apart(const GameModel& game, Method method, std::span<const int> ns, Moves moves,
                  Question question, const Budget& budget,
                  const std::function<void(int n, Answer)>& solved);

// What a rank that serves runs for each task. `own` has the rank's cluster and interrupt.
inline constexpr std::string_view kTableTask = "table";
inline constexpr std::string_view kSearchTask = "search";
std::string serve_table(const std::string& bytes, const Budget& own);
std::string serve_search(const std::string& bytes, const Budget& own);

}  // namespace sylver
