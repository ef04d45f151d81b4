// One thread's search for an outcome. It tries moves in ascending order until one wins.
//
// In a CoinageGame two facts spare work. Let S be a position, and x < y two of its options.
// - If y answers x then x answers y, so y need not be tried.
// - If x makes y a sum, then x leads from S + y to S + x. So once x is known to lose in S, it need
//   not be tried in S + y.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "sylver/search/refuter.hpp"

namespace sylver {

template <Game G>
class alignas(64) OutcomeWorker : public BurstWorker<OutcomeWorker<G>> {
 public:
  using Position = typename G::Position;
  using Table = OutcomeTable;
  using Value = Verdict::Value;

  struct Task {
    Position position;
    /// Unless it is 0, this move led here from `before`. There, every smaller move that makes it a
    /// sum is known to lose.
    int move = 0;
    Position before = position;
  };

  static Table make_table(const G& /*game*/, const Position& root, std::uint64_t bytes) {
    return {typename G::Keys(root).bits(), bytes};
  }

  /// `busy` is null when there is only one worker.
  OutcomeWorker(const G& game, const Position& root, Table& table, BusyMarks* busy)
      : game_(game), keys_(root), table_(table), busy_(busy), refuter_(game, keys_, table) {}

  Value begin(const Task& task) {
    assert(task.move == 0 || game_.play(task.before, task.move) == task.position);
    this->abandon();
    const Word hash = outcome_hash(table_, keys_, task.position);
    const Value value = known(task.position, hash);
    return this->last_ = value != Verdict::kNone ? value : enter(task, hash);
  }

 private:
  friend BurstWorker<OutcomeWorker>;

  /// In pending_, this replaces a move that is known to lose. A deferred move is negated.
  static constexpr int kStruckOut = 0;

  struct Frame {
    Position position;
    Word hash;
    std::size_t first;  ///< Its moves in pending_ run from here to the end.
    std::size_t next;
    std::size_t sifted;  ///< The refuter has seen its moves up to here.
    int trying = 0;
    bool in_order = true;  ///< No move has been deferred.
  };

  [[nodiscard]] Value known(const Position& position, Word hash) const {
    if (table_.is_n(table_key(keys_, position).data(), hash)) return Verdict::kN;
    return is_p(position, hash) ? Verdict::kP : Verdict::kNone;
  }

  [[nodiscard]] bool is_p(const Position& position, Word hash) const {
    return table_.filter().may_hold(KeyFilter::sketch(keys_(position))) &&
           table_.is_p(table_key(keys_, position).data(), hash);
  }

  /// Fills moves_ and afters_.
  std::size_t list_options(const Task& task) {
    const std::size_t room = game_.most_options(task.position) + kReplySlack;
    if (moves_.size() < room) moves_.resize(room);
    std::size_t count = 0;
    if constexpr (CoinageGame<G>) {
      count = game_.list_replies(task.before, task.move, task.position, moves_.data());
      if (afters_.size() < count) afters_.resize(count);
      game_.play_each(task.position, {moves_.data(), count}, afters_.data());
    } else {
      afters_.resize(moves_.size());
      game_.for_each_option(task.position, [&](int move, const Position& after) {
        moves_[count] = move;
        afters_[count++] = after;
      });
    }
    assert(count + kReplySlack <= room);
    return count;
  }

