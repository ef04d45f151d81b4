// Knock Out: name any number of {2..n} not yet named, even a sum. Whoever makes n a sum loses.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>

#include "sylver/core/evidence.hpp"
#include "sylver/semigroup/gap_key.hpp"

namespace sylver {

class Knockout {
 public:
  static constexpr std::string_view kName = "knockout";
  static constexpr std::string_view kSummary =
      "name any new number of {2..n}; making n a sum loses";
  static constexpr Theorem kTheorem = Theorem::kIrreducible;
  static constexpr int kSearchReach = 40;

  struct Position {
    GapSet semigroup;
    Wide unnamed = 0;

    [[nodiscard]] int unnamed_sums() const { return popcount(unnamed & ~semigroup.gaps()); }
    bool operator==(const Position&) const = default;
    friend std::size_t hash_value(const Position& position) {
      return hash_value(GapSet(position.unnamed));
    }
  };

  /// Naming a sum changes nothing else, so only the number of unnamed sums matters.
  class Keys {
   public:
    explicit Keys(const Position& root) : gaps_(root.semigroup) {}
    [[nodiscard]] int bits() const { return kCountBits + gaps_.bits(); }
    std::array<Word, 3> operator()(const Position& position) const {
      const Wide gaps = gaps_.compress(position.semigroup);
      return {low_word(gaps << kCountBits) | position.unnamed_sums(), high_word(gaps << kCountBits),
              high_word(gaps) >> (kWordBits - kCountBits)};
    }

   private:
    static constexpr int kCountBits = 7;
    GapKeys gaps_;
  };

  explicit Knockout(int n) : n_(checked_n(n)) {}

  [[nodiscard]] Position start() const {
    return {GapSet::ordinary(n_), GapSet::ordinary(n_).playable()};
  }
  [[nodiscard]] bool is_legal(const Position& position, int x) const {
    return x > 1 && x <= n_ && has(position.unnamed, x);
  }
  static Position play(const Position& position, int x) {
    return {position.semigroup.with(x), position.unnamed ^ bit<Wide>(x)};
  }
  static int most_options(const Position& position) { return popcount(position.unnamed); }

  /// Sizes are estimated from these gaps, since this game has no fewer positions than the strict
  /// one.
  static GapSet underlying_gaps(const Position& position) { return position.semigroup; }

  template <class Visit>
  void for_each_option(const Position& position, const Visit& visit) const {
    for (const int x : Elements(position.unnamed)) {
      if (const Position after = play(position, x); after.semigroup.is_gap(n_)) visit(x, after);
    }
  }

  /// Play ends at a semigroup that is maximal with Frobenius number n. That is an irreducible one
  /// (Rosales and Branco, 2003), which has floor((n-1)/2) members in 1..n.
  [[nodiscard]] int moves_left(const Position& position) const {
    const int named = n_ - 1 - popcount(position.unnamed);
    return ((n_ - 1) / 2) - named;
  }
  [[nodiscard]] int nim_by_theorem(const Position& position) const {
    return moves_left(position) % 2;
  }
  [[nodiscard]] std::string explain_theorem(const Position& position) const {
    return fmt::format(
        "theorem of Rosales and Branco: play ends at an irreducible semigroup, so exactly {} of "
        "the floor((n-1)/2) moves remain however they are chosen",
        moves_left(position));
  }

 private:
  int n_;
};

}  // namespace sylver
