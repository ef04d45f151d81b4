// An analysis in words.
#pragma once

#include <string>

#include "sylver/classic/prover.hpp"
#include "sylver/core/answer.hpp"

namespace sylver {

/// What shows that a finite position in a shift table is P.
inline constexpr std::string_view kByTable = "a shift table";

/// Why an infinite position is P or N, or else what is settled and which moves remain.
std::string explain(const Monoid& position, const Analysis& analysis, const Prover& prover);

std::string explain_p(const Monoid& position, const Analysis& analysis);

/// Says that the move leaves a P-position. A finite one is in a shift table, and `why` is empty.
std::string explain_win(int move, const Monoid& after, const std::string& why);

/// The moves that are not decided, as in "24 26 and the even moves from 32 on".
std::string remaining_moves(const Monoid& position, const Analysis& analysis);

/// What explain() wrote while `before` was known, with the lists of `after`.
std::string with_moves_struck(std::string reason, const Answer::Partial& before,
                              const Answer::Partial& after);

/// Gives an unfinished answer shorter lists, and its reason the words for them.
void narrow_to(Answer::Partial partial, Answer& answer);

/// The moves that lose by what explain() wrote of an unknown position, up to the last that it
/// lists.
std::vector<int> moves_refuted_in(const std::string& reason, const Monoid& position);

/// The least move that has not been looked at, unless all of those lose.
std::optional<int> first_unexamined(const Monoid& position, const Analysis& analysis);

std::string explain_ender(const Monoid& position);

}  // namespace sylver
