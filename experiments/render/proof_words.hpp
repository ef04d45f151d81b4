// What the checker has proved, and the strategy that it followed, for people and for programs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sylver/proof/checker/checker.hpp"

namespace sylver::cli {

/// Who wins and how, on one line that has no end.
std::string claims_in_words(const checker::Proved& proved);
/// The claims, and what was checked.
std::string proved_in_words(const checker::Proved& proved);
std::string proved_json(const std::string& file, const checker::Proved& proved);
std::string rejected_json(const std::string& file, const std::string& why);

/// `answers` are those that the checker gave for the certificate `text`.
std::string strategy_in_words(std::string_view text, const checker::Proved& proved,
                              const std::vector<checker::Answer>& answers);

}  // namespace sylver::cli
