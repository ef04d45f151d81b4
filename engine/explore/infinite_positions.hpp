// The infinite positions of Conway's game above a root, with what can be proved of each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sylver/solve/classic/classic_solver.hpp"

namespace sylver {

struct InfiniteQuery {
  static constexpr std::size_t kMostWithBound = 100'000;

  /// Only the positions whose minimal generators are the root's or at most this. A root needs it
  /// unless its gcd is 2, since it then has infinitely many.
  std::optional<int> bound;
  /// All winning moves of the positions of gcd 2. The others get one.
  bool all_moves = true;
  std::string kernel = "auto";
  bool double_check = false;
  /// With a bound, the most time for one position.
  std::optional<double> seconds_each;
  std::filesystem::path book;  ///< Empty for none.
};

struct InfinitePositions {
  struct Row {
    Monoid position;
    Answer answer;
  };
  std::vector<Row> rows;  ///< With the root, in the order of their generators.
  /// Why the work ended before every question was answered; empty if it did not.
  std::string stop_message;
  bool final = false;  ///< More time would not help.
};

/// Without a deadline, it gives up on the last questions after a fixed amount of work. Throws
/// BadInput or TooLarge before any work.
InfinitePositions solve_infinite_positions(const Monoid& root, const InfiniteQuery& query,
                                           const Budget& budget);

}  // namespace sylver
