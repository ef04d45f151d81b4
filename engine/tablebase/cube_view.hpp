// A solved cube as the positions that it stands for.
#pragma once

#include <array>

#include "sylver/semigroup/gap_set.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"

namespace sylver {

class CubeView {
 public:
  /// `gaps` are those of the block's own position, and `below` is the last number below the window.
  CubeView(Wide gaps, int below, const CubeShape& shape, const Word* lanes);

  [[nodiscard]] std::size_t words() const { return cube_words(dimensions_); }
  /// The lanes of a word that are positions, and not copies or barred.
  [[nodiscard]] Word positions(Word index) const;
  /// The positions of a word that have the nim-value of the pass.
  [[nodiscard]] Word valued(Word index) const { return lanes_[index] & positions(index); }
  [[nodiscard]] GapSet position(Word index, int lane) const;
  /// Whether the positions of a word are sure to share their multiplicity and Frobenius number.
  [[nodiscard]] bool fixes_both_ends(Word index) const {
    return index != 0 && GapSet(fixed_gaps_).multiplicity() < numbers_[0];
  }
  /// Whether naming a free number can make a sum of one that may not be named. The genus then does
  /// not follow from the number of a lane's dimensions.
  [[nodiscard]] bool takes_others() const { return takes_others_; }

 private:
  Wide fixed_gaps_;
  int dimensions_ = 0;
  const Word* lanes_;
  std::array<int, kWordBits> numbers_{};  ///< Each dimension stands for a number.
  /// If dimension d is a gap, then so are the dimensions in needs_[d].
  std::array<Word, kWordBits> needs_{};
  Word constrained_ = 0;  ///< These dimensions have needs.
  Word always_gaps_;
  /// Naming dimension d makes sums of the numbers in taken_with_[d], which may not be named.
  std::array<Wide, kWordBits> taken_with_;
  bool takes_others_ = false;
};

}  // namespace sylver
