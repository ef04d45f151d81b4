// A coinage game under any rules, for the searches and for certificates.
//
// The searches and certificates know only normal play. So in misère, a player who has no option
// gets one last move, which is to name 1. That gives the position the nim-value 1, and changes
// nothing else.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "sylver/core/answer.hpp"
#include "sylver/games/move_rules.hpp"
#include "sylver/semigroup/gap_key.hpp"
#include "sylver/semigroup/long_gap_set.hpp"

namespace sylver {

inline constexpr int kLastMoveOfMisere = 1;

/// Takes that last move out of what a search has found.
inline Answer without_last_move(Answer answer) {
  if (std::erase(answer.winning_moves, kLastMoveOfMisere) > 0) answer.win_without_move();
  return answer;
}

/// This class plays the game for an n up to kLargestN.
class Ruled {
 public:
  static constexpr std::string_view kName = "ruled";
  static constexpr std::string_view kSummary = "a coinage game under any rules";

  using Position = GapSet;

  class Keys {
   public:
    explicit Keys(GapSet root) : gaps_(root) {}
    [[nodiscard]] int bits() const { return gaps_.bits() + 1; }
    std::array<Word, 2> operator()(GapSet position) const {
      const Wide key = (gaps_.compress(position) << 1) | Wide{position.is_gap(kLastMoveOfMisere)};
      return {low_word(key), high_word(key)};
    }

   private:
    GapKeys gaps_;
  };

  Ruled(int n, GapRules rules) : n_(checked_n(n)), rules_(rules) {}

  [[nodiscard]] GapRules rules() const { return rules_; }
  [[nodiscard]] Position start() const { return GapSet::ordinary(n_); }
  [[nodiscard]] bool is_legal(Position position, int x) const {
    return x > 1 && position.is_gap(x) && has(rules_.allowed, x);
  }
  static Position play(Position position, int x) { return position.with(x); }
  [[nodiscard]] int most_options(Position position) const {
    return std::max(popcount(rules_.in_play(position)), 1);
  }

  template <class Visit>
  void for_each_option(Position position, const Visit& visit) const {
    bool is_stuck = rules_.misere && position.is_gap(kLastMoveOfMisere);
    rules_.for_each_option(position, [&](int x, GapSet after) {
      is_stuck = false;
      visit(x, after);
    });
    if (is_stuck) visit(kLastMoveOfMisere, GapSet());
  }

 private:
  int n_;
  GapRules rules_;
};

/// This class plays the game for any n, but only the plain search can solve it.
class LongRuled {
 public:
  static constexpr std::string_view kName = Ruled::kName;
  static constexpr std::string_view kSummary = Ruled::kSummary;

  using Position = LongGapSet;

  LongRuled(int n, MoveRules rules) : n_(n), rules_(std::move(rules)) {}

  [[nodiscard]] Position start() const { return LongGapSet(n_); }
  [[nodiscard]] bool is_legal(const Position& position, int x) const {
    return rules_.allows(x) && position.is_gap(x);
  }
  [[nodiscard]] bool is_option(const Position& position, int x) const {
    return rules_.is_option(x, [&](int y) { return position.is_gap(y); });
  }
  static Position play(const Position& position, int x) { return position.with(x); }

  template <class Visit>
  void for_each_option(const Position& position, const Visit& visit) const {
    bool is_stuck = rules_.misere && position.is_gap(kLastMoveOfMisere);
    for (int x = 2; x <= n_; ++x) {
      if (!is_option(position, x)) continue;
      is_stuck = false;
      visit(x, position.with(x));
    }
    if (is_stuck) visit(kLastMoveOfMisere, position.with(kLastMoveOfMisere));
  }

 private:
  int n_;
  MoveRules rules_;
};

}  // namespace sylver
