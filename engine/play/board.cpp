#include "sylver/play/board.hpp"

#include "sylver/play/words.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/semigroup/sums.hpp"

namespace sylver {
namespace {

/// The effect of a move is looked for among this many numbers in play.
constexpr std::size_t kMostExamined = 5000;
constexpr std::size_t kMostSumsWritten = 4;

/// The sums up to some number. Larger terms are left out, since they would only make it slow.
class SmallSums {
 public:
  SmallSums(const std::vector<Number>& named, Number last) : terms_(narrowed(named)) {
    std::erase_if(terms_, [last](int x) { return x > last; });
    sums_ = Monoid(terms_);
  }

  /// Writes x with the numbers that had been named when it became a sum. Gives "" for a gap.
  [[nodiscard]] std::string equation(Number x) const {
    for (std::size_t count = 1; sums_.contains(x) && count <= terms_.size(); ++count) {
      if (auto sum = as_sum(static_cast<int>(x), std::span(terms_).first(count))) return *sum;
    }
    return {};
  }

  /// Lists the ascending `numbers` that the move would turn into sums, besides itself.
  [[nodiscard]] std::vector<Number> added_by(Number move, std::vector<Number> numbers) const {
    if (numbers.empty() || move >= numbers.back()) return {};
    const Monoid after = sums_.with(static_cast<int>(move));
    std::erase_if(numbers,
                  [&](Number x) { return x == move || sums_.contains(x) || !after.contains(x); });
    return numbers;
  }

 private:
  std::vector<int> terms_;
  Monoid sums_;
};

}  // namespace

Board board_of(const Explorer& explorer, const Line& line, std::size_t most) {
  const MoveList numbers = explorer.board(line, most);
  const std::vector<Number> named = explorer.named(line);
  const std::vector<Number> options = explorer.options(line, most).moves;
  std::optional<SmallSums> sums;
  if (explorer.has_sums() && !numbers.moves.empty()) sums.emplace(named, numbers.moves.back());

  Board board{.more = numbers.more};
  for (const Number x : numbers.moves) {
    Square& square = board.squares.emplace_back(Square{x, Square::kNamed});
    if (std::ranges::find(named, x) != named.end()) continue;
    const Ruling ruling =
        std::ranges::binary_search(options, x) ? Ruling() : explorer.rule_on(line, x);
    square.equation = sums ? sums->equation(x) : explorer.origin(line, x);
    if (ruling.kind == Ruling::kIllegal) {
      square.state = square.equation.empty() ? Square::kBarred : Square::kOut;
    } else {
      square.state = ruling.kind == Ruling::kOption ? Square::kOption : Square::kLosesAtOnce;
      if (sums) square.knocks_out = sums->added_by(x, numbers.moves);
    }
    if (square.state != Square::kOut) square.why = ruling.why;
  }
  return board;
}

std::string effect_of(const Explorer& explorer, const Line& line, Number move) {
  if (!explorer.has_sums()) return "is the difference " + explorer.origin(line, move);
  const std::vector<Number> in_play = explorer.in_play(line, kMostExamined).moves;
  const std::vector<Number> made =
      SmallSums(explorer.named(line), in_play.back()).added_by(move, in_play);
  if (made.empty()) return {};

  const Line after = followed_by(line, move);
  // In Knock Out a sum stays in play.
  const bool stay = explorer.rule_on(after, made.front()).kind != Ruling::kIllegal;
  const std::string verb = stay ? "makes the sums " : "knocks out ";
  if (made.size() > kMostSumsWritten) return verb + in_a_sentence(made, "and");
  const SmallSums sums(explorer.named(after), made.back());
  std::vector<std::string> equations;
  for (const Number x : made) equations.push_back(sums.equation(x));
  return (stay && made.size() == 1 ? "makes the sum " : verb) + in_a_sentence(equations, "and");
}

}  // namespace sylver
