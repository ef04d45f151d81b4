// Rows of text under a header, as CSV for programs or aligned for people.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sylver::cli {

struct Grid {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  [[nodiscard]] std::string csv() const;
  /// Columns of numbers are aligned to the right, and empty columns are left out.
  [[nodiscard]] std::string aligned() const;
};

/// Writes to standard output. Throws SystemFailure if it cannot.
void print(std::string_view text);

bool stdin_is_terminal();
bool stdout_is_terminal();

}  // namespace sylver::cli
