// A fixed number of oneTBB threads, whatever the machine has.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <functional>
#include <memory>

#include "sylver/core/budget.hpp"

namespace sylver {

class Workers {
 public:
  explicit Workers(int count);
  ~Workers();

  [[nodiscard]] int count() const { return count_; }

  /// Runs `task(item, worker)` for each item below `items`, starting them in order. No two tasks
  /// that run at once have the same `worker`, which is below count(). If a task throws, no more
  /// are started and the exception comes out here, so a cancelled loop never looks finished.
  void for_each(std::size_t items, const std::function<void(std::size_t, int)>& task);

  /// Runs `task(first, last, worker)` on pieces of [begin, end) of at most `grain` items.
  template <class Task>
  void for_ranges(std::size_t begin, std::size_t end, std::size_t grain, const Task& task) {
    assert(begin <= end && grain > 0);
    for_each((end - begin + grain - 1) / grain, [&](std::size_t piece, int worker) {
      const std::size_t first = begin + (piece * grain);
      task(first, std::min(end, first + grain), worker);
    });
  }

  /// Hands out `grain` items at a time, and throws Stopped once the budget is spent.
  void for_each(std::size_t items, std::size_t grain, const Budget& budget, const auto& task) {
    for_ranges(0, items, grain, [&](std::size_t first, std::size_t last, int worker) {
      budget.stop_if_spent();
      for (std::size_t item = first; item < last; ++item) task(item, worker);
    });
  }

 private:
  struct Arena;
  int count_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace sylver
