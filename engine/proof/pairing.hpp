// A certificate's strategy as numbered positions, in each of which the numbers in play form pairs.
#pragma once

#include <map>

#include "sylver/proof/certificate.hpp"
#include "sylver/proof/checker/checker.hpp"

namespace sylver {

/// The strategy that the checker follows in a certificate.
struct CheckedStrategy {
  /// The winner's answers in one position, by the move that they answer.
  using Answers = std::map<int, checker::Answer>;

  /// Checks the certificate on one thread, and throws as the checker does.
  CheckedStrategy(std::string_view certificate, checker::Options options);

  checker::Proved proved;
  /// The key is the line of a position. The winner's opening answers the move 0 on line 0.
  std::map<std::size_t, Answers> answers;
};

struct Pairing : CheckedStrategy {
  static constexpr std::size_t kMostPositions = 500;

  /// Throws BadInput if the strategy is too large or is no finite list of answers, and otherwise as
  /// the checker does.
  Pairing(const Certificate& certificate, std::size_t most_in_play);

  /// Gives the number of the position that the answer leaves.
  [[nodiscard]] std::ptrdiff_t next(const checker::Answer& answer) const;
  /// The reply is 0 if the move leaves none, which wins in misère.
  [[nodiscard]] bool is_one_way(const checker::Answer& answer) const;
  [[nodiscard]] bool has_one_way_answer() const;

  int opening = 0;  ///< This is the winner's move to position 1, or 0 if that is the root.
  /// These are the positions that play reaches, in the order in which a reader meets them.
  std::vector<std::size_t> lines;
  /// The last position has no option. Each other has the pair (2, 3), and only that leads to it.
  bool ends_by_2_and_3 = false;

 private:
  void pair_up(Answers& position, std::size_t most_in_play);
  void put_end_last();
};

}  // namespace sylver
