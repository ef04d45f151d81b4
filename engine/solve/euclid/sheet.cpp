#include "sylver/solve/euclid/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sylver/games/euclid.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/search/parallel_search.hpp"
#include "sylver/search/plain_search.hpp"

namespace sylver {
namespace {

// A game of k moves has up to 2^k positions.
constexpr Number kLongestAutoSearch = 12;
constexpr Number kLongestSearch = 24;

std::string gcd_argument(const Sheet& sheet) {
  return fmt::format(
      "by the gcd argument, the sheet ends as the multiples of {} up to {} however the players "
      "choose, so the number of moves is {}",
      sheet.gcd(), sheet.largest(), sheet.moves_left());
}

Answer search_sheet(const Sheet& sheet, Method method, const Budget& budget) {
  Wide mask = 0;
  for (const Number x : sheet.numbers()) mask |= bit<Wide>(static_cast<int>(x));
  const Euclid game(mask);
  if (method == Method::kPlain) return PlainSearch(game, budget).solve(game.start());
  return ParallelSearch(game, game.start(), budget).solve(game.start(), {true, true});
}

}  // namespace

Sheet::Sheet(std::vector<Number> numbers) : numbers_(std::move(numbers)) {
  if (numbers_.size() < 2) throw BadInput("euclid starts from two or more numbers, such as 5 3");
  sort_distinct(numbers_);
  if (numbers_.size() > kMostNumbers) {
    throw TooLarge(fmt::format("euclid starts from at most {} numbers", kMostNumbers));
  }
  if (numbers_.front() < 1 || largest() > kLargestNumber) {
    throw BadInput("the numbers of euclid are from 1 to 10^18");
  }
  for (const Number x : numbers_) gcd_ = std::gcd(gcd_, x);
}

Sheet Sheet::holding(std::vector<Number> numbers) {
  if (numbers.size() == 1) numbers.push_back(numbers.front());
  return Sheet(std::move(numbers));
}

bool Sheet::contains(Number x) const { return std::ranges::binary_search(numbers_, x); }

std::vector<Number> Sheet::moves() const {
  std::vector<Number> differences;
  for (auto high = numbers_.begin(); high != numbers_.end(); ++high) {
    for (auto low = numbers_.begin(); low != high; ++low) {
      if (!contains(*high - *low)) differences.push_back(*high - *low);
    }
  }
  sort_distinct(differences);
  return differences;
}

void Sheet::write(Number move) {
  const auto is_minuend = [&](Number x) { return contains(x - move); };
  if (move < 1 || contains(move) || std::ranges::none_of(numbers_, is_minuend)) {
    throw BadInput(fmt::format("{} is no new difference of two numbers on the sheet", move));
  }
  numbers_.insert(std::ranges::lower_bound(numbers_, move), move);
}

void check_euclid(const Sheet& sheet, Method method) {
  if (method == Method::kTablebase || method >= Method::kShifts) {
    throw BadInput(
        fmt::format("euclid has no {}; use auto, search, plain or theorem", name_of(method)),
        "method");
  }
  if ((method == Method::kSearch || method == Method::kPlain) &&
      (sheet.largest() > kLargestN || sheet.moves_left() > kLongestSearch)) {
    throw BadInput(fmt::format("`method` {} takes numbers up to {} and games of up to {} moves; "
                               "use auto",
                               name_of(method), kLargestN, kLongestSearch),
                   "method");
  }
}

Answer solve_euclid(const Sheet& sheet, Method method, const Budget& budget) {
  check_euclid(sheet, method);
  Answer answer = Answer::of({}, sheet.moves_left() % 2, Theorem::kGcd, gcd_argument(sheet));
  if (answer.nim != 0) {
    answer.outcome = Outcome::kN;
    answer.winning_moves = sheet.moves();
  }
  const bool small = sheet.largest() <= kLargestN && sheet.moves_left() <= kLongestAutoSearch;
  if (method == Method::kTheorem || (method == Method::kAuto && !small)) return answer;

  Answer found = search_sheet(sheet, method, budget);
  require_agreement(found, answer, spaced(sheet.numbers()));
  found.argument += "; and " + answer.argument;
  return found;
}

}  // namespace sylver