  /// Looks up all options together, so that their cache misses overlap. Returns the verdict if that
  /// settles it; otherwise the position stays on the stack.
  Value enter(const Task& task, Word hash) {
    const std::size_t count = list_options(task);
    this->count_position(count);
    if (hashes_.size() < count) hashes_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      hashes_[i] = outcome_hash(table_, keys_, afters_[i]);
      table_.filter().prefetch(KeyFilter::sketch(keys_(afters_[i])));
      table_.prefetch_n(hashes_[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (is_p(afters_[i], hashes_[i])) return won(task.position, hash, moves_[i]);
    }

    std::size_t open = 0;
    for (std::size_t first = 0; first < count; first += kWordBits) {
      Word unknown = 0;
      for (std::size_t i = std::min(first + kWordBits, count); i-- > first;) {
        const bool is_n = table_.is_n(table_key(keys_, afters_[i]).data(), hashes_[i]);
        unknown = (2 * unknown) + Word{!is_n};
      }
      for (const int i : Elements(unknown)) moves_[open++] = moves_[first + i];
    }
    frames_.push_back({task.position, hash, pending_.size(), pending_.size(), pending_.size()});
    append_ascending({moves_.data(), open});
    if (busy_ != nullptr) busy_->mark(hash);
    return Verdict::kNone;
  }

  /// Sorts by counting the smaller moves, which takes no branches and suits the usual short lists.
  void append_ascending(std::span<int> moves) {
    const std::size_t first = pending_.size();
    if (moves.size() > kWordBits) {
      std::ranges::sort(moves);
      pending_.insert(pending_.end(), moves.begin(), moves.end());
      return;
    }
    pending_.resize(first + moves.size());
    for (const int move : moves) {
      int smaller = 0;
      for (const int other : moves) smaller += other < move ? 1 : 0;
      pending_[first + smaller] = move;
    }
  }

  /// Takes in the verdict on an option of the top position, if there is one, and moves on.
  Value step(Value option) {
    Frame& frame = frames_.back();
    if (option == Verdict::kP) {
      const Frame solved = frame;
      leave();
      return won(solved.position, solved.hash, solved.trying);
    }
    for (; frame.next < pending_.size(); ++frame.next) {
      if constexpr (CoinageGame<G>) {
        if (frame.next == frame.sifted) sift(frame);
      }
      if (pending_[frame.next] != kStruckOut) return try_move(frame, pending_[frame.next++]);
    }
    table_.store_p(table_key(keys_, frame.position).data(), frame.hash);
    leave();
    return Verdict::kP;
  }

  Value try_move(Frame& frame, int pending) {
    frame.trying = std::abs(pending);
    const Position after = game_.play(frame.position, frame.trying);
    const Word hash = outcome_hash(table_, keys_, after);
    if (const Value value = known(after, hash); value != Verdict::kNone) return value;
    if (busy_ != nullptr && pending > 0 && busy_->marked(hash)) {
      pending_.push_back(-pending);
      frame.in_order = false;
      return Verdict::kNone;
    }
    return enter({after, frame.in_order ? frame.trying : 0, frame.position}, hash);
  }

  /// Strikes out those of the next few moves that the refuter can answer.
  void sift(Frame& frame) {
    std::array<int, Refuter<G>::kGroup> moves;
    std::array<std::size_t, Refuter<G>::kGroup> places;
    std::size_t count = 0;
    for (; frame.sifted < pending_.size() && count < moves.size(); ++frame.sifted) {
      moves[count] = pending_[frame.sifted];
      places[count] = frame.sifted;
      count += moves[count] > 0 ? 1 : 0;
    }
    std::size_t looked_at = 0;
    const auto replies = refuter_.refute(frame.position, {moves.data(), count}, looked_at);
    const std::size_t share = looked_at / std::max<std::size_t>(count, 1);
    for (std::size_t i = 0; i < count; ++i) {
      if (replies[i] == 0) continue;
      this->count_position(share);
      pending_[places[i]] = kStruckOut;
      answered(moves[i], replies[i]);
    }
  }

  /// Records that `move` wins the position, which is not on the stack.
  Value won(const Position& position, Word hash, int move) {
    table_.store_n(table_key(keys_, position).data(), hash);
    if constexpr (CoinageGame<G>) {
      if (!frames_.empty()) answered(frames_.back().trying, move);
    }
    return Verdict::kN;
  }

  /// Records that `reply` wins after `move` in the top position.
  void answered(int move, int reply) {
    refuter_.remember(move, reply);
    if (reply < move) return;
    for (int& pending : std::span(pending_).subspan(frames_.back().next)) {
      pending = pending == reply ? kStruckOut : pending;
    }
  }

  void leave() {
    if (busy_ != nullptr) busy_->clear(frames_.back().hash);
    pending_.resize(frames_.back().first);
    frames_.pop_back();
  }

  G game_;
  typename G::Keys keys_;
  Table& table_;
  BusyMarks* busy_;
  Refuter<G> refuter_;

  std::vector<Frame> frames_;
  std::vector<int> pending_;
  std::vector<int> moves_;
  std::vector<Position> afters_;
  std::vector<Word> hashes_;
};

}  // namespace sylver
