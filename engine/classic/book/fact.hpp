// What a book knows of one position of Conway's game, and where that came from.
#pragma once

#include <span>

#include "sylver/core/answer.hpp"

namespace sylver {

using FactId = std::int64_t;

struct Fact {
  std::vector<int> position;  ///< These are the minimal generators.
  /// Its outcome is known. A book stores one piece of evidence for all of it, and no words.
  Answer answer;
  std::vector<FactId> premises;  ///< It rests on these facts, which are all older.
  FactId id = 0;                 ///< It is 0 unless the fact is stored as it stands.
  Origin origin;                 ///< Only an imported fact has one. Book::traced() reads it.

  [[nodiscard]] bool assumed() const { return answer.assumed(); }
  [[nodiscard]] Trust trust() const { return answer.evidence.trust; }
  /// Names the file that it was imported from, or the version of the program that computed it.
  [[nodiscard]] std::string source() const;
  [[nodiscard]] bool is_imported() const { return answer.evidence.methods.has(Method::kImport); }
  /// Whether it only repeats what other facts imply.
  [[nodiscard]] bool is_derived() const {
    return answer.evidence.methods == Method::kBook && answer.evidence.theorems == Theorems() &&
           answer.outcome == Outcome::kN;
  }
  [[nodiscard]] Premise as_premise() const;
  /// Gives a phrase such as "{4, 5} is won by 11 (by search, from sylver 0.2.0 abcdef)".
  [[nodiscard]] std::string in_words() const;
  /// Whether it says all that `other` does, and is as well founded.
  [[nodiscard]] bool subsumes(const Fact& other) const;

  friend auto fields(Fact& fact) { return std::tie(fact.position, fact.answer); }
};

/// Throws CheckFailed, with both sources.
[[noreturn]] void report_contradiction(const Fact& a, const Fact& b);
/// Does so unless the facts, which are about one position, agree.
void require_agreement(std::span<const Fact> facts);

/// Answers as much of the question as it can, from the best founded of the facts about one
/// position. Those that it uses become its premises. Throws CheckFailed if any two disagree.
std::optional<Fact> merged(std::vector<Fact> facts, Question question);

}  // namespace sylver
