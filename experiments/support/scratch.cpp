#include "experiments/support/scratch.hpp"

#include <unistd.h>

#include "experiments/options/options.hpp"
#include "experiments/support/signals.hpp"
#include "sylver/core/checksum.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
  if (const fs::path cache = path_in("XDG_CACHE_HOME"); !cache.empty()) return cache / "sylver";
  if (const fs::path home = path_in("HOME"); !home.empty()) return home / ".cache" / "sylver";
  return fmt::format("/var/tmp/sylver-{}", getuid());
}

std::string tag(std::string_view text) { return fmt::format("{:012x}", checksum(text) >> 16); }

fs::path beside_output(const fs::path& stem) { return stem.string() + ".scratch"; }

}  // namespace

Scratch Scratch::for_command(const Limits& limits, std::string_view game,
                             const std::string& command, bool dry_run) {
  if (limits.disk == 0) return {};
  const fs::path& chosen = limits.scratch;
  const fs::path parent = chosen.empty() ? cache_folder() : chosen;
  const std::string job = fmt::format("{}-{}", game, tag(command));
  try {
    if (dry_run) {
      require_writable(parent);
      return {parent / job, std::nullopt};
    }
    for (int slot = 1;; ++slot) {
      const std::string name = slot == 1 ? job : fmt::format("{}-{}", job, slot);
      if (auto lock = lock_in(parent, name)) return {parent / name, std::move(lock)};
    }
  } catch (const std::runtime_error&) {
    // Most jobs need no scratch, so a read-only home is no reason to refuse them.
    if (!chosen.empty()) throw;
    return {};
  }
}

Scratch Scratch::for_output(const Limits& limits, const fs::path& stem, bool dry_run) {
  if (limits.disk == 0) return {};
  const fs::path& chosen = limits.scratch;
  if (chosen.empty()) return {beside_output(stem), std::nullopt};
  require_writable(chosen);
  const fs::path output = fs::weakly_canonical(fs::absolute(stem));
  const std::string own = fmt::format("{}-{}", stem.filename().string(), tag(output.string()));
  if (dry_run) return {chosen / own, std::nullopt};
  // Machines that share a scratch disk may each have an output of this name.
  std::optional<FileLock> lock = lock_in(chosen, own);
  if (!lock) throw BadInput("another run is using " + (chosen / own).string());
  return {chosen / own, std::move(lock)};
}

void Scratch::lend_to(Budget& budget) const {
  budget.scratch = path_;
  if (lock_) lock_->warn_if_void(budget);
  if (budget.interrupt == &interrupt_flag()) catch_signals();
}

bool Scratch::holds_work() const {
  std::error_code error;
  return fs::is_directory(path_, error) && !fs::is_empty(path_, error);
}

void Scratch::adopt(const fs::path& stem) const {
  if (path_.empty()) return;
  const fs::path old = beside_output(stem);
  // A folder has this ending while it is copied or removed, so no run resumes from a part of one.
  const fs::path coming = path_.string() + ".partial";
  const fs::path going = old.string() + ".partial";
  for (const fs::path& leftover : {coming, going}) fs::remove_all(leftover);
  if (old == path_ || !fs::is_directory(old) || holds_work()) return;
  std::error_code other_disk;
  fs::rename(old, path_, other_disk);
  if (!other_disk) return;
  fs::copy(old, coming, fs::copy_options::recursive);
  fs::rename(coming, path_);
  fs::rename(old, going);
  fs::remove_all(going);
}

void Scratch::remove_files() const {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path_, ignored)) {
    if (entry.is_regular_file()) fs::remove(entry.path(), ignored);
  }
}

Scratch::~Scratch() {
  if (!path_.empty()) rmdir(path_.c_str());
}

}  // namespace sylver::cli
