#include "sylver/classic/book/fact.hpp"

#include <fmt/ranges.h>

#include "sylver/core/version.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

std::string Fact::source() const {
  const std::string& stored = answer.evidence.source;
  return stored.empty() ? fmt::format("sylver {} {}", version(), commit()) : stored;
}

Premise Fact::as_premise() const {
  return {position,
          answer.outcome == Outcome::kP,
          narrowed(answer.winning_moves),
          answer.moves_complete,
          answer.nim,
          source(),
          origin};
}

std::string Fact::in_words() const {
  return fmt::format("{} (by {}, from {})", as_premise().claim(), answer.method(), source());
}

bool Fact::subsumes(const Fact& other) const {
  // Each file keeps its own claims, so that withdrawing one file leaves those of another.
  if (assumed() && other.is_imported() && !(is_imported() && source() == other.source()))
    return false;
  return trust() >= other.trust() && agree(answer, other.answer) &&
         !adds_to(answer, other.answer, {true, true});
}

void report_contradiction(const Fact& a, const Fact& b) {
  throw CheckFailed(fmt::format(
      "a contradiction: {}, but {}; 'sylver book withdraw' removes a fact from the book",
      a.in_words(), b.in_words()));
}

void require_agreement(std::span<const Fact> facts) {
  for (std::size_t later = 1; later < facts.size(); ++later) {
    for (const Fact& earlier : facts.first(later)) {
      if (!agree(earlier.answer, facts[later].answer)) report_contradiction(earlier, facts[later]);
    }
  }
}

std::optional<Fact> merged(std::vector<Fact> facts, Question question) {
  if (facts.empty()) return std::nullopt;
  require_agreement(facts);
  std::ranges::stable_sort(facts, std::greater(), [](const Fact& fact) {
    return std::pair(fact.trust(), !fact.is_derived());
  });
  for (Fact& fact : facts) {
    if (fact.id != 0) fact.premises = {fact.id};
  }
  Fact whole = facts.front();
  Evidence evidence = whole.answer.evidence;
  for (const Fact& fact : facts) {
    if (!adds_to(whole.answer, fact.answer, question)) continue;
    merge(whole.answer, fact.answer, in_braces(fact.position));
    evidence.rest_on(fact.answer.evidence);
    whole.premises.insert(whole.premises.end(), fact.premises.begin(), fact.premises.end());
  }
  whole.answer.evidence = whole.answer.nim_evidence = evidence;
  whole.answer.cut_to(question);
  return whole;
}

}  // namespace sylver
