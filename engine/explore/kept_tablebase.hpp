// A position and all that follow it, solved once and kept in memory.
//
// Concurrency: once it is made, any threads may use it at once.
#pragma once

#include <memory>
#include <vector>

#include "sylver/results/record.hpp"
#include "sylver/solve/game_kind.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

class SolvedTable;

class Tablebase {
 public:
  /// Solves the spec's position, in `simplified`, `knockout-strict` or a finite position of
  /// `classic`, with its `nim`, `rules`, `window` and `kernel`. It keeps a few bits for each
  /// position, which count against the budget. Throws BadInput, TooLarge or Stopped.
  Tablebase(JobSpec spec, const Budget& budget);

  /// `numbers` name a position from the start of the game, as those of a spec do. Throws BadInput
  /// unless it is in the table.
  [[nodiscard]] GapSet position(const std::vector<Number>& numbers) const;
  /// Gives all the winning moves, in a few microseconds. Throws as position() does.
  [[nodiscard]] Record solve(std::vector<Number> numbers) const;
  /// These three take a position of the table, and give the moves in ascending order.
  [[nodiscard]] std::vector<int> in_play(GapSet position) const;
  [[nodiscard]] std::vector<int> options(GapSet position) const;
  [[nodiscard]] std::vector<int> winning_moves(GapSet position) const;

  [[nodiscard]] const JobSpec& spec() const { return spec_; }
  [[nodiscard]] const TableSpec& table() const { return table_; }
  [[nodiscard]] const SolvedTable& solved() const { return *solved_; }
  /// The number of positions.
  [[nodiscard]] std::uint64_t size() const;

 private:
  [[nodiscard]] std::optional<GapSet> played(const std::vector<Number>& moves) const;
  [[nodiscard]] std::optional<int> n() const {
    return spec_.game->rows == GameKind::Rows::kByN ? std::optional(table_.n) : std::nullopt;
  }

  JobSpec spec_;
  TableSpec table_;
  GapRules rules_;
  std::shared_ptr<const SolvedTable> solved_;
};

}  // namespace sylver
