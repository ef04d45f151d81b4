// What a report says in sentences: the findings of a section, and the rules of its games.
#pragma once

#include "experiments/report/section.hpp"

namespace sylver::cli {

/// Gives paragraphs of plain text, the first of which is the main finding.
std::vector<std::string> findings_of(const Section& section);

/// Gives the verdict with only the first few of the rows that refute it or leave it undecided.
std::string in_brief(ClaimVerdict verdict);

struct Definition {
  std::string_view term;
  std::string_view meaning;
};

/// Defines the games of these sections, and the changes to their rules.
std::vector<Definition> rules_of(const std::vector<Section>& sections);

}  // namespace sylver::cli
