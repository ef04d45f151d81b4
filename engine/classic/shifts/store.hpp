// Holds the rows and histories of a table: in memory while there is room, and then in a file.
//
// Concurrency: any threads may put, read and release at once. A blob never changes.
#pragma once

#include <limits>
#include <memory>
#include <mutex>

#include "sylver/platform/extents.hpp"
#include "sylver/platform/pages.hpp"
#include "sylver/platform/scratch_files.hpp"

namespace sylver::shifts {

class Store {
 public:
  /// A history is read once, and rows by every parent, so histories are the first to spill.
  enum class Use : std::uint8_t { kOnce, kOften };

  struct Place {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    Use use = Use::kOnce;
    bool spilled = false;
    std::uint64_t checksum = 0;  ///< Only a spilled blob has one.
  };
  /// A blob's room is free again when the last copy is gone, which must be before the store is.
  using Blob = std::shared_ptr<const Place>;

  /// Without a `scratch` folder, nothing spills.
  Store(std::uint64_t memory, std::filesystem::path scratch)
      : scratch_(std::move(scratch)), memory_(memory), in_memory_(memory) {}

  /// Keeps this much of the memory for blobs that are read often.
  void reserve(std::uint64_t bytes) { reserved_ = bytes; }
  void cap_disk(std::uint64_t bytes) { most_disk_ = bytes; }

  /// Throws OutOfMemory or SystemFailure.
  Blob put(std::span<const std::byte> bytes, Use use) {
    const std::shared_ptr<Place> blob(new Place(find_room(bytes.size(), use)),
                                      [this](Place* place) {
                                        release(*place);
                                        delete place;
                                      });
    if (blob->spilled) {
      blob->checksum = checksum(bytes);
      file_->write_at(blob->start, bytes);
    } else {
      std::copy(bytes.begin(), bytes.end(), &memory_[blob->start]);
    }
    return blob;
  }

  /// The bytes of a spilled blob are fetched into `buffer`.
  [[nodiscard]] std::span<const std::byte> read(const Place& blob,
                                                std::span<std::byte> buffer) const {
    if (!blob.spilled) return memory_.span().subspan(blob.start, blob.size);
    assert(blob.size <= buffer.size());
    buffer = buffer.first(blob.size);
    file_->read_at(blob.start, buffer);
    if (checksum(buffer) != blob.checksum) {
      throw SystemFailure("rows that were spilled to " + scratch_.string() + " came back changed");
    }
    return buffer;
  }

  /// These give the most that has been held at once.
  [[nodiscard]] std::uint64_t memory_used() const { return in_memory_.high_water(); }
  [[nodiscard]] std::uint64_t disk_used() const { return on_disk_.high_water(); }

 private:
  /// Blobs start at whole cache lines.
  static std::uint64_t extent_of(std::uint64_t size) { return (size / 64 + 1) * 64; }

  Place find_room(std::uint64_t size, Use use) {
    const std::uint64_t extent = extent_of(size);
    const std::scoped_lock lock(mutex_);
    if (use == Use::kOften || scratch_.empty() ||
        held_for_once_ + extent + reserved_ <= memory_.size()) {
      if (const std::optional<std::uint64_t> start = in_memory_.take_smallest(extent)) {
        held_for_once_ += use == Use::kOnce ? extent : 0;
        return {*start, size, use};
      }
    }
    if (scratch_.empty()) throw OutOfMemory();
    if (!file_) {
      make_folder(scratch_);
      const std::filesystem::path path = scratch_ / "shifts-spill";
      file_.emplace(File::create(path));
      // A file without a name is freed by the system, however the process ends.
      remove_quietly(path);
    }
    const std::uint64_t start = *on_disk_.take_smallest(extent);
    if (start + extent > most_disk_) throw OutOfMemory();
    return {start, size, use, true};
  }

  void release(const Place& place) {
    const std::uint64_t extent = extent_of(place.size);
    const std::scoped_lock lock(mutex_);
    (place.spilled ? on_disk_ : in_memory_).give_back(place.start, extent);
    if (!place.spilled && place.use == Use::kOnce) held_for_once_ -= extent;
  }

  std::filesystem::path scratch_;
  PagedArray<std::byte> memory_;
  std::optional<File> file_;

  std::mutex mutex_;
  Extents in_memory_;
  Extents on_disk_{std::numeric_limits<std::int64_t>::max()};
  std::uint64_t most_disk_ = UINT64_MAX;
  std::uint64_t reserved_ = 0;
  std::uint64_t held_for_once_ = 0;
};

}  // namespace sylver::shifts
