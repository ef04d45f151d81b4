// Blocks and the moves between them.
//
// The window is the top w numbers of 1..n. A block is what a position holds below the window. It
// is handled as `Members`, the mask of all that it and the root generate up to n, and is known by
// its `Key`, the part of that mask below the window. Both have bit 0, since 0 is a member.
#pragma once

#include <boost/container/static_vector.hpp>
#include <optional>

#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

/// The order in which blocks are solved, and which checkpoints rely on. Larger blocks come first,
/// because a move adds members. Among blocks of one size, the first lacks the least number in which
/// they differ: then a cube's last use comes soon after its first, and few cubes are live at once.
template <BitMask Key>
constexpr bool precedes(Key a, Key b) {
  if (popcount(a) != popcount(b)) return popcount(a) > popcount(b);
  return a != b && has(b, lsb(a ^ b));
}

template <BitMask MembersType, BitMask KeyType>
class Blocks {
 public:
  using Members = MembersType;
  using Key = KeyType;

  Blocks(const TableSpec& table, int window)
      : n_(table.n),
        window_(window),
        below_(table.n - window),
        root_(static_cast<Members>(~table.root.gaps())),
        forbidden_(static_cast<Members>(table.rules().forbidden)),
        key_numbers_(up_to<Key>(below_)),
        movable_(static_cast<Key>(table.rules().allowed) & key_numbers_ & ~Key{3}),
        dimensions_(static_cast<Word>(table.nameable() >> below_ >> 1) & (bit(window) - 1)),
        misere_(table.variant.misere) {
    assert(window >= 0 && window <= table.widest_window() && unsigned(n_) < 8 * sizeof(Members));
  }

  /// The greatest number below the window.
  [[nodiscard]] int below() const { return below_; }
  [[nodiscard]] Members root() const { return root_; }
  [[nodiscard]] Key key(Members block) const { return static_cast<Key>(block) & key_numbers_; }
  [[nodiscard]] Members with(Members block, int x) const { return adjoin(block, x, n_); }
  [[nodiscard]] bool is_block(Members members) const { return (members & forbidden_) == 0; }

  /// The numbers below the window that can be named.
  [[nodiscard]] Key moves(Members block) const { return static_cast<Key>(~block) & movable_; }

  [[nodiscard]] Members members(Key key) const {
    Members block = root_;
    while (const Key missing = key & ~static_cast<Key>(block)) block = with(block, lsb(missing));
    return block;
  }

  [[nodiscard]] Word free(Members block) const {
    return static_cast<Word>(~block >> below_ >> 1) & dimensions_;
  }

  [[nodiscard]] CubeShape shape(Members block) const {
    CubeShape shape{free(block), static_cast<Word>(block) & (bit(window_) - 2), 0};
    for (const int forbidden : Elements(static_cast<Word>(forbidden_ >> below_ >> 1))) {
      for (const int step : Elements(shape.steps & up_to(forbidden)))
        shape.barred |= bit(forbidden - step);
    }
    return shape;
  }

  /// In misère, returns the lane that has no option, if there is one. The only candidate is the
  /// lane in which just the barred numbers are still gaps.
  [[nodiscard]] std::optional<Word> stuck_lane(Members block, const CubeShape& shape) const {
    if (!misere_) return std::nullopt;
    const Members named = Members{shape.free & ~shape.barred} << below_ << 1;
    for (const int x : Elements(moves(block))) {
      if (is_block(with(block | named, x))) return std::nullopt;
    }
    return pext(shape.barred, shape.free);
  }

  /// Returns the words of all the root's children. No other block's children have more.
  [[nodiscard]] std::size_t most_child_words() const {
    std::size_t words = 0;
    for (const int x : Elements(moves(root_))) words += cube_words(popcount(free(with(root_, x))));
    return words;
  }

  /// Returns the lane of a position in the cube of its block, which has these free numbers.
  [[nodiscard]] Word lane(GapSet position, Word block_free) const {
    return pext(free(static_cast<Members>(~position.gaps())), block_free);
  }

  /// Returns the last block with a move to `block`, or `block` itself if it is the root's. The
  /// smallest block that reaches it by naming x is the one that its other generators generate.
  [[nodiscard]] Key last_parent(Key block) const {
    boost::container::static_vector<int, kLargestN> generators;
    for (Key made = key(root_); made != block; made = extend(made, generators.back())) {
      generators.push_back(lsb(block & ~made));
    }
    Key last = block;
    Key earlier = key(root_);
    for (std::size_t omitted = 0; omitted < generators.size(); ++omitted) {
      Key parent = earlier;
      for (auto i = omitted + 1; i < generators.size(); ++i) parent = extend(parent, generators[i]);
      if (precedes(last, parent)) last = parent;
      earlier = extend(earlier, generators[omitted]);
    }
    return last;
  }

 private:
  [[nodiscard]] Key extend(Key block, int x) const {
    return adjoin(block, x, below_) & key_numbers_;
  }

  int n_;
  int window_;
  int below_;
  Members root_;
  Members forbidden_;
  Key key_numbers_;
  Key movable_;
  Word dimensions_;
  bool misere_;
};

/// Calls `use` with the narrowest Blocks that can hold the table.
template <class Use>
decltype(auto) with_blocks(const TableSpec& table, int window, Use&& use) {
  if (table.n < kWordBits) return use(Blocks<Word, Word>(table, window));
  if (table.n - window < kWordBits) return use(Blocks<Wide, Word>(table, window));
  return use(Blocks<Wide, Wide>(table, window));
}

}  // namespace sylver
