// Moves inside the window. Each clears one dimension, so a lane is P when it is a candidate (no
// other move reaches P) and no lane one dimension below it is P. A lane that is no position copies
// one below it instead. Both rules look only downwards, so iterating them within a vector ends at
// their one fixed point, usually in a few rounds.
#pragma once

#include "sylver/tablebase/kernel/gather.hpp"

namespace sylver::kernel {

template <class Isa>
Word settle_word(const CubeShape& shape, Word candidates) {
  const int dimensions = popcount(shape.free);
  std::array<Word, kWordDimensions> copies{};  // Lanes that copy the lane without dimension z.
  int y = 0;
  for (const int number : Elements(shape.free)) {
    for (const int z : Elements(Isa::extract(shape.steps << number, shape.free))) {
      copies[z] |= kLanesWith[z] & ~kLanesWith[y];
      candidates &= ~copies[z];
    }
    if (has(shape.barred, number)) candidates &= kLanesWith[y];
    ++y;
  }
  for (Word p = candidates;;) {
    Word reached = 0;
    Word copied = 0;
    for (int d = 0; d < dimensions; ++d) {
      const Word below = (p << bit(d)) & kLanesWith[d];
      reached |= below;
      copied |= below & copies[d];
    }
    const Word next = (candidates & ~reached) | copied;
    if (next == p) return p;
    p = next;
  }
}

template <class Isa>
class Settler {
 public:
  using Vector = typename Isa::Vector;

  struct Lanes {
    Vector candidates;
    Vector copied;
    Vector p;
  };

  explicit Settler(const CubeShape& shape) {
    int y = 0;
    for (const int number : Elements(shape.free)) {
      for (const int z : Elements(Isa::extract(shape.steps << number, shape.free))) add_step(y, z);
      if (has(shape.barred, number)) bar(y);
      ++y;
    }
    // A cube smaller than a vector leaves the upper lanes empty.
    for (; y < kInner; ++y) positions_ &= ~lanes_with(y);
  }

  /// Whether every lane is a position, as in most large cubes.
  [[nodiscard]] bool is_plain() const {
    return stepped_ == 0 && outer_barred_ == 0 && !Isa::any(~positions_);
  }

  /// Settles vectors that do not depend on one another; together they hide each other's latency.
  /// `reached[i]` marks the lanes of vector `start + i` that cannot be P for another reason, and
  /// `out` holds all earlier vectors.
  template <bool IsPlain, std::size_t... I, std::size_t Size>
  [[gnu::always_inline]] void settle(const std::array<Vector, Size>& reached, Word start,
                                     Word* out) const {
    std::array<Lanes, sizeof...(I)> group = {prepare<IsPlain>(reached[I], start + I, out)...};
    settle<IsPlain>(group);
    std::size_t member = 0;
    (Vectors<Isa>::store(out, start + I, group[member++].p), ...);
  }

  /// Applies the rules along the dimensions inside the vectors.
  template <bool IsPlain, std::size_t Size>
  [[gnu::always_inline]] void settle(std::array<Lanes, Size>& group) const {
    if (IsPlain || stepped_ == 0) return settle_without_copies(group);
    if (inner_copies_) return iterate_with_copies(group);
      // Lanes that copy another vector are settled already.
#pragma GCC unroll 4
    for (Lanes& lanes : group) lanes.candidates &= ~Isa::from_any_below(lanes.copied);
    settle_without_copies(group);
#pragma GCC unroll 4
    for (Lanes& lanes : group) lanes.p |= lanes.copied;
  }

  /// Returns the lanes of a vector that are positions. Calls `copy(from, lanes)` for the lanes that
  /// copy those of another vector.
  template <class Copy>
  [[gnu::always_inline]] Vector positions(Word index, const Copy& copy) const {
    Vector positions = (outer_barred_ & ~index) == 0 ? positions_ : Vector{};
    for (const int d : Elements(index & (stepped_ >> kInner))) {
      const Vector copies =
          (outer_causes_[kInner + d] & ~index) == 0 ? copies_[kInner + d] : ~Vector{};
      copy(index - bit(d), copies);
      positions &= ~copies;
    }
    return positions;
  }

 private:
  static constexpr int kInner = Isa::kDimensions;

  /// This is a struct because a lambda would not be compiled for the kernel's instruction set.
  struct CopyLanes {
    const Word* out;
    Vector& copied;
    [[gnu::always_inline]] void operator()(Word from, Vector lanes) const {
      copied |= lanes & Vectors<Isa>::load(out, from);
    }
  };

