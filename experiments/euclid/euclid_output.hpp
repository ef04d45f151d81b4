// Answers about Euclid's game, for people and for programs.
#pragma once

#include <string>

#include "sylver/solve/euclid_solver.hpp"

namespace sylver::cli {

std::string euclid_text(const Sheet& sheet, const EuclidAnswer& answer);
std::string euclid_json(const Sheet& sheet, const EuclidAnswer& answer);

}  // namespace sylver::cli
