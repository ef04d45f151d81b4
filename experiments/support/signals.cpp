#include "experiments/support/signals.hpp"

#include <sys/time.h>

#include <csignal>
#include <ctime>
#include <tuple>

namespace sylver::cli {
namespace {

// A handler can reach only globals.
std::atomic<bool> interrupted = false;
std::atomic<std::time_t> first_interrupt = 0;

extern "C" void on_signal(int signal) {
  // `timeout` and job schedulers send one signal twice in a row, which is not a second request.
  const std::time_t now = std::time(nullptr);
  if (!interrupted.exchange(true)) {
    first_interrupt = now;
  } else if (signal == SIGINT && first_interrupt != 0 && now > first_interrupt + 1) {
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
  }
}

extern "C" void on_alarm(int /*signal*/) {}

}  // namespace

void end_waits_after(double seconds) {
  // Without SA_RESTART, the alarm makes a read fail. It repeats, since a wait may start later.
  struct sigaction action {};
  action.sa_handler = on_alarm;
  sigaction(SIGALRM, &action, nullptr);
  const auto micros = static_cast<long>(seconds * 1e6) + 1;
  const itimerval timer = {{0, 200'000},
                           {micros / 1'000'000, static_cast<suseconds_t>(micros % 1'000'000)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void catch_signals() {
  const itimerval never{};
  setitimer(ITIMER_REAL, &never, nullptr);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, SIGHUP has to stay ignored.
    if (std::signal(signal, on_signal) == SIG_IGN && signal == SIGHUP) {
      std::ignore = std::signal(signal, SIG_IGN);
    }
  }
}

const std::atomic<bool>& interrupt_flag() { return interrupted; }

}  // namespace sylver::cli