  static Vector lanes_with(int dimension) {
    std::array<Word, Vectors<Isa>::kWords> words{};
    for (Word i = 0; i < words.size(); ++i) {
      if (dimension < kWordDimensions) {
        words[i] = kLanesWith[dimension];
      } else if (has(i, dimension - kWordDimensions)) {
        words[i] = ~Word{0};
      }
    }
    return Vectors<Isa>::load(words.data(), 0);
  }

  /// Naming dimension y takes the higher dimension z out of play.
  void add_step(int y, int z) {
    if (!has(stepped_, z)) {
      copies_[z] = Vector{};
      outer_causes_[z] = 0;
      stepped_ |= bit(z);
    }
    if (y >= kInner) {
      outer_causes_[z] |= bit(y - kInner);
    } else if (z >= kInner) {
      copies_[z] |= ~lanes_with(y);
    } else {
      copies_[z] |= lanes_with(z) & ~lanes_with(y);
      positions_ &= ~copies_[z];
      inner_copies_ = true;
    }
  }

  void bar(int y) {
    if (y < kInner) {
      positions_ &= lanes_with(y);
    } else {
      outer_barred_ |= bit(y - kInner);
    }
  }

  /// Applies the rules along the dimensions outside the vector.
  template <bool IsPlain>
  [[gnu::always_inline]] Lanes prepare(Vector reached, Word index, const Word* out) const {
    Vector copied{};
    if constexpr (IsPlain) return {~reached, copied, Vector{}};
    const Vector candidates = positions(index, CopyLanes{out, copied}) & ~reached;
    return {candidates, copied, Vector{}};
  }

  template <int... D>
  [[nodiscard]] Vector copy_inner(Vector p, std::integer_sequence<int, D...> /*all*/) const {
    return ((has(stepped_, D) ? Isa::template from_below<D>(p) & copies_[D] : Vector{}) | ...);
  }

  template <std::size_t Size>
  [[gnu::always_inline]] void iterate_with_copies(std::array<Lanes, Size>& group) const {
    for (Lanes& lanes : group) lanes.p = lanes.candidates | lanes.copied;
    for (Vector changed = ~Vector{}; Isa::any(changed);) {
      changed = Vector{};
#pragma GCC unroll 4
      for (Lanes& lanes : group) {
        const Vector next = (lanes.candidates & ~Isa::from_any_below(lanes.p)) | lanes.copied |
                            copy_inner(lanes.p, std::make_integer_sequence<int, kInner>());
        changed |= next ^ lanes.p;
        lanes.p = next;
      }
    }
  }

  /// Gives the P-positions if those of the round before are right.
  [[gnu::always_inline]] static Vector round(Vector candidates, Vector p) {
    if constexpr (requires { Isa::settle_bytes(p); }) {
      return Isa::settle_bytes(candidates & ~Isa::from_bytes_below(p));
    } else {
      return candidates & ~Isa::from_any_below(p);
    }
  }

  /// Hardly any group is done in fewer rounds, so these need no test, which might be mispredicted.
  static constexpr int kSureRounds = 2;

  template <std::size_t Size>
  [[gnu::always_inline]] static void settle_without_copies(std::array<Lanes, Size>& group) {
#pragma GCC unroll 4
    for (Lanes& lanes : group) {
      lanes.p = lanes.candidates;
      if constexpr (requires { Isa::settle_bytes(lanes.p); }) lanes.p = Isa::settle_bytes(lanes.p);
    }
#pragma GCC unroll 4
    for (int i = 0; i < kSureRounds; ++i) {
#pragma GCC unroll 4
      for (Lanes& lanes : group) lanes.p = round(lanes.candidates, lanes.p);
    }
    for (Vector changed = ~Vector{}; Isa::any(changed);) {
      changed = Vector{};
#pragma GCC unroll 4
      for (Lanes& lanes : group) {
        const Vector next = round(lanes.candidates, lanes.p);
        changed |= next ^ lanes.p;
        lanes.p = next;
      }
    }
  }

  Vector positions_ = ~Vector{};  ///< Lanes that the inner dimensions leave as positions.
  Word outer_barred_ = 0;
  Word stepped_ = 0;                          ///< Some step leads to each of these dimensions z.
  std::array<Vector, kWordBits> copies_;      ///< An inner y makes these lanes copy along z.
  std::array<Word, kWordBits> outer_causes_;  ///< These outer y make all lanes copy along z.
  bool inner_copies_ = false;
};

}  // namespace sylver::kernel
