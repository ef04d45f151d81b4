// The kernels' common code. Each kernel's file includes it under its own instruction set, and
// supplies a class with
//
//     Cell, Vector   the word that holds a shape's state, and a register of them
//     Words          a register of 32-bit numbers
//     least(words)   the least of them
//     narrow(parts)  the cells that the numbers in one or two registers end in
//     kWindow        how many neighbouring cells a pick can choose among, a power of 2
//     pick(window, control)   for each cell of `control`, the cell that its low bits number
//
// A lane of shape I at shift t has h = t + genus(I) odd gaps, and every edge lowers h by one. So
// the states at h follow from those at h - 1, a register of neighbouring shapes at a time. Their
// edges of one class end close together, so a few picks replace all gathers.
//
// A state has P in bit 0, and R in its top m bits. The class of the number d has the place
// (d - genus) mod m, which is one lower in a parent than in its child, also across shifts. States
// are stored with R already turned by that one place.
#pragma once

#include "sylver/classic/shifts/kernel/kernel.hpp"

namespace sylver::shifts {
namespace {

template <class Four>
std::uint32_t least_of_four(Four words) {
  Four other = __builtin_shufflevector(words, words, 2, 3, 0, 1);
  words = words < other ? words : other;
  other = __builtin_shufflevector(words, words, 1, 0, 3, 2);
  return (words < other ? words : other)[0];
}

template <class Eight>
std::uint32_t least_of_eight(Eight words) {
  const auto low = __builtin_shufflevector(words, words, 0, 1, 2, 3);
  const auto high = __builtin_shufflevector(words, words, 4, 5, 6, 7);
  return least_of_four(low < high ? low : high);
}

template <class Machine>
class StepperOn final : public Stepper {
 public:
  explicit StepperOn(const Atlas& atlas)
      : atlas_(atlas),
        m_(atlas.residues().modulus()),
        stride_(room_for(atlas)),
        places_(atlas.shapes() + 1),
        first_picks_((stride_ / kWidth) + 1),
        states_(((m_ + 1) * stride_) + Machine::kWindow),
        open_(kSlices * stride_),
        copies_(kSlices * stride_) {}

  void solve(const BlockShapes& block, const BlockPass& pass) override {
    place_shapes(block);
    link(block);
    if (pass.history.empty()) {
      for (int h = 0; h <= m_; ++h) std::fill_n(plane(h), starts_.back(), 0);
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
        if (block_wins_at(t - pass.from)) end = std::min(end, finish_after(t, frobenius));
      }
    }
    unslice(block, up_to<Row>(end - 1 - pass.from) & (~Row{0} << (first - pass.from)), pass.rows);
  }

  std::size_t save(const BlockShapes& block, int to, std::span<std::byte> history) override {
    return history_entry_bytes(m_) == 2 ? save_as<std::uint16_t>(block, to, history.data())
                                        : save_as<std::uint32_t>(block, to, history.data());
  }

 private:
  using Cell = typename Machine::Cell;
  using Vector = typename Machine::Vector;
  using Words = typename Machine::Words;
  static constexpr int kCellBits = 8 * sizeof(Cell);
  static constexpr std::uint32_t kWidth = sizeof(Vector) / sizeof(Cell);
  /// A row is cut into slices of one cell, so that a register holds a slice of each of its shapes.
  static constexpr int kSlices = kPassShifts / kCellBits;
  static constexpr std::uint32_t kNowhere = -1;

  template <class T>
  struct alignas(sizeof(Vector)) PerShape {
    T at[kWidth];
  };

  /// Edges of one class, from the shapes of a register into one window. Its control has, for each
  /// shape, the classes served in the bits of R, and the cell of the window in the low bits.
  struct Pick {
    std::uint32_t window;
    std::uint32_t own;  ///< The bit of the edges' own class, in each cell that fits.
  };

  /// Each genus is padded to whole registers.
  static std::size_t room_for(const Atlas& atlas) {
    const std::size_t genera = atlas.genus(atlas.blocks() - 1) + 1;
    // An odd number of registers keeps the planes from sharing the sets of the cache.
    return (((atlas.shapes() / kWidth) + genera) | 1) * kWidth;
  }

  static Vector load(const Cell* from) {
    Vector vector;
    __builtin_memcpy(&vector, from, sizeof vector);
    return vector;
  }
  static void store(Cell* to, Vector vector) { __builtin_memcpy(to, &vector, sizeof vector); }

