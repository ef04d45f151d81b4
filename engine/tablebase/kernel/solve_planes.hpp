// Solves a cube of nim-values in one visit. For each value, a vector marks the lanes that have an
// option of that value outside their own vector. The values are then settled from 0 up: the lanes
// of a value are the P-positions among those that have no lower one.
#pragma once

#include "sylver/tablebase/kernel/settle.hpp"

namespace sylver::kernel {

/// `Planes` has the bits of some lanes, and `ByValue` the lanes that have met each value. `Isa`
/// keeps the linker from sharing this code between instruction sets.
template <class Isa, class Vector>
struct Codes {
  using Planes = std::array<Vector, kPlanes>;
  using ByValue = std::array<Vector, kPlaneValues>;

  [[gnu::always_inline]] static void note(const Planes& bits, ByValue& met) {
    static_assert(kPlanes == 4);
    const Planes low = pairs(bits[0], bits[1]);
    const Planes high = pairs(bits[2], bits[3]);
#pragma GCC unroll 16
    for (int code = 1; code <= kPlaneValues; ++code)
      met[code - 1] |= low[code % 4] & high[code / 4];
  }

  [[gnu::always_inline]] static void write(int value, Vector lanes, Planes& bits) {
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      bits[plane] |= lanes & -static_cast<long long>(((value + 1) >> plane) & 1);
  }

 private:
  [[gnu::always_inline]] static Planes pairs(Vector low, Vector high) {
    return {~low & ~high, low & ~high, ~low & high, low & high};
  }
};

template <class Isa>
class PlaneSolver {
 public:
  static void solve(const CubeShape& shape, std::span<const ChildCube> children,
                    std::optional<Word> stuck, Word* out) {
    const int dimensions = popcount(shape.free);
    if (dimensions <= kWordDimensions) return solve_word(shape, children, stuck, out);
    const std::size_t stride = plane_stride(dimensions);
    // A cube smaller than a line is solved in whole lines, and then moved together.
    std::array<Word, kPlanes * kLineWords> small;
    const PlaneSolver solver(shape, children, stuck, stride < kLineWords ? small.data() : out);
    solver.solve_vectors(bit(std::max(dimensions - Isa::kDimensions, 0)));
    for (int plane = 0; stride < kLineWords && plane < kPlanes; ++plane)
      std::memcpy(out + (plane * stride), &small[plane * kLineWords], stride * sizeof(Word));
  }

 private:
  using Vector = typename Isa::Vector;
  using Planes = typename Codes<Isa, Vector>::Planes;
  using ByValue = typename Codes<Isa, Vector>::ByValue;

  static constexpr Word kTileSize = 8;
  /// A vector one of these dimensions below was written so lately that it is still in the cache.
  static constexpr int kNearDimensions = 9;

  struct Source {
    const Word* lanes;
    Word above_vector;
    Word in_vector;
    int vector_dimensions;
    std::size_t stride;

    [[nodiscard]] Word first_lane(Word index) const {
      return Isa::extract(index, above_vector) << vector_dimensions;
    }
    [[nodiscard]] const Word* words(Word index) const {
      return lanes + plane_word(first_lane(index) / kWordBits);
    }
  };
  using Sources = boost::container::static_vector<Source, kMostChildren>;

  PlaneSolver(const CubeShape& shape, std::span<const ChildCube> children,
              std::optional<Word> stuck, Word* out)
      : settler_(shape), stuck_(stuck), out_(out) {
    for (const ChildCube& child : children) {
      assert((child.free & ~shape.free) == 0);
      const Word kept = Isa::extract(child.free, shape.free);
      const Word in_vector = kept & first(Isa::kDimensions);
      const int inner = popcount(in_vector);
      (inner == Isa::kDimensions ? whole_ : (inner > kWordDimensions ? words_ : bits_))
          .push_back({child.lanes, kept >> Isa::kDimensions, in_vector, inner,
                      plane_stride(popcount(kept))});
    }
  }

  static void solve_word(const CubeShape& shape, std::span<const ChildCube> children,
                         std::optional<Word> stuck, Word* out) {
    typename Codes<Isa, Word>::ByValue met{stuck ? bit(static_cast<int>(*stuck)) : 0};
    typename Codes<Isa, Word>::Planes bits;
    for (const ChildCube& child : children) {
      const Word kept = Isa::extract(child.free, shape.free);
      for (int plane = 0; plane < kPlanes; ++plane)
        bits[plane] = Isa::spread_word(child.lanes[plane], kept);
      Codes<Isa, Word>::note(bits, met);
    }
    bits = {};
    Word open = kLanesWithin[first(popcount(shape.free))];
    for (int value = 0; value < kPlaneValues && open != 0; ++value) {
      if ((open & ~met[value]) == 0) continue;
      const Word valued = settle_word<Isa>(shape, open & ~met[value]);
      Codes<Isa, Word>::write(value, valued, bits);
      open &= ~valued;
    }
    std::memcpy(out, bits.data(), sizeof bits);
  }

  void solve_vectors(Word vectors) const {
    for (Word index = 0; vectors < kTileSize && index < vectors; ++index) solve_group<1>({index});
    // Within a tile, vectors whose numbers have equally many bits are independent.
    for (Word start = 0; start + kTileSize <= vectors; start += kTileSize) {
      solve_group<1>({start});
      solve_group<3>({start + 1, start + 2, start + 4});
      solve_group<3>({start + 3, start + 5, start + 6});
      solve_group<1>({start + 7});
    }
  }

