// The numbers of a position as a player sees them, and what a move does to them.
#pragma once

#include "sylver/solve/explorer.hpp"

namespace sylver {

struct Square {
  enum State : std::uint8_t {
    kOption,
    kLosesAtOnce,
    kNamed,
    kOut,     ///< It is a sum, and so out of play.
    kBarred,  ///< It is illegal for another reason.
  };

  Number number;
  State state;
  /// The sum that first made the number, as in "9 = 4 + 5", or the difference that allows it.
  std::string equation;
  std::string why;  ///< It is set if the number is barred or loses at once.
  /// Playing it would make sums of these numbers of the board.
  std::vector<Number> knocks_out;
};

struct Board {
  std::vector<Square> squares;  ///< They ascend.
  bool more = false;            ///< A move may lie beyond them.
};

Board board_of(const Explorer& explorer, const Line& line, std::size_t most);

/// Says what an option does, as in "knocks out 9 = 4 + 5 and 10 = 5 + 5". It is empty if there is
/// nothing to tell.
std::string effect_of(const Explorer& explorer, const Line& line, Number move);

}  // namespace sylver
