// A program that runs a command in its own process, as Python does. It gets as data what a terminal
// gets as text, and it keeps its signals.
//
// Concurrency: any thread may interrupt, report and take the news. The results are read once the
// command has ended.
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
    std::vector<std::string> log;
    std::vector<std::string> warnings;
  };

  void report(Status status) {
    const std::scoped_lock lock(mutex_);
    news_.status = std::move(status);
  }
  void tell(std::string_view message, bool is_warning) {
    const std::scoped_lock lock(mutex_);
    (is_warning ? news_.warnings : news_.log).emplace_back(message);
  }
  /// Returns what has happened since the last call.
  News take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }

  std::atomic<bool> interrupt = false;

  std::string text;      ///< What is meant for people.
  std::string objects;   ///< Rows, answers and proofs, as one JSON object a line.
  std::string document;  ///< What `output` would have got.

 private:
  std::mutex mutex_;
  News news_;
};

}  // namespace sylver::cli
