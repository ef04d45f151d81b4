// Refutes moves without searching, by finding a reply that leads to a stored P-position. Nine
// positions in ten are settled this way, so this is where a search spends its time.
//
// It takes several moves at once and looks up their replies in rounds, so that the cache misses of
// each round overlap: first the replies that last refuted the same move elsewhere, then all.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "sylver/search/abdada_search.hpp"
#include "sylver/search/outcome_table.hpp"

namespace sylver {

/// Returns the table's hash of a position's key. The hash is inlined if keys have a fixed width,
/// with room for the value in their last word.
template <class Keys, class Position>
Word outcome_hash(const OutcomeTable& table, const Keys& keys, const Position& position) {
  if constexpr (requires {
                  requires Keys::kBits / kWordBits + 1 == sizeof(keys(position)) / sizeof(Word);
                }) {
    return hash_bytes(keys(position));
  } else {
    return table.hash_of(table_key(keys, position).data());
  }
}

template <Game G>
class Refuter {
 public:
  using Position = typename G::Position;
  static constexpr std::size_t kGroup = 6;
  using Replies = std::array<int, kGroup>;

  Refuter(const G& game, const typename G::Keys& keys, OutcomeTable& table)
      : game_(game), keys_(keys), table_(table), killers_(kKillerMoves) {
    for (Killers& killers : killers_) killers.fill(2);
  }

  /// Returns a winning reply to each of at most kGroup options of `position`, or 0 where none is
  /// known. `looked_at` grows by the number of replies tried.
  Replies refute(const Position& position, std::span<const int> moves, std::size_t& looked_at) {
    assert(moves.size() <= kGroup);
    const std::size_t most_options = game_.most_options(position);
    found_ = {};
    game_.play_each(position, moves, afters_.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      hashes_[i] = outcome_hash(table_, keys_, afters_[i]);
      std::copy_n(killers_of(moves[i]).begin(), kKillers, &replies_[size_]);
      append(i, kKillers);
    }
    look_up();

    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (found_[i] != 0) continue;
      const std::size_t room = size_ + most_options + kReplySlack;
      if (replies_.size() < room) replies_.resize(room);
      const std::size_t count =
          game_.list_replies(position, moves[i], afters_[i], &replies_[size_]);
      append(i, count);
      looked_at += count;
    }
    look_up();

    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (found_[i] != 0) table_.store_n(table_key(keys_, afters_[i]).data(), hashes_[i]);
    }
    return found_;
  }

  void remember(int move, int reply) {
    Killers& killers = killers_of(move);
    for (int& killer : killers) {
      std::swap(killer, reply);
      if (reply == killers.front()) return;
    }
  }

 private:
  /// A move keeps a few winning replies, its *killers*, the latest first. Each costs a lookup.
  static constexpr std::size_t kKillers = 4;
  static constexpr std::size_t kKillerMoves = 1024;
  using Killers = std::array<int, kKillers>;

  /// A reply that has passed the filter.
  struct Suspect {
    std::size_t at;
    Word hash;
  };

  Killers& killers_of(int move) { return killers_[static_cast<std::size_t>(move) % kKillerMoves]; }

  /// Takes the next `count` of replies_, which answer move `i`, into the round.
  void append(std::size_t i, std::size_t count) {
    const std::size_t first = size_;
    size_ += count;
    if (results_.size() < size_) {
      results_.resize(size_);
      sketches_.resize(size_);
    }
    game_.play_each(afters_[i], {&replies_[first], count}, results_.data() + first);
    const KeyFilter& filter = table_.filter();
    const Position* results = results_.data();
    Word* sketches = sketches_.data();
    for (std::size_t at = first, end = size_; at < end; ++at) {
      const Word sketch = KeyFilter::sketch(keys_(results[at]));
      filter.prefetch(sketch);
      sketches[at] = sketch;
    }
    ends_[i] = size_;
  }

  /// Ends a round. Passes of the filter are gathered in a register, since a store whose address
  /// waited on the filter would hold up the loads behind it.
  void look_up() {
    const KeyFilter& filter = table_.filter();
    for (std::size_t first = 0; first < size_; first += kWordBits) {
      const Word* sketches = &sketches_[first];
      Word passed = 0;
      for (std::size_t at = std::min<std::size_t>(kWordBits, size_ - first); at-- > 0;) {
        passed = (2 * passed) + Word{filter.may_hold(sketches[at])};
      }
      for (const int at : Elements(passed)) {
        const Word hash = outcome_hash(table_, keys_, results_[first + at]);
        table_.prefetch_p(hash);
        suspects_.push_back({first + at, hash});
      }
    }
    std::size_t i = 0;
    for (const auto [at, hash] : suspects_) {
      while (at >= ends_[i]) ++i;
      // A remembered reply that is no gap here leaves the position as it was.
      if (found_[i] == 0 && keys_(results_[at]) != keys_(afters_[i]) &&
          table_.is_p(table_key(keys_, results_[at]).data(), hash)) {
        found_[i] = replies_[at];
      }
    }
    suspects_.clear();
    ends_ = {};
    size_ = 0;
  }

  G game_;
  typename G::Keys keys_;
  OutcomeTable& table_;

  std::vector<Killers> killers_;
  std::array<Position, kGroup> afters_{};
  std::array<Word, kGroup> hashes_{};
  Replies found_{};

  // A round is a list of replies and of their results, with a mark at the end of each move's
  // replies.
  std::size_t size_ = 0;
  std::array<std::size_t, kGroup> ends_{};
  std::vector<int> replies_ = std::vector<int>(kGroup * kKillers);
  std::vector<Position> results_;
  std::vector<Word> sketches_;
  std::vector<Suspect> suspects_;
};

}  // namespace sylver
