// The choices that change how a table is solved, and never its answers.
#pragma once

#include <memory>
#include <optional>

#include "sylver/core/errors.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"

namespace sylver {

class SizeEstimateCache;
std::shared_ptr<SizeEstimateCache> make_estimate_cache();

struct TableOptions {
  const Kernel* kernel = &kernel_named("auto");
  std::optional<int> window;        ///< The plan must use this window.
  std::optional<int> other_window;  ///< The plan must avoid this window.
  /// This safety factor multiplies the estimates of memory. It rises after a plan proves too tight.
  double caution = 1;
  /// Leaves the checkpoint until discard_checkpoint(), so that the answers can be stored first.
  bool keep_checkpoint = false;
  std::shared_ptr<SizeEstimateCache> estimates = make_estimate_cache();
  std::optional<bool> planes;  ///< The plan of a table of nim-values must use planes, or not.
  /// A wanted value is too high for one pass on planes, so they need masks.
  bool is_high = false;
  /// If that shows only afterwards, the table runs again. A caller that would rather have the other
  /// values first turns this off.
  bool falls_back = true;
  /// If this is set, a table starts with the memory here, and leaves its own for the next one.
  std::shared_ptr<Pages> used_pages;

  void check() const {
    if (kernel == nullptr || !estimates) throw BadInput("the table's options have a null pointer");
  }
};

}  // namespace sylver