  /// An edge reaches back at most m shifts, so the states at m + 1 values of h are enough.
  [[nodiscard]] Cell* plane(int h) const { return &states_[h % (m_ + 1) * stride_]; }
  [[nodiscard]] int top_genus() const { return static_cast<int>(starts_.size()) - 2; }

  void place_shapes(const BlockShapes& block) {
    starts_.assign(1, 0);
    for (std::size_t genus = 0; genus + 1 < block.genus_starts.size(); ++genus) {
      std::uint32_t place = starts_.back();
      for (auto i = block.genus_starts[genus]; i < block.genus_starts[genus + 1]; ++i) {
        places_[block.shapes[i]] = ++place;
      }
      starts_.push_back((place + kWidth - 1) / kWidth * kWidth);
    }
  }

  void link(const BlockShapes& block) {
    picks_made_ = 0;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      const std::uint32_t end = block.genus_starts[genus + 1];
      std::uint32_t group = starts_[genus] / kWidth;
      for (std::uint32_t first = block.genus_starts[genus]; first < end; first += kWidth) {
        for (const Shape next : block.shapes.subspan(first).first(
                 std::min<std::size_t>(2 * kWidth, block.shapes.size() - first))) {
          __builtin_prefetch(&atlas_.set(next));
          __builtin_prefetch(atlas_.edges(next));
        }
        link_group(block.shapes.subspan(first, std::min(kWidth, end - first)), genus,
                   atlas_.members(block.block));
        first_picks_[++group] = picks_made_;
      }
    }
    for (const Shape shape : block.shapes) places_[shape] = 0;
  }

  void link_group(std::span<const Shape> shapes, int genus, const Apery& block) {
    const int m = m_;
    PerShape<Cell> least[kLargestModulus];
    PerShape<std::uint32_t> ends[kLargestModulus];
    const std::uint32_t* places = places_.data();
    for (std::uint32_t i = 0; i < kWidth; ++i) {
      const Shape shape = shapes[i < shapes.size() ? i : 0];
      const Apery& set = atlas_.set(shape);
      const Shape* edges = atlas_.edges(shape);
#pragma GCC unroll 8
      for (int r = 0; r < m; ++r) {
        least[r].at[i] = set[r];
        ends[r].at[i] = places[edges[r]];
      }
    }

    Cell bits[kLargestModulus];
    for (int r = 0, place = m - 1 - ((genus + m - 1) % m); r < m; ++r) {
      bits[r] = static_cast<Cell>(only(kCellBits - m + place));
      place = place + 1 == m ? 0 : place + 1;
    }
    reserve_picks(m * kWidth);
    for (int own = 0; own < m; ++own) {
      // An edge serves each class whose top gap it exceeds by a member of the block.
      Vector served{};
      for (int r = 0; r < m; ++r) {
        const auto member = static_cast<Cell>(block[own >= r ? own - r : own - r + m]);
        served = load(least[own].at) >= load(least[r].at) + member ? served | bits[r] : served;
      }
      cover(ends[own], served, bits[own]);
    }
  }

  /// Adds picks until every edge has one. An end is one more than a place, or 0 for no edge.
  void cover(const PerShape<std::uint32_t>& ends, Vector served, Cell own) {
    constexpr std::size_t kParts = sizeof ends / sizeof(Words);
    Words left[kParts];
    __builtin_memcpy(left, &ends, sizeof ends);
    for (Words& part : left) part -= 1;
    while (true) {
      std::uint32_t window =
          Machine::least(left[0] < left[kParts - 1] ? left[0] : left[kParts - 1]);
      if (window == kNowhere) return;
      // Where a window can afford it, whole registers are read, just as they were written.
      if constexpr (Machine::kWindow > kWidth) window -= window % kWidth;
      Words cells[kParts];
      for (std::size_t i = 0; i < kParts; ++i) {
        cells[i] = left[i] - window < Machine::kWindow ? left[i] - window : ~Words{};
        left[i] |= left[i] - window < Machine::kWindow ? ~Words{} : Words{};
      }
      const Vector cell = Machine::narrow(cells);
      store(controls_[picks_made_].at, cell < Machine::kWindow ? served | cell : Vector{});
      picks_[picks_made_++] = {window, own * (~0U / std::numeric_limits<Cell>::max())};
    }
  }

