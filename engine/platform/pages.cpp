#include "sylver/platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"
#include "sylver/platform/system.hpp"

namespace sylver {
namespace {
/// This is also a multiple of every ordinary page size.
constexpr std::size_t kHugePage = 2 * kMiB;
}  // namespace

Pages::Pages(std::size_t bytes) {
  if (bytes == 0) return;
  const bool huge = bytes >= kHugePage;
  std::size_t length = huge ? bytes + kHugePage : bytes;
  start_ = mmap(nullptr, length, PROT_READ | PROT_WRITE, os::lazy_mapping_flags(), -1, 0);
  if (start_ == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the system's macro
    throw SystemFailure("the system refused " + format_bytes(bytes) +
                        " of memory; set a lower `memory`");
  }
  mapping_ = {static_cast<std::byte*>(start_), length};
  if (huge) {
    std::align(kHugePage, bytes, start_, length);
    os::prefer_huge_pages(start_, bytes);
  }
}

Pages::~Pages() {
  if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
}

void Pages::discard_front(std::size_t bytes) {
  if (bytes >= kHugePage) os::discard_pages(start_, bytes / kHugePage * kHugePage);
}

void Pages::shrink(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t end = (static_cast<std::byte*>(start_) - mapping_.data()) + bytes;
  const std::size_t kept = (end + page - 1) / page * page;
  if (kept >= mapping_.size()) return;
  munmap(&mapping_[kept], mapping_.size() - kept);
  mapping_ = mapping_.first(kept);
}

}  // namespace sylver
