// A pairing as a table for a paper, a page or a program.
#pragma once

#include "experiments/options/options.hpp"
#include "experiments/render/pairing.hpp"

namespace sylver::cli {

/// Throws BadInput if an option asks for something that the table, or its format, cannot show.
void check_pairing_options(const Options& options);
std::string pairing_table(const Pairing& pairing, const Options& options);

}  // namespace sylver::cli
