// A command's log and progress, on standard error or for a host. A terminal gets a progress bar,
// and a file gets a plain line now and then.
//
// Concurrency: any thread may log, interrupt and take the news.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "sylver/core/budget.hpp"

namespace spdlog {
class logger;
}

namespace sylver::cli {

/// What the progress bar shows.
struct Status {
  std::string task;
  double fraction = 0;  ///< It is 0 when it cannot be told.
  double rate = 0;      ///< It is in positions a second.
  std::uint64_t memory = 0;
  double elapsed = 0;
  std::optional<double> left;
};

/// If `columns` is given, the line has a bar and is cut to fit.
std::string status_line(const Status& status, std::optional<int> columns);

class Console {
 public:
  struct News {
    std::optional<Status> status;                        ///< It is set during a task.
    std::vector<std::pair<std::string, bool>> messages;  ///< A warning is marked true.
  };

  /// A host, such as Python, runs the command in its own process and handles signals itself.
  /// Nothing is then printed, and the host asks for the news.
  explicit Console(bool has_host = false);
  ~Console();

  [[nodiscard]] bool has_host() const { return has_host_; }
  /// A quiet console shows only warnings.
  void set_quiet(bool quiet) { quiet_ = quiet; }

  void info(std::string_view message);
  void warn(std::string_view message);

  /// Routes a budget's progress and notes here, and lets caught signals or the host interrupt it.
  void attach(Budget& budget);

  /// Shows the progress of a task until end_task(). A table of nim-values is built in `passes`.
  void begin_task(std::string task, bool passes = false);
  void end_task();

  // Only a host calls these two. The messages are those since the last call.
  News take_news();
  void interrupt() { interrupted_ = true; }

 private:
  void watch();
  void show();
  void erase_bar();
  void log(std::string_view line);
  Status status();

  bool has_host_;
  std::atomic<bool> interrupted_ = false;
  bool terminal_;
  std::unique_ptr<spdlog::logger> log_;
  bool quiet_ = false;
  Progress progress_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::pair<std::string, bool>> messages_;
  bool closing_ = false;
  bool bar_shown_ = false;
  bool interrupt_noted_ = false;
  std::string task_;
  bool passes_ = false;
  Clock::time_point started_;
  Clock::time_point last_line_;

  /// The time left is measured from here, since a resumed table starts part of the way through.
  struct Origin {
    Clock::time_point time;
    double done;
  };
  std::optional<Origin> origin_;
  std::thread watcher_;
};

}  // namespace sylver::cli
