// What this machine, and the control group that the process runs in, allow.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "sylver/core/budget.hpp"

namespace sylver {

struct GroupLimits {
  std::optional<std::uint64_t> memory;
  std::optional<int> cores;
  std::optional<std::uint64_t> memory_left;  ///< File cache does not count as used.
};

/// Returns the tightest limits of the process's control groups (version 1 or 2) and their
/// ancestors. Tests pass a `root` that stands for "/".
GroupLimits control_group_limits(const std::filesystem::path& root = "/");

/// Counts cores as usable_cores() does, but ignores the affinity of the process.
int host_cores();

/// Returns the physical memory, or the control group's limit if that is lower.
std::uint64_t installed_memory();
/// Returns the memory that is free now, both on the machine and in the control groups.
std::uint64_t available_memory(const std::filesystem::path& root = "/");

/// Returns the peak on a system that does not report the memory in use.
std::uint64_t resident_memory();
std::uint64_t peak_resident_memory();
/// Returns 0 if the system does not report on other processes.
std::uint64_t resident_memory_of(int process);
std::string processor_name(const std::filesystem::path& root = "/");
std::string system_name();

struct Disk {
  std::uint64_t free_bytes = 0;
  bool in_memory = false;  ///< Its files use up memory, as on tmpfs.
};

/// Describes the file system that holds `folder`, or will hold it once it is made.
Disk disk_of(const std::filesystem::path& folder);

}  // namespace sylver
