// The shapes and blocks above a root gE, for g = 2 or 3, and the moves between them.
//
// For g = 2, a position above the root that has an odd member is three things:
//
//     its block   the even members halved, a semigroup that contains E
//     its shift   the number t for which the least odd member is x = 2t + 1
//     its shape   the numbers d for which x + 2d is a member, an ideal of the block that holds 0
//
// For g = 3 the members prime to 3 fall in two classes, and each class has a shift and a shape.
//
// An ideal of a block is an ideal of E too, and so is the block itself. The ideals of E are
// therefore listed once, and a block's shapes are a subset of them, in the same order.
//
// Concurrency: an atlas does not change once it is built.
#pragma once

#include "sylver/classic/shifts/apery.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/workers.hpp"
#include "sylver/semigroup/bits.hpp"

namespace sylver::shifts {

/// Shapes and blocks are numbered by ascending genus, so a move leads to an earlier block.
using Shape = std::uint32_t;
using Block = std::uint32_t;

/// A row has one bit, a lane, for each shift of a pass.
using Row = Wide;
inline constexpr int kPassShifts = 128;

/// A lane is a finite position. Its least member that is prime to g is g * shift + 1 + arm.
struct Lane {
  Block block;
  Shape shape;
  int shift;
  // These are for g = 3. The shape and the shift above are those of the least member's class.
  int arm = 0;
  Shape other_shape = 0;
  int other_shift = 0;

  bool operator==(const Lane&) const = default;
};

/// These choices change the arithmetic and never a result.
struct Layout {
  int modulus = 0;        ///< It must be a member of E.
  bool mirrored = false;  ///< Reverses the order of the shapes, as far as the method allows.
};

/// Each shape s has a row, which starts at `bit` of `words[s * stride]`.
struct SumRows {
  const Word* words;
  std::size_t stride;
  int bit;
};

class Atlas {
 public:
  /// Throws OutOfMemory if it would take more than `most_bytes`, and Stopped.
  Atlas(const Monoid& root, Layout layout, std::uint64_t most_bytes, Workers& workers,
        const Budget& budget);

  static std::uint64_t bytes_per_shape(const Monoid& root, int modulus);

  [[nodiscard]] int gcd() const { return gcd_; }
  [[nodiscard]] const Residues& residues() const { return residues_; }
  [[nodiscard]] Shape shapes() const { return static_cast<Shape>(sets_.size()); }
  [[nodiscard]] Block blocks() const { return static_cast<Block>(blocks_.size()); }
  /// A mask with one bit for each shape takes this many words.
  [[nodiscard]] std::size_t mask_words() const { return (sets_.size() / kWordBits) + 1; }

  [[nodiscard]] const Apery& set(Shape shape) const { return sets_[shape]; }
  [[nodiscard]] const Apery& members(Block block) const { return sets_[blocks_[block]]; }
  [[nodiscard]] int frobenius(Block block) const { return residues_.frobenius(members(block)); }
  [[nodiscard]] int genus(Block block) const { return residues_.genus(members(block)); }
  /// Within a genus, the shapes with a larger least positive member come first.
  [[nodiscard]] Shape first_of_genus(int genus) const { return genus_starts_[genus]; }

  /// For each class, the shape with that class's top gap filled, or shapes() if that is no ideal.
  [[nodiscard]] const Shape* edges(Shape shape) const {
    return &edges_[std::size_t{shape} * residues_.modulus()];
  }
  /// For each shape, what becomes of it when g * `gap` is named.
  [[nodiscard]] const Shape* closures(int gap) const {
    return &closures_[std::size_t{gap_numbers_[gap]} * shapes()];
  }
  /// Gives the shifts from `from` on at which two odd members add up to 2 * `gap`.
  [[nodiscard]] SumRows shifts_with_sum(int gap, int from) const {
    assert(2 * from < gap);
    const int bit = top_sum_ - ((gap - 1) / 2) + from;
    const std::size_t first = sets_.size() * ((gap - 1) % 2) * sum_words_;
    return {&sums_[first + (bit / kWordBits)], sum_words_, bit % kWordBits};
  }

  void mask_of(Block block, std::span<Word> mask) const;
  /// Lists the shapes of the block, ascending. The last is the block itself.
  [[nodiscard]] std::vector<Shape> shapes_of(Block block) const;
  /// The set must be an ideal of E that holds 0.
  [[nodiscard]] Shape find(const Apery& set) const;

  /// Calls `visit(gap, child)` for each move g * `gap`, in ascending order.
  template <class Visit>
  void for_each_child(Block block, const Visit& visit) const {
    for (const int gap : gaps_) {
      const Shape after = closures(gap)[blocks_[block]];
      if (after != blocks_[block]) visit(gap, block_numbers_[after]);
    }
  }

  /// Whether `test(child)` holds for every child. Each is tested, even after one has failed.
  [[nodiscard]] bool all_children(Block block, const auto& test) const {
    bool all = true;
    for_each_child(block, [&](int, Block child) { all &= test(child); });
    return all;
  }

  /// These take a position above the root; the second takes a finite one.
  [[nodiscard]] Block block_of(const Monoid& position) const;
  [[nodiscard]] Lane lane_of(const Monoid& position) const;

  [[nodiscard]] Monoid position_of(Block block) const;
  /// Gives the position that the lane's members generate.
  [[nodiscard]] Monoid position_of(const Lane& lane) const;

 private:
  [[nodiscard]] bool precedes(const Apery& a, const Apery& b) const;

  void list_shapes(std::size_t most, Workers& workers, const Budget& budget);
  void link(Shape shape);
  void close_under(int gap);

  int gcd_;
  Residues residues_;
  bool mirrored_;
  Apery root_;
  std::vector<int> gaps_;
  std::vector<std::uint32_t> gap_numbers_;

  PagedArray<Apery> sets_;
  std::vector<Shape> genus_starts_;
  PagedArray<Shape> edges_;
  PagedArray<Shape> closures_;
  PagedArray<Word> closed_;  ///< For each gap, the mask of the shapes that it leaves as they are.

  /// The sums of two members of a shape, the even ones and then the odd. Bit i stands for twice
  /// top_sum_ - i, or for one more, so that ascending bits are ascending shifts.
  PagedArray<Word> sums_;
  int top_sum_;
  std::size_t sum_words_;

  std::vector<Shape> blocks_;
  PagedArray<Block> block_numbers_;  ///< The index is a shape.
};

}  // namespace sylver::shifts
