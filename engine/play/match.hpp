// One game as it is played: the moves so far, whose turn it is, and who has won.
#pragma once

#include <optional>

#include "sylver/solve/explorer.hpp"

namespace sylver {

/// Turns count from 0 at the explorer's start, so those of one player have one parity.
class Match {
 public:
  /// Plays the moves, and throws as play() does.
  explicit Match(Explorer& explorer, std::span<const Number> moves = {});

  /// Throws BadInput, with the reason, if the move is illegal or the game is over.
  void play(Number move);
  void take_back(std::size_t count);

  [[nodiscard]] Explorer& explorer() const { return explorer_; }
  /// Lists the options that have been played.
  [[nodiscard]] const Line& line() const { return line_; }
  /// Gives the move that has lost at once, if one has ended the game.
  [[nodiscard]] std::optional<Number> blunder() const { return blunder_; }
  /// Lists the line, and then the blunder.
  [[nodiscard]] std::vector<Number> moves() const;

  [[nodiscard]] bool is_over() const;
  /// Gives a turn of the player who has won a game that is over.
  [[nodiscard]] std::size_t winner() const;
  /// Gives 'A' or 'B'.
  [[nodiscard]] char letter(std::size_t turn) const;

 private:
  Explorer& explorer_;
  Line line_;
  std::optional<Number> blunder_;
};

}  // namespace sylver
