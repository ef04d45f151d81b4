// A packed slab on disk. docs/formats.md describes the file.
#pragma once

#include <filesystem>
#include <span>

#include "sylver/tablebase/store/slab.hpp"

namespace sylver {

std::filesystem::path slab_path(const std::filesystem::path& folder, const SlabRecord& slab);

/// Where the packed bytes start in the file.
Word packed_start(const Slab& slab);

/// Writes a packed slab, and records the file's size and checksum in it.
void write_slab(const std::filesystem::path& folder, Slab& slab);

/// Checks the whole file against the size and checksum in `slab`, and reads its blocks and frames.
/// `dimensions` are those of every block. Throws DamagedFile, or BadInput for a format of a later
/// release.
void read_slab(const std::filesystem::path& folder, std::span<const std::uint8_t> dimensions,
               Slab& slab);

/// The blocks that the file lists, unchecked. Throws DamagedFile if it is missing or cut short.
std::vector<Ordinal> peek_blocks(const std::filesystem::path& folder, const Slab& slab);

/// The frames of a slab, with their packed places still to fill in. A cube that is read on its own
/// starts a frame.
std::vector<Frame> cut_frames(const Slab& slab, std::span<const std::uint8_t> dimensions);

}  // namespace sylver
