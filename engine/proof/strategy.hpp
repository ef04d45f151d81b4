// Gathers the positions that a winning strategy needs.
//
// A position has the nim-value k when, beside a nim heap of k, it is P. So a proof of a nim-value
// is a strategy too, whose positions carry their values. A move is answered by a position that is
// already in the strategy if one will do, and otherwise by the least reply. The result therefore
// depends only on the game.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "sylver/platform/workers.hpp"
#include "sylver/proof/strategy_scout.hpp"

namespace sylver {

template <Rules G>
class Strategy {
 public:
  using Position = typename G::Position;
  /// Whether the position has the value; asked only of 0 unless nim-values are being proved.
  using Oracle = std::function<bool(const Position&, int value)>;

  /// `entry_bytes` is what one position takes, in the strategy and as text.
  Strategy(G game, Oracle has_value, const Budget& budget, std::uint64_t most_bytes,
           std::size_t entry_bytes)
      : game_(game),
        has_value_(std::move(has_value)),
        budget_(budget),
        bytes_left_(most_bytes),
        entry_bytes_(entry_bytes) {}

  /// Lists the position, which must have this value.
  void require(const Position& position, int value) { add(position, value).pinned = true; }

  /// Makes sure that a P-option of the position is listed. The position must be N.
  void refute(const Position& position) {
    refuted_.push_back(position);
    answer(position, 0);
  }

  /// Adds all that the positions so far need, and calls `visit(position, value)` for each.
  /// With `first_p` every value has to be 0, and the work is done in parallel.
  template <class Visit>
  void complete(const Visit& visit, const FirstP& first_p = {}) {
    // The size of the strategy is not known beforehand.
    if (budget_.progress != nullptr) budget_.progress->fraction = 0;
    if constexpr (CubeGame<G>) {
      if (first_p) expand_in_parallel(first_p);
    }
    for (std::size_t id = 0; !first_p && id < entries_.size(); ++id) {
      budget_.stop_if_spent();
      budget_.count(1);
      expand(entries_[id]);
    }
    if (pruning_work_ <= kMostPruningWork) prune();
    for (const Entry& entry : entries_) {
      if (entry.kept) visit(entry.position, entry.value);
    }
  }

 private:
  /// Pruning looks at every reply to every move, which is too slow for a large strategy.
  static constexpr std::uint64_t kMostPruningWork = 40'000'000;
  static constexpr std::size_t kGuesses = 1024;

  struct Entry {
    Position position;
    int value;
    std::uint32_t last_link = 0;
    bool pinned = false;  ///< It is certain to be kept.
    bool kept = true;
  };

  /// A duty is a value that some option of a position must be shown to have. It counts the kept
  /// entries that show it.
  struct Duty {
    std::uint32_t of;
    std::uint32_t met_by;
  };
  /// The owner of a duty that comes from the claims.
  static constexpr std::uint32_t kClaims = ~std::uint32_t{0};

  /// A cell in the list of the duties that one entry meets.
  struct Link {
    std::uint32_t duty;
    std::uint32_t previous;
  };

  void take(std::uint64_t bytes) {
    if (bytes > bytes_left_) throw OutOfMemory();
    bytes_left_ -= bytes;
  }

  Entry& add(const Position& position, int value) {
    if (Entry* entry = list_.find(position)) return *entry;
    take(entry_bytes_);
    return list_.add({position, value});
  }

  bool is_listed(const Position& position, int value) {
    const Entry* entry = list_.find(position);
    return entry != nullptr && entry->value == value;
  }

  /// Returns the move to a listed option of this value, or 0. It leaves all the options in
  /// options_.
  int listed_answer(const Position& position, int value) {
    options_.clear();
    game_.for_each_option(position, [&](int move, const Position& after) {
      options_.push_back({move, after});
      list_.prefetch_filter(list_.sketch(after));
    });
    for (const auto& [move, after] : options_) {
      if (is_listed(after, value)) return move;
    }
    return 0;
  }

  /// Lists an option of this value, and returns the move to it; 0 if there is none.
  int answer(const Position& position, int value) {
    if (const int move = listed_answer(position, value)) return move;
    for (const auto& [move, after] : options_) {
      if (!has_value_(after, value)) continue;
      add(after, value);
      return move;
    }
    return 0;
  }

  void expand(const Entry& entry) {
    for (int lower = 0; lower < entry.value; ++lower) answer(entry.position, lower);
    std::uint64_t moves = 0;
    game_.for_each_option(entry.position, [&](int move, const Position& after) {
      pruning_work_ += ++moves;
      int& guess = guesses_[move % kGuesses];
      if (game_.is_legal(after, guess) && is_listed(game_.play(after, guess), entry.value)) return;
      for (int lower = 0; lower < entry.value; ++lower) {
        if (has_value_(after, lower)) return void(add(after, lower));
      }
      guess = answer(after, entry.value);
      if (guess == 0) contradiction();
    });
  }

  [[noreturn]] static void contradiction() {
    throw CheckFailed("the search contradicts itself: a move has no answer");
  }

