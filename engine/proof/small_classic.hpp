// Conway's game on the finite positions whose gaps fit in four words. A strategy looks at thousands
// of options for each entry, and here these need no allocation and no division.
#pragma once

#include <array>

#include "sylver/games/classic.hpp"

namespace sylver {

class SmallClassic {
  static constexpr int kWords = 4;

 public:
  static constexpr std::string_view kName = Classic::kName;
  static constexpr std::string_view kSummary = Classic::kSummary;
  static constexpr int kLargestGap = (kWords * kWordBits) - 1;

  struct Position {
    std::array<Word, kWords> gaps{};

    bool operator==(const Position&) const = default;
    friend std::size_t hash_value(const Position& position) {
      constexpr Word kOdd = 0xD6E8FEB86659FD93;
      Word hash = 0;
      for (const Word word : position.gaps) {
        const Wide product = Wide{hash ^ word} * kOdd;
        hash = high_word(product) ^ low_word(product);
      }
      return hash;
    }
  };

  static bool is_legal(const Position& position, int x) {
    return x > 0 && x <= kLargestGap && has(position.gaps[x / kWordBits], x % kWordBits);
  }

  /// Doubling the step adds every multiple of x.
  static Position play(Position position, int x) {
    std::array<Word, kWords>& gaps = position.gaps;
    for (int step = x; step <= kLargestGap; step *= 2) {
      const int far = step / kWordBits;
      const int near = step % kWordBits;
      for (int i = kWords - 1; i >= far; --i) {
        const Wide sums = (Wide{~gaps[i - far]} << kWordBits) | (i == far ? 0 : ~gaps[i - far - 1]);
        gaps[i] &= ~high_word(sums << near);
      }
    }
    return position;
  }

  template <class Visit>
  static void for_each_option(const Position& position, const Visit& visit) {
    for (int i = 0; i < kWords; ++i) {
      for (const int bit : Elements(position.gaps[i])) {
        if (const int x = (i * kWordBits) + bit; x > 1) visit(x, play(position, x));
      }
    }
  }

  /// The monoid must be finite, and its gaps and generators must be at most kLargestGap.
  static Position position_of(const Monoid& monoid) {
    Position position = all_gaps();
    for (const int x : monoid.generators()) position = play(position, x);
    return position;
  }

  static Monoid monoid_of(const Position& position) {
    std::vector<int> numbers;
    Position reached = all_gaps();
    for (int i = 0; i < kWords; ++i) {
      while (const Word missing = reached.gaps[i] & ~position.gaps[i])
        reached = play(reached, numbers.emplace_back((i * kWordBits) + lsb(missing)));
    }
    return Monoid(std::move(numbers));
  }

 private:
  static Position all_gaps() { return {{~Word{1}, ~Word{0}, ~Word{0}, ~Word{0}}}; }
};

}  // namespace sylver
