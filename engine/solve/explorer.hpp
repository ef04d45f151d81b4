// Any of the games, as a person walks through it: a move at a time from one start.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sylver/solve/game_kind.hpp"

namespace sylver {

/// A line lists the options played since the start, in order.
using Line = std::vector<Number>;

template <class Move>
std::vector<Move> followed_by(std::vector<Move> line, std::type_identity_t<Move> move) {
  line.push_back(move);
  return line;
}

/// Holds the least few moves of a list that may be long or endless.
struct MoveList {
  std::vector<Number> moves;
  bool more = false;

  static MoveList first_of(const auto& all, std::size_t most) {
    return {{all.begin(), all.begin() + std::min(most, all.size())}, all.size() > most};
  }
  static MoveList from_to(Number first, Number last, std::size_t most) {
    MoveList list;
    for (; first <= last && list.moves.size() < most; ++first) list.moves.push_back(first);
    list.more = first <= last;
    return list;
  }
};

struct Ruling {
  enum Kind : std::uint8_t { kOption, kLosesAtOnce, kIllegal };
  Kind kind = kOption;
  std::string why;  ///< It is empty for an option.
};

/// GameKind::explorer() makes one, as in kind_named("classic").explorer(spec, budget).
class Explorer {
 public:
  virtual ~Explorer() = default;

  /// Gives a name such as "simplified on {2..10} after 4 5".
  [[nodiscard]] virtual std::string name() const = 0;
  /// Counts the moves made before the start, which say whether A or B is to move there.
  [[nodiscard]] virtual std::size_t moves_before() const { return 0; }
  [[nodiscard]] virtual bool is_finite(const Line& /*line*/) const { return true; }

  /// Lists the legal moves, with those that lose at once.
  [[nodiscard]] virtual MoveList in_play(const Line& line, std::size_t most) const = 0;
  [[nodiscard]] virtual MoveList options(const Line& line, std::size_t most) const = 0;
  [[nodiscard]] virtual Ruling rule_on(const Line& line, Number move) const = 0;
  /// Says what a player without an option is left with, as in "must name 1".
  [[nodiscard]] virtual std::string plight(const Line& line) const = 0;
  /// Whether that player wins, as in misère.
  [[nodiscard]] virtual bool is_misere() const { return false; }

  /// Lists the numbers that make the position what it is: those in play on {2..n}, the minimal
  /// generators in classic, and the sheet in euclid.
  [[nodiscard]] virtual std::vector<Number> identity(const Line& line) const = 0;
  /// Says what a player needs to see besides the numbers in play, if anything.
  [[nodiscard]] virtual std::string state(const Line& /*line*/) const { return {}; }
  /// Whether people draw a position as its identity, and not as its options.
  [[nodiscard]] virtual bool is_drawn_as_identity() const { return true; }

  /// Lists the numbers of the start and then those of the line.
  [[nodiscard]] virtual std::vector<Number> named(const Line& line) const { return line; }
  /// Lists the numbers that people write down to play on. Going on with a line drops none of them,
  /// unless there are more than `most`. `more` says that a move may lie beyond them.
  [[nodiscard]] virtual MoveList board(const Line& line, std::size_t most) const {
    return in_play(line, most);
  }
  /// Whether the game is about the sums of the numbers named.
  [[nodiscard]] virtual bool has_sums() const { return true; }
  /// Says what makes an option possible, as in "2 = 5 - 3", if anything has to.
  [[nodiscard]] virtual std::string origin(const Line& /*line*/, Number /*move*/) const {
    return {};
  }

  /// Solves the position after each line. Throws TooLarge or Stopped, or leaves some unknown.
  virtual std::vector<Answer> appraise(std::span<const Line> lines, Question question) = 0;
  /// Whether many lines take hardly longer than the hardest of them, because they share a table.
  [[nodiscard]] virtual bool appraises_together() const { return true; }
  /// Finds the outcome and one winning move, if `seconds` are enough.
  virtual Answer glance(const Line& line, double seconds) = 0;
};

}  // namespace sylver
