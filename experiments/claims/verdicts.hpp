// What a table says of claims, and whether its columns look periodic.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/claims/claim.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver::cli {

/// Lists the claims of the talk and the patterns that users test. A game may have none.
std::vector<Claim> claims_about(std::string_view game);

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
  int step = 1;  ///< It is above 1 if the table steps over some n that the claim is about.
};

/// Gives a phrase such as "holds for n up to 76".
std::string in_words(const ClaimVerdict& verdict);

/// From `from` on, the column at n + period is that at n plus `rise`, wherever both are known.
struct Repetition {
  std::string_view column;
  int from;
  int period;
  int rise;
  int pairs;        ///< This many pairs of rows bear it out.
  int last = 0;     ///< The table's last row.
  int unknown = 0;  ///< The rows between `from` and `last` that are missing or do not say.
};

struct Verdicts {
  std::vector<ClaimVerdict> claims;
  std::vector<std::string_view> columns;  ///< Those that were searched for a period.
  std::vector<Repetition> repetitions;
  std::ptrdiff_t assumed = 0;  ///< This many rows rest on imported facts.
  int step = 1;                ///< The n of any two rows differ by a multiple of this.

  [[nodiscard]] std::string periodicity_of(std::string_view column) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Json json(std::string_view game) const;
};

/// The claims about `game` come first, unless the rows start after some moves or have other rules.
Verdicts judge(ResultTable table, std::string_view game, const std::vector<Claim>& own_claims);

}  // namespace sylver::cli
