// Puts an analysis into words.
#pragma once

#include "sylver/classic/prover.hpp"

namespace sylver {

/// Says why an infinite position is P or N, or else what the theorems say of its moves.
std::string explain(const Monoid& position, const Analysis& analysis, const Prover& prover);

std::string explain_p(const Monoid& position, const Analysis& analysis);

/// Says that the move leaves a P-position. A finite one is in a shift table, and `why` is empty.
std::string explain_win(int move, const Monoid& after, const std::string& why);

}  // namespace sylver
