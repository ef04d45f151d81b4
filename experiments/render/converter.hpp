// Other programs that turn one document into another.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sylver/core/budget.hpp"

namespace sylver::cli {

/// A program that reads standard input and writes standard output.
struct Converter {
  std::string_view name;  ///< As messages call it.
  std::vector<std::string> command;
  std::string_view task;    ///< What it has "failed to" do.
  std::string_view remedy;  ///< What to do if it is missing.

  /// The budget holds for the program too. Throws SystemFailure or Stopped.
  [[nodiscard]] std::string convert(std::string_view input, const Budget& budget) const;
};

}  // namespace sylver::cli
