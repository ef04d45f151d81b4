// The Explorer of Euclid's game.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sylver/solve/euclid/euclid_game.hpp"

namespace sylver {
namespace {

class EuclidExplorer final : public Explorer {
 public:
  EuclidExplorer(Sheet sheet, Budget budget)
      : start_(std::move(sheet)), budget_(std::move(budget)) {}

  [[nodiscard]] std::string name() const override {
    return fmt::format("euclid from {{{}}}", fmt::join(start_.numbers(), ", "));
  }

  [[nodiscard]] MoveList in_play(const Line& line, std::size_t most) const override {
    return MoveList::first_of(after(line).moves(), most);
  }
  [[nodiscard]] MoveList options(const Line& line, std::size_t most) const override {
    return in_play(line, most);
  }

  [[nodiscard]] Ruling rule_on(const Line& line, Number move) const override {
    const Sheet sheet = after(line);
    if (sheet.contains(move)) return {Ruling::kIllegal, "it is already on the sheet"};
    if (std::ranges::binary_search(sheet.moves(), move)) return {};
    return {Ruling::kIllegal, "it is not the difference of two numbers on the sheet"};
  }

  [[nodiscard]] std::string plight(const Line& /*line*/) const override { return "has no move"; }

  [[nodiscard]] std::vector<Number> identity(const Line& line) const override {
    return after(line).numbers();
  }

  [[nodiscard]] std::string state(const Line& line) const override {
    return fmt::format("on the sheet: {}", fmt::join(identity(line), " "));
  }

  [[nodiscard]] std::vector<Number> named(const Line& line) const override {
    std::vector<Number> numbers = start_.numbers();
    numbers.insert(numbers.end(), line.begin(), line.end());
    return numbers;
  }

  /// A sheet with a large number shows only what is written, and what could be.
  [[nodiscard]] MoveList board(const Line& line, std::size_t most) const override {
    MoveList all = MoveList::from_to(1, start_.largest(), most);
    if (!all.more) return all;
    std::vector<Number> numbers = after(line).moves();
    for (const Number x : named(line)) numbers.push_back(x);
    sort_distinct(numbers);
    return MoveList::first_of(numbers, most);
  }

  [[nodiscard]] bool has_sums() const override { return false; }
  [[nodiscard]] std::string origin(const Line& line, Number move) const override {
    const Sheet sheet = after(line);
    for (const Number x : sheet.numbers()) {
      if (sheet.contains(x + move)) return fmt::format("{} = {} - {}", move, x + move, x);
    }
    return {};
  }

  std::vector<Answer> appraise(std::span<const Line> lines, Question /*question*/) override {
    std::vector<Answer> found;
    for (const Line& line : lines) {
      budget_.stop_if_spent();
      found.push_back(glance(line, 0));
    }
    return found;
  }

  Answer glance(const Line& line, double /*seconds*/) override {
    return solve_euclid(after(line), Method::kTheorem, budget_);
  }

 private:
  [[nodiscard]] Sheet after(const Line& line) const {
    Sheet sheet = start_;
    for (const Number move : line) sheet.write(move);
    return sheet;
  }

  Sheet start_;
  Budget budget_;
};

}  // namespace

std::unique_ptr<Explorer> euclid_explorer(Sheet sheet, Budget budget) {
  return std::make_unique<EuclidExplorer>(std::move(sheet), std::move(budget));
}

}  // namespace sylver
