// The sums of some positive numbers, of any size and any gcd: a position of Conway's game.
//
// It is its gcd times a numerical semigroup, which is held as its Apéry set: the least member in
// each residue class modulo the least member of all.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sylver/semigroup/gap_set.hpp"

namespace sylver {

class Monoid {
 public:
  static constexpr int kLargestGenerator = 1'000'000'000;
  /// The limit on the least member divided by the gcd.
  static constexpr int kLargestModulus = 100'000;

  /// In the empty monoid nothing has been named, and the gcd is 0.
  Monoid() = default;
  /// Repeats and sums may occur, in any order. Throws BadInput, or TooLarge past a limit.
  explicit Monoid(std::vector<int> numbers);

  /// These two throw as the constructor does.
  void add(int x);
  [[nodiscard]] Monoid with(int x) const;
  [[nodiscard]] bool contains(std::int64_t x) const;

  /// The minimal generators, ascending.
  [[nodiscard]] const std::vector<int>& generators() const { return generators_; }
  [[nodiscard]] int gcd() const { return gcd_; }
  [[nodiscard]] bool finite() const { return gcd_ == 1; }

  // These describe the numerical semigroup that is left after dividing by the gcd, which must not
  // be 0. Its Frobenius number is -1 if it has no gaps.
  [[nodiscard]] int multiplicity() const { return static_cast<int>(apery_.size()); }
  [[nodiscard]] std::int64_t frobenius() const { return frobenius_; }
  [[nodiscard]] std::int64_t genus() const { return genus_; }
  /// How many gaps are congruent to `residue` modulo the multiplicity.
  [[nodiscard]] std::int64_t kunz(int residue) const { return apery_[residue] / multiplicity(); }

  bool operator==(const Monoid& other) const { return generators_ == other.generators_; }

 private:
  void adjoin(std::int64_t reduced);
  void count_gaps();

  std::vector<int> generators_;
  int gcd_ = 0;
  std::vector<std::int64_t> apery_;
  std::int64_t frobenius_ = -1;
  std::int64_t genus_ = 0;
};

std::size_t hash_value(const Monoid& monoid);

/// Gives the least member that the prime does not divide. The monoid must be finite.
int least_prime_to(const Monoid& monoid, int prime);

/// The monoid must be finite, with a Frobenius number of at most kLargestN.
GapSet gap_set_of(const Monoid& monoid);
/// The generators are in ascending order.
std::vector<int> minimal_generators(GapSet semigroup);

/// Writes the numbers as in "{4, 5}".
std::string in_braces(std::span<const int> numbers);
inline std::string in_braces(const Monoid& monoid) { return in_braces(monoid.generators()); }

}  // namespace sylver
