#include "sylver/platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <tuple>

#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"
#include "sylver/platform/system.hpp"

namespace sylver {
namespace {
/// This is also a multiple of every ordinary page size.
constexpr std::size_t kHugePage = 2 * kMiB;
}  // namespace

Pages map_pages(std::size_t bytes, Pages used) {
  if (bytes == 0) return {};
  const bool huge = bytes >= kHugePage;
  const std::size_t length = huge ? bytes + kHugePage : bytes;
  void* const first =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, os::lazy_mapping_flags(), -1, 0);
  if (first == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the system's macro
    throw SystemFailure("the system refused " + format_bytes(std::uint64_t{bytes}) +
                        " of memory; set a lower `memory`");
  }
  const std::size_t skipped = huge ? -reinterpret_cast<std::uintptr_t>(first) % kHugePage : 0;
  if (skipped > 0) munmap(first, skipped);
  Pages pages(static_cast<std::byte*>(first) + skipped, {length - skipped});
  keep_first_pages(pages, bytes);
  keep_first_pages(used, bytes);
  if (used && os::move_pages(used.get(), bytes_of(used), pages.get(), bytes_of(pages)))
    std::ignore = used.release();
  if (huge) os::prefer_huge_pages(pages.get(), bytes);
  return pages;
}

void Unmap::operator()(std::byte* start) const { munmap(start, bytes); }

void discard_first_pages(const Pages& pages, std::size_t bytes) {
  if (bytes >= kHugePage) os::discard_pages(pages.get(), bytes / kHugePage * kHugePage);
}

void keep_first_pages(Pages& pages, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t kept = (bytes + page - 1) / page * page;
  std::size_t& mapped = pages.get_deleter().bytes;
  if (!pages || kept >= mapped) return;
  if (kept == 0) return pages.reset();
  munmap(pages.get() + kept, mapped - kept);
  mapped = kept;
}

}  // namespace sylver
