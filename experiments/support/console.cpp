#include "experiments/support/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "experiments/options/flag_table.hpp"
#include "experiments/support/signals.hpp"
#include "sylver/platform/machine.hpp"

namespace sylver::cli {
namespace {

constexpr auto kRefresh = std::chrono::milliseconds(200);
constexpr int kBarWidth = 12;

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void write_raw(const std::string& text) { std::ignore = std::fputs(text.c_str(), stderr); }

}  // namespace

std::string status_line(const Status& status, std::optional<int> columns) {
  std::string figures;
  if (status.fraction > 0) {
    const auto filled = static_cast<int>(status.fraction * kBarWidth);
    if (columns) figures = fmt::format("[{:.<{}}] ", std::string(filled, '#'), kBarWidth);
    figures += fmt::format("{:.0f}%, ", 100 * status.fraction);
  }
  figures += fmt::format("{}{}/s, {}, {}", format_count(status.rate), columns ? "" : " positions",
                         format_bytes(status.memory),
                         status.left ? format_seconds(*status.left) + " left"
                                     : format_seconds(status.elapsed) + " so far");
  if (!columns) return fmt::format("{}: {}", status.task, figures);
  const int room = std::max(0, *columns - 2 - static_cast<int>(figures.size()));
  return fmt::format("{} {}", status.task.substr(0, room), figures).substr(0, *columns - 1);
}

Console::Console(bool has_host)
    : has_host_(has_host),
      terminal_(isatty(STDERR_FILENO) != 0),
      log_(std::make_unique<spdlog::logger>("sylver",
                                            std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  log_->set_pattern(terminal_ ? "%v" : "%Y-%m-%d %H:%M:%S %v");
}

Console::~Console() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    erase_bar();
  }
  wake_.notify_all();
  if (watcher_.joinable()) watcher_.join();
}

void Console::info(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (has_host_) return void(messages_.emplace_back(message, false));
  if (!quiet_) log(message);
}

void Console::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  if (has_host_) return void(messages_.emplace_back(message, true));
  log(with_flags(std::string(message)));
}

void Console::attach(Budget& budget) {
  budget.progress = &progress_;
  budget.interrupt = has_host_ ? &interrupted_ : &interrupt_flag();
  budget.on_note = [this](const std::string& note) { warn(note); };
}

void Console::begin_task(std::string task, bool passes) {
  const std::scoped_lock lock(mutex_);
  if (!quiet_ && !has_host_ && !watcher_.joinable()) watcher_ = std::thread([this] { watch(); });
  task_ = quiet_ ? "" : std::move(task);
  passes_ = passes;
  started_ = last_line_ = Clock::now();
  origin_.reset();
  progress_.positions = 0;
  progress_.fraction = 0;
  progress_.pass = 0;
}

void Console::end_task() {
  const std::scoped_lock lock(mutex_);
  task_.clear();
  erase_bar();
}

Console::News Console::take_news() {
  const std::scoped_lock lock(mutex_);
  return {task_.empty() ? std::nullopt : std::optional(status()), std::exchange(messages_, {})};
}

void Console::watch() {
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, kRefresh, [this] { return closing_; })) {
    if (!task_.empty()) show();
  }
}

Status Console::status() {
  Status status{task_, progress_.fraction};
  status.elapsed = seconds_since(started_);
  status.rate = static_cast<double>(progress_.positions) / status.elapsed;
  status.memory = resident_memory();
  const int pass = progress_.pass;
  // How many passes there will be is not known, so the bar and the time are those of this one.
  if (passes_ && pass != Progress::kAllValues) status.task += fmt::format(", value {}", pass);
  const double done = pass + status.fraction;
  if (status.fraction > 0 && (!origin_ || progress_.fraction_jumped.exchange(false))) {
    origin_ = {Clock::now(), done};
  }
  if (origin_ && done > origin_->done) {
    status.left = (1 - status.fraction) * seconds_since(origin_->time) / (done - origin_->done);
  }
  return status;
}

void Console::show() {
  if (interrupt_flag() && !std::exchange(interrupt_noted_, true)) {
    log("stopping after a checkpoint; interrupt again to quit at once");
  }
  const Status now = status();
  if (terminal_) {
    write_raw("\r" + status_line(now, terminal_columns()) + "\033[K");
    bar_shown_ = true;
  } else if (seconds_since(last_line_) >= std::clamp(now.elapsed / 5, 10.0, 300.0)) {
    log(status_line(now, std::nullopt));
    last_line_ = Clock::now();
  }
}

void Console::log(std::string_view line) {
  erase_bar();
  log_->log(spdlog::level::info, line);
}

void Console::erase_bar() {
  if (std::exchange(bar_shown_, false)) write_raw("\r\033[K");
}

}  // namespace sylver::cli
