#include <sys/mman.h>

#include "sylver/core/errors.hpp"
#include "sylver/platform/system.hpp"

namespace sylver::os {

std::ifstream open_report(const std::filesystem::path& /*file*/) { return {}; }

bool is_in_memory(const std::filesystem::path& /*folder*/) { return false; }

// POSIX makes posix_fadvise optional, and macOS lacks it.
void read_ahead(int /*descriptor*/, std::uint64_t /*offset*/, std::uint64_t /*length*/) {}

int lazy_mapping_flags() { return MAP_PRIVATE | MAP_ANON; }
void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

void discard_pages(void* start, std::size_t bytes) {
  // The advice of posix_madvise need not free anything, but a new mapping replaces the old pages.
  if (mmap(start, bytes, PROT_READ | PROT_WRITE, lazy_mapping_flags() | MAP_FIXED, -1, 0) != start)
    throw SystemFailure("the system refused to take back memory");
}

bool move_pages(void* /*from*/, std::size_t /*from_bytes*/, void* /*to*/,
                std::size_t /*to_bytes*/) {
  return false;
}

void trim_heap() {}
bool can_trim_heap() { return false; }

}  // namespace sylver::os
