// The one view of what is known: any tables of one game and rules, as one row for each position.
#pragma once

#include "experiments/report/source_table.hpp"

namespace sylver::cli {

struct KnownTable {
  RowGame game;
  /// On {2..n} they ascend by n, and `answer.left.open` lists the undecided moves.
  std::vector<Record> records;

  /// Gives the rows that have an n.
  [[nodiscard]] ResultTable by_n() const;
  /// Has the columns of a sweep's CSV.
  [[nodiscard]] DataTable results() const;
  /// Adds the columns checked, source, moves_left and count. On {2..n} the moves left are text
  /// such as "46 53..57", or a list without `in_runs`.
  [[nodiscard]] DataTable table(bool in_runs = true) const;
  /// Has what a reader needs, with long cells cut short.
  [[nodiscard]] DataTable readable() const;
};

struct TablePaths {
  std::vector<std::filesystem::path> paths;  ///< Each is a CSV, a manifest or a folder.
  bool shipped = false;                      ///< The tables that ship count if there is no path.
};

/// Gives the rows that `spec` asks for, as a job would list them. If it has no n and no position,
/// they are all the rows that the tables bear on. Throws BadInput, or CheckFailed with both sources
/// of a contradiction.
KnownTable known_in(const JobSpec& spec, const TablePaths& from, Console& console);

/// Adds up tables by n of a game on {2..n}, and throws in the same way. If they all start after the
/// same moves, so do the rows. Otherwise the rows start after the moves that all have in common.
/// `stated` is the game if the tables name none. Without either, nothing is inferred.
KnownTable joined(const std::vector<const SourceTable*>& tables, std::string_view stated = "");

/// Does the same for the tables by n of any game. A family of classic is only merged.
ResultTable joined_rows(const std::vector<const SourceTable*>& tables,
                        std::string_view stated = "");

/// Whether joined() takes the tables together.
bool can_join(const std::vector<const SourceTable*>& tables);

}  // namespace sylver::cli
