// What is known of a position of any game, and the one rule of when two answers agree.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/core/errors.hpp"
#include "sylver/core/solution.hpp"

namespace sylver {

/// A move in any game. Only Euclid's needs this many bits.
using Number = std::int64_t;

inline std::vector<Number> widened(const std::vector<int>& numbers) {
  return {numbers.begin(), numbers.end()};
}
/// A number that no int holds becomes the nearest that does, which is past every game's limit.
std::vector<int> narrowed(const std::vector<Number>& numbers);

/// Ascending, with each number once.
template <class T>
void sort_distinct(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// How the winning moves, or the nim-value, were found.
struct Provenance {
  int window = 0;  ///< The tablebase's window, or 0 if no tablebase was used.
  bool double_checked = false;
};

struct Answer {
  Outcome outcome = Outcome::kUnknown;
  std::optional<int> nim;
  std::vector<Number> winning_moves;  ///< Ascending.
  bool moves_complete = false;
  std::string method;  ///< One word for tables, such as "tablebase".
  std::string reason;  ///< A phrase for people.

  Provenance moves_from;
  Provenance nim_from;

  /// Why part of the question is unanswered, and the same in words, as in "out of time".
  StopReason stop_reason = StopReason::kNone;
  std::string stop_message;

  /// What has been found while the winning moves are not all known.
  struct Partial {
    struct LosingMove {
      int move = 0;
      int reply = 0;  ///< 0 if none is named.
      std::string method;
    };
    int refuted_to = 1;               ///< No move up to this one wins.
    std::vector<LosingMove> refuted;  ///< Other losing moves, which no general theorem covers.
    std::vector<int> open;            ///< Moves that were tried and not decided.
    std::optional<int> unexamined_from;
    bool disputed = false;  ///< Two computations disagreed, and there has been no third.

    /// Whether `open` and `unexamined_from` bound the moves that may win.
    [[nodiscard]] bool has_candidates() const { return !open.empty() || unexamined_from; }
    [[nodiscard]] bool refutes(Number move) const {
      // The move 1 exists in Euclid's game, so a bound of 1 says nothing.
      return (refuted_to > 1 && move <= refuted_to) ||
             std::ranges::any_of(refuted,
                                 [&](const LosingMove& lost) { return lost.move == move; });
    }
  } partial;

  bool wins_without_move = false;  ///< As in Solution.

  static Answer of(const Solution& solution) {
    Answer answer{solution.outcome,        solution.nim,    widened(solution.winning_moves),
                  solution.moves_complete, solution.method, solution.reason};
    answer.wins_without_move = solution.wins_without_move;
    return answer;
  }

  void stop(const Stopped& cause) {
    stop_reason = cause.reason;
    stop_message = cause.what();
  }

  [[nodiscard]] bool known() const { return outcome != Outcome::kUnknown; }
  [[nodiscard]] bool assumed() const { return is_assumed(method); }
  /// Whether the outcome is known, with the nim-value and all moves if they are asked for.
  [[nodiscard]] bool covers(Question question) const {
    return known() && (nim || !question.nim) && (moves_complete || !question.all_moves);
  }
};

/// The outcome that the answer states, or else the one that its nim-value or its moves imply.
Outcome implied_outcome(const Answer& answer);

/// The ways in which two answers about one position contradict each other.
struct Dispute {
  bool outcome = false;
  bool nim = false;
  bool moves = false;
  /// Their outcomes, nim-values and moves do not all point to one winner.
  bool winner = false;
};

Dispute dispute_between(const Answer& a, const Answer& b);
/// An answer that says less agrees with one that says more.
bool agree(const Answer& a, const Answer& b);
/// Throws CheckFailed unless they agree. `position` names it in the message.
void require_agreement(const Answer& a, const Answer& b, std::string_view position);

}  // namespace sylver
