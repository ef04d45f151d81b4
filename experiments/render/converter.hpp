// Other programs that turn one document into another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sylver/core/budget.hpp"

namespace sylver::cli {

/// A program that reads standard input and writes SVG or PDF to standard output.
struct Converter {
  std::string_view name;  ///< Messages call the program by this name.
  std::vector<std::string> command;
  std::string_view task;    ///< It completes the message "NAME failed to".
  std::string_view remedy;  ///< It tells what to do if the program is missing.

  /// Runs the program within the budget. Throws Stopped or SystemFailure.
  [[nodiscard]] std::string convert(std::string_view input, const Budget& budget) const;
};

}  // namespace sylver::cli
