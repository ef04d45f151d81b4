// Solves one block for one pass, in working space for one thread: first the even moves, from the
// rows of its children, and then the odd ones.
#pragma once

#include <cstring>

#include "sylver/classic/shifts/kernel/kernel.hpp"

namespace sylver::shifts {

class BlockSolver {
 public:
  BlockSolver(const Atlas& atlas, const Kernel& kernel)
      : atlas_(atlas),
        kernel_(kernel),
        stepper_(kernel.make_stepper(atlas)),
        mask_(atlas.mask_words()),
        shapes_(atlas.shapes()),
        indexed_rows_(atlas.mask_words() + atlas.shapes() + kSpareRows),
        copies_(atlas.shapes() + kSpareRows),
        buffer_((largest_blob(atlas) / sizeof(Row)) + 1),
        history_(largest_blob(atlas)) {}

  /// Bounds the memory of one solver, for an atlas of this size.
  static double bytes(double shapes, int genus, int modulus) {
    const auto history = static_cast<double>(modulus * history_entry_bytes(modulus));
    // A stepper pads each genus to a register of 64 bytes. A shape takes up to two controls of four
    // bytes a class, twice over while their array grows.
    const double cells = shapes + (16.0 * (genus + 2));
    return (cells * ((4.0 * (modulus + 2)) + (2 * sizeof(Row)) + (16.0 * modulus))) +
           (shapes * (sizeof(Shape) + (3.0 * sizeof(Row)) + (2 * history))) + (64.0 * kKiB);
  }

  /// Rows or a history can take at most this much.
  static std::size_t largest_blob(const Atlas& atlas) {
    const int m = atlas.residues().modulus();
    const std::size_t front = sizeof(Word) * ((kLargestFrobenius / kPassShifts) + 2);
    return std::max((atlas.mask_words() + atlas.shapes()) * sizeof(Row),
                    front + (std::size_t{atlas.shapes()} * m * history_entry_bytes(m)));
  }

  /// Starts on the shifts from `from` on.
  void begin(Block block, int from) {
    atlas_.mask_of(block, mask_);
    std::size_t count = 0;
    for (std::size_t word = 0; word < mask_.size(); ++word) {
      indexed_rows_[word] = (Row{mask_.size() + count} << kWordBits) | mask_[word];
      for (const int bit : Elements(mask_[word])) {
        shapes_[count++] = static_cast<Shape>((word * kWordBits) + bit);
      }
    }
    block_.block = block;
    block_.shapes = shapes_.span().first(count);
    block_.genus_starts.clear();
    for (int genus = 0; genus <= atlas_.genus(block) + 1; ++genus) {
      const auto first = std::ranges::lower_bound(block_.shapes, atlas_.first_of_genus(genus));
      block_.genus_starts.push_back(static_cast<std::uint32_t>(first - block_.shapes.begin()));
    }

    from_ = from;
    has_copies_ = 2 * from < atlas_.frobenius(block);
    std::fill_n(rows().begin(), count, 0);
    if (has_copies_) std::fill_n(copies_.data(), count, 0);
  }

  /// Takes in the even move 2 * `gap`. `rows` is empty if the child has no P lane in this pass.
  void add_child(int gap, IndexedRows rows) {
    const EvenMove move = {atlas_.closures(gap), rows};
    if (is_special(gap)) {
      kernel_.add_special_move(block_.shapes, move, atlas_.shifts_with_sum(gap, from_),
                               this->rows().data(), copies_.data());
    } else if (!rows.empty()) {
      kernel_.add_move(block_.shapes, move, this->rows().data());
    }
  }

  /// Every child must have been added first, and the special ones after the others.
  void solve(int to, int finish, std::span<const std::byte> history) {
    assert(from_ < to && to <= from_ + kPassShifts && (from_ == 0 || !history.empty()));
    for (Row& row : rows()) row = ~row;
    const std::size_t copies = has_copies_ ? block_.shapes.size() : 0;
    stepper_->solve(block_, {from_, to, finish, rows(), copies_.span().first(copies), history});
  }

  /// Whether two odd members can make the gap a sum, and no larger gap with it. A lane in which
  /// any gap is a sum has such a one. It is no position, and copies its value from that child.
  [[nodiscard]] bool is_special(int gap) const {
    return 2 * from_ < gap && atlas_.residues().is_special(atlas_.members(block_.block), gap);
  }

  [[nodiscard]] const BlockShapes& shapes() const { return block_; }

  [[nodiscard]] std::span<Row> rows() const {
    return indexed_rows_.span().subspan(mask_.size(), block_.shapes.size());
  }

  [[nodiscard]] IndexedRows indexed_rows() const {
    return indexed_rows_.span().first(mask_.size() + block_.shapes.size());
  }

  /// Gives `front` and then the history at the end of a whole pass, valid until the next call.
  std::span<const std::byte> history(std::span<const Word> front) {
    std::memcpy(history_.data(), front.data(), front.size_bytes());
    const std::size_t size =
        stepper_->save(block_, from_ + kPassShifts, history_.span().subspan(front.size_bytes()));
    return history_.span().first(front.size_bytes() + size);
  }

  /// This is room for a blob that is fetched from disk.
  [[nodiscard]] std::span<std::byte> buffer() const {
    return std::as_writable_bytes(buffer_.span());
  }

 private:
  const Atlas& atlas_;
  const Kernel& kernel_;
  std::unique_ptr<Stepper> stepper_;

  BlockShapes block_;
  int from_ = 0;
  bool has_copies_ = false;
  std::vector<Word> mask_;
  PagedArray<Shape> shapes_;
  /// The index, and then the rows. Until solve(), a set bit of a row means N.
  PagedArray<Row> indexed_rows_;
  PagedArray<Row> copies_;
  PagedArray<Row> buffer_;
  PagedArray<std::byte> history_;
};

}  // namespace sylver::shifts
