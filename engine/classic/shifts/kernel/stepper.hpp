// The odd moves of a block, played for a pass. Each kernel's file includes this under its own
// instruction set; picks.hpp says what it supplies.
//
// A lane of shape I at shift t has h = t + genus(I) odd gaps, and every edge lowers h by one. So
// the plane of states at h follows from that at h - 1, a register at a time. A state is stored with
// R already turned to the places that its parents use.
#pragma once

#include "sylver/classic/shifts/kernel/picks.hpp"

namespace sylver::shifts {
namespace {

template <class Machine>
class StepperOn final : public Stepper {
 public:
  explicit StepperOn(const Atlas& atlas)
      : atlas_(atlas),
        m_(atlas.residues().modulus()),
        linked_(atlas),
        stride_(linked_.stride()),
        states_(((m_ + 1) * stride_) + Machine::kWindow),
        open_(kSlices * stride_),
        copies_(kSlices * stride_) {}

  void solve(const BlockShapes& block, const BlockPass& pass) override {
    linked_.link(block);
    if (pass.history.empty()) {
      for (int h = 0; h <= m_; ++h) std::fill_n(plane(h), linked_.start(top_genus() + 1), 0);
    } else {
      history_entry_bytes(m_) == 2 ? restore<std::uint16_t>(block, pass)
                                   : restore<std::uint32_t>(block, pass);
    }
    slice(block, pass.rows.data(), open_.data());
    if (!pass.copies.empty()) slice(block, pass.copies.data(), copies_.data());

    const int frobenius = atlas_.frobenius(block.block);
    const int copies_end = pass.copies.empty() ? 0 : (frobenius + 1) / 2;
    const int first = std::max(pass.from, 1);
    const int strip = strip_width();
    int end = std::min(pass.to, pass.finish);
    for (int from = first; from < end; from += strip) {
      const int to = std::min(from + strip, end);
      step_strip(from, to, pass.from, copies_end);
      for (int t = from; t < to; ++t) {
        if (block_wins_at(t - pass.from))
          end = std::min(end, finish_after((2 * t) + 1, 2, frobenius));
      }
    }
    unslice(block, up_to<Row>(end - 1 - pass.from) & (~Row{0} << (first - pass.from)), pass.rows);
  }

  std::size_t save(const BlockShapes& block, int to, std::span<std::byte> history) override {
    return history_entry_bytes(m_) == 2 ? save_as<std::uint16_t>(block, to, history.data())
                                        : save_as<std::uint32_t>(block, to, history.data());
  }

 private:
  using Linked = Picks<Machine>;
  using Cell = typename Machine::Cell;
  using Vector = typename Machine::Vector;
  using Words = typename Machine::Words;
  static constexpr int kCellBits = Linked::kCellBits;
  static constexpr std::uint32_t kWidth = Linked::kWidth;
  /// A row is cut into slices of one cell, so that a register holds a slice of each of its shapes.
  static constexpr int kSlices = kPassShifts / kCellBits;

  /// An edge reaches back at most m shifts, so the states at m + 1 values of h are enough.
  [[nodiscard]] Cell* plane(int h) const { return &states_[h % (m_ + 1) * stride_]; }
  [[nodiscard]] int top_genus() const { return linked_.top_genus(); }

  void slice(const BlockShapes& block, const Row* __restrict rows, Cell* __restrict slices) const {
    using Piece __attribute__((may_alias)) = Cell;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      const auto* pieces = reinterpret_cast<const Piece*>(rows + block.genus_starts[genus]);
      const std::uint32_t count = block.genus_starts[genus + 1] - block.genus_starts[genus];
      Cell* to = slices + (linked_.start(genus) * kSlices);
      for (std::uint32_t first = 0; first < count; first += kWidth) {
        // The rows after the last of a genus go along as padding, which nothing reads.
        for (std::uint32_t i = 0; i < kWidth; ++i) {
          for (int s = 0; s < kSlices; ++s) to[(s * kWidth) + i] = pieces[(i * kSlices) + s];
        }
        pieces += kWidth * kSlices;
        to += kWidth * kSlices;
      }
    }
  }

  void unslice(const BlockShapes& block, Row solved, std::span<Row> rows) const {
    using Piece __attribute__((may_alias)) = Cell;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      auto* __restrict pieces = reinterpret_cast<Piece*>(&rows[block.genus_starts[genus]]);
      const std::uint32_t count = block.genus_starts[genus + 1] - block.genus_starts[genus];
      const Cell* __restrict from = &open_[linked_.start(genus) * kSlices];
      for (std::uint32_t first = 0; first < count; first += kWidth) {
        for (std::uint32_t i = 0; i < kWidth; ++i) {
          for (int s = 0; s < kSlices; ++s) pieces[(i * kSlices) + s] = from[(s * kWidth) + i];
        }
        pieces += kWidth * kSlices;
        from += kWidth * kSlices;
      }
    }
    for (Row& row : rows) row &= solved;
  }

  /// Whether the shape that is the block itself is P in this bit of its row.
  [[nodiscard]] bool block_wins_at(int column) const {
    const Cell slice =
        open_[(linked_.start(top_genus()) * kSlices) + (column / kCellBits * kWidth)];
    return ((slice >> column % kCellBits) & 1) != 0;
  }

