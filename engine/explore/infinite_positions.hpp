// The infinite positions of Conway's game above a root, with what can be proved of each.
#pragma once

#include "sylver/solve/classic/turns.hpp"

namespace sylver {

struct InfinitePositions {
  struct Row {
    Monoid position;
    Answer answer;
  };
  std::vector<Row> rows;  ///< They include the root, and go by their generators.
  /// This says why the work ended before every question was answered, if it did.
  std::string stop_message;
  bool final = false;     ///< More time would not help.
  bool at_bound = false;  ///< The moves have been tried as far as was asked.
};

/// With a `bound`, this takes only the positions whose minimal generators are the root's or at most
/// that. A root needs one unless its gcd is 2 or 3, since it then has infinitely many. A position
/// of another gcd gets one winning move, even if all are asked for. Without a deadline, it gives up
/// on the last questions after a fixed amount of work, which for gcd 3 is the moves up to
/// kUsualSearchTo. Throws BadInput or TooLarge before any work.
InfinitePositions solve_infinite_positions(const Monoid& root, std::optional<int> bound,
                                           const ClassicSpec& spec, const Budget& budget);

}  // namespace sylver
