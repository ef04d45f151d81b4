// A statement about the rows of a table, such as "for n is odd: all moves < n/2".
// docs/guide.md gives the language.
#pragma once

#include "experiments/support/result_table.hpp"

namespace sylver::cli {

struct Claim {
  /// A test gives nothing where the table does not say.
  using Test = std::function<std::optional<bool>(const ResultTable&, int n)>;

  /// Throws BadInput, which says what was expected where.
  explicit Claim(std::string_view written, std::string its_title = {});

  std::string text;
  std::string title;  ///< A user's claim has none.
  Test is_about;      ///< This is the condition after "for". Without one, it is true of every n.
  Test holds_at;
};

}  // namespace sylver::cli
