// Workers that search one game together, as oneTBB tasks over one table. Each position asked about
// is a task, and threads that run out of tasks join those still running.
//
// Workers that meet would do the same work twice. So each marks the positions that it is inside,
// and leaves an option that another has marked until its other options are done (Weill's ABDADA).
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "sylver/core/budget.hpp"
#include "sylver/games/game.hpp"
#include "sylver/platform/workers.hpp"

namespace sylver {

/// What is known of a position.
struct Verdict {
  using Value = std::uint32_t;
  static constexpr Value kNone = 0;
  static constexpr Value kN = 1;  ///< The nim-value is not 0.
  static constexpr Value kP = 2;  ///< kP + k is the nim-value k.
};

/// Marks the hashes of the positions that workers are inside. A collision only reorders the work.
class BusyMarks {
 public:
  [[nodiscard]] bool marked(Word hash) const {
    return marks_[hash % kSize].load(std::memory_order_relaxed) == hash;
  }
  void mark(Word hash) { marks_[hash % kSize].store(hash, std::memory_order_relaxed); }
  void clear(Word hash) { marks_[hash % kSize].store(0, std::memory_order_relaxed); }

 private:
  static constexpr std::size_t kSize = 8192;
  std::vector<std::atomic<Word>> marks_ = std::vector<std::atomic<Word>>(kSize);
};

/// A position's key as the tables take it. The extra word is room for a value.
template <class Keys, class Position>
[[gnu::always_inline]] inline auto table_key(const Keys& keys, const Position& position) {
  const auto words = keys(position);
  std::array<Word, std::tuple_size_v<decltype(words)> + 1> key{};
  for (std::size_t i = 0; i < words.size(); ++i) key[i] = words[i];
  return key;
}

/// A SearchWorker holds one depth-first walk on an explicit stack, since a game can be far deeper
/// than a thread's stack. begin(task) and advance() give the task's verdict, or kNone while it is
/// open. Only verdicts that are proved reach the table.
template <class SearchWorker>
class AbdadaSearch {
 public:
  using Task = typename SearchWorker::Task;
  using Table = typename SearchWorker::Table;
  using Value = Verdict::Value;

  /// The search answers for `root` and every position that follows it, in `bytes` of memory. It
  /// keeps a reference to the budget, whose deadline may change between calls.
  template <Game G>
  AbdadaSearch(const G& game, const typename G::Position& root, const Budget& budget,
               std::uint64_t bytes)
      : budget_(budget),
        workers_(budget.threads),
        table_(SearchWorker::make_table(game, root, bytes)) {
    search_workers_.reserve(workers_.count());
    for (int worker = 0; worker < workers_.count(); ++worker) {
      search_workers_.emplace_back(game, root, table_, workers_.count() > 1 ? &busy_ : nullptr);
    }
  }
  AbdadaSearch(const AbdadaSearch&) = delete;
  AbdadaSearch& operator=(const AbdadaSearch&) = delete;

  /// Returns the verdict on one position. Throws Stopped.
  Value evaluate(const Task& task) {
    if (table_.needs_resize()) table_.grow(workers_);
    // Most tasks are done before other threads could be woken.
    Value verdict = search_workers_[0].begin(task);
    if (verdict == Verdict::kNone) verdict = search_workers_[0].advance();
    budget_.count(search_workers_[0].take_count());
    return verdict != Verdict::kNone ? verdict : evaluate_all({&task, 1})[0];
  }

  std::vector<Value> evaluate_all(std::span<const Task> tasks) {
    // The answers are kept apart from the table, which may evict them.
    std::vector<std::atomic<Value>> answers(tasks.size());
    while (std::find(answers.begin(), answers.end(), Verdict::kNone) != answers.end()) {
      if (table_.needs_resize()) table_.grow(workers_);
      workers_.for_each(tasks.size() + workers_.count(), [&](std::size_t job, int worker) {
        if (job < tasks.size()) return walk(search_workers_[worker], tasks[job], answers[job]);
        for (std::size_t i = 0; i < tasks.size(); ++i)
          walk(search_workers_[worker], tasks[i], answers[i]);
      });
    }
    return {answers.begin(), answers.end()};
  }

  [[nodiscard]] const Table& table() const { return table_; }
  Table& table() { return table_; }
  /// The positions whose options have been looked at.
  [[nodiscard]] std::uint64_t expanded() const {
    std::uint64_t sum = 0;
    for (const SearchWorker& worker : search_workers_) sum += worker.expanded();
    return sum;
  }

 private:
  /// Searches the task, but gives up if another worker sets `answer`, or the table has to grow
  /// first.
  void walk(SearchWorker& worker, const Task& task, std::atomic<Value>& answer) {
    const auto wanted = [&] { return answer == Verdict::kNone && !table_.needs_resize(); };
    if (!wanted()) return;
    Value verdict = worker.begin(task);
    while (verdict == Verdict::kNone && wanted()) {
      budget_.stop_if_spent();
      verdict = worker.advance();
      budget_.count(worker.take_count());
    }
    worker.abandon();
    if (verdict != Verdict::kNone) answer = verdict;
  }

  const Budget& budget_;
  Workers workers_;
  Table table_;
  BusyMarks busy_;
  std::vector<SearchWorker> search_workers_;
};

/// What the two kinds of worker share: counting, and running in short bursts between which the
/// AbdadaSearch looks at the clock. `Self` has a stack `frames_`, and leave(), step() and known().
template <class Self>
class BurstWorker {
 public:
  using Value = Verdict::Value;

  Value advance() {
    Self& self = static_cast<Self&>(*this);
    if (self.busy_ != nullptr) leave_solved(self);
    for (const std::uint64_t end = work_ + kBurst; !self.frames_.empty() && work_ < end;) {
      last_ = self.step(last_);
    }
    return self.frames_.empty() ? last_ : Verdict::kNone;
  }

  void abandon() {
    Self& self = static_cast<Self&>(*this);
    while (!self.frames_.empty()) self.leave();
  }

  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
  /// The positions expanded since the last call.
  std::uint64_t take_count() { return expanded_ - std::exchange(counted_, expanded_); }

 protected:
  void count_position(std::size_t options) {
    ++expanded_;
    work_ += options + 1;
  }

  Value last_ = Verdict::kNone;  ///< This is the verdict on the option that was tried last.

 private:
  static constexpr std::uint64_t kBurst = 16384;  ///< A burst looks at this many options.

  /// Unwinds to a position near the root that another worker has solved.
  void leave_solved(Self& self) {
    constexpr std::size_t kDeepest = 32;
    for (std::size_t depth = 0; depth < std::min(self.frames_.size(), kDeepest); ++depth) {
      const auto& frame = self.frames_[depth];
      if (const Value known = self.known(frame.position, frame.hash); known != Verdict::kNone) {
        while (self.frames_.size() > depth) self.leave();
        last_ = known;
        return;
      }
    }
  }

  std::uint64_t expanded_ = 0;
  std::uint64_t counted_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace sylver
