// Solves a cube of nim-values in one visit. For each value, a vector marks the lanes that have an
// option of that value outside their own vector. The values are then settled from 0 up: the lanes
// of a value are the P-positions among those that have no lower one.
#pragma once

#include "sylver/tablebase/kernel/gather_planes.hpp"
#include "sylver/tablebase/kernel/skew.hpp"

namespace sylver::kernel {

template <class Isa>
class PlaneSolver {
 public:
  static void solve(const CubeShape& shape, std::span<const ChildCube> children,
                    std::optional<Word> stuck, const Word* done, Word* out, std::span<Word> spare) {
    const int dimensions = popcount(shape.free);
    if (dimensions <= kWordDimensions)
      return solve_word(shape, children, stuck, done != nullptr ? *done : 0, out);
    const std::size_t stride = plane_stride(dimensions);
    // A cube smaller than a line is solved in whole lines, and then moved together.
    std::array<Word, kPlanes * kLineWords> small;
    std::array<Word, kLineWords> small_done{};
    if (done != nullptr && stride < kLineWords)
      done = static_cast<Word*>(std::memcpy(small_done.data(), done, stride * sizeof(Word)));
    Children rest(children.begin(), children.end());
    const auto merged = merge_small_planes<Isa>(shape.free, rest, spare);
    PlaneSolver solver(shape, {rest.data(), rest.size()}, {merged.data(), merged.size()}, stuck,
                       done, stride < kLineWords ? small.data() : out);
    solver.solve_vectors(bit(std::max(dimensions - Isa::kDimensions, 0)));
    for (int plane = 0; stride < kLineWords && plane < kPlanes; ++plane)
      std::memcpy(out + (plane * stride), &small[plane * kLineWords], stride * sizeof(Word));
  }

 private:
  using Vector = typename Isa::Vector;
  using Code = Codes<Isa, Vector>;
  using Planes = typename Code::Planes;
  using ByValue = typename Code::ByValue;

  /// A vector one of these dimensions below was written so lately that it is still in the cache.
  static constexpr int kNearDimensions = 9;

  PlaneSolver(const CubeShape& shape, std::span<const ChildCube> children,
              std::span<const MetCube> merged, std::optional<Word> stuck, const Word* done,
              Word* out)
      : gatherer_(shape.free, children, merged),
        settler_(shape),
        stuck_(stuck),
        done_(done),
        out_(out) {}

  static void solve_word(const CubeShape& shape, std::span<const ChildCube> children,
                         std::optional<Word> stuck, Word done, Word* out) {
    typename Codes<Isa, Word>::ByValue met{stuck ? bit(static_cast<int>(*stuck)) : 0};
    typename Codes<Isa, Word>::Planes bits;
    for (const ChildCube& child : children) {
      const Word kept = Isa::extract(child.free, shape.free);
      for (int plane = 0; plane < kPlanes; ++plane)
        bits[plane] = Isa::spread_word(child.lanes[plane], kept);
      Codes<Isa, Word>::note(bits, met);
    }
    bits = {};
    Word open = kLanesWithin[first(popcount(shape.free))] & ~done;
    for (int value = 0; value < kPlaneValues && open != 0; ++value) {
      if ((open & ~met[value]) == 0) continue;
      const Word valued = settle_word<Isa>(shape, open & ~met[value]);
      Codes<Isa, Word>::write(value, valued, bits);
      open &= ~valued;
    }
    std::memcpy(out, bits.data(), sizeof bits);
  }

