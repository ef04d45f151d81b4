// Puts an analysis into words.
#pragma once

#include "sylver/classic/prover.hpp"

namespace sylver {

/// Says why an infinite position is P or N, or else what the theorems say of its moves.
std::string explain(const Monoid& position, const Analysis& analysis, const Prover& prover);

/// Names the deepest open positions behind an unknown answer, or gives "" if there are none.
std::string explain_deepest(const std::vector<std::vector<int>>& deepest);

std::string explain_p(const Monoid& position, const Analysis& analysis);

/// These two say that the move leaves a P-position, and why, or by which method.
std::string explain_win(int move, const Monoid& after, const std::string& why);
std::string explain_win_by(int move, const Monoid& after, std::string_view method);

}  // namespace sylver
