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

/// Returns the memory of the index and lists, given the numbers of blocks. `kept` is the share of
/// the one-word cubes that WordCubes keeps, unless the caller counts that memory itself.
double index_bytes(double one_word, double larger, std::optional<double> kept, bool wide_keys,
                   bool masks, bool planes);

/// Throws TooLarge, with the estimate, if nothing fits. `saved_bytes` of the scratch folder hold
/// this table's checkpoint already.
TablePlan plan_table(const TableSpec& table, bool nim, const TableOptions& options,
                     const Budget& budget, std::uint64_t saved_bytes = 0);

}  // namespace sylver