  void reserve_picks(std::size_t more) {
    if (picks_made_ + more <= picks_.size()) return;
    const std::size_t size = std::max<std::size_t>(2 * (picks_made_ + more), stride_ / kWidth * m_);
    const auto grow = [&]<class T>(PagedArray<T>& array) {
      PagedArray<T> larger(size);
      std::copy_n(array.data(), picks_made_, larger.data());
      array = std::move(larger);
    };
    grow(picks_);
    grow(controls_);
  }

  void slice(const BlockShapes& block, const Row* __restrict rows, Cell* __restrict slices) const {
    using Piece __attribute__((may_alias)) = Cell;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      const auto* pieces = reinterpret_cast<const Piece*>(rows + block.genus_starts[genus]);
      const std::uint32_t count = block.genus_starts[genus + 1] - block.genus_starts[genus];
      Cell* to = slices + (std::size_t{starts_[genus]} * kSlices);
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
      const Cell* __restrict from = &open_[std::size_t{starts_[genus]} * kSlices];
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
  [[nodiscard]] bool block_wins_at(int bit) const {
    const Cell slice =
        open_[(std::size_t{starts_[top_genus()]} * kSlices) + (bit / kCellBits * kWidth)];
    return ((slice >> bit % kCellBits) & 1) != 0;
  }

  /// A strip of w shifts works on w genera at a time, whose picks should stay in the cache.
  [[nodiscard]] int strip_width() const {
    constexpr std::size_t kCacheBytes = 384 * kKiB;
    constexpr std::size_t kWidest = 16;
    std::size_t most = 1;
    for (int genus = 0; genus <= top_genus(); ++genus) {
      most = std::max<std::size_t>(
          most, first_picks_[starts_[genus + 1] / kWidth] - first_picks_[starts_[genus] / kWidth]);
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

  template <bool Copies>
  void step(int genus, int bit, const Cell* before, Cell* now) {
    const Vector classes = Vector{} + static_cast<Cell>(~Word{0} << (kCellBits - m_));
    const Vector wrap = Vector{} + static_cast<Cell>(only(m_ - 1));
    const Vector lane = Vector{} + static_cast<Cell>(only(bit % kCellBits));
    const std::size_t slice = bit / kCellBits * kWidth;
    const Pick* picks = picks_.data();
    const PerShape<Cell>* controls = controls_.data();
    const std::uint32_t* first_picks = first_picks_.data();
    Cell* opens = open_.data() + slice;
    const Cell* copies = copies_.data() + slice;

    const std::size_t last = starts_[genus + 1];
    std::size_t pick = first_picks[starts_[genus] / kWidth];
    for (std::size_t place = starts_[genus]; place < last; place += kWidth) {
      Vector wins{};
      for (const std::size_t end = first_picks[(place / kWidth) + 1]; pick < end; ++pick) {
        const Vector control = load(controls[pick].at);
        const Vector child = Machine::pick(before + picks[pick].window, control);
        const auto own = reinterpret_cast<Vector>(Words{} + picks[pick].own);
        // The product moves the child's P to the edge's own class.
        wins |= (child | ((child * own) & own)) & control;
      }
      wins &= classes;
      Vector refuted = wins != 0 ? lane : Vector{};
      if constexpr (Copies) refuted &= ~load(copies + (place * kSlices));
      const Vector open = load(opens + (place * kSlices)) & ~refuted;
      store(opens + (place * kSlices), open);
      const Vector turned = ((wins >> 1) | (wins * wrap)) & classes;
      store(now + place, (open & lane) != 0 ? turned | 1 : turned);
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
        visit(plane(to - back + genus) + starts_[genus], static_cast<std::size_t>(end - first));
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
  std::size_t stride_;  ///< The cells of a plane.

  /// For each shape of the block being linked, one more than its place in a plane; otherwise 0.
  PagedArray<std::uint32_t> places_;
  std::vector<std::uint32_t> starts_;      ///< The place of each genus, and last the end.
  PagedArray<std::uint32_t> first_picks_;  ///< By register.
  PagedArray<Pick> picks_;
  PagedArray<PerShape<Cell>> controls_;
  std::uint32_t picks_made_ = 0;

  PagedArray<Cell> states_;
  PagedArray<Cell> open_;  ///< The lanes not yet known to be N: by register, slice and shape.
  PagedArray<Cell> copies_;
};

}  // namespace
}  // namespace sylver::shifts
