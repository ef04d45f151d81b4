// The parts of a report. The tables by n of one game on {2..n} and its rules make one part, and any
// other table has its own.
#pragma once

#include "experiments/claims/statistics.hpp"
#include "experiments/claims/verdicts.hpp"
#include "experiments/report/figure.hpp"
#include "experiments/report/source_table.hpp"

namespace sylver::cli {

using RowChoice = std::function<bool(int n)>;

struct Section {
  std::string subject;  ///< It reads like "simplified (misere)" or "classic (campaign-16)".
  RowGame game;
  std::vector<const SourceTable*> tables;
  /// This is what the tables add up to. It is empty unless they have one row for each n.
  ResultTable rows;
  DataTable cells;  ///< These are the rows as a reader gets them.
  Verdicts verdicts;
  /// Only the starts of `simplified` have these, and only with enough rows.
  std::optional<OpeningStatistics> statistics;

  [[nodiscard]] bool is_bounded() const;
  [[nodiscard]] bool is_campaign() const { return tables.front()->is_campaign && !rows.empty(); }
  /// Whether the rows are the starts of a game on {2..n}, with no move played.
  [[nodiscard]] bool is_of_starts() const;
};

/// The sections are in the order of the games, and refer to the tables. A game on {2..n} has only
/// the rows that are asked for. Throws BadInput, or CheckFailed if two tables contradict each
/// other.
std::vector<Section> sections_of(const std::vector<SourceTable>& tables,
                                 const std::vector<Claim>& claims, const RowChoice& is_asked);

std::vector<Figure> figures_of(const Section& section);

}  // namespace sylver::cli
