// Solves a cube of nim-values in one visit. For each value, a vector marks the lanes that have an
// option of that value outside their own vector. The values are then settled from 0 up: the lanes
// of a value are the P-positions among those that have no lower one.
#pragma once

#include "sylver/tablebase/kernel/gather_planes.hpp"
#include "sylver/tablebase/kernel/settle.hpp"

namespace sylver::kernel {

template <class Isa>
class PlaneSolver {
 public:
  static void solve(const CubeShape& shape, std::span<const ChildCube> children,
                    std::optional<Word> stuck, Word* out, std::span<Word> spare) {
    const int dimensions = popcount(shape.free);
    if (dimensions <= kWordDimensions) return solve_word(shape, children, stuck, out);
    const std::size_t stride = plane_stride(dimensions);
    // A cube smaller than a line is solved in whole lines, and then moved together.
    std::array<Word, kPlanes * kLineWords> small;
    Children rest(children.begin(), children.end());
    const auto merged = merge_small_planes<Isa>(shape.free, rest, spare);
    PlaneSolver solver(shape, {rest.data(), rest.size()}, {merged.data(), merged.size()}, stuck,
                       stride < kLineWords ? small.data() : out);
    solver.solve_vectors(bit(std::max(dimensions - Isa::kDimensions, 0)));
    for (int plane = 0; stride < kLineWords && plane < kPlanes; ++plane)
      std::memcpy(out + (plane * stride), &small[plane * kLineWords], stride * sizeof(Word));
  }

 private:
  using Vector = typename Isa::Vector;
  using Code = Codes<Isa, Vector>;
  using Planes = typename Code::Planes;
  using ByValue = typename Code::ByValue;

  static constexpr Word kTileSize = PlaneGatherer<Isa>::kTileSize;
  /// A vector one of these dimensions below was written so lately that it is still in the cache.
  static constexpr int kNearDimensions = 9;

  PlaneSolver(const CubeShape& shape, std::span<const ChildCube> children,
              std::span<const MetCube> merged, std::optional<Word> stuck, Word* out)
      : gatherer_(shape.free, children, merged), settler_(shape), stuck_(stuck), out_(out) {}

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

  /// Within a tile, vectors whose numbers have equally many bits are independent. A vector needs
  /// only its own place in earlier tiles, so the last layers of one tile join the first of the
  /// next.
  void solve_vectors(Word vectors) {
    gatherer_.gather(0, &met(0));
    if (vectors < kTileSize) {
      for (Word index = 0; index < vectors; ++index) solve_group<1>({index});
      return;
    }
    solve_group<1>({0});
    solve_group<3>({1, 2, 4});
    for (Word start = kTileSize; start < vectors; start += kTileSize) {
      const Word before = start - kTileSize;
      for (Word at = 0; at < kTileSize * kPlanes * Vectors<Isa>::kWords; at += kLineWords)
        __builtin_prefetch(place(out_, start + kTileSize) + at, 1);
      gatherer_.gather(start, &met(start));
      solve_group<4>({before + 3, before + 5, before + 6, start});
      solve_group<4>({before + 7, start + 1, start + 2, start + 4});
    }
    const Word last = vectors - kTileSize;
    solve_group<3>({last + 3, last + 5, last + 6});
    solve_group<1>({last + 7});
  }

  ByValue& met(Word index) { return met_[index % met_.size()]; }

  static Word* place(Word* cube, Word index) {
    return cube + plane_word(index * Vectors<Isa>::kWords);
  }

  /// Adds the values that the lanes of a vector meet in the cube's earlier vectors.
  [[gnu::noinline]] void gather_earlier(Word index) {
    ByValue sum;
    Code::copy(met(index), sum);
    for (const int d : Elements(index)) {
      const Word* words = place(out_, index - bit(d));
      if (d >= kNearDimensions) Code::fetch(words + (kTileSize * kPlanes * Vectors<Isa>::kWords));
      Code::note(Code::load(words, kLineWords), sum);
    }
    Code::copy(sum, met(index));
  }

  [[nodiscard]] Vector stuck_lanes(Word index) const {
    std::array<Word, Vectors<Isa>::kWords> words{};
    if (*stuck_ >> Isa::kDimensions == index)
      words[*stuck_ / kWordBits % words.size()] = bit(*stuck_ % kWordBits);
    return Vectors<Isa>::load(words.data(), 0);
  }

  /// This is a struct because a lambda would not be compiled for the kernel's instruction set.
  struct CopyPlanes {
    Word* out;
    Planes& copied;
    [[gnu::always_inline]] void operator()(Word from, Vector lanes) const {
      const Planes bits = Code::load(place(out, from), kLineWords);
      for (int plane = 0; plane < kPlanes; ++plane) copied[plane] |= lanes & bits[plane];
    }
  };

  /// Solves vectors that do not depend on one another; together they hide each other's latency.
  template <std::size_t Size>
  void solve_group(const std::array<Word, Size>& indices) {
    is_plain_ ? solve_shaped<true>(indices) : solve_shaped<false>(indices);
  }

  template <bool IsPlain, std::size_t Size>
  void solve_shaped(const std::array<Word, Size>& indices) {
    std::array<ByValue, Size> copied;
    std::array<ByValue, Size> valued;
    std::array<Planes, Size> bits;
    std::array<Vector, Size> open;
    for (std::size_t i = 0; i < Size; ++i) {
      Planes copies{};
      open[i] = ~Vector{};
      if constexpr (!IsPlain) {
        open[i] = settler_.positions(indices[i], CopyPlanes{out_, copies});
        ByValue by_value{};
        Code::note(copies, by_value);
        Code::copy(by_value, copied[i]);
      }
      gather_earlier(indices[i]);
      if (stuck_) met(indices[i])[0] |= stuck_lanes(indices[i]);
      bits[i] = copies;
    }
    // Unrolled, this loop would outgrow the instruction cache.
#pragma GCC unroll 1
    for (int value = 0; value < kPlaneValues; ++value) {
      std::array<typename Settler<Isa>::Lanes, Size> group;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Size; ++i) {
        const Vector candidates = open[i] & ~met(indices[i])[value];
        group[i] = {candidates, IsPlain ? Vector{} : copied[i][value], Vector{}};
      }
      settler_.template settle<IsPlain>(group);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Size; ++i) {
        open[i] &= ~group[i].p;
        valued[i][value] = group[i].p;
      }
    }
    for (std::size_t i = 0; i < Size; ++i) {
#pragma GCC unroll 16
      for (int value = 0; value < kPlaneValues; ++value)
        Code::write(value, valued[i][value], bits[i]);
      for (int plane = 0; plane < kPlanes; ++plane)
        Vectors<Isa>::store(place(out_, indices[i]) + (plane * kLineWords), 0, bits[i][plane]);
    }
  }

  PlaneGatherer<Isa> gatherer_;
  Settler<Isa> settler_;
  bool is_plain_ = settler_.is_plain();
  /// The values that the vectors of the last two tiles meet among their options outside them.
  std::array<ByValue, 2 * kTileSize> met_;
  std::optional<Word> stuck_;
  Word* out_;
};

}  // namespace sylver::kernel
