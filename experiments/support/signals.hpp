// Ctrl-C, SIGTERM and SIGHUP end the program at once, until it starts a computation that may have
// something to save. From then on they ask it to stop, and whatever waits must watch the flag.
#pragma once

#include <atomic>

namespace sylver::cli {

/// Makes any wait for input fail after this time, until catch_signals() is called.
void end_waits_after(double seconds);

/// Makes the signals set interrupt_flag(). A second Ctrl-C ends the program at once, which loses
/// only the work since the last checkpoint.
void catch_signals();

const std::atomic<bool>& interrupt_flag();

}  // namespace sylver::cli
