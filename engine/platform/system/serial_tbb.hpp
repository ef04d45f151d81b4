// The part of oneTBB that the engine uses, on the calling thread alone. The WebAssembly build gives
// this file for every header of oneTBB, so that no solver has to know that there are no threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

namespace tbb {

namespace info {
inline int default_concurrency() { return 1; }
}  // namespace info

struct global_control {
  enum parameter { max_allowed_parallelism };
  global_control(parameter /*limited*/, std::size_t /*limit*/) {}
};

struct task_arena {
  explicit task_arena(int /*threads*/) {}
  static decltype(auto) execute(const auto& work) { return work(); }
};

class task_group_context {
 public:
  enum kind_type { isolated };
  explicit task_group_context(kind_type /*kind*/) {}
  [[nodiscard]] bool is_group_execution_cancelled() const { return cancelled_; }
  bool cancel_group_execution() { return !std::exchange(cancelled_, true); }

 private:
  bool cancelled_ = false;
};

struct simple_partitioner {};

template <class Index>
void parallel_for(Index first, Index last, Index step, const auto& body) {
  for (Index i = first; i < last; i += step) body(i);
}

template <class Index>
void parallel_for(Index first, Index last, const auto& body) {
  parallel_for(first, last, Index{1}, body);
}

template <class Index>
void parallel_for(Index first, Index last, const auto& body, simple_partitioner /*partitioner*/,
                  task_group_context& context) {
  for (Index i = first; i < last && !context.is_group_execution_cancelled(); ++i) body(i);
}

void parallel_sort(auto& items) { std::sort(items.begin(), items.end()); }

}  // namespace tbb
