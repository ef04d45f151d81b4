// Words for the hypotheses of a certificate, which are the same in every output.
#pragma once

#include <set>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

/// Gives words such as "{15, 27, 39, 48} and {15, 27, 63, 66} are P".
inline std::string hypotheses_in_words(const std::set<std::vector<int>>& hypotheses) {
  std::string words;
  for (const std::vector<int>& position : hypotheses) {
    if (!words.empty()) words += position == *hypotheses.rbegin() ? " and " : ", ";
    words += in_braces(position);
  }
  return words + (hypotheses.size() == 1 ? " is P" : " are P");
}

}  // namespace sylver
