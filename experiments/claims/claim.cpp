#include "experiments/claims/claim.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "experiments/claims/formula.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver::cli {
namespace formulas {
namespace {

using enum Type;

Formula literal(std::int64_t value, Type type = kNumber) {
  return {type, [value](const Place&) { return Value(value); }, true};
}

Formula own_n() {
  return {kNumber, [](const Place& place) { return Value(place.n); }};
}

/// Recursive descent. Each function reads operators that bind more tightly than the one before.
class ClaimParser {
 public:
  explicit ClaimParser(std::string_view text) : text_(lowered(text)) {
    for (const auto& [sign, plain] :
         {std::pair("\u2264", "<="), {"\u2265", ">="}, {"\u2260", "!="}, {"\u2212", "-"}}) {
      boost::replace_all(text_, sign, plain);
    }
    rest_ = trimmed(text_);
  }

  Formula condition() { return take({"for"}) ? closed_by(":", kTruth) : literal(1, kTruth); }

  Formula statement() {
    Formula formula = typed(equivalence(), kTruth);
    if (!rest_.empty()) fail("the end of the claim");
    return formula;
  }

 private:
  static constexpr int kDeepest = 24;

  [[noreturn]] void fail(std::string_view expected) const {
    throw BadInput(fmt::format("expected {} {}", expected,
                               rest_.empty() ? "at the end" : "at " + in_quotes(rest_)));
  }

  bool take(std::initializer_list<std::string_view> spellings) {
    const auto is_letter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
    for (const std::string_view word : spellings) {
      if (!rest_.starts_with(word)) continue;
      if (is_letter(word.back()) && rest_.size() > word.size() && is_letter(rest_[word.size()]))
        continue;
      rest_ = trimmed(rest_.substr(word.size()));
      return true;
    }
    return false;
  }

  void expect(std::string_view word) {
    if (!take({word})) fail(in_quotes(word));
  }

  [[nodiscard]] Formula typed(Formula formula, Type type) const {
    if (formula.type == type) return formula;
    constexpr std::array kTypes = {"a statement such as nim > 0", "a number", "A or B"};
    throw BadInput(fmt::format("expected {} {}", kTypes[static_cast<std::size_t>(type)],
                               rest_.empty() ? "before the end" : "before " + in_quotes(rest_)));
  }

  /// Reads a formula of this type, and the sign that ends it.
  Formula closed_by(std::string_view sign, Type type) {
    Formula formula = typed(equivalence(), type);
    expect(sign);
    return formula;
  }

  [[nodiscard]] Formula join(Op op, const Formula& left, const Formula& right) const {
    const auto value = [op, a = typed(left, kNumber).at, b = typed(right, kNumber).at](
                           const Place& place) { return arithmetic(op, a(place), b(place)); };
    return {.type = op >= Op::kDivides ? kTruth : kNumber,
            .at = value,
            .modulus = op == Op::kMod && left.is_literal ? right.at : nullptr};
  }

  [[nodiscard]] Formula connected(bool by_or, const Formula& a, const Formula& b) const {
    return {kTruth, [by_or, both = std::array{typed(a, kTruth), typed(b, kTruth)}](const Place& p) {
              return connect(both, by_or, true, [&](const Formula& one) { return one.at(p); });
            }};
  }

  [[nodiscard]] Formula negated(const Formula& a) const {
    return is_among(typed(a, kTruth), {literal(0, kTruth)});
  }

  /// Reads a value that `subject` may be equal to.
  Formula value_for(const Formula& subject) {
    const Formula value = sum();
    return typed(value, value.modulus ? typed(subject, kNumber).type : subject.type);
  }

  Formula equivalence() {
    if (++depth_ > kDeepest) fail("fewer brackets");
    Formula left = implication();
    if (take({"iff", "<=>"})) {
      const Formula right = typed(implication(), kTruth);
      left = is_among(typed(left, kTruth), {right});
    }
    --depth_;
    return left;
  }

  Formula implication() {
    Formula left = disjunction();
    return take({"implies", "=>"}) ? connected(true, negated(left), implication()) : left;
  }

  Formula disjunction() {
    Formula left = conjunction();
    while (take({"or", "||"})) left = connected(true, left, conjunction());
    return left;
  }

  Formula conjunction() {
    Formula left = negation();
    while (take({"and", "&&"})) left = connected(false, left, negation());
    return left;
  }

  Formula negation() {
    if (take({"not"})) return negated(negation());
    if (take({"some"})) return quantified(true);
    if (take({"all", "every"})) return quantified(false);
    if (take({"no"})) return negated(quantified(true));
    return comparison();
  }

  Formula quantified(bool some) {
    if (std::exchange(move_is_bound_, true)) fail("no second some, all or no inside the first");
    const Formula test = typed(negation(), kTruth);
    move_is_bound_ = false;
    return {kTruth, [some, test](const Place& place) -> Value {
              const TableRow* row = place.row(place.n);
              if (row == nullptr) return std::nullopt;
              return connect(row->answer.winning_moves, some, row->answer.moves_complete,
                             [&](Number move) {
                               return test.at({place.table, place.n, move});
                             });
            }};
  }

