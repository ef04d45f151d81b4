#include "sylver/platform/machine.hpp"

#include <oneapi/tbb/info.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string_view>

#include "sylver/platform/files.hpp"
#include "sylver/platform/system.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

/// Returns the text after "name:" in a file such as /proc/meminfo.
std::string field_of(const fs::path& file, std::string_view name) {
  std::ifstream in = os::open_report(file);
  for (std::string line; std::getline(in, line);) {
    const std::size_t value = line.find_first_not_of(" \t:", name.size());
    if (line.starts_with(name) && value != std::string::npos) return line.substr(value);
  }
  return {};
}

std::uint64_t number_of(const fs::path& file, std::string_view name) {
  std::uint64_t amount = 0;
  std::istringstream(field_of(file, name)) >> amount;
  return amount;
}

/// Returns number `place`, from 0, of a control file. "No limit" is spelled "max" or -1, and gives
/// 0.
std::int64_t limit_in(const fs::path& file, int place = 0) {
  std::ifstream in = os::open_report(file);
  std::int64_t value = 0;
  for (int i = 0; i <= place; ++i) in >> value;
  return in ? std::max<std::int64_t>(value, 0) : 0;
}

/// Returns the memory that a control group uses, less the caches that the kernel drops when memory
/// is short.
std::uint64_t memory_used_by(const fs::path& group) {
  const auto stat = [&](const char* name) { return number_of(group / "memory.stat", name); };
  const std::uint64_t version_1 = limit_in(group / "memory.usage_in_bytes");
  const std::uint64_t held = version_1 > 0 ? version_1 : limit_in(group / "memory.current");
  const std::uint64_t cache =
      version_1 > 0 ? stat("total_active_file") + stat("total_inactive_file")
                    : stat("active_file") + stat("inactive_file") + stat("slab_reclaimable");
  return held - std::min(held, cache);
}

void tighten(GroupLimits& limits, const fs::path& group) {
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const std::uint64_t bytes = limit_in(group / file); bytes > 0) {
      limits.memory = std::min(limits.memory.value_or(bytes), bytes);
      const std::uint64_t left = bytes - std::min(bytes, memory_used_by(group));
      limits.memory_left = std::min(limits.memory_left.value_or(left), left);
    }
  }
  const auto quota = std::max(limit_in(group / "cpu.max"), limit_in(group / "cpu.cfs_quota_us"));
  const auto period =
      std::max(limit_in(group / "cpu.max", 1), limit_in(group / "cpu.cfs_period_us"));
  if (quota > 0 && period > 0) {
    const auto cores = static_cast<int>((quota + period - 1) / period);
    limits.cores = std::min(limits.cores.value_or(cores), cores);
  }
}

const GroupLimits& own_limits() {
  static const GroupLimits limits = control_group_limits();
  return limits;
}

}  // namespace

GroupLimits control_group_limits(const fs::path& root) {
  GroupLimits limits;
  std::ifstream groups = os::open_report(root / "proc/self/cgroup");
  // Each line is "id:controllers:path"; version 2 has no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    tighten(limits, group);
    for (const fs::path& part : fs::path(path).relative_path()) tighten(limits, group /= part);
  }
  return limits;
}

int host_cores() {
  const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  return std::min(cores, own_limits().cores.value_or(cores));
}

int usable_cores() {
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, own_limits().cores.value_or(cores));
}

std::uint64_t installed_memory() {
  const std::uint64_t physical = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(physical, own_limits().memory.value_or(physical));
}

std::uint64_t available_memory(const fs::path& root) {
  std::uint64_t bytes = number_of(root / "proc/meminfo", "MemAvailable") * kKiB;
  if (bytes == 0) bytes = installed_memory();
  return std::min(bytes, control_group_limits(root).memory_left.value_or(bytes));
}

std::uint64_t default_memory_cap() {
  std::uint64_t bytes = available_memory();
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    // Stacks and malloc's arenas reserve far more addresses than they touch.
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur / 2);
  }
  return bytes / 100 * 85;
}

std::uint64_t resident_memory() {
  const std::uint64_t bytes = number_of("/proc/self/status", "VmRSS") * kKiB;
  return bytes > 0 ? bytes : peak_resident_memory();
}

std::uint64_t peak_resident_memory() {
  // Linux's getrusage also counts the peak of the program that this one has replaced.
  const std::uint64_t bytes = number_of("/proc/self/status", "VmHWM") * kKiB;
  rusage usage{};
  if (bytes > 0 || getrusage(RUSAGE_SELF, &usage) != 0) return bytes;
#if defined(__APPLE__)
  return usage.ru_maxrss;
#else
  return usage.ru_maxrss * kKiB;
#endif
}

std::uint64_t resident_memory_of(int process) {
  return number_of(fs::path("/proc") / std::to_string(process) / "status", "VmRSS") * kKiB;
}

std::string processor_name(const fs::path& root) {
  const auto field = [&](const char* name) { return field_of(root / "proc/cpuinfo", name); };
  if (std::string name = field("model name"); !name.empty()) return name;
  // An Arm processor has only the numbers of its maker and its design.
  const std::string maker = field("CPU implementer");
  return maker.empty() ? "unknown" : "Arm implementer " + maker + ", part " + field("CPU part");
}

std::string system_name() {
  utsname system{};
  uname(&system);
  return std::string(system.sysname) + " " + system.machine;
}

Disk disk_of(const fs::path& folder) {
  const fs::path existing = nearest_existing(folder);
  struct statvfs status {};
  if (statvfs(existing.c_str(), &status) != 0) return {};
  // Blocks are counted in f_frsize; f_bsize is only the best size for a transfer.
  return {.free_bytes = status.f_bavail * static_cast<std::uint64_t>(status.f_frsize),
          .in_memory = os::is_in_memory(existing)};
}

}  // namespace sylver
