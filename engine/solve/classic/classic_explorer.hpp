// The Explorer of Conway's game.
#pragma once

#include "sylver/semigroup/sums.hpp"
#include "sylver/solve/classic/book_keeper.hpp"
#include "sylver/solve/explorer.hpp"

namespace sylver {

class ClassicExplorer final : public Explorer {
 public:
  ClassicExplorer(std::vector<int> numbers, Budget budget, std::optional<double> seconds_each,
                  const std::filesystem::path& book)
      : numbers_(widened(numbers)),
        start_(std::move(numbers)),
        budget_(std::move(budget)),
        keeper_(book, budget_, {}),
        seconds_each_(seconds_each) {
    if (start_.contains(1)) throw BadInput("1 is no move: whoever names it has lost");
    if (!seconds_each_ && !start_.finite()) seconds_each_ = 1;
  }

  [[nodiscard]] std::string name() const override {
    return start_.gcd() == 0 ? "classic" : "classic from " + in_braces(start_);
  }
  [[nodiscard]] bool is_finite(const Line& line) const override { return after(line).finite(); }

  [[nodiscard]] MoveList in_play(const Line& line, std::size_t most) const override {
    return gaps_from(1, after(line), most);
  }
  [[nodiscard]] MoveList options(const Line& line, std::size_t most) const override {
    return gaps_from(2, after(line), most);
  }

  [[nodiscard]] Ruling rule_on(const Line& line, Number move) const override {
    if (move == 1) return {Ruling::kLosesAtOnce, "whoever names 1 loses"};
    if (move < 1 || move > Monoid::kLargestGenerator) {
      return {Ruling::kIllegal, fmt::format("it is not in 1..{}", Monoid::kLargestGenerator)};
    }
    Monoid position = after(line);
    const auto x = static_cast<int>(move);
    if (position.contains(x)) return {Ruling::kIllegal, why_a_member(x, position)};
    try {
      position.add(x);
    } catch (const TooLarge& limit) {
      return {Ruling::kIllegal, limit.what()};
    }
    return {};
  }

  [[nodiscard]] std::string plight(const Line& /*line*/) const override { return "must name 1"; }

  [[nodiscard]] std::vector<Number> identity(const Line& line) const override {
    const Monoid position = after(line);
    return {position.generators().begin(), position.generators().end()};
  }
  [[nodiscard]] std::string state(const Line& line) const override {
    const Monoid position = after(line);
    return position.gcd() == 0 ? "" : "out of play: the sums of " + in_braces(position);
  }
  [[nodiscard]] bool is_drawn_as_identity() const override { return false; }

  [[nodiscard]] std::vector<Number> named(const Line& line) const override {
    std::vector<Number> numbers = numbers_;
    numbers.insert(numbers.end(), line.begin(), line.end());
    return numbers;
  }

  /// The board has whole rows of ten. It holds every gap of the line's first finite position.
  [[nodiscard]] MoveList board(const Line& line, std::size_t most) const override {
    constexpr Number kRow = 10;
    Number last = 3 * kRow;
    for (const Number x : named(line)) last = std::max(last, x);
    Monoid position = start_;
    for (const int move : narrowed(line)) {
      if (!position.finite()) position.add(move);
    }
    if (position.finite()) last = std::max(last, position.frobenius());
    MoveList list = MoveList::from_to(1, (last + kRow - 1) / kRow * kRow, most);
    position = after(line);
    list.more = !position.finite() || position.frobenius() > std::ssize(list.moves);
    return list;
  }

  [[nodiscard]] bool appraises_together() const override { return false; }
  std::vector<Answer> appraise(std::span<const Line> lines, Question question) override {
    // More than one winning move of an infinite position can take for ever.
    const auto asked_of = [&](const Line& line) {
      return is_finite(line) ? question : Question{false, false};
    };
    std::vector<Answer> found;
    // The book is asked first, so that the list does not depend on when its own facts are
    // committed.
    for (const Line& line : lines)
      found.push_back(keeper_.recall(after(line), asked_of(line)).value_or(Answer()));
    for (std::size_t i = 0; i < lines.size() && !budget_.spent(); ++i) {
      if (!found[i].known()) found[i] = solve(lines[i], asked_of(lines[i]), seconds_each_);
    }
    keeper_.flush();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!found[i].known()) keeper_.complete(after(lines[i]), asked_of(lines[i]), found[i]);
      if (question.nim && found[i].outcome == Outcome::kP) found[i].nim = 0;
    }
    return found;
  }

  Answer glance(const Line& line, double seconds) override {
    std::optional<Answer> known = keeper_.recall(after(line), {false, false});
    if (!known) known = solve(line, {false, false}, seconds);
    keeper_.flush();
    return *known;
  }

 private:
  [[nodiscard]] Monoid after(const Line& line) const {
    Monoid position = start_;
    for (const int move : narrowed(line)) position.add(move);
    return position;
  }

  static MoveList gaps_from(Number x, const Monoid& position, std::size_t most) {
    MoveList list;
    for (; !list.more && (!position.finite() || x <= position.frobenius()); ++x) {
      if (position.contains(x)) continue;
      list.more = list.moves.size() == most;
      if (!list.more) list.moves.push_back(x);
    }
    return list;
  }

  static std::string why_a_member(int x, const Monoid& position) {
    constexpr int kLargestSumShown = 1'000'000;
    const std::vector<int>& generators = position.generators();
    if (std::ranges::binary_search(generators, x)) return "it is already named";
    return x <= kLargestSumShown ? *as_sum(x, generators) : "it is a sum of the numbers named";
  }

  Answer solve(const Line& line, Question question, std::optional<double> seconds) {
    for (const Question asked : {question, Question{false, question.all_moves}, {false, false}}) {
      try {
        const Monoid position = after(line);
        Answer found = solver_.solve(position, asked, seconds, keeper_.refutations(position));
        keeper_.keep(position, found, solver_.methods().take_block_facts());
        return found;
      } catch (const TooLarge&) {
        continue;  // Less of the question may be within the limits.
      }
    }
    return {};
  }

  std::vector<Number> numbers_;  ///< These are in the order in which they were given.
  Monoid start_;
  Budget budget_;
  BookKeeper keeper_;
  ClassicSolver solver_{budget_, keeper_.solver_options()};
  std::optional<double> seconds_each_;
};

}  // namespace sylver
