#include <fcntl.h>
#include <linux/magic.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/vfs.h>

#include <algorithm>

#include "sylver/core/errors.hpp"
#include "sylver/platform/system.hpp"

namespace sylver::os {

std::ifstream open_report(const std::filesystem::path& file) { return std::ifstream(file); }

bool is_in_memory(const std::filesystem::path& folder) {
  struct statfs status {};
  return statfs(folder.c_str(), &status) == 0 &&
         (status.f_type == TMPFS_MAGIC || status.f_type == RAMFS_MAGIC);
}

void read_ahead(int descriptor, std::uint64_t offset, std::uint64_t length) {
  // Linux cuts a request to the device's read-ahead size, which is 128 KiB by default.
  constexpr std::uint64_t kMostBytes = 1 << 17;
  for (std::uint64_t done = 0; done < length; done += kMostBytes) {
    posix_fadvise(descriptor, static_cast<off_t>(offset + done),
                  static_cast<off_t>(std::min(kMostBytes, length - done)), POSIX_FADV_WILLNEED);
  }
}

int lazy_mapping_flags() { return MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE; }
void prefer_huge_pages(void* start, std::size_t bytes) { madvise(start, bytes, MADV_HUGEPAGE); }
void discard_pages(void* start, std::size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

bool move_pages(void* from, std::size_t from_bytes, void* to, std::size_t to_bytes) {
  if (mremap(from, from_bytes, to_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, to) == to) return true;
  // A failed call may already have unmapped the target.
  throw SystemFailure("the system refused to move memory; set a lower `memory`");
}

#if defined(__GLIBC__)
void trim_heap() { malloc_trim(0); }
bool can_trim_heap() { return true; }
#else
void trim_heap() {}
bool can_trim_heap() { return false; }
#endif

}  // namespace sylver::os
