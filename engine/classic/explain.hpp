// An analysis in words.
#pragma once

#include <string>

#include "sylver/classic/prover.hpp"
#include "sylver/core/answer.hpp"

namespace sylver {

/// What shows that a finite position in a shift table is P.
inline constexpr std::string_view kByTable = "a shift table";

/// Says why an infinite position is P or N, or else what the theorems say of its moves.
std::string explain(const Monoid& position, const Analysis& analysis, const Prover& prover);

std::string explain_p(const Monoid& position, const Analysis& analysis);

/// Says that the move leaves a P-position. A finite one is in a shift table, and `why` is empty.
std::string explain_win(int move, const Monoid& after, const std::string& why);

std::string explain_ender(const Monoid& position);

}  // namespace sylver