  [[gnu::always_inline]] static Planes load(const Word* words, std::size_t stride) {
    Planes bits;
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      bits[plane] = Vectors<Isa>::load(words + (plane * stride), 0);
    return bits;
  }

  static Word* place(Word* cube, Word index) {
    return cube + plane_word(index * Vectors<Isa>::kWords);
  }

  [[gnu::always_inline]] static void fetch(const Word* words) {
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      __builtin_prefetch(words + (plane * kLineWords), 0, kToSecondLevel);
  }

  [[gnu::always_inline]] static void fetch_ahead(const Source& source, Word index) {
    fetch(source.words(index + kTileSize));
  }

  /// The values that the lanes of a vector meet among their options outside it.
  [[gnu::noinline]] void gather(Word index, ByValue& result) const {
    ByValue met{};
    Planes bits;
    for (const Source& source : whole_) {
      fetch_ahead(source, index);
      Codes<Isa, Vector>::note(load(source.words(index), source.stride), met);
    }
    if constexpr (Vectors<Isa>::kTakesWords) {
      for (const Source& source : words_) {
        fetch_ahead(source, index);
        const typename Isa::Spread spread(source.in_vector);
        const Word* words = source.words(index);
#pragma GCC unroll 4
        for (int plane = 0; plane < kPlanes; ++plane) {
          bits[plane] = spread.of_words(words + (plane * source.stride),
                                        source.vector_dimensions - kWordDimensions);
        }
        Codes<Isa, Vector>::note(bits, met);
      }
    }
    for (const Source& source : bits_) {
      const typename Isa::Spread spread(source.in_vector);
      const Word* words = source.words(index);
      const Word shift = source.first_lane(index) % kWordBits;
#pragma GCC unroll 4
      for (int plane = 0; plane < kPlanes; ++plane)
        bits[plane] = spread.of_bits(words[plane * source.stride] >> shift);
      Codes<Isa, Vector>::note(bits, met);
    }
    for (const int d : Elements(index)) {
      const Word* words = place(out_, index - bit(d));
      if (d >= kNearDimensions) fetch(words + (kTileSize * kPlanes * Vectors<Isa>::kWords));
      Codes<Isa, Vector>::note(load(words, kLineWords), met);
    }
#pragma GCC unroll 16
    for (int value = 0; value < kPlaneValues; ++value) result[value] = met[value];
  }

  [[nodiscard]] Vector stuck_lanes(Word index) const {
    std::array<Word, Vectors<Isa>::kWords> words{};
    if (*stuck_ >> Isa::kDimensions == index)
      words[*stuck_ / kWordBits % words.size()] = bit(*stuck_ % kWordBits);
    return Vectors<Isa>::load(words.data(), 0);
  }

  /// A lambda would not have the kernel's instruction set.
  struct CopyPlanes {
    Word* out;
    Planes& copied;
    [[gnu::always_inline]] void operator()(Word from, Vector lanes) const {
      const Planes bits = load(place(out, from), kLineWords);
      for (int plane = 0; plane < kPlanes; ++plane) copied[plane] |= lanes & bits[plane];
    }
  };

  /// Solves vectors that do not depend on one another; together they hide each other's latency.
  template <std::size_t Size>
  void solve_group(const std::array<Word, Size>& indices) const {
    std::array<ByValue, Size> met;
    std::array<ByValue, Size> copied;
    std::array<Planes, Size> bits;
    std::array<Vector, Size> open;
    for (std::size_t i = 0; i < Size; ++i) {
      Planes copies{};
      open[i] = settler_.positions(indices[i], CopyPlanes{out_, copies});
      ByValue by_value{};
      Codes<Isa, Vector>::note(copies, by_value);
      copied[i] = by_value;
      gather(indices[i], met[i]);
      if (stuck_) met[i][0] |= stuck_lanes(indices[i]);
      bits[i] = copies;
    }
#pragma GCC unroll 16
    for (int value = 0; value < kPlaneValues; ++value) {
      std::array<typename Settler<Isa>::Lanes, Size> group;
#pragma GCC unroll 3
      for (std::size_t i = 0; i < Size; ++i) {
        const Vector candidates = open[i] & ~met[i][value];
        group[i] = {candidates, copied[i][value], candidates | copied[i][value]};
      }
      settler_.settle(group);
#pragma GCC unroll 3
      for (std::size_t i = 0; i < Size; ++i) {
        open[i] &= ~group[i].p;
        Codes<Isa, Vector>::write(value, group[i].p, bits[i]);
      }
    }
    for (std::size_t i = 0; i < Size; ++i) {
      for (int plane = 0; plane < kPlanes; ++plane)
        Vectors<Isa>::store(place(out_, indices[i]) + (plane * kLineWords), 0, bits[i][plane]);
    }
  }

  Settler<Isa> settler_;
  // By how much of the child one vector needs: a whole vector, some words, or part of a word.
  Sources whole_;
  Sources words_;
  Sources bits_;
  std::optional<Word> stuck_;
  Word* out_;
};

}  // namespace sylver::kernel
