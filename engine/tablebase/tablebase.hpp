// The cube method: solves every position below a root at about one bit each, and answers questions
// about some of them. docs/internals.md explains it.
//
// Pass k finds the positions of nim-value k. They are the P-positions of the game from which the
// lower values have been removed, so pass 0 decides who wins.
#pragma once

#include "sylver/tablebase/planner.hpp"
#include "sylver/tablebase/table_query.hpp"

namespace sylver {

/// Resumes from the table's checkpoint in the scratch folder, if there is a sound one, and removes
/// its files when done. Throws TooLarge, or Stopped after saving a checkpoint.
TableAnswers solve_table(const TableSpec& table, const TableQuery& query,
                         const TableOptions& options, const Budget& budget);

/// The other ranks serve solve_table() with the remote task of this name.
inline constexpr std::string_view kSharedTableTask = "shared table";
std::string serve_shared_table(const std::string& message, const Budget& own);

/// Returns the plan that solve_table() would follow.
TablePlan plan_table(const TableSpec& table, const TableQuery& query, const TableOptions& options,
                     const Budget& budget);

bool has_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget);
void discard_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget);

/// Removes the spilled cubes of tables that were killed before their first checkpoint. Returns
/// whether any checkpoint is there.
bool tidy_scratch(const Budget& budget);

}  // namespace sylver
