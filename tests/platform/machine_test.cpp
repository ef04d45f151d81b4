#include "sylver/platform/machine.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "sylver/platform/pages.hpp"
#include "tests/support/support.hpp"

/// A folder named "virtiofs" answers as Docker Desktop's shared folders do: its blocks are counted
/// in 4 KiB, and transferred in 1 MiB.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
extern "C" int statvfs(const char* path, struct statvfs* status) noexcept {
  if (!std::string_view(path).ends_with("/virtiofs")) {
    const int descriptor = open(path, O_RDONLY);
    const int result = fstatvfs(descriptor, status);
    close(descriptor);
    return result;
  }
  *status = {.f_bsize = 1 << 20, .f_frsize = 4096, .f_bavail = 1000};
  return 0;
}

namespace sylver::test {
namespace {

TEST_CASE("platform: free disk is counted in fragments") {
  const TempFolder folder;
  fs::create_directory(folder / "virtiofs");
  CHECK(disk_of(folder / "virtiofs/scratch").free_bytes == 4000 * kKiB);
}

TEST_CASE("platform: the memory of this process is known on every system") {
  const PagedArray<char> touched(8 * kMiB);
  std::ranges::fill(touched.span(), 'x');
  for (const std::uint64_t bytes : {resident_memory(), peak_resident_memory()}) {
    CHECK(bytes >= touched.size());
    CHECK(bytes < installed_memory());
  }
  CHECK((resident_memory_of(getpid()) >= touched.size()) == !SYLVER_POSIX);
}

TEST_CASE("platform: the fallbacks read no report of the kernel" * doctest::skip(!SYLVER_POSIX)) {
  CHECK(available_memory() == installed_memory());
  CHECK(processor_name() == "unknown");
}

TEST_CASE("platform: an Arm processor is named by its numbers" * doctest::skip(SYLVER_POSIX)) {
  const TempFolder root;
  CHECK(processor_name(root.path()) == "unknown");
  write_file(root / "proc/cpuinfo", "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd0c\n");
  CHECK(processor_name(root.path()) == "Arm implementer 0x41, part 0xd0c");
}

TEST_CASE("platform: a version 2 control group leaves what it does not use, and its cache" *
          doctest::skip(SYLVER_POSIX)) {
  const TempFolder root;
  write_file(root / "proc/meminfo", "MemFree: 1 kB\nMemAvailable:    8 kB\n");
  CHECK(available_memory(root.path()) == 8 * kKiB);

  const fs::path parent = root / "sys/fs/cgroup/slurm";
  write_file(root / "proc/self/cgroup", "0::/slurm/job\n");
  write_file(parent / "job/memory.max", "1000\n");
  write_file(parent / "job/memory.current", "900\n");
  // "file" includes shared memory, which cannot be dropped.
  write_file(parent / "job/memory.stat",
             "file 700\nshmem 400\ninactive_file 200\nactive_file 100\nslab_reclaimable 10\n");
  CHECK(available_memory(root.path()) == 410);

  // Other jobs fill an ancestor whose limit is the looser one.
  write_file(parent / "memory.high", "5000\n");
  write_file(parent / "memory.current", "4950\n");
  CHECK(available_memory(root.path()) == 50);
  write_file(parent / "memory.current", "5001\n");
  CHECK(available_memory(root.path()) == 0);
  CHECK(control_group_limits(root.path()).memory == 1000);
}

TEST_CASE("platform: a version 1 control group counts the cache of its descendants too" *
          doctest::skip(SYLVER_POSIX)) {
  const TempFolder root;
  const fs::path group = root / "sys/fs/cgroup/memory/box";
  write_file(root / "proc/self/cgroup", "4:memory:/box\n");
  write_file(group / "memory.limit_in_bytes", "1000\n");
  write_file(group / "memory.usage_in_bytes", "900\n");
  write_file(group / "memory.stat",
             "inactive_file 2\nactive_file 1\ntotal_inactive_file 200\ntotal_active_file 100\n");
  CHECK(available_memory(root.path()) == 400);
  // The two files are not read at one instant.
  write_file(group / "memory.usage_in_bytes", "250\n");
  CHECK(available_memory(root.path()) == 1000);
}

}  // namespace
}  // namespace sylver::test
