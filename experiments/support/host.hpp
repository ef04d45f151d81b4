// A program that runs a command in its own process, as Python does, and handles signals itself. It
// takes the log and the progress that would go to standard error.
//
// Concurrency: any thread may interrupt, report and take the news.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "experiments/support/console.hpp"

namespace sylver::cli {

class Host {
 public:
  struct News {
    std::optional<Status> status;
    std::vector<std::pair<std::string, bool>> messages;  ///< A warning is marked true.
  };

  void report(Status status) {
    const std::scoped_lock lock(mutex_);
    news_.status = std::move(status);
  }
  void tell(std::string_view message, bool is_warning) {
    const std::scoped_lock lock(mutex_);
    news_.messages.emplace_back(message, is_warning);
  }
  /// Returns what has happened since the last call.
  News take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }

  std::atomic<bool> interrupt = false;

 private:
  std::mutex mutex_;
  News news_;
};

}  // namespace sylver::cli
