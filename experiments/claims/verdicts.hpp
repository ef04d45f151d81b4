// What a table says of claims, and whether its columns look periodic.
#pragma once

#include "experiments/claims/claim.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

/// Each n that a claim is about falls in one list.
struct ClaimVerdict {
  Claim claim;
  std::vector<int> supporting;
  std::vector<int> counterexamples;
  std::vector<int> undecided;  ///< Only the table's rows count.
  /// If there is no counterexample: it holds for every n that it is about from `from` to `up_to`.
  std::optional<int> from;
  std::optional<int> up_to;
  bool from_the_start = false;  ///< Nothing before `from` is undecided.
  int step = 1;       ///< It is above 1 if the table steps over some n that the claim is about.
  std::string proof;  ///< If the claim is a theorem, this says why.
};

/// Gives a phrase such as "holds for n up to 76; undecided at n = 78 80".
std::string in_words(const ClaimVerdict& verdict);

/// From `from` on, the column at n + period is that at n plus `rise`, wherever both are known.
struct Repetition {
  int from;
  int period;
  int rise;
  int pairs;        ///< This many pairs of rows bear it out.
  int last = 0;     ///< This is the n of the table's last row.
  int unknown = 0;  ///< This many rows from `from` to `last` are missing or do not say.
};

struct Verdicts {
  std::string game;
  std::vector<ClaimVerdict> claims;
  /// Each column that was searched for a period has an entry.
  std::vector<std::pair<std::string, std::optional<Repetition>>> periodicity;
  std::ptrdiff_t assumed = 0;  ///< This many rows rest on imported facts.
  Assumptions assumptions;
  int step = 1;           ///< The n of any two rows differ by a multiple of this.
  bool only_own = false;  ///< The text has only the claims that were asked about.

  [[nodiscard]] std::vector<std::string> periodicity_in_words() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Json json() const;
};

/// The known claims about `game` come first, unless the rows start after moves or have other rules,
/// or `only_own` is set.
Verdicts judge(ResultTable table, std::string_view game, const std::vector<Claim>& own_claims,
               bool only_own = false);

}  // namespace sylver::cli
