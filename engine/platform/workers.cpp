#include "sylver/platform/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <optional>

namespace sylver {

/// oneTBB never frees all of an arena, and a long list makes Workers for each of its rows. So
/// arenas are kept for reuse, by their number of threads.
struct Workers::Arena {
  using Pool = std::multimap<int, tbb::task_arena>;
  static inline std::mutex mutex;
  /// It is made at its first use and never destroyed, since a static object may have Workers.
  static Pool& idle() {
    static auto* const pool = new Pool;
    return *pool;
  }

  Pool::node_type threads;
  std::optional<tbb::global_control> oversubscribe;
};

Workers::Workers(int count) : count_(count), arena_(new Arena) {
  // By default oneTBB starts no more threads than there are cores.
  if (count > tbb::info::default_concurrency())
    arena_->oversubscribe.emplace(tbb::global_control::max_allowed_parallelism, count);
  const std::scoped_lock lock(Arena::mutex);
  if (!Arena::idle().contains(count)) Arena::idle().emplace(count, count);
  arena_->threads = Arena::idle().extract(count);
}

Workers::~Workers() {
  const std::scoped_lock lock(Arena::mutex);
  Arena::idle().insert(std::move(arena_->threads));
}

void Workers::for_each(std::size_t items, const std::function<void(std::size_t, int)>& task) {
  const auto active = static_cast<int>(std::min<std::size_t>(count_, items));
  if (active <= 1) {
    for (std::size_t item = 0; item < items; ++item) task(item, 0);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  arena_->threads.mapped().execute([&] {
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
