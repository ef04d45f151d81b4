// Moves inside the window. Each clears one dimension, so a lane is P when it is a candidate (no
// other move reaches P) and no lane one dimension below it is P. A lane that is no position copies
// one below it instead. Both rules look only downwards, so iterating them within a vector ends at
// their one fixed point, usually in a few rounds. A large cube takes only one, in skew.hpp.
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

/// Marks the lanes that are one dimension above a set lane, along the dimensions from `D` up.
template <class Isa, int D = 0, class Vector>
[[gnu::always_inline]] inline Vector from_any_below(Vector lanes) {
  if constexpr (D == Isa::kDimensions) {
    return Vector{};
  } else {
    return Isa::template from_below<D>(lanes) | from_any_below<Isa, D + 1>(lanes);
  }
}

template <class Isa>
inline constexpr bool kLooksUp = requires {
  &Isa::look_up;
};

/// A round settles so many of the lowest dimensions at once.
template <class Isa>
inline constexpr int kSettledAtOnce = kLooksUp<Isa> ? kByteDimensions : 0;

/// Gives the P-positions of a vector in which no lane copies another, if `p` is right in the
/// lanes below, along the dimensions that are not settled at once.
template <class Isa, class Vector>
[[gnu::always_inline]] inline Vector settle_round(Vector candidates, Vector p) {
  candidates &= ~from_any_below<Isa, kSettledAtOnce<Isa>>(p);
  if constexpr (!kLooksUp<Isa>) {
    return candidates;
  } else {
    const Vector not_low =
        Isa::look_up(kNibbleSettles[0], candidates & static_cast<long long>(~kLanesWith[2]));
    const auto high =
        reinterpret_cast<Vector>(reinterpret_cast<typename Isa::Words>(candidates) >> 4);
    return Isa::look_up(kNibbleSettles[1], high & not_low) ^ not_low;
  }
}

template <class Isa>
class Settler {
 public:
  using Vector = typename Isa::Vector;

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

  /// Whether some lane copies one of its own vector, which takes iterate().
  [[nodiscard]] bool has_inner_copies() const { return inner_copies_; }

  /// Applies the rules along the dimensions inside a vector. The P lanes of `copied` come from
  /// other vectors.
  [[nodiscard, gnu::always_inline]] Vector iterate(Vector candidates, Vector copied) const {
    candidates &= ~from_any_below<Isa>(copied);
    for (Vector p = candidates;;) {
      const Vector next = inner_copies_ ? round_with_copies(candidates, p | copied)
                                        : settle_round<Isa>(candidates, p);
      if (!Isa::any(next ^ p)) return p | copied;
      p = next;
    }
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

  template <int... D>
  [[nodiscard]] Vector copy_inner(Vector p, std::integer_sequence<int, D...> /*all*/) const {
    return ((has(stepped_, D) ? Isa::template from_below<D>(p) & copies_[D] : Vector{}) | ...);
  }

  [[nodiscard, gnu::always_inline]] Vector round_with_copies(Vector candidates, Vector p) const {
    return (candidates & ~from_any_below<Isa>(p)) |
           copy_inner(p, std::make_integer_sequence<int, kInner>());
  }

  Vector positions_ = ~Vector{};  ///< Lanes that the inner dimensions leave as positions.
  Word outer_barred_ = 0;
  Word stepped_ = 0;                          ///< Some step leads to each of these dimensions z.
  std::array<Vector, kWordBits> copies_;      ///< An inner y makes these lanes copy along z.
  std::array<Word, kWordBits> outer_causes_;  ///< These outer y make all lanes copy along z.
  bool inner_copies_ = false;
};

}  // namespace sylver::kernel
