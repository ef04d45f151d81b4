// Euclid's game as a GameKind.
#pragma once

#include "sylver/solve/euclid/sheet.hpp"
#include "sylver/solve/explorer.hpp"

namespace sylver {

const GameKind& euclid_kind();
std::unique_ptr<Explorer> euclid_explorer(Sheet sheet, Budget budget);

}  // namespace sylver
