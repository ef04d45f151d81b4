#include "sylver/platform/scratch_room.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sylver {
namespace {

/// Without a cap, one part in this many of the free disk stays free, but no more than kMostSpared.
constexpr std::uint64_t kPartsOfFreeDisk = 10;
constexpr std::uint64_t kMostSpared = 4 * kGiB;

std::uint64_t bytes_below(const std::filesystem::path& folder) {
  std::uint64_t sum = 0;
  std::error_code gone;
  for (std::filesystem::recursive_directory_iterator entry(folder, gone), end; entry != end;
       entry.increment(gone)) {
    if (const auto size = entry->file_size(gone); !gone) sum += size;
  }
  return sum;
}

}  // namespace

ScratchRoom scratch_room(const Budget& budget, std::uint64_t own_bytes,
                         std::uint64_t unnamed_bytes) {
  if (budget.is_imagined) return {{budget.disk.value_or(kAmpleBytes)}};
  if (budget.scratch.empty()) return {};
  ScratchRoom disk{disk_of(budget.scratch)};
  std::uint64_t& room = disk.free_bytes += own_bytes + unnamed_bytes;
  if (budget.disk) {
    const std::uint64_t others = std::max(bytes_below(budget.scratch), own_bytes) - own_bytes;
    room = std::min(room, *budget.disk - std::min(others, *budget.disk));
  } else {
    disk.spared_bytes = std::min(room / kPartsOfFreeDisk, kMostSpared);
    room -= disk.spared_bytes;
  }
  return disk;
}

void save_in_scratch(const Budget& budget, const std::filesystem::path& path,
                     const std::function<void(File&)>& write, std::uint64_t unnamed_bytes) {
  std::uint64_t room = scratch_room(budget, 0, unnamed_bytes).free_bytes;
  room -= std::min(room, unnamed_bytes);
  try {
    replace_file(path, [&](File& file) {
      file.most_bytes = room;
      write(file);
    });
  } catch (const File::TooLong&) {
    budget.note(fmt::format(
        "{} is not saved, since it needs more than the {} of scratch that are left; see `disk`",
        path.string(), format_bytes(room)));
  }
}

}  // namespace sylver
