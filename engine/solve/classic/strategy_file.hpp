// The reply to each move of a P-position of Conway's game, for others to replay.
#pragma once

#include "sylver/solve/classic/turns.hpp"

namespace sylver {

struct StrategyFile {
  std::string text;  ///< A CSV, under a few lines of comment.
  bool complete = true;
};

/// Computes what the spec's book lacks. Throws BadInput if the position is N, and Stopped if it
/// stays unknown.
StrategyFile strategy_file(const Monoid& position, const ClassicSpec& spec, const Budget& budget,
                           const JobObserver& observer);

}  // namespace sylver
