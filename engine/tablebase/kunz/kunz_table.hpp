// The Kunz table: solves every position above a root that has a small member, whatever the size of
// its gaps. docs/internals.md explains the class recurrence that it uses.
#pragma once

#include <span>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/games/move_rules.hpp"
#include "sylver/tablebase/table_report.hpp"

namespace sylver::kunz {

inline constexpr int kLargestModulus = 16;

/// A semigroup, as the number of its gaps in each class modulo one of its members.
struct Position {
  int modulus = 0;
  std::array<int, kLargestModulus> gaps{};

  /// The gaps are 1..n but for the sums of `members`. The least of those is at most
  /// kLargestModulus.
  static Position of(std::span<const int> members, int n);

  [[nodiscard]] bool is_gap(int x) const { return x / modulus < gaps[x % modulus]; }
  [[nodiscard]] int frobenius() const;
  [[nodiscard]] Position with(int x) const;
  /// Whether it can follow `root`, which has the same modulus.
  [[nodiscard]] bool follows(const Position& root) const;
};

struct Table {
  Position root;
  MoveRules rules;
  bool nim = false;
  /// Takes the classes in descending order, so that a second computation shares no row with a
  /// first.
  bool mirrored = false;
};

/// `questions` is the sum of the Frobenius numbers of the positions asked about. Throws TooLarge.
TablePlan plan(const Table& table, double questions, const Budget& budget);

/// Gives each position's outcome and nim-value, and all its winning moves if `with_moves` is set.
/// Throws Stopped, TooLarge, or CheckFailed if a value is not the mex of the options' values.
std::vector<Answer> solve(const Table& table, std::span<const Position> positions, bool with_moves,
                          const Budget& budget);

}  // namespace sylver::kunz
