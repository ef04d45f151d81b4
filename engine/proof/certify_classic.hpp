// Certificates for Conway's game, with the theorem steps that infinite positions need.
#pragma once

#include "sylver/classic/prover.hpp"
#include "sylver/proof/certificate.hpp"

namespace sylver {

/// Certifies what `solved` says of the position, as far as a checker could follow it. Throws
/// Stopped, or TooLarge if the proof needs numbers past the checker's bound.
///
/// If the outcome is only provisional, `open` lists the positions behind it, and the certificate
/// has hypotheses. Its `claimed` then stays unknown, and its `left_out` names them.
Certificate certify_classic(const Monoid& position, Answer solved, Portfolio& methods,
                            Prover& prover, const Budget& budget, std::uint64_t most_bytes,
                            const OpenPositions& open);

}  // namespace sylver
