// Text that stays text in each language that the program writes. Control characters become spaces.
#pragma once

#include <string>
#include <string_view>

namespace sylver::cli {

/// Only the control characters change.
std::string on_one_line(std::string_view text);
/// For HTML and SVG, between tags or in a quoted attribute.
std::string as_markup(std::string_view text);
/// Between the quotes of a string in DOT.
std::string as_dot(std::string_view text);
std::string as_latex(std::string_view text);
std::string as_markdown(std::string_view text);

}  // namespace sylver::cli
