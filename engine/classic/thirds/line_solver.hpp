// What the table asks of a kernel: the lines of one block for one shift.
#pragma once

#include "sylver/classic/thirds/block_lines.hpp"

namespace sylver::thirds {

struct Stage {
  BlockLines& block;
  int shift;
  /// These go with the block's children. A finished child has no P lane, and is null.
  std::span<const BlockLines* const> children;
  /// In each arm, all lanes whose other shift is at least this are known to be N.
  std::array<int, 2> ends;
};

/// A line solver is working space for one thread.
class LineSolver {
 public:
  virtual ~LineSolver() = default;

  /// Solves, stores and publishes the lines, and counts the positions that are P. If it throws, the
  /// stage can be solved again.
  virtual std::uint64_t solve(const Stage& stage) = 0;
};

}  // namespace sylver::thirds
