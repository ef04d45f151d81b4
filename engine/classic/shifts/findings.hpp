// What a table knows of its blocks, which are the positions above its root with the root's gcd.
//
// A *coprime* move is one that is prime to that gcd, and any other leads to a child. A block is N
// if a coprime move wins or a child is P. It is P only if every child is N and the coprime moves
// are exhausted. When a block is decided depends on the block alone, so its answer is the same in
// the table of any root.
//
// Concurrency: threads may write the coprime moves of different blocks at once.
#pragma once

#include "sylver/classic/analysis.hpp"
#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/classic/shifts/table_kind.hpp"

namespace sylver::shifts {

struct BlockFacts {
  int solved = 0;                 ///< The shifts below this have been solved.
  std::vector<int> coprime_wins;  ///< The winning coprime moves ascend.
  /// If not 0, the state of the block and of all that it depends on came round again at this shift.
  int repeated_at = 0;

  Outcome outcome = Outcome::kUnknown;
  int decided_at = 0;  ///< The table had reached this shift.
  Theorems theorems;   ///< The outcome rests on these.

  /// A thirds table counts the positions that it has found to be P, for a second table to match.
  std::uint64_t p_lanes = 0;
};

class Findings {
 public:
  /// Starts with what the theorems say without any lane.
  explicit Findings(const Atlas& atlas);

  BlockFacts& operator[](Block block) { return facts_[block]; }
  const BlockFacts& operator[](Block block) const { return facts_[block]; }

  /// Gives the shift from which all lanes of the block are known to be N, or else kEndless.
  [[nodiscard]] int finish(Block block) const;
  /// Counts the shifts that it takes to know all winning coprime moves, as far as that can be told.
  [[nodiscard]] int shifts_needed(Block block) const;
  [[nodiscard]] bool knows_coprime_moves(Block block) const {
    return facts_[block].solved >= shifts_needed(block);
  }
  [[nodiscard]] bool knows_all_moves(Block block) const;

  /// Throws CheckFailed if a theorem forbids the move.
  void add_coprime_win(Block block, int move);
  /// Decides the block if it can, now that the table has reached `shifts`. Its children go first.
  void decide(Block block, int shifts);

  /// Unless `all_moves`, the analysis has only the move that is named for the block.
  [[nodiscard]] Analysis analysis(Block block, bool all_moves) const;
  /// Lists those of the blocks that are undecided, and the undecided ones that they depend on.
  [[nodiscard]] OpenPositions open_behind(std::span<const Block> blocks) const;

 private:
  /// Names what shows that no other coprime move wins.
  [[nodiscard]] Theorems exhaustion(Block block) const;
  /// Lists the moves that were known to win when the block was decided, the coprime ones first.
  [[nodiscard]] std::vector<int> deciding_moves(Block block) const;
  /// Chooses the deciding move that search would have tried first.
  [[nodiscard]] int named_move(Block block) const;
  /// Gives the least coprime move that may still win, or else kEndless.
  [[nodiscard]] int next_move(Block block) const;
  [[nodiscard]] std::string why_p(Block block) const;

  const Atlas& atlas_;
  const TableKind& kind_ = kind_of(atlas_.gcd());
  std::vector<BlockFacts> facts_;
  std::vector<std::optional<Theorem>> theorems_;  ///< The pairing or Quiet End, where one applies.
};

}  // namespace sylver::shifts
