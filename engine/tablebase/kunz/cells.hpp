// What a Kunz table keeps of one position, and the class recurrence that fills it in.
#pragma once

#include <bit>
#include <boost/container/static_vector.hpp>

#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver::kunz {

/// A child is the position with one gap fewer in class `own`. Every move of a `served` class fills
/// that gap. So the move either names the gap and leads to the child, or has the same result as
/// from the child.
template <class Unit>
struct Child {
  const Unit* cell;
  unsigned served;  ///< A bit for each class.
  int own;
  bool is_allowed;  ///< Whether the gap may be named.
};
template <class Unit>
using Children = boost::container::static_vector<Child<Unit>, kLargestModulus>;

/// Bit 0 is set if the position is P, and bit r if a move of class r wins.
class OutcomeCells {
 public:
  using Unit = std::uint16_t;

  static constexpr std::size_t units() { return 1; }
  /// Any value above 0 stands for N.
  static int value(const Unit* cell) { return 1 - (*cell & 1); }

  /// `wins_stuck()` tells whether the position has no option in misère.
  static void solve(const Children<Unit>& children, Unit* cell, const auto& wins_stuck) {
    unsigned winning = 0;
    for (const Child<Unit>& child : children) {
      winning |=
          (*child.cell & child.served) | ((*child.cell & unsigned{child.is_allowed}) << child.own);
    }
    *cell = winning == 0 && !wins_stuck() ? 1 : winning;
  }
};

/// The nim-value, and for each class the set of the values that its moves reach.
class NimCells {
 public:
  using Unit = Word;
  /// This is thrown if a nim-value is too high for the sets of values.
  struct TooNarrow {};

  NimCells(int modulus, int set_words) : classes_(modulus - 1), set_words_(set_words) {}

  [[nodiscard]] std::size_t units() const { return 1 + (classes_ * set_words_); }
  static int value(const Unit* cell) { return static_cast<int>(*cell); }

  void solve(const Children<Unit>& children, Unit* cell, const auto& wins_stuck) const {
    std::size_t mex = set_words_ * kWordBits;
    for (std::size_t word = set_words_; word-- > 0;) {
      const std::size_t first = word * classes_;
      Word reached = 0;
      for (const Child<Unit>& child : children) {
        for (const int r : Elements(Word{child.served})) {
          reached |= cell[first + r] = child.cell[first + r];
        }
        if (child.is_allowed && *child.cell / kWordBits == word) {
          reached |= cell[first + child.own] |= bit(value(child.cell) % kWordBits);
        }
      }
      if (~reached != 0) mex = (word * kWordBits) + std::countr_one(reached);
    }
    if (mex == set_words_ * kWordBits) throw TooNarrow();
    *cell = mex == 0 && wins_stuck() ? 1 : mex;
  }

 private:
  std::size_t classes_;
  std::size_t set_words_;
};

}  // namespace sylver::kunz
