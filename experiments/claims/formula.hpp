// The parts of a claim, each as a function of the row. A value is unknown unless the known cells
// are enough to decide it, as in Kleene's logic.
#pragma once

#include <boost/rational.hpp>
#include <climits>
#include <numeric>

#include "experiments/support/result_table.hpp"

namespace sylver::cli::formulas {

/// Arithmetic is exact, so that n/2 means what it says. A truth is 0 or 1, and a player is the code
/// of the letter.
using Fraction = boost::rational<std::int64_t>;
using Value = std::optional<Fraction>;

inline Value truth(bool holds) { return Fraction(holds ? 1 : 0); }

/// Beyond this a product could overflow, and the value counts as unknown.
inline bool is_small(Fraction x) {
  return std::abs(x.numerator()) <= INT_MAX && x.denominator() <= INT_MAX;
}

/// A formula is evaluated at the row n, and inside "some" or "all" at one of its winning moves.
struct Place {
  const ResultTable& table;
  int n;
  Number move = 0;

  /// Gives the row of any n, or null if the table has none.
  [[nodiscard]] const TableRow* row(Value at) const {
    if (!at || at->denominator() != 1 || !is_small(*at)) return nullptr;
    const auto found = table.find(static_cast<int>(at->numerator()));
    return found == table.end() ? nullptr : &found->second;
  }
};

enum class Type : std::uint8_t { kTruth, kNumber, kPlayer };

struct Formula {
  Type type;
  std::function<Value(const Place&)> at;
  bool is_literal = false;
  std::function<Value(const Place&)> modulus;  ///< It is set in a residue, such as 3 mod 4.
};

/// The operators from kDivides on give a truth.
enum class Op : std::uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kMod,
  kGcd,
  kDivides,
  kLess,
  kAtMost,
  kEqual
};

inline Value arithmetic(Op op, Value left, Value right) {
  if (!left || !right) return std::nullopt;
  const Fraction a = *left;
  const Fraction b = *right;
  if (op == Op::kEqual) return truth(a == b);
  if (op == Op::kLess) return truth(a < b);
  if (op == Op::kAtMost) return truth(a <= b);
  if (!is_small(a) || !is_small(b)) return std::nullopt;
  if (op == Op::kAdd) return a + b;
  if (op == Op::kSubtract) return a - b;
  if (op == Op::kMultiply) return a * b;
  if (op == Op::kDivides) return truth(a == Fraction(0) ? b == a : (b / a).denominator() == 1);
  if (op == Op::kGcd) {
    if (a.denominator() != 1 || b.denominator() != 1) return std::nullopt;
    return Fraction(std::gcd(a.numerator(), b.numerator()));
  }
  if (b.numerator() == 0) return std::nullopt;
  if (op == Op::kDivide) return a / b;
  const std::int64_t modulus = std::abs(b.numerator()) * a.denominator();
  const std::int64_t rest = a.numerator() * b.denominator() % modulus;
  return Fraction(rest < 0 ? rest + modulus : rest, a.denominator() * b.denominator());
}

/// One item whose value is `decisive` settles an "or" (if true) or an "and" (if false). Failing
/// that, the result is unknown if any value is, or if the items are not `complete`.
Value connect(const auto& items, bool decisive, bool complete, const auto& value_at) {
  for (const auto& item : items) {
    const Value value = value_at(item);
    if (value == truth(decisive)) return value;
    complete &= value.has_value();
  }
  return complete ? truth(!decisive) : std::nullopt;
}

/// Makes the test whether `subject` equals one of the items. As mathematicians write it,
/// "n = 3 mod 4" is a congruence, and not n = (3 mod 4).
inline Formula is_among(const Formula& subject, const std::vector<Formula>& items) {
  return {Type::kTruth, [subject, items](const Place& place) {
            const Value x = subject.at(place);
            return connect(items, true, true, [&](const Formula& item) {
              const Value rest = item.modulus ? arithmetic(Op::kMod, x, item.modulus(place)) : x;
              return arithmetic(Op::kEqual, rest, item.at(place));
            });
          }};
}

/// Gives what a row says in the column that the claim names, such as "nim" or "count".
inline Value cell_in(const TableRow* row, std::string_view column) {
  if (row == nullptr) return std::nullopt;
  const std::vector<Number>& moves = row->answer.winning_moves;
  if (column == "winner") return row->winner() ? Value(*row->winner()) : std::nullopt;
  if (column == "nim") return row->answer.nim ? Value(*row->answer.nim) : std::nullopt;
  if (!row->answer.moves_complete) return std::nullopt;
  if (column == "count") return Fraction(std::ssize(moves));
  return moves.empty() ? std::nullopt : Value(column == "least" ? moves.front() : moves.back());
}

}  // namespace sylver::cli::formulas
