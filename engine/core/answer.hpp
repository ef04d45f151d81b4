// What is asked about a position of any game, what is known of it, and how two answers add up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sylver/core/errors.hpp"
#include "sylver/core/evidence.hpp"

namespace sylver {

/// A move in any game. Only Euclid's needs this many bits.
using Number = std::int64_t;

inline std::vector<Number> widened(const std::vector<int>& numbers) {
  return {numbers.begin(), numbers.end()};
}
/// A number that no int holds becomes the nearest that does, which is past every game's limit.
std::vector<int> narrowed(const std::vector<Number>& numbers);

/// Sorts the items, and drops the repeats.
template <class T>
void sort_distinct(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// P: the player to move loses. N: that player wins.
enum class Outcome : std::uint8_t { kUnknown, kP, kN };

constexpr std::string_view name_of(Outcome outcome) {
  if (outcome == Outcome::kUnknown) return "unknown";
  return outcome == Outcome::kP ? "P" : "N";
}

struct Question {
  bool nim = false;
  bool all_moves = true;  ///< Otherwise the least winning move is enough.
};

/// A move that loses, and how that is known.
struct Refutation {
  int move = 0;
  std::optional<int> reply;  ///< A winning reply, if the proof names one.
  Evidence evidence = Method::kSearch;

  friend auto fields(Refutation& r) { return std::tie(r.move, r.reply, r.evidence); }
};

/// What has been found out about the moves of a position while the winning ones are not all known.
struct MovesLeft {
  int refuted_to = 1;  ///< No move up to this one wins.
  /// These are the other losing moves that no general theorem covers, ascending.
  std::vector<Refutation> refuted;
  std::vector<int> open;  ///< These were tried and not decided. They ascend.
  std::optional<int> unexamined_from;
  std::optional<Number> last_candidate;  ///< A theorem shows that every later move loses.

  /// Whether `open` and `unexamined_from` bound the moves that may win.
  [[nodiscard]] bool has_candidates() const { return !open.empty() || unexamined_from; }
  [[nodiscard]] bool refutes(Number move) const;

  friend auto fields(MovesLeft& m) {
    return std::tie(m.refuted_to, m.refuted, m.open, m.unexamined_from, m.last_candidate);
  }
};

/// What an undecided position of Conway's game would be if no move won that has not been tried.
/// Nothing may take this for an outcome.
struct Provisional {
  Outcome outcome = Outcome::kUnknown;
  std::optional<int> move;  ///< For N, this move would win.
  /// The outcome holds unless a move above this wins one of the positions that it hangs on.
  std::optional<int> searched_to;
  /// These are minimal generators. Without an outcome, they are the deepest open positions so far.
  std::vector<std::vector<int>> hangs_on;
  Evidence evidence;
  /// A campaign has this from the table of one option, and has not built that of the position.
  bool borrowed = false;

  [[nodiscard]] bool exists() const { return outcome != Outcome::kUnknown; }
  /// Gives a sentence such as "N by 30, unless a move above 1200 wins {12, 15, 21}". If it hangs
  /// on more than `most` positions, they are only counted.
  [[nodiscard]] std::string in_words(std::size_t most = 24) const;
  /// Whether it has an outcome for a higher bound, or a better checked one for the same.
  [[nodiscard]] bool goes_past(const Provisional& other) const;

  friend auto fields(Provisional& p) {
    return std::tie(p.outcome, p.move, p.searched_to, p.hangs_on, p.evidence, p.borrowed);
  }
};

struct Answer {
  Outcome outcome = Outcome::kUnknown;
  std::optional<int> nim;
  std::vector<Number> winning_moves;  ///< They ascend.
  bool moves_complete = false;
  /// In misère the player who has no option wins, so the position is N and has no winning move.
  bool wins_without_move = false;

  Evidence evidence;      ///< This is for the outcome and the moves.
  Evidence nim_evidence;  ///< This counts only if there is a nim-value.
  MovesLeft left;
  Provisional provisional;  ///< It counts only while the outcome is unknown.
  bool disputed = false;    ///< Two computations disagreed, and there has been no third.

  /// The solver's own words, from which reason() is put together. It lists the moves that are left
  /// between the two, so that the list stays true when a later step refutes one of them.
  std::string argument;
  bool lists_moves_left = false;
  std::string postscript;
  /// The clause of the postscript that names the deepest open positions begins with these words.
  static constexpr std::string_view kDeepestClause = "; the deepest open ";

  /// Why part of the question is unanswered, and the same in words, as in "out of time".
  StopReason stop_reason = StopReason::kNone;
  std::string stop_message;

  /// Makes the answer that follows from the complete list of winning moves.
  static Answer of(const std::vector<int>& winning_moves, std::optional<int> nim,
                   const Evidence& evidence, std::string argument = {});

  [[nodiscard]] bool known() const { return outcome != Outcome::kUnknown; }
  /// Whether the outcome is known, with the nim-value and all moves if they are asked for.
  [[nodiscard]] bool covers(Question question) const {
    return known() && (nim || !question.nim) && (moves_complete || !question.all_moves);
  }
  /// Whether it is N, but does not say how the position is won.
  [[nodiscard]] bool lacks_move() const {
    return known() && !moves_complete && winning_moves.empty();
  }
  [[nodiscard]] bool stopped() const { return stop_reason != StopReason::kNone; }

  /// Gives the evidence for the moves, weakened by that for the nim-value if that is trusted less.
  [[nodiscard]] Evidence overall() const;
  [[nodiscard]] bool assumed() const {
    return evidence.assumed() || (nim && nim_evidence.assumed());
  }
  /// Lists the imported claims that any part of the answer assumes.
  [[nodiscard]] std::vector<Premise> premises() const { return overall().premises; }
  /// These two write the columns of the same names. The reason ends in the provisional outcome and
  /// in what is assumed.
  [[nodiscard]] std::string method() const;
  [[nodiscard]] std::string reason() const;
  /// Gives the reason without those two, for an output that shows them by themselves.
  [[nodiscard]] std::string bare_reason() const;

  void win_without_move() {
    outcome = Outcome::kN;
    moves_complete = wins_without_move = true;
  }
  /// Takes the move off the open ones. An assumed refutation makes the answer assumed.
  void refute(Refutation refutation);
  /// Stops calling a position open that this losing move leads to.
  void withdraw_open_after(int move);
  /// Drops what was not asked for, so that the answer does not depend on the method.
  void cut_to(Question question);
  void stop(const Stopped& cause) {
    stop_reason = cause.reason;
    stop_message = cause.what();
  }

  /// Adds the message of a stop, if there was one, to the reason.
  void explain_stop();

  friend auto fields(Answer& a) {
    return std::tie(a.outcome, a.nim, a.winning_moves, a.moves_complete, a.wins_without_move,
                    a.evidence, a.nim_evidence, a.left, a.provisional, a.disputed, a.argument,
                    a.lists_moves_left, a.postscript, a.stop_reason, a.stop_message);
  }
};

/// Gives the outcome that the answer states, or else the one that its nim-value or its moves imply.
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

/// Whether `other` has a part of the question that `known` lacks.
bool adds_to(const Answer& known, const Answer& other, Question question);

/// Adds to `known` what `other` says of the same position. Each part keeps the evidence that gave
/// it, and a part that both have gets the higher trust. Throws as require_agreement() does, and
/// then changes nothing.
void merge(Answer& known, const Answer& other, std::string_view position);

}  // namespace sylver
