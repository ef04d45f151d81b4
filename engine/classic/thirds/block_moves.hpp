// The moves between the shapes of one block, in the forms that the line solver reads.
//
// A *row* has one bit for each shape of the block. Rows follow one another without gaps, so that
// one loop over bytes combines many of them.
//
// Concurrency: the moves do not change once they are built.
#pragma once

#include "sylver/classic/shifts/atlas.hpp"
#include "sylver/classic/thirds/allowance.hpp"

namespace sylver::thirds {

using shifts::Apery;
using shifts::Atlas;
using shifts::Block;

/// This is a shape's place among those of its block. They ascend by genus.
using Place = std::uint16_t;
inline constexpr std::size_t kMostShapes = std::size_t{1} << 16;

using Bytes = std::vector<std::uint8_t>;
/// The kernels work on whole registers, so this many zero bytes follow the rows that they read.
inline constexpr std::size_t kSlack = 64;

inline bool bit_at(const std::uint8_t* row, std::size_t bit) {
  return ((row[bit / 8] >> (bit % 8)) & 1) != 0;
}
inline void set_bit(std::uint8_t* row, std::size_t bit) { row[bit / 8] |= 1 << (bit % 8); }

struct ShapeMoves {
  /// A move in the ideal's class leads to this shape, and lowers the shift by `drop`.
  struct Option {
    Place shape;
    std::uint16_t drop;
  };
  /// Adding the one number `member` turns one shape into the other.
  struct Edge {
    Place shape;
    std::uint16_t member;
    std::uint16_t rise = 0;  ///< Without its least member, an ideal has a shift this much higher.
  };

  std::vector<Option> options;
  std::vector<Edge> fills;     ///< These lead to the shapes with one more positive member.
  std::vector<Edge> removals;  ///< These lead to the shapes with one member less.
  std::vector<int> generators;
  std::vector<int> sum_generators;  ///< These generate the sums of two members.
  /// No move lowers a shift by more than this and leaves this shape, unless the shape is the block
  /// itself.
  int life = 0;
};

class BlockMoves {
 public:
  struct Child {
    int gap;
    Block block;
    /// Whether the gap plus any positive member is a member. If the sums of the two ideals hold a
    /// gap, they hold one of these.
    bool is_special;
    std::vector<Place> places;  ///< Each shape becomes this shape of the child.
    Bytes sources;              ///< For each shape of the child, a row has those that become it.
  };

  /// Throws OutOfMemory.
  BlockMoves(const Atlas& atlas, Block block, Allowance& allowance);

  [[nodiscard]] int count() const { return static_cast<int>(moves_.size()); }
  /// The block itself is the last of its shapes.
  [[nodiscard]] Place principal() const { return static_cast<Place>(count() - 1); }
  [[nodiscard]] Place place_of(shifts::Shape shape) const;
  [[nodiscard]] shifts::Shape shape_at(Place place) const { return shapes_[place]; }
  /// A row takes this many bytes.
  [[nodiscard]] std::size_t stride() const { return stride_; }
  /// Gives the row and the shape of a bit, counted from the start of the first row.
  [[nodiscard]] std::pair<int, Place> lane_at(std::size_t bit) const {
    const auto row = static_cast<std::size_t>((Wide{bit} * rows_per_bit_) >> kWordBits);
    return {static_cast<int>(row), static_cast<Place>(bit - (8 * stride_ * row))};
  }
  [[nodiscard]] int frobenius() const { return frobenius_; }
  /// A move that lowers a shift by at least this leaves nothing of the ideal.
  [[nodiscard]] int reach() const { return frobenius_ + 1; }

  const ShapeMoves& operator[](Place shape) const { return moves_[shape]; }
  [[nodiscard]] const std::vector<Child>& children() const { return children_; }

  /// Row d has the shapes from which a move leads to this one and lowers the shift by d.
  [[nodiscard]] std::span<const std::uint8_t> parents(Place shape) const {
    return {&parents_[parent_starts_[shape]],
            parent_starts_[shape + 1] - parent_starts_[shape] - kSlack};
  }
  [[nodiscard]] const std::uint8_t* sources(const Child& child, Place theirs) const {
    return &child.sources[theirs * spaced_];
  }
  /// Row i has the shapes that lack the Frobenius number less i.
  [[nodiscard]] const std::uint8_t* lacking() const { return lacking_.data(); }
  /// These two give one row, for a number up to the Frobenius number. They have the shapes that
  /// hold it, and those in which it is a sum of two members.
  [[nodiscard]] const std::uint8_t* holding(int x) const { return &holding_[x * spaced_]; }
  [[nodiscard]] const std::uint8_t* summing(int x) const { return &summing_[x * spaced_]; }

 private:
  void add_child(const Atlas& atlas, int gap, Block child);
  void link(const Atlas& atlas, Place shape);
  void list_members(const Atlas& atlas, Place shape);
  void list_parents();

  Lease lease_;
  std::vector<shifts::Shape> shapes_;
  std::size_t stride_;
  std::size_t spaced_;  ///< Rows that are read one at a time are padded to this many bytes.
  Word rows_per_bit_;   ///< It has 64 binary places, and spares a division.
  int frobenius_;
  std::vector<ShapeMoves> moves_;
  std::vector<Child> children_;
  Bytes parents_;
  std::vector<std::size_t> parent_starts_;
  Bytes lacking_;
  Bytes holding_;
  Bytes summing_;
};

}  // namespace sylver::thirds
