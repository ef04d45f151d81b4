// The finite positions of Conway's game on Kunz vectors, for the parallel search.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "sylver/games/classic.hpp"
#include "sylver/semigroup/bits.hpp"
#include "sylver/semigroup/kunz.hpp"

namespace sylver {

template <class K>
class ClassicKunz {
 public:
  static constexpr std::string_view kName = Classic::kName;
  static constexpr std::string_view kSummary = Classic::kSummary;

  using Position = K;

  /// A key is the whole vector and does not depend on the root, so one table serves every root.
  class Keys {
    static_assert(std::endian::native == std::endian::little);
    static constexpr int kLaneBits = 8 * sizeof(typename K::Lane);

   public:
    static constexpr int kBits = ((K::kLanes - 1) * kLaneBits) + greatest(Word{K::kLanes});

    explicit Keys(const Position& /*root*/) {}
    static int bits() { return kBits; }

    /// Lane 0 goes last, since its top bits are free for the table's use.
    auto operator()(const Position& position) const {
      auto words = std::bit_cast<std::array<Word, sizeof(K) / sizeof(Word)>>(position);
      std::swap(words.front(), words.back());
      words.back() = std::rotr(words.back(), kLaneBits);
      return words;
    }
  };

  explicit ClassicKunz(AdjoinEach<K> adjoin = adjoin_each<K>) : adjoin_(adjoin) {}

  /// No position has more options than this one.
  static Position start() {
    Position widest;
    widest.lanes.fill(K::kMostGaps);
    widest.lanes[0] = K::kLanes - 1;
    return widest;
  }

  static bool is_legal(const Position& position, int x) { return x > 0 && position.is_gap(x); }
  static int most_options(const Position& position) { return position.genus(); }

  [[nodiscard]] Position play(const Position& position, int x) const {
    Position after;
    adjoin_(position, {&x, 1}, &after);
    return after;
  }

  void play_each(const Position& position, std::span<const int> moves, Position* afters) const {
    adjoin_(position, moves, afters);
  }

  template <class Visit>
  void for_each_option(const Position& position, const Visit& visit) const {
    constexpr std::size_t kBatch = 64;
    std::array<int, kBatch + K::kLanes> moves;
    std::array<Position, kBatch + K::kLanes> afters;
    const int m = position.modulus();
    const int rows = *std::max_element(position.lanes.begin() + 1, position.lanes.end());
    for (int q = 0; q < rows;) {
      std::size_t count = 0;
      for (; q < rows && count < kBatch; ++q) {
        for (int r = q == 0 ? 2 : 1; r < m; ++r) {
          moves[count] = (q * m) + r;
          count += q < position.lanes[r] ? 1 : 0;
        }
      }
      adjoin_(position, {moves.data(), count}, afters.data());
      for (std::size_t i = 0; i < count; ++i) visit(moves[i], afters[i]);
    }
  }

  /// In each residue, the numbers y for which x - y is a member of `before` are the lowest ones, so
  /// the rest are one run. Runs are written eight at a time, which spares most branches.
  static int list_replies(const Position& before, int x, const Position& after, int* replies) {
    using Run = int __attribute__((vector_size(16)));
    constexpr int kRun = sizeof(Run) / sizeof(int);
    const int m = after.modulus();
    const int x_q = x / m;
    const int x_r = x % m;
    const Run steps = Run{0, 1, 2, 3} * m;
    int count = 0;
    for (int r = 1; r < m; ++r) {
      const bool wraps = r > x_r;
      const int skipped = x_q + (wraps ? 0 : 1) - before.gaps_in(x_r - r + (wraps ? m : 0));
      const int first = std::max(skipped, r == 1 ? 1 : 0);
      const int length = std::max(after.lanes[r] - first, 0);
      int written = 0;
      do {
        for (int half = 0; half < 2; ++half, written += kRun) {
          const Run run = steps + (((first + written) * m) + r);
          std::memcpy(replies + count + written, &run, sizeof run);
        }
      } while (written < length);
      count += length;
    }
    return count;
  }

 private:
  AdjoinEach<K> adjoin_;
};

}  // namespace sylver
