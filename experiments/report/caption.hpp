// The title and label of a table.
#pragma once

#include <string>

#include "experiments/report/typeset.hpp"

namespace sylver::cli {

struct CaptionOptions {
  std::string title;  ///< Text, which is escaped.
  std::string latex;  ///< LaTeX, which is not.
  std::string label;

  /// Throws BadInput if the flags do not go with each other, or with the format.
  void check(bool is_latex) const;
  [[nodiscard]] Caption in_latex() const;
};

}  // namespace sylver::cli
