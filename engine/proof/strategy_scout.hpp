// Looks ahead for a strategy of P-positions: finds the moves that no entry answers yet, and their
// least replies. It changes nothing, so each thread has a scout, and they work at once.
//
// Two facts about a P-position save most lookups. A number that makes x a sum is no reply to x,
// because the two lead to an option, which is N. Any other reply y to x has x as its reply in turn.
// So an entry answers two moves at once.
#pragma once

#include <algorithm>
#include <array>
#include <boost/container/static_vector.hpp>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sylver/games/game.hpp"
#include "sylver/platform/target.hpp"
#include "sylver/proof/entry_list.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"

namespace sylver {

/// Returns the first of the positions that is P, if any is. Any threads may call it at once.
using FirstP = std::function<std::optional<GapSet>(std::span<const GapSet>)>;

template <CubeGame G, class Entry>
class alignas(64) StrategyScout {
 public:
  struct Unanswered {
    GapSet after;
    std::optional<GapSet> reply;  ///< It is empty only if the oracle is wrong.
    /// If this is false, the reply is borrowed from an earlier move, and counts only if it gets
    /// listed.
    bool is_least;
  };

  StrategyScout(const G& game, const EntryList<Entry>& list, const FirstP& first_p)
      : game_(game), list_(list), first_p_(first_p) {}

  /// Adds to `found` in the order of the moves, and returns the number of moves.
  std::size_t scout(GapSet position, std::vector<Unanswered>& found) {
    return with_bit_instructions_if(has_bit_instructions_, [&] {
      list_moves(position);
      for (std::size_t rank = 0; rank < kGuesses; ++rank)
        look_up([&](int x) { return bit<Wide>(moves_[x].guesses[rank]); });
      // Most of the remaining moves answer each other, so they are tried as replies first.
      const Wide left = unanswered_;
      look_up([&](int x) { return left & ~up_to<Wide>(x); });
      look_up([&](int) { return ~left; });
      find_replies(found);
      return popcount(options_);
    });
  }

 private:
  static constexpr std::size_t kGuesses = 2;

  struct Move {
    GapSet after;
    Wide untried = 0;                     ///< The other moves that may yet be its reply.
    std::array<int, kGuesses> guesses{};  ///< Its latest replies, in any position.
  };
  struct Probe {
    Word sketch;
    int x;
    int y;
  };

  void list_moves(GapSet position) {
    options_ = 0;
    game_.for_each_option(position, [&](int x, GapSet after) {
      moves_[x].after = after;
      options_ |= bit<Wide>(x);
    });
    for (const int x : Elements(options_)) moves_[x].untried = options_ & moves_[x].after.gaps();
    for (const int y : Elements(options_)) {
      for (const int x : Elements(options_ & ~moves_[y].after.gaps()))
        moves_[x].untried &= ~bit<Wide>(y);
    }
    unanswered_ = options_;
    const auto count = static_cast<std::size_t>(popcount(options_));
    if (probes_.size() < count * count / 2) probes_.resize(count * count / 2);
  }

  /// Tries the replies `chosen(x)` to each unanswered move x. Lookups miss the cache, so all take
  /// each step before any takes the next.
  void look_up(const auto& chosen) {
    Probe* end = probes_.data();
    for (const int x : Elements(unanswered_)) {
      Move& move = moves_[x];
      const Wide replies = move.untried & chosen(x);
      move.untried &= ~replies;
      for (const int y : Elements(replies)) {
        *end = {list_.sketch(after_both(x, y)), x, y};
        list_.prefetch_filter(end++->sketch);
      }
    }
    Probe* likely = probes_.data();
    for (const Probe& probe : std::span(probes_.data(), end)) {
      if (list_.prefetch_slot(probe.sketch)) *likely++ = probe;
    }
    for (const auto& [sketch, x, y] : std::span(probes_.data(), likely)) {
      if (list_.find(after_both(x, y), sketch) == nullptr) continue;
      note_reply(x, y);
      note_reply(y, x);
    }
  }

  /// Plays both moves. The larger comes second, since it has fewer multiples to add.
  [[nodiscard]] GapSet after_both(int x, int y) const {
    return game_.play(moves_[std::min(x, y)].after, std::max(x, y));
  }

  void note_reply(int x, int reply) {
    if (!has(unanswered_, x)) return;
    unanswered_ &= ~bit<Wide>(x);
    remember(x, reply);
  }

  void find_replies(std::vector<Unanswered>& found) {
    const auto first = std::ssize(found);
    for (const int x : Elements(unanswered_)) {
      const GapSet after = moves_[x].after;
      // The reply to an earlier move is often an option here too.
      const auto earlier = std::find_if(found.begin() + first, found.end(), [&](const auto& other) {
        return other.reply && leads_to(after, *other.reply);
      });
      const bool is_least = earlier == found.end();
      found.push_back({after, is_least ? least_reply(x) : earlier->reply, is_least});
    }
  }

  /// Returns the move that leads to `next`, which is the least gap that it fills, or else 0.
  [[nodiscard]] static int move_between(GapSet position, GapSet next) {
    const Wide sums = position.gaps() & ~next.gaps();
    return sums == 0 ? 0 : lsb(sums);
  }

  [[nodiscard]] bool leads_to(GapSet position, GapSet next) const {
    const int move = move_between(position, next);
    return game_.is_legal(position, move) && game_.play(position, move) == next;
  }

  [[nodiscard]] std::optional<GapSet> least_reply(int x) {
    boost::container::static_vector<GapSet, kLargestN> replies;
    game_.for_each_option(moves_[x].after, [&](int y, GapSet next) {
      if (!has(options_, y) || next != moves_[y].after) replies.push_back(next);
    });
    const std::optional<GapSet> reply = first_p_({replies.data(), replies.size()});
    if (reply) remember(x, move_between(moves_[x].after, *reply));
    return reply;
  }

  void remember(int x, int reply) {
    auto& [latest, earlier] = moves_[x].guesses;
    if (latest != reply) earlier = std::exchange(latest, reply);
  }

  const G& game_;
  const EntryList<Entry>& list_;
  const FirstP& first_p_;
  bool has_bit_instructions_ = available_kernels().front()->has_bit_instructions;
  std::array<Move, kLargestN + 1> moves_{};
  Wide options_ = 0;
  Wide unanswered_ = 0;
  std::vector<Probe> probes_;  ///< It has room for every pair of moves.
};

}  // namespace sylver