  /// Scouts find replies for many entries at once. The replies are then added in order, each only
  /// if its move is still unanswered, so the result is that of expand().
  void expand_in_parallel(const FirstP& first_p) {
    using Scout = StrategyScout<G, Entry>;
    constexpr std::size_t kEntriesPerTask = 64;
    constexpr std::size_t kTasksPerThread = 16;
    Workers workers(budget_.threads);
    std::vector<Scout> scouts(workers.count(), Scout(game_, list_, first_p));
    std::vector<std::vector<typename Scout::Unanswered>> found(kTasksPerThread * workers.count());
    std::atomic<std::uint64_t> work = 0;
    for (std::size_t begin = 0, end = 0; begin < entries_.size(); begin = end) {
      budget_.stop_if_spent();
      end = std::min(entries_.size(), begin + (found.size() * kEntriesPerTask));
      workers.for_ranges(begin, end, kEntriesPerTask, [&](auto first, auto last, int worker) {
        auto& mine = found[(first - begin) / kEntriesPerTask];
        std::uint64_t own_work = 0;
        for (auto id = first; id < last; ++id) {
          const std::size_t moves = scouts[worker].scout(entries_[id].position, mine);
          own_work += moves * (moves + 1) / 2;
        }
        work += own_work;
      });
      KeyFilter recent(found.size() * kEntriesPerTask);
      for (auto& some : found) add_replies(some, recent);
      budget_.count(end - begin);
    }
    pruning_work_ = work;
  }

  /// Adds the replies that are still needed. The filter `recent` holds the entries that the scouts
  /// have not seen.
  void add_replies(auto& unanswered, KeyFilter& recent) {
    for (const auto& one : unanswered) {
      if (one.reply) list_.prefetch_to_add(list_.sketch(*one.reply));
    }
    const auto is_recent = [&](const Position& position) {
      const Word sketch = list_.sketch(position);
      return recent.may_hold(sketch) && list_.find(position, sketch) != nullptr;
    };
    for (const auto& [after, reply, is_least] : unanswered) {
      if (reply && is_recent(*reply)) continue;
      bool is_answered = false;
      game_.for_each_option(
          after, [&](int, const Position& next) { is_answered = is_answered || is_recent(next); });
      if (is_answered) continue;
      if (reply && is_least) {
        add(*reply, 0);
      } else if (answer(after, 0) == 0) {
        contradiction();
      }
      recent.add(list_.sketch(entries_.back().position));
    }
    unanswered.clear();
  }

  /// Adds a duty of the entry `of`. An option with this value meets it, and so does `also`.
  void add_duty(std::uint32_t of, const Position& position, int value, Entry* also = nullptr) {
    met_by_.assign(also == nullptr ? 0 : 1, also);
    game_.for_each_option(position, [&](int, const Position& after) {
      if (Entry* entry = list_.find(after); entry != nullptr && entry->value == value)
        met_by_.push_back(entry);
    });
    if (met_by_.size() == 1 && (of == kClaims || entries_[of].pinned)) met_by_[0]->pinned = true;
    // A pinned entry is never pruned, so a duty that it meets need not be recorded.
    if (std::ranges::any_of(met_by_, &Entry::pinned)) return;
    take(sizeof(Duty) + (met_by_.size() * sizeof(Link)));
    for (Entry* entry : met_by_) {
      links_.push_back({static_cast<std::uint32_t>(duties_.size()),
                        std::exchange(entry->last_link, links_.size())});
    }
    duties_.push_back({of, static_cast<std::uint32_t>(met_by_.size())});
  }

  void list_duties() {
    for (const Position& position : refuted_) add_duty(kClaims, position, 0);
    for (std::uint32_t id = 0; id < entries_.size(); ++id) {
      budget_.stop_if_spent();
      const Entry& entry = entries_[id];
      for (int lower = 0; lower < entry.value; ++lower) add_duty(id, entry.position, lower);
      game_.for_each_option(entry.position, [&](int, const Position& after) {
        Entry* own = list_.find(after);
        add_duty(id, after, entry.value,
                 own != nullptr && own->value < entry.value ? own : nullptr);
      });
    }
  }

  [[nodiscard]] bool is_needed(const Entry& entry) const {
    for (std::uint32_t link = entry.last_link; link != 0; link = links_[link].previous) {
      const Duty& duty = duties_[links_[link].duty];
      if (duty.met_by == 1 && (duty.of == kClaims || entries_[duty.of].kept)) return true;
    }
    return false;
  }

  /// Later entries can make an earlier one needless. Drops such entries until each is needed.
  void prune() {
    list_duties();
    for (bool dropped = true; std::exchange(dropped, false);) {
      for (Entry& entry : entries_) {
        if (!entry.kept || entry.pinned || is_needed(entry)) continue;
        for (std::uint32_t link = entry.last_link; link != 0; link = links_[link].previous) {
          --duties_[links_[link].duty].met_by;
        }
        entry.kept = false;
        dropped = true;
      }
    }
  }

  G game_;
  Oracle has_value_;
  const Budget& budget_;
  std::uint64_t bytes_left_;
  std::size_t entry_bytes_;
  std::uint64_t pruning_work_ = 0;

  EntryList<Entry> list_;
  std::deque<Entry>& entries_ = list_.entries;
  std::vector<Option<G>> options_;
  std::vector<Position> refuted_;
  std::deque<Duty> duties_;
  std::deque<Link> links_ = {Link{}};  ///< Link 0 marks the end of every list.
  std::vector<Entry*> met_by_;
  std::vector<int> guesses_ = std::vector<int>(kGuesses);
};

/// Adds to the strategy the positions that prove the claims about a finite root.
template <Rules G>
void require_claims(Strategy<G>& strategy, const G& game, const typename G::Position& root,
                    const Answer& claimed) {
  if (claimed.nim || claimed.outcome == Outcome::kP)
    strategy.require(root, claimed.nim.value_or(0));
  const std::vector<int> winning = narrowed(claimed.winning_moves);
  for (const int move : winning) strategy.require(game.play(root, move), 0);
  if (claimed.outcome == Outcome::kP || !claimed.moves_complete) return;
  game.for_each_option(root, [&](int move, const typename G::Position& after) {
    if (!std::ranges::binary_search(winning, move)) strategy.refute(after);
  });
}

}  // namespace sylver
