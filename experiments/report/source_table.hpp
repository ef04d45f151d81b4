// A table of results as it is published: its text, and what its rows mean.
#pragma once

#include "experiments/support/console.hpp"
#include "experiments/support/result_table.hpp"
#include "sylver/results/data_table.hpp"

namespace sylver::cli {

struct SourceTable {
  /// Reads a CSV, from `contents` if the caller has it in memory, and warns of assumed rows.
  /// `stated` is its game, if the rows name none. Throws BadInput.
  SourceTable(const std::filesystem::path& file, Console& console, std::string_view stated = "",
              const std::optional<std::string>& contents = {});

  /// Gives the columns that `headings` names, or else all but the empty ones, the game and the
  /// reasons. A list of moves that may be incomplete ends in kPerhapsMore.
  [[nodiscard]] DataTable readable(std::vector<std::string> headings = {}) const;

  std::filesystem::path path;
  std::filesystem::path name;  ///< A row's source calls it this. At first it is the path.
  std::string text;
  std::string game;            ///< It is empty if the rows name none.
  bool is_campaign = false;    ///< Its n are the replies to one opening.
  std::ptrdiff_t assumed = 0;  ///< This many rows rest on imported facts.
  Assumptions assumptions;
  /// This is empty unless there is one row for each n.
  ResultTable by_n;
  /// This is empty unless the rows are positions.
  PositionResults by_position;
};

/// Gives the one game that the rows and `stated` name, or nothing if none does. Throws BadInput.
std::string game_of(const ResultTable& table, std::string_view stated);

}  // namespace sylver::cli
