// What an undecided infinite position hangs on: the other undecided positions behind its moves.
//
// A position's *provisional* outcome is the one that it has if no move wins that has not been
// tried. That is the premise of a theorem, and never an outcome.
#pragma once

#include <map>

#include "sylver/core/answer.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

struct OpenPosition {
  /// No move up to this that is prime to the gcd wins. It is kEndless if none does at all.
  int tried_to = 1;
  /// These moves lead to infinite positions that are undecided. They ascend.
  std::vector<int> options;
  /// Whether every other move that is not prime to the gcd is known to lose.
  bool lists_all = false;
  Evidence evidence;  ///< The losing moves rest on this.
};

/// The key is the minimal generators. An option that is not here has not been looked into.
using OpenPositions = std::map<std::vector<int>, OpenPosition>;

/// A list stops growing at this size. The positions that are left out count as not looked into.
inline constexpr std::size_t kMostOpenPositions = 20'000;

/// Adds what `other` says of each position, where that goes further.
void merge(OpenPositions& known, const OpenPositions& other);

/// Works out the provisional outcomes of the positions of a list, for the moves up to a bound.
class Provisionals {
 public:
  /// The list has to outlive this.
  Provisionals(const OpenPositions& open, int bound) : open_(open), bound_(bound) {}

  /// The outcome is unknown if the position has none. Then this has only the first of the deepest
  /// open positions.
  Provisional of(const Monoid& position);
  /// Lists the positions behind this one in which only moves prime to the gcd are left, or else
  /// those whose options have not been looked into. Those with the fewest gaps come first.
  [[nodiscard]] std::vector<std::vector<int>> deepest(const Monoid& position) const;

  /// Gives what of() does, but no positions if the outcome is unknown.
  const Provisional& assumed(const Monoid& position);

 private:
  const OpenPositions& open_;
  int bound_;
  std::map<std::vector<int>, Provisional> known_;
};

}  // namespace sylver