  Formula comparison() {
    Formula left = sum();
    if (rest_.starts_with("<=>") || rest_.starts_with("=>")) return left;
    if (take({"<="})) return join(Op::kAtMost, left, sum());
    if (take({">="})) return join(Op::kAtMost, sum(), left);
    if (take({"<"})) return join(Op::kLess, left, sum());
    if (take({">"})) return join(Op::kLess, sum(), left);
    if (take({"!="})) return negated(is_among(left, {value_for(left)}));
    if (take({"==", "="})) return is_among(left, {value_for(left)});
    const bool copula = take({"is", "are"});
    if (!copula && take({"does", "do"}) && !rest_.starts_with("not")) fail("not");
    const bool denied = take({"not"});
    std::optional<Formula> test = property(left);
    if (!test && copula) test = is_among(left, {value_for(left)});
    if (!test && denied) fail("even, odd, prime, divide or in");
    if (!test) return left;
    return denied ? negated(*test) : *test;
  }

  std::optional<Formula> property(const Formula& subject) {
    if (take({"even"})) return is_among(join(Op::kMod, subject, literal(2)), {literal(0)});
    if (take({"odd"})) return is_among(join(Op::kMod, subject, literal(2)), {literal(1)});
    if (take({"divides", "divide"})) return join(Op::kDivides, subject, sum());
    if (take({"prime"})) {
      return Formula{kTruth, [number = typed(subject, kNumber)](const Place& place) -> Value {
                       const Value x = number.at(place);
                       if (!x || !is_small(*x)) return std::nullopt;
                       return truth(x->denominator() == 1 && is_prime(x->numerator()));
                     }};
    }
    if (!take({"in"})) return std::nullopt;
    expect("{");
    std::vector<Formula> items = {value_for(subject)};
    while (take({","})) items.push_back(value_for(subject));
    expect("}");
    return is_among(subject, items);
  }

  /// Reads operands that any of the operators join, from left to right.
  Formula chain(Formula (ClaimParser::*operand)(),
                std::initializer_list<std::pair<std::string_view, Op>> operators) {
    for (Formula left = (this->*operand)();;) {
      const auto* taken =
          std::ranges::find_if(operators, [&](auto& op) { return take({op.first}); });
      if (taken == operators.end()) return left;
      left = join(taken->second, left, (this->*operand)());
    }
  }

  Formula sum() { return chain(&ClaimParser::product, {{"+", Op::kAdd}, {"-", Op::kSubtract}}); }
  Formula product() {
    return chain(&ClaimParser::atom,
                 {{"*", Op::kMultiply}, {"/", Op::kDivide}, {"mod", Op::kMod}, {"%", Op::kMod}});
  }

  Formula column(std::string_view name) {
    const Formula n = take({"["}) ? closed_by("]", kNumber) : own_n();
    return {name == "winner" ? kPlayer : kNumber,
            [name, at = n.at](const Place& place) { return cell_in(place.row(at(place)), name); }};
  }

  Formula gcd() {
    expect("(");
    Formula common = closed_by(",", kNumber);
    do {
      common = join(Op::kGcd, common, equivalence());
    } while (take({","}));
    expect(")");
    return common;
  }

  Formula atom() {
    if (take({"("})) {
      Formula inner = equivalence();
      expect(")");
      return inner;
    }
    if (take({"n"})) return own_n();
    for (const std::string_view name : {"winner", "nim", "count"}) {
      if (take({name})) return column(name);
    }
    for (const std::string_view end : {"least", "greatest"}) {
      if (!take({end})) continue;
      take({"winning"});
      take({"move"});
      return column(end);
    }
    if (take({"gcd"})) return gcd();
    if (move_is_bound_ && take({"moves", "move"}))
      return {kNumber, [](const Place& place) { return Value(place.move); }};
    for (const char player : {'A', 'B'}) {
      if (!take({player == 'A' ? "a" : "b"})) continue;
      const Formula name = literal(player, kPlayer);
      return take({"wins"}) ? is_among(column("winner"), {name}) : name;
    }
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    if (digits.empty()) {
      fail(rest_.starts_with("move") ? "some, all or no"
                                     : "n, winner, nim, count, A, B or a number");
    }
    Formula constant = literal(parse_integer(digits, 0, INT_MAX));
    const bool times_n = rest_.substr(digits.size()).starts_with('n');
    rest_ = trimmed(rest_.substr(digits.size()));
    return times_n ? join(Op::kMultiply, constant, atom()) : constant;
  }

  std::string text_;
  std::string_view rest_;
  int depth_ = 0;
  bool move_is_bound_ = false;
};

Claim::Test as_test(const Formula& formula) {
  return [formula](const ResultTable& table, int n) {
    const Value value = formula.at({table, n});
    return value ? std::optional(value == truth(true)) : std::nullopt;
  };
}

}  // namespace
}  // namespace formulas

Claim::Claim(std::string_view written, std::string its_title)
    : text(trimmed(written)), title(std::move(its_title)) {
  constexpr std::size_t kLongest = 1000;
  if (written.size() > kLongest)
    throw BadInput(fmt::format("a claim has at most {} characters", kLongest));
  prefixing("in " + in_quotes(text) + ": ", [&] {
    formulas::ClaimParser parser(written);
    is_about = formulas::as_test(parser.condition());
    holds_at = formulas::as_test(parser.statement());
  });
}

}  // namespace sylver::cli
