#include "sylver/platform/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <optional>

namespace sylver {

struct Workers::Arena {
  std::optional<tbb::global_control> oversubscribe;
  tbb::task_arena threads;
};

Workers::Workers(int count) : count_(count), arena_(new Arena{{}, count}) {
  // By default oneTBB starts no more threads than there are cores.
  if (count > tbb::info::default_concurrency())
    arena_->oversubscribe.emplace(tbb::global_control::max_allowed_parallelism, count);
}

Workers::~Workers() = default;

void Workers::for_each(std::size_t items, const std::function<void(std::size_t, int)>& task) {
  const auto active = static_cast<int>(std::min<std::size_t>(count_, items));
  if (active <= 1) {
    for (std::size_t item = 0; item < items; ++item) task(item, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  arena_->threads.execute([&] {
    // The context is isolated, so that a caller's cancellation cannot silently skip these tasks.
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

}  // namespace sylver
