// A certificate's strategy as numbered positions, in each of which the numbers in play form pairs.
#pragma once

#include "experiments/options/options.hpp"
#include "sylver/proof/certificate.hpp"

namespace sylver::cli {

/// Writes the table in the format that the options name. Throws BadInput if the strategy is too
/// large or is no finite list of answers, and otherwise as the checker does.
std::string pairing_table(const Certificate& certificate, const Options& options);

}  // namespace sylver::cli
