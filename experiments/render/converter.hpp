// Runs Graphviz and librsvg within the budget. Each function throws Stopped or SystemFailure.
#pragma once

#include <string>
#include <string_view>

#include "sylver/core/budget.hpp"

namespace sylver::cli {

/// `format` is "dot", "svg" or "pdf".
std::string render_dot(std::string_view dot, std::string_view format, const Budget& budget);
/// The drawing stays a vector one, and its fonts are embedded.
std::string svg_as_pdf(std::string_view svg, const Budget& budget);

}  // namespace sylver::cli
