// The figures of a report. Each function gives none if there is nothing to show.
#pragma once

#include "experiments/claims/statistics.hpp"
#include "experiments/report/figure.hpp"

namespace sylver::cli {

using MaybeFigure = std::optional<Figure>;

// These draw a table by n. `bounded` says that no move is above n.

MaybeFigure winners_figure(const ResultTable& table, std::string_view subject, bool bounded);
MaybeFigure nim_figure(const ResultTable& table, std::string_view subject);
MaybeFigure moves_figure(const ResultTable& table, std::string_view subject, bool bounded);
/// Plots the number of winning moves, and its means if there are `statistics` of both parities.
MaybeFigure count_figure(const ResultTable& table, std::string_view subject,
                         const std::optional<OpeningStatistics>& statistics);

// These draw a table of positions.

/// Plots each reply to an opening against its answer.
MaybeFigure campaign_figure(const ResultTable& replies, std::string_view subject);
/// Plots the P-positions of a block of gcd 3 that the rows hang on, by their two shifts.
MaybeFigure band_figure(const TableReader& table);
/// Draws the winner for each pair of starting numbers.
MaybeFigure sheets_figure(const PositionResults& sheets);

}  // namespace sylver::cli
