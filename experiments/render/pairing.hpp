// A certificate's strategy as numbered positions, in each of which the numbers in play form pairs.
#pragma once

#include <cstddef>
#include <vector>

#include "sylver/proof/certificate.hpp"
#include "sylver/proof/checker/checker.hpp"

namespace sylver::cli {

inline constexpr std::size_t kMostPairingPositions = 500;
/// LaTeX cannot break a row across pages, and a row with more numbers might not fit on one.
inline constexpr std::size_t kMostNumbersInPlay = 100;

struct Pairing {
  struct Reply {
    int move;
    int answer;        ///< 0 if the move leaves none, which wins in misère.
    std::size_t next;  ///< The number of the position after both, or 0 without an answer.
    bool is_paired;    ///< The answer is in turn answered by the move.
  };
  /// The loser is to move. Each of the options has a reply, in ascending order.
  using Position = std::vector<Reply>;

  checker::Proved proved;
  int opening = 0;  ///< The winner's move to position 1, or 0 if that is the root.
  /// They are numbered from 1.
  std::vector<Position> positions;
  /// The last position has no option. Each other has the pair (2, 3), and only that leads to it.
  bool ends_by_2_and_3 = false;
};

/// Checks the certificate, and pairs the answers that the checker found. Throws CheckFailed, or
/// BadInput if the strategy is too large or is no finite list of answers.
Pairing pairing_of(const Certificate& certificate);

}  // namespace sylver::cli
