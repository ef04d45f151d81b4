// A slab is a run of cubes that were solved in one batch and are released together. It never
// changes once written, so it is the unit of releasing, packing, spilling and checkpointing.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sylver/platform/pages.hpp"
#include "sylver/tablebase/kernel/planes.hpp"

namespace sylver {

/// The place of a block in the list of those whose cube is larger than a word.
using Ordinal = std::uint32_t;

/// A batch is a run of consecutive blocks of one level.
struct Batch {
  Ordinal begin;
  Ordinal end;
};

/// The point in a pass at which the blocks before `solved` have been solved.
struct Cursor {
  int pass = 0;
  Ordinal solved = 0;
  auto operator<=>(const Cursor&) const = default;
};

enum class Role : std::uint8_t {
  kValue,  ///< The lanes with the nim-value of this pass, or the planes of its values.
  kDone,   ///< The lanes that have a value so far; read once, by the next pass.
};

/// The size class of a cube. Small cubes are never packed, since unpacking them one at a time costs
/// too much. Medium ones are spilled last, since reading them from a disk is slow.
enum class Bulk : std::uint8_t { kSmall, kMedium, kLarge };
inline constexpr int kMediumDimensions = 14;  // 2 KiB
inline constexpr int kLargeDimensions = 19;   // 64 KiB

constexpr Bulk bulk_of(int dimensions) {
  if (dimensions < kMediumDimensions) return Bulk::kSmall;
  return dimensions < kLargeDimensions ? Bulk::kMedium : Bulk::kLarge;
}

/// The room that the cubes of each block take.
struct CubeSizes {
  std::span<const std::uint8_t> dimensions;  ///< Planes count as dimensions, since they take room.
  bool planes = false;

  /// A mask has one bit for a lane, even if the values have several.
  [[nodiscard]] std::size_t words(Ordinal block, Role role) const {
    return cube_words(dimensions[block] - (planes && role == Role::kDone ? kPlaneDimensions : 0));
  }
};

/// Where a cube is, in one word.
struct CubeRef {
  static constexpr int kSlabBits = 24;
  Word slab : kSlabBits;
  Word word : kWordBits - kSlabBits;
};

/// A piece of a slab that is compressed on its own.
struct Frame {
  Word word;    ///< Where it starts in the plain slab.
  Word offset;  ///< Where it starts among the packed bytes.
  std::uint32_t words;
  std::uint32_t bytes;
};

/// What a checkpoint says of a slab.
struct SlabRecord {
  std::uint32_t id = 0;
  Role role = Role::kValue;
  Bulk bulk = Bulk::kSmall;
  Cursor last_use;
  Word file_bytes = 0;  ///< 0 if there is no file.
  Word file_checksum = 0;
};

struct Slab : SlabRecord {
  std::vector<Ordinal> blocks;  ///< Their cubes follow one another in this order.
  std::size_t words = 0;

  std::span<Word> plain;  ///< In `own_pages`, or else in the store's heap.
  PagedArray<Word> own_pages;
  PagedArray<std::byte> packed;
  std::vector<Frame> frames;  ///< They divide the packed bytes, in memory or in the file.
  bool in_checkpoint = false;

  /// Counts the memory that lies outside the store's heap.
  [[nodiscard]] std::size_t memory() const {
    return (own_pages.size() * sizeof(Word)) + packed.size() + (frames.capacity() * sizeof(Frame)) +
           (blocks.capacity() * sizeof(Ordinal));
  }
};

}  // namespace sylver
