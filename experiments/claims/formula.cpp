#include "experiments/claims/formula.hpp"

#include <boost/rational.hpp>
#include <cstdlib>
#include <limits>
#include <numeric>

#include "sylver/semigroup/sums.hpp"

namespace sylver::cli {
namespace {

using Op = Formula::Op;
/// Arithmetic is exact, so that n/2 means what it says. A truth is 0 or 1.
using Fraction = boost::rational<std::int64_t>;
using Value = std::optional<Fraction>;

Value truth(bool holds) { return Fraction(holds ? 1 : 0); }

/// Beyond this a product could overflow, and the value counts as unknown.
bool is_small(Fraction x) {
  constexpr std::int64_t kMost = std::numeric_limits<int>::max();
  return std::abs(x.numerator()) <= kMost && x.denominator() <= kMost;
}

Value arithmetic(Op op, Fraction a, Fraction b) {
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

class Evaluator {
 public:
  Evaluator(const ResultTable& table, int n) : table_(table), n_(n) {}

  Value value_of(const Formula& formula) {
    const std::vector<Formula>& operands = formula.operands;
    switch (formula.op) {
      case Op::kConstant:
        return Fraction(formula.constant);
      case Op::kN:
        return Fraction(n_);
      case Op::kMove:
        return Fraction(move_);
      case Op::kWinner:
      case Op::kNim:
      case Op::kLeast:
      case Op::kGreatest:
      case Op::kCount:
        return cell(formula.op, row_at(value_of(operands[0])));
      case Op::kSome:
      case Op::kAll:
        return over_moves(operands[0], formula.op == Op::kSome);
      case Op::kNot: {
        const Value inner = value_of(operands[0]);
        return inner ? truth(inner != truth(true)) : inner;
      }
      case Op::kPrime: {
        const Value x = value_of(operands[0]);
        if (!x || !is_small(*x)) return std::nullopt;
        return truth(x->denominator() == 1 && is_prime(x->numerator()));
      }
      case Op::kAnd:
      case Op::kOr:
        return connect(operands, formula.op == Op::kOr, true,
                       [this](auto& x) { return value_of(x); });
      default: {
        const Value a = value_of(operands[0]);
        const Value b = value_of(operands[1]);
        return a && b ? arithmetic(formula.op, *a, *b) : std::nullopt;
      }
    }
  }

 private:
  [[nodiscard]] const TableRow* row_at(Value n) const {
    if (!n || n->denominator() != 1 || !is_small(*n)) return nullptr;
    const auto found = table_.find(static_cast<int>(n->numerator()));
    return found == table_.end() ? nullptr : &found->second;
  }

  static Value cell(Op column, const TableRow* row) {
    if (row == nullptr) return std::nullopt;
    const Answer& answer = row->answer;
    if (column == Op::kWinner && answer.known()) return Fraction(*row->winner());
    if (column == Op::kNim && answer.nim) return Fraction(*answer.nim);
    if (!answer.moves_complete) return std::nullopt;
    const std::vector<Number>& moves = answer.winning_moves;
    if (column == Op::kCount) return Fraction(std::ssize(moves));
    if (column == Op::kLeast && !moves.empty()) return Fraction(moves.front());
    if (column == Op::kGreatest && !moves.empty()) return Fraction(moves.back());
    return std::nullopt;
  }

  /// One item whose value is `decisive` settles an "or" (if true) or an "and" (if false). Failing
  /// that, the result is unknown if any value is, or if the items are not `complete`.
  static Value connect(const auto& items, bool decisive, bool complete, const auto& value_at) {
    for (const auto& item : items) {
      const Value value = value_at(item);
      if (value == truth(decisive)) return value;
      complete &= value.has_value();
    }
    return complete ? truth(!decisive) : std::nullopt;
  }

  Value over_moves(const Formula& test, bool some) {
    const TableRow* row = row_at(Fraction(n_));
    if (row == nullptr) return std::nullopt;
    return connect(row->answer.winning_moves, some, row->answer.moves_complete, [&](Number move) {
      move_ = move;
      return value_of(test);
    });
  }

  const ResultTable& table_;
  int n_;
  Number move_ = 0;
};

}  // namespace

std::optional<bool> truth_of(const Formula& formula, const ResultTable& table, int n) {
  const Value value = Evaluator(table, n).value_of(formula);
  return value ? std::optional(value == truth(true)) : std::nullopt;
}

}  // namespace sylver::cli
