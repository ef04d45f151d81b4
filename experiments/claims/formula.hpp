// The tree of a claim, and its value at one row.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "experiments/support/result_table.hpp"

namespace sylver::cli {

struct Formula {
  enum class Type : std::uint8_t { kTruth, kNumber, kPlayer };
  enum class Op : std::uint8_t {
    kConstant,
    kN,
    kMove,
    kWinner,
    kNim,
    kLeast,
    kGreatest,
    kCount,  // Of the row that the operand gives.
    kSome,
    kAll,  // Over the winning moves of row n.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kMod,
    kGcd,
    kDivides,
    kPrime,
    kLess,
    kAtMost,
    kEqual,
    kNot,
    kAnd,
    kOr
  };

  Op op;
  Type type;
  std::vector<Formula> operands;
  std::int64_t constant = 0;  ///< A player is the letter's code.
};

/// The value is unknown unless the known cells are enough to decide it, as in Kleene's logic.
std::optional<bool> truth_of(const Formula& formula, const ResultTable& table, int n);

}  // namespace sylver::cli