  void solve_vectors(Word vectors) {
    if (vectors >= kTileSize && !settler_.has_inner_copies())
      return settler_.is_plain() ? solve_in_stream<true>(vectors) : solve_in_stream<false>(vectors);
    for (Word index = 0; index < vectors; ++index) {
      if (index % kTileSize == 0) gatherer_.gather(index, &met(index));
      solve_alone(index);
    }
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
    // A lane that meets every value gets none.
    if (done_ != nullptr) {
      const Vector done = Vectors<Isa>::load(done_, index);
#pragma GCC unroll 16
      for (int value = 0; value < kPlaneValues; ++value) sum[value] |= done;
    }
    Code::copy(sum, met(index));
    if (stuck_) met(index)[0] |= stuck_lanes(index);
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

  static void store(Word* words, const Planes& bits) {
#pragma GCC unroll 4
    for (int plane = 0; plane < kPlanes; ++plane)
      Vectors<Isa>::store(words + (plane * kLineWords), 0, bits[plane]);
  }

  void solve_alone(Word index) {
    Planes bits{};
    Vector open = settler_.positions(index, CopyPlanes{out_, bits});
    ByValue copied{};
    Code::note(bits, copied);
    gather_earlier(index);
    for (int value = 0; value < kPlaneValues; ++value) {
      const Vector p = settler_.iterate(open & ~met(index)[value], copied[value]);
      open &= ~p;
      Code::write(value, p, bits);
    }
    store(place(out_, index), bits);
  }

  struct Stream {
    typename Skew<Isa>::template Delay<false> positions;
    std::array<typename Skew<Isa>::template Delay<false>, kPlaneValues> met;
    std::array<typename Skew<Isa>::template Delay<true>, kPlanes> settled;
    ByValue p{};
  };

  template <bool IsPlain>
  void solve_in_stream(Word vectors) {
    Stream stream;
    for (Word step = 0; step < vectors + (Skew<Isa>::kLastTiles * kTileSize); ++step) {
      if (step % kTileSize == 0 && step < vectors) {
        for (Word at = 0; at < kTileSize * kPlanes * Vectors<Isa>::kWords; at += kLineWords)
          __builtin_prefetch(place(out_, step + kTileSize) + at, 1);
        gatherer_.gather(step, &met(step));
      }
      const Word entering = Skew<Isa>::entering(step);
      Vector open = ~Vector{};
      if (entering < vectors) open = enter<IsPlain>(entering);
      if constexpr (!IsPlain) open = stream.positions(open, step);

      Planes bits{};
      const ByValue& options = met(entering < vectors ? entering : 0);
#pragma GCC unroll 16
      for (int value = 0; value < kPlaneValues; ++value) {
        Vector& p = stream.p[value];
        p = settle_round<Isa>(open & ~stream.met[value](options[value], step), p);
        open &= ~p;
        Code::write(value, p, bits);
      }
#pragma GCC unroll 4
      for (int plane = 0; plane < kPlanes; ++plane)
        bits[plane] = stream.settled[plane](bits[plane], step);

      const Word leaving = Skew<Isa>::leaving(step);
      if (leaving >= vectors) continue;
      if constexpr (!IsPlain) CopyPlanes{out_, bits}(leaving, ~Vector{});
      store(place(out_, leaving), bits);
    }
  }

  /// Completes what a vector meets, stores its lanes that copy others, and returns its positions.
  template <bool IsPlain>
  [[gnu::always_inline]] Vector enter(Word index) {
    if constexpr (IsPlain) {
      gather_earlier(index);
      return ~Vector{};
    }
    Planes copies{};
    const Vector positions = settler_.positions(index, CopyPlanes{out_, copies});
    store(place(out_, index), copies);
    if (!Isa::any(positions)) return positions;
    gather_earlier(index);
    if (!Isa::any(~positions)) return positions;
    ByValue copied{};
    Code::note(copies, copied);
#pragma GCC unroll 16
    for (int value = 0; value < kPlaneValues; ++value)
      met(index)[value] |= from_any_below<Isa>(copied[value]);
    return positions;
  }

  PlaneGatherer<Isa> gatherer_;
  Settler<Isa> settler_;
  /// The values that the vectors of the last few tiles meet among their options outside them.
  std::array<ByValue, Skew<Isa>::kLastTiles * kTileSize> met_;
  std::optional<Word> stuck_;
  const Word* done_;
  Word* out_;
};

}  // namespace sylver::kernel
