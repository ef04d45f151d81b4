// Changes to the rules of a coinage game, as people write them. Every fault is a BadInput.
#pragma once

#include "sylver/games/move_rules.hpp"
#include "sylver/text/family.hpp"

namespace sylver {

/// Numbers in the terms of families, such as "4,6,9..n", among which may be primes, odd and even.
class NumberSet {
 public:
  explicit NumberSet(std::string_view text);

  /// Whether each number up to n is in the set.
  [[nodiscard]] std::vector<bool> up_to(int n) const;
  /// Gives a member above n, if there is one. The words primes, odd and even have none.
  [[nodiscard]] std::optional<std::int64_t> one_above(int n) const;
  /// Whether the set of a smaller n is that of a larger one, cut short.
  [[nodiscard]] bool is_cut_by_n() const;
  /// Its parts are in a fixed order and spelling.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::vector<FamilyRange> ranges_;
  std::string text_;
};

struct Variant {
  bool misere = false;
  std::optional<NumberSet> allowed;
  std::optional<NumberSet> forbid;

  /// Gives text such as "misere allowed:3..n forbid:n-1,n", which is empty if nothing is changed.
  [[nodiscard]] std::string text() const;
  /// Throws if a number above n is forbidden.
  [[nodiscard]] MoveRules at(int n) const;
  /// Whether the game on a smaller n is a position of the game on a larger one, so that one table
  /// answers both.
  [[nodiscard]] bool is_nested() const { return !forbid && (!allowed || allowed->is_cut_by_n()); }
};

/// Reads what Variant::text() writes.
Variant variant_in(std::string_view rules);

/// Gives "simplified", or "simplified (misere)".
std::string with_rules(std::string_view game, std::string_view rules);

}  // namespace sylver
