// What `positions` is asked, and its lists and counts of infinite positions.
#pragma once

#include "experiments/options/shared.hpp"
#include "experiments/support/exit_status.hpp"
#include "sylver/explore/positions.hpp"
#include "sylver/results/grid.hpp"

namespace sylver::cli {

using WinningMoves = std::function<std::vector<int>(GapSet)>;

struct PositionQuery {
  PositionFilter filter;
  std::optional<int> bound;
  bool count = false;
  std::vector<Invariant> by;
  bool winning_moves = false;
  std::optional<Range> won_by;

  /// These flags select positions, or add a column. They refer to this object.
  Flags filter_flags();
  Flag by_flag();
  /// Makes the filter hold to `won_by`, which needs the winning moves of a solved table.
  void select_by(WinningMoves moves_of);
};

/// An outcome is 0 for P, 1 for N and -1 if it is unknown.
std::string cell_for(Invariant which, int value);
Grid counts_grid(const std::vector<Invariant>& by,
                 const std::map<std::vector<int>, std::uint64_t>& counts);

/// For a root of classic whose gcd is not 1.
ExitStatus list_infinite_positions(const Monoid& root, const PositionQuery& asked,
                                   const SharedOptions& options);

}  // namespace sylver::cli
