// What a table is asked, and all else that is fixed before it is built.
#pragma once

#include <functional>
#include <tuple>

#include "sylver/core/budget.hpp"
#include "sylver/tablebase/cube_view.hpp"
#include "sylver/tablebase/table_report.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

/// Cubes are released as the table goes, so all questions are put beforehand.
struct TableQuery {
  std::vector<GapSet> positions;
  /// Passes go on until the positions at these indices have their nim-values.
  std::vector<std::size_t> nim_wanted;

  /// The visitor sees each cube of each pass once, on one thread. Its table makes no checkpoints.
  std::function<void(int pass, const CubeView&)> visit;
  /// Asks for passes beyond those that `nim_wanted` needs.
  std::function<bool(int pass)> wants_pass;
  /// Passes also go on for these positions. But planes without masks leave a high value
  /// unknown, whereas one of `nim_wanted` makes the table run again.
  std::vector<std::size_t> nim_welcome;
  /// So many of the last positions are asked in passing, in a table without nim-values. They are no
  /// part of its checkpoint, so they may change from run to run, and a resumed table may miss them.
  std::size_t in_passing = 0;

  [[nodiscard]] std::span<const GapSet> lasting() const {
    return std::span(positions).first(positions.size() - in_passing);
  }
  [[nodiscard]] bool needs_nim() const { return !nim_wanted.empty() || wants_pass; }
  /// Other ranks get these fields. A table with a visitor stays on one rank.
  friend auto fields(TableQuery& query) {
    return std::tie(query.positions, query.nim_wanted, query.nim_welcome, query.in_passing);
  }
};

}  // namespace sylver
