// The periodicity theorem, for positions with gcd 2: the outcomes of odd moves x eventually repeat.
//
// An automaton solves every node of the ShapeGraph at x, then at x + 2, and so on. Its state is
// what the past tells the future: which nodes have a P-option by a delayed edge, and in which
// extensions an odd move has already won. If that whole state recurs, nothing new can happen.
//
// The positions of nim-value k are the P-positions of the game without those of lower value, so the
// same automaton with one layer for each value gives nim-values.
#pragma once

#include <limits>

#include "sylver/core/budget.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

struct PeriodicityTask {
  /// The nim-values below this are told apart; 1 gives outcomes.
  int layers = 1;
  /// The nim-value of a finite position. Any number from `layers` on stands for all of those.
  std::function<int(const Monoid&)> value;
  std::uint64_t most_bytes = 0;
  /// These two count work and not time, so the result does not depend on the machine.
  std::uint64_t most_nodes = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t most_work = std::numeric_limits<std::uint64_t>::max();
};

struct OddMoves {
  /// The winning odd moves from periodicity_start() up to `last`.
  std::vector<int> winning;
  int last = 0;
  bool complete = false;  ///< No larger odd move wins.
  int period = 0;         ///< If not 0, the state at `last` is that at `last - period`.
  /// Once complete, this is the position's nim-value, or `layers` if it is at least that.
  int nim = 0;
};

/// Whether the gcd is 2 and the position is within the automaton's width.
bool periodicity_applies(const Monoid& position);

/// The first odd move that the automaton decides. Smaller ones are left to search.
int periodicity_start(const Monoid& position);

/// Returns nothing if the automaton has too many nodes. Throws Stopped.
std::optional<OddMoves> run_periodicity(const Monoid& position, const PeriodicityTask& task,
                                        const Budget& budget);

}  // namespace sylver
