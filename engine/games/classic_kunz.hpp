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
    static constexpr int kBits = ((K::kLanes - 1) * kLaneBits) + msb(Word{K::kLanes});

    explicit Keys(const Position& /*root*/) {}
    static int bits() { return kBits; }

    /// Lane 0 goes last, since its top bits are free for the table's use. The key is built a word
    /// at a time, because changing a byte of a copy would stall the loads that follow.
    auto operator()(const Position& position) const {
      const auto word = [&](std::size_t i) {
        Word read = 0;
        std::memcpy(&read, &position.lanes[i * kWordBits / kLaneBits], sizeof read);
        return read;
      };
      std::array<Word, sizeof(K) / sizeof(Word)> words;
      words.front() = word(words.size() - 1);
      for (std::size_t i = 1; i + 1 < words.size(); ++i) words[i] = word(i);
      words.back() = std::rotr(word(0), kLaneBits);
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
    const Run stride = Run{} + (kRun * m);
    int* end = replies;
    const auto append_run = [&](int r, int first) {
      Run run = steps + ((first * m) + r);
      int* to = end;
      end += std::max(after.lanes[r] - first, 0);
      do {
        for (int half = 0; half < 2; ++half, to += kRun, run += stride) {
          std::memcpy(to, &run, sizeof run);
        }
      } while (to < end);
    };
    Position gaps = before;
    gaps.lanes[0] = 0;
    const auto skipped = [&](int r) {
      const int wraps = r > x_r ? 1 : 0;
      return x_q + 1 - wraps - gaps.lanes[x_r - r + (-wraps & m)];
    };
    // The number 1 is no option.
    append_run(1, std::max(skipped(1), 1));
    for (int r = 2; r < m; ++r) append_run(r, std::max(skipped(r), 0));
    return static_cast<int>(end - replies);
  }

 private:
  AdjoinEach<K> adjoin_;
};

}  // namespace sylver
