// A job's own folder for spilled cubes and checkpoints.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "sylver/platform/files.hpp"

namespace sylver::cli {

struct Limits;

class Scratch {
 public:
  /// A job without a scratch folder has to fit in memory.
  Scratch() = default;
  Scratch(Scratch&& other) noexcept
      : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}
  /// Removes the folder if nothing is left in it.
  ~Scratch();

  /// Gives the folder of a job that prints its results. The same `command` finds the same folder
  /// again, in the limits' scratch or else in the user's cache; if that folder is in use, it gets
  /// another. These two give no folder if the limits allow no disk.
  static Scratch for_command(const Limits& limits, std::string_view game,
                             const std::string& command, bool dry_run = false);
  /// Gives a sweep its folder, in the limits' scratch or else beside the output `stem`, which must
  /// be locked.
  static Scratch for_output(const Limits& limits, const std::filesystem::path& stem, bool dry_run);

  /// The folder is made only when something is written there.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Gives the budget this folder. From then on a signal only asks the work to stop, so that it can
  /// be saved.
  void lend_to(Budget& budget) const;
  [[nodiscard]] bool holds_work() const;
  /// Moves here the checkpoints that a sweep left beside its output before it had --scratch.
  void adopt(const std::filesystem::path& stem) const;
  /// Removes what a finished job stored to resume from. Tables have folders of their own.
  void remove_files() const;

 private:
  Scratch(std::filesystem::path path, std::optional<FileLock> lock)
      : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  std::optional<FileLock> lock_;
};

}  // namespace sylver::cli
