// A packed slab on disk. docs/storage.md describes the file.
#pragma once

#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/store/packing.hpp"
#include "sylver/tablebase/store/slab.hpp"

namespace sylver {

static_assert(sizeof(Frame) == 24, "frames are written as they lie in memory");

struct SlabHeader {
  Word magic = magic_number("sylvslab");
  Word version = 3;  ///< Version 1 has only zstd frames, and version 2 no byte frames.
  Word blocks = 0;
  Word frames = 0;
};

inline constexpr std::size_t kSlabPieceBytes = kMiB;

inline std::filesystem::path slab_path(const std::filesystem::path& folder,
                                       const SlabRecord& slab) {
  return folder / (std::to_string(slab.id) + ".slab");
}

/// Returns the place in the file at which the packed bytes start.
inline Word packed_start(const Slab& slab) {
  return sizeof(SlabHeader) + (slab.blocks.size() * sizeof(Ordinal)) +
         (slab.frames.size() * sizeof(Frame));
}

/// Cuts a slab into frames, whose packed places are still to be filled in. A cube that is read on
/// its own starts a frame.
inline std::vector<Frame> cut_frames(const Slab& slab, const CubeSizes& sizes) {
  std::vector<Frame> frames;
  Word word = 0;
  const auto cut = [&](std::size_t words) {
    for (const Word end = word + words; word < end; word += frames.back().words) {
      frames.push_back(
          {word, 0, static_cast<std::uint32_t>(std::min<Word>(kFrameWords, end - word)), 0});
    }
  };
  if (slab.bulk == Bulk::kSmall) {
    cut(slab.words);
  } else {
    for (const Ordinal block : slab.blocks) cut(sizes.words(block, slab.role));
  }
  frames.shrink_to_fit();
  return frames;
}

/// Writes a packed slab, and records the file's size and checksum in it.
inline void write_slab(const std::filesystem::path& path, Slab& slab) {
  File file = File::create(path);
  FileWriter out(file, kSlabPieceBytes);
  out.array(std::array{SlabHeader{.blocks = slab.blocks.size(), .frames = slab.frames.size()}});
  out.array(slab.blocks);
  out.array(slab.frames);
  out.array(slab.packed.span());
  slab.file_checksum = out.end_piece();
  file.close();
  slab.file_bytes = packed_start(slab) + slab.packed.size();
}

inline FileReader open_slab(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path)) throw DamagedFile(path.string() + " is missing");
  return FileReader(path);
}

/// Checks the whole file against the size and checksum in `slab`, and reads its blocks and frames.
/// Throws DamagedFile, or BadInput for a format of a later release.
inline void read_slab(FileReader in, const CubeSizes& sizes, Slab& slab) {
  constexpr std::string_view kForeign = "belongs to another table";
  in.require(in.left() == slab.file_bytes, "has the wrong length");
  in.require_checksum(slab.file_checksum, kSlabPieceBytes);
  const SlabHeader header = in.array<SlabHeader>(1)[0];
  in.require(header.magic == SlabHeader().magic, "is not a slab");
  in.require_known(header.version <= SlabHeader().version);
  slab.blocks = in.array<Ordinal>(header.blocks);
  slab.frames = in.array<Frame>(header.frames);
  for (const Ordinal block : slab.blocks) {
    in.require(block < sizes.dimensions.size() && bulk_of(sizes.dimensions[block]) == slab.bulk,
               kForeign);
    slab.words += sizes.words(block, slab.role);
  }
  const auto fits = [packed_bytes = in.left()](const Frame& want, const Frame& got) {
    return want.word == got.word && want.words == got.words &&
           got.bytes <= Packer::most_bytes(got.words) && got.offset <= packed_bytes &&
           got.bytes <= packed_bytes - got.offset;
  };
  in.require(std::ranges::equal(cut_frames(slab, sizes), slab.frames, fits), kForeign);
}

}  // namespace sylver
