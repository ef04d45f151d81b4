// The rows of a CSV for a program that wants numbers, lists and truth values.
#pragma once

#include <string>

#include "sylver/results/grid.hpp"

namespace sylver::cli {

/// Gives one JSON object a line, with the headings as keys. An empty number is null. A word that
/// stands for a number, such as `open`, stays text.
std::string typed_rows(const Grid& grid);

}  // namespace sylver::cli
