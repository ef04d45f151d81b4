// Chooses the window and the way cubes are stored: the fastest plan that keeps within the budget.
#pragma once

#include <cstdint>

#include "sylver/core/budget.hpp"
#include "sylver/tablebase/table_options.hpp"
#include "sylver/tablebase/table_report.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

/// About this share of the one-word cubes has a lane set, or less.
inline constexpr double kLikelyKeptShare = 0.3;

/// What decides the size of a table's index.
struct IndexShape {
  double one_word;  ///< These two count blocks.
  double larger;
  /// The share of one-word cubes that WordCubes keeps, unless the caller counts its memory.
  std::optional<double> kept;
  bool wide_keys;
  bool masks;
  bool planes;
};

/// The memory of the index and lists.
double index_bytes(const IndexShape& shape);

/// Throws TooLarge, with the estimate, if nothing fits. `saved_bytes` of the scratch folder hold
/// this table's checkpoint already.
TablePlan plan_table(const TableSpec& table, bool nim, const TableOptions& options,
                     const Budget& budget, std::uint64_t saved_bytes = 0);

}  // namespace sylver
