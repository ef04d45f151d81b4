// The one place where answers about options become an answer about their parent.
//
// All of it holds in misère too, and under any `allowed` and `forbid`. What differs between the
// rules is in Choices.
#pragma once

#include <functional>
#include <span>

#include "sylver/core/answer.hpp"

namespace sylver {

/// What an inference has to know about the parent.
struct Choices {
  /// Whether `second` is an option after `first`. It is asked only if `first` is an option after
  /// `second`, so it fails only where `first` makes `second` a sum.
  std::function<bool(int first, int second)> can_follow;
  /// A winning move is credited to this method. Without it, the move keeps the option's methods.
  std::optional<Method> method;
};

/// Gives what the answer about the position after `move` says about the parent.
///
/// A move to a P-position wins, and a move to an N-position is refuted. If y answers the move x,
/// then y and x in the other order reach the same P-position. So x answers y, unless y makes x a
/// sum. In that case y reaches the P-position alone, and wins.
Answer infer(int move, const Answer& option, const Choices& choices);

/// Gives the answer about a parent from the outcome after each of its options.
Answer infer(std::span<const int> options, const std::function<bool(std::size_t)>& leads_to_p,
             bool misere, const Evidence& evidence);

/// Gives the nim-value of a parent from those of all its options.
int infer_nim(std::span<const int> values, bool misere);

/// Lists the options that the answer neither refutes nor names as winning.
std::vector<int> undecided_moves(const Answer& answer, std::span<const int> options);

/// Gives the complete answer if no option is undecided. So a position is P when all its moves are
/// refuted. The answer has the least trust of its parts.
std::optional<Answer> infer_from_all(const Answer& answer, std::span<const int> options,
                                     bool misere);

/// Merges as merge() does. It also keeps what either answer says of single moves until the list of
/// winning moves is complete, since infer_from_all() needs that.
void merge_findings(Answer& known, const Answer& other, std::string_view position);

}  // namespace sylver
