// A fixed number of oneTBB threads, whatever the machine has.
#pragma once

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <exception>
#include <optional>

#include "sylver/core/budget.hpp"

namespace sylver {

class Workers {
 public:
  explicit Workers(int count) : count_(count), arena_(count) {
    // By default oneTBB starts no more threads than there are cores.
    if (count > tbb::info::default_concurrency()) {
      oversubscribe_.emplace(tbb::global_control::max_allowed_parallelism, count);
    }
  }

  [[nodiscard]] int count() const { return count_; }

  /// Runs `task(item, worker)` for each item below `items`, starting them in order. No two tasks
  /// that run at once have the same `worker`, which is below count(). If a task throws, no more
  /// are started and the exception comes out here, so a cancelled loop never looks finished.
  template <class Task>
  void for_each(std::size_t items, const Task& task) {
    const auto active = static_cast<int>(std::min<std::size_t>(count_, items));
    if (active <= 1) {
      for (std::size_t item = 0; item < items; ++item) task(item, 0);
      return;
    }
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    arena_.execute([&] {
      // Isolated: a caller's cancellation must not skip our tasks in silence.
      tbb::task_group_context context(tbb::task_group_context::isolated);
      const auto drain = [&](int worker) {
        try {
          for (std::size_t item = next++; item < items; item = next++) {
            if (context.is_group_execution_cancelled()) return;
            task(item, worker);
          }
        } catch (...) {
          // A oneTBB that was built for another standard library cannot carry an exception.
          if (context.cancel_group_execution()) failure = std::current_exception();
        }
      };
      tbb::parallel_for(0, active, drain, tbb::simple_partitioner(), context);
    });
    if (failure) std::rethrow_exception(failure);
  }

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
  int count_;
  std::optional<tbb::global_control> oversubscribe_;
  tbb::task_arena arena_;
};

}  // namespace sylver
