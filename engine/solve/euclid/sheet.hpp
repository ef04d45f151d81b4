// Euclid's game for numbers of any size: small sheets by search, the others by the gcd argument.
//
// Every difference is a multiple of the gcd and is below the largest number. A sheet with no move
// is closed under differences, so it holds the gcd, and then every multiple of it up to the largest
// number. So all games from one sheet have the same length.
#pragma once

#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"

namespace sylver {

class Sheet {
 public:
  static constexpr Number kLargestNumber = 1'000'000'000'000'000'000;
  static constexpr std::size_t kMostNumbers = 200;

  /// Takes two or more numbers in any order, and equal ones are written once. Throws BadInput.
  explicit Sheet(std::vector<Number> numbers);
  /// Makes a sheet again from its numbers(), of which there may be only one.
  static Sheet holding(std::vector<Number> numbers);

  /// The numbers ascend, and so do the moves.
  [[nodiscard]] const std::vector<Number>& numbers() const { return numbers_; }
  [[nodiscard]] bool contains(Number x) const;
  /// Lists the differences that are not written yet.
  [[nodiscard]] std::vector<Number> moves() const;
  /// Throws BadInput unless `move` is one of moves().
  void write(Number move);

  [[nodiscard]] Number gcd() const { return gcd_; }
  [[nodiscard]] Number largest() const { return numbers_.back(); }
  /// The gcd argument gives this.
  [[nodiscard]] Number moves_left() const { return (largest() / gcd_) - std::ssize(numbers_); }

 private:
  std::vector<Number> numbers_;
  Number gcd_ = 0;
};

/// Throws BadInput unless the method applies to the sheet.
void check_euclid(const Sheet& sheet, Method method);

/// Throws as check_euclid() does, or Stopped.
Answer solve_euclid(const Sheet& sheet, Method method, const Budget& budget);

}  // namespace sylver
