// What a computation may use, how it is stopped and how it reports. Every solver takes a Budget.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"

namespace sylver {

class Cluster;

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}
inline Clock::duration to_duration(double seconds) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

/// A solver writes here how far it has come, and any other thread may read it.
struct Progress {
  /// This stands for the pass of a table that finds its nim-values together.
  static constexpr int kAllValues = -1;

  std::atomic<std::uint64_t> positions = 0;   ///< A tablebase counts its lanes as positions.
  std::atomic<double> fraction = 0;           ///< This share of the pass is done; 0 if unknown.
  std::atomic<int> pass = 0;                  ///< A tablebase is looking for this nim-value.
  std::atomic<bool> fraction_jumped = false;  ///< The fraction has skipped a checkpoint's work.
};

/// The cores that the process may use. It honours CPU quotas, which oneTBB's default ignores.
int usable_cores();
/// 85% of the memory that is available now, within control-group and address-space limits.
std::uint64_t default_memory_cap();

struct Budget {
  int threads = usable_cores();
  /// A cap on the whole process, in bytes.
  std::uint64_t memory = default_memory_cap();
  std::optional<Clock::time_point> deadline;
  /// Set by another thread or a signal handler to stop the computation.
  const std::atomic<bool>* interrupt = nullptr;

  /// A folder, made on first use, for spilled cubes and checkpoints; one process uses it at a time.
  /// Without one, a table has to fit in memory and cannot be resumed.
  std::filesystem::path scratch;
  /// A cap on all the files in that folder, in bytes. Without one, they leave the disk some room.
  std::optional<std::uint64_t> disk;
  /// The budget is only planned with, for a machine that is not at hand and has this much disk.
  bool is_imagined = false;
  double checkpoint_seconds = 480;
  /// Less work than this is not worth a file of its own.
  [[nodiscard]] double seconds_worth_saving() const { return checkpoint_seconds / 30; }
  /// Whether this much work should be written down now. A stop saves all, so short runs add up.
  [[nodiscard]] bool is_worth_saving(double seconds) const {
    return spent() || seconds >= seconds_worth_saving();
  }

  Progress* progress = nullptr;
  /// Receives remarks for the user, such as the name of a damaged checkpoint.
  std::function<void(const std::string&)> on_note;

  /// The ranks that this process leads, if there are others. Each has these threads and this
  /// memory, and all see the same scratch folder.
  Cluster* cluster = nullptr;
  [[nodiscard]] int ranks() const;
  [[nodiscard]] std::uint64_t transport_memory() const { return ranks() > 1 ? 16 * kMiB : 0; }

  /// Throws BadInput if no work could be done with it.
  void check() const {
    if (threads < 1) throw BadInput("a budget needs at least one thread", "threads");
  }

  /// The program's code, stacks and small allocations.
  static constexpr std::uint64_t own_memory(int threads) {
    return (12 * kMiB) + (static_cast<std::uint64_t>(threads) * kMiB / 4);
  }
  [[nodiscard]] std::uint64_t working_memory() const {
    return memory - std::min(memory, own_memory(threads) + transport_memory());
  }

  static constexpr const char* kInterrupted = "interrupted";
  [[nodiscard]] bool interrupted() const { return interrupt != nullptr && *interrupt; }
  [[nodiscard]] bool spent() const {
    return interrupted() || (deadline && Clock::now() >= *deadline);
  }
  /// The time until the deadline, which is negative once that has passed.
  [[nodiscard]] std::optional<double> seconds_left() const {
    return deadline ? std::optional(-seconds_since(*deadline)) : std::nullopt;
  }
  void stop_if_spent() const {
    if (interrupted()) throw Stopped(kInterrupted, StopReason::kInterrupt);
    if (spent()) throw Stopped("out of time");
  }

  void count(std::uint64_t positions) const {
    if (progress != nullptr) progress->positions += positions;
  }
  void note(const std::string& text) const {
    if (on_note) on_note(text);
  }
};

}  // namespace sylver
