// The one function that the page calls, and the one through which it hears of progress.
#include <emscripten.h>

#include <ctime>

#include "web/engine/requests.hpp"

// NOLINTNEXTLINE: the body is JavaScript
EM_JS(void, report_progress, (double positions, double fraction),
      { Module.onProgress(positions, fraction); })

namespace sylver::web {
namespace {

Progress progress;

}  // namespace
}  // namespace sylver::web

extern "C" {

/// The reply lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* ask(const char* request) {
  static std::string text;
  text = sylver::web::reply_to(request, sylver::web::progress);
  return text.c_str();
}

int __real_clock_gettime(clockid_t clock, timespec* now);

/// No second thread can read the progress. But every solver reads the clock as it checks its
/// budget, so the linker sends those calls here.
int __wrap_clock_gettime(clockid_t clock, timespec* now) {
  constexpr double kSecondsBetweenReports = 0.1;
  static double reported = 0;
  const int status = __real_clock_gettime(clock, now);
  const double seconds = static_cast<double>(now->tv_sec) + (now->tv_nsec * 1e-9);
  if (clock == CLOCK_MONOTONIC && seconds >= reported + kSecondsBetweenReports) {
    reported = seconds;
    report_progress(static_cast<double>(sylver::web::progress.positions),
                    sylver::web::progress.fraction);
  }
  return status;
}
}