  /// A strip of w shifts works on w genera at a time, whose picks should stay in the cache.
  [[nodiscard]] int strip_width() const {
    constexpr std::size_t kCacheBytes = 384 * kKiB;
    constexpr std::size_t kWidest = 16;
    std::size_t most = 1;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      most = std::max<std::size_t>(most, linked_.first_picks()[linked_.start(genus + 1) / kWidth] -
                                             linked_.first_picks()[linked_.start(genus) / kWidth]);
    }
    return static_cast<int>(
        std::clamp<std::size_t>(kCacheBytes / (most * sizeof(Vector)), 2, kWidest));
  }

  void step_strip(int from, int to, int pass_from, int copies_end) {
    for (int h = from; h < to + top_genus(); ++h) {
      const Cell* before = plane(h - 1);
      Cell* now = plane(h);
      for (int genus = std::max(0, h - to + 1); genus <= std::min(top_genus(), h - from); ++genus) {
        const int t = h - genus;
        t < copies_end ? step<true>(genus, t - pass_from, before, now)
                       : step<false>(genus, t - pass_from, before, now);
      }
    }
  }

  static Vector everywhere(Word bits) {
    const auto cell = static_cast<Cell>(bits);
    return Vector{} + cell;
  }

  template <bool Copies>
  void step(int genus, int column, const Cell* before, Cell* now) {
    const Vector classes = everywhere(~Word{0} << (kCellBits - m_));
    const Vector wrap = everywhere(bit(m_ - 1));
    const Vector lane = everywhere(bit(column % kCellBits));
    const std::size_t slice = column / kCellBits * kWidth;
    const auto* picks = linked_.picks();
    const auto* controls = linked_.controls();
    const std::uint32_t* first_picks = linked_.first_picks();
    Cell* opens = open_.data() + slice;
    const Cell* copies = copies_.data() + slice;

    const std::size_t last = linked_.start(genus + 1);
    std::size_t pick = first_picks[linked_.start(genus) / kWidth];
    for (std::size_t place = linked_.start(genus); place < last; place += kWidth) {
      Vector wins{};
      for (const std::size_t end = first_picks[(place / kWidth) + 1]; pick < end; ++pick) {
        const Vector control = Linked::load(controls[pick].at);
        const Vector child = Machine::pick(before + picks[pick].window, control);
        const auto own = reinterpret_cast<Vector>(Words{} + picks[pick].own);
        // The product moves the child's P to the edge's own class.
        wins |= (child | ((child * own) & own)) & control;
      }
      wins &= classes;
      Vector refuted = wins != 0 ? lane : Vector{};
      if constexpr (Copies) refuted &= ~Linked::load(copies + (place * kSlices));
      const Vector open = Linked::load(opens + (place * kSlices)) & ~refuted;
      Linked::store(opens + (place * kSlices), open);
      const Vector turned = ((wins >> 1) | (wins * wrap)) & classes;
      Linked::store(now + place, (open & lane) != 0 ? turned | 1 : turned);
    }
  }

  /// Calls `visit(states, count)` for the states that edges from shift `to` on lead back to. The
  /// only edge into a shape from a later shift spans the shape's least positive member.
  template <class Visit>
  void for_each_remembered(const BlockShapes& block, int to, const Visit& visit) const {
    for (int genus = 0; genus <= top_genus(); ++genus) {
      const Shape* first = &block.shapes[block.genus_starts[genus]];
      const Shape* end = block.shapes.data() + block.genus_starts[genus + 1];
      for (int back = 1; back <= m_ && end != first; ++back) {
        end = std::partition_point(first, end, [&](Shape shape) {
          return atlas_.residues().least_positive(atlas_.set(shape)) >= back;
        });
        visit(plane(to - back + genus) + linked_.start(genus),
              static_cast<std::size_t>(end - first));
      }
    }
  }

  template <class Entry>
  std::size_t save_as(const BlockShapes& block, int to, std::byte* history) const {
    std::byte* next = history;
    const int drop = kCellBits - m_ - 1;
    for_each_remembered(block, to, [&](const Cell* __restrict states, std::size_t count) {
      std::byte* __restrict into = next;
      for (std::size_t i = 0; i < count; ++i) {
        const auto entry = static_cast<Entry>((states[i] >> drop) | (states[i] & 1));
        __builtin_memcpy(into + (i * sizeof entry), &entry, sizeof entry);
      }
      next += count * sizeof(Entry);
    });
    return next - history;
  }

  template <class Entry>
  void restore(const BlockShapes& block, const BlockPass& pass) {
    const std::byte* next = pass.history.data();
    const int drop = kCellBits - m_ - 1;
    for_each_remembered(block, pass.from, [&](Cell* __restrict states, std::size_t count) {
      const std::byte* __restrict from = next;
      for (std::size_t i = 0; i < count; ++i) {
        Entry entry;
        __builtin_memcpy(&entry, from + (i * sizeof entry), sizeof entry);
        states[i] = static_cast<Cell>(((entry & ~1U) << drop) | (entry & 1U));
      }
      next += count * sizeof(Entry);
    });
  }

  const Atlas& atlas_;
  int m_;
  Linked linked_;
  std::size_t stride_;

  PagedArray<Cell> states_;
  PagedArray<Cell> open_;  ///< The lanes not yet known to be N: by register, slice and shape.
  PagedArray<Cell> copies_;
};

template <class Machine>
std::unique_ptr<Stepper> make_stepper(const Atlas& atlas) {
  return std::make_unique<StepperOn<Machine>>(atlas);
}

/// A narrow cell will do if the bits that number the cells of a window leave one for each class.
template <class Narrow, class Other>
std::unique_ptr<Stepper> make_narrowest_stepper(const Atlas& atlas) {
  const bool fits =
      atlas.residues().modulus() <= Picks<Narrow>::kCellBits - lsb(Word{Narrow::kWindow});
  return fits ? make_stepper<Narrow>(atlas) : make_stepper<Other>(atlas);
}

}  // namespace
}  // namespace sylver::shifts
