// The classical invariants of a numerical semigroup, named as in GAP's numericalsgps.
#pragma once

#include <cstdint>
#include <vector>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

class NumericalSemigroup : private Monoid {
 public:
  /// A longer list of gaps, or a larger Apéry set, is refused with TooLarge.
  static constexpr std::int64_t kLongestList = 50'000'000;

  /// Throws BadInput unless the gcd is 1, or TooLarge past the limits of a Monoid.
  explicit NumericalSemigroup(std::vector<int> generators);

  using Monoid::frobenius;
  using Monoid::generators;
  using Monoid::genus;
  using Monoid::multiplicity;
  [[nodiscard]] bool contains(std::int64_t x) const { return x >= 0 && Monoid::contains(x); }

  [[nodiscard]] std::vector<std::int64_t> gaps() const;
  /// Element i is the least member that is congruent to i. Throws BadInput unless `modulus` is a
  /// positive member.
  [[nodiscard]] std::vector<std::int64_t> apery_set(std::int64_t modulus) const;
  /// These are the integers outside it that become members on adding any positive member.
  [[nodiscard]] std::vector<std::int64_t> pseudo_frobenius() const;
  [[nodiscard]] bool is_symmetric() const { return 2 * genus() == frobenius() + 1; }
  [[nodiscard]] bool is_pseudo_symmetric() const { return 2 * genus() == frobenius() + 2; }

 private:
  [[nodiscard]] std::int64_t least_congruent(int residue) const {
    return (kunz(residue) * multiplicity()) + residue;
  }
};

}  // namespace sylver
