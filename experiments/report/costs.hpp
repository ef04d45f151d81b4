// What the manifest beside a table says of its runs, and the figures of their time and memory.
#pragma once

#include "experiments/report/figure.hpp"
#include "experiments/report/source_table.hpp"

namespace sylver::cli {

/// These are the costs of the latest steps that computed a whole table. A key says whether the
/// table was of nim-values, and gives its n.
struct Costs {
  using Series = std::map<std::pair<bool, int>, double>;
  Series seconds;
  Series bytes;  ///< These are the bytes of cubes, at their peak.
};

/// Adds the steps of the manifest beside the table to `costs`, and returns a sentence about it. A
/// manifest that is damaged, or of other rows, adds nothing.
std::string read_runs(const SourceTable& table, Costs& costs);

std::vector<Figure> cost_figures(const Costs& costs, std::string_view subject);

}  // namespace sylver::cli
