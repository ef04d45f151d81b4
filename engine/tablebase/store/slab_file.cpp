#include "sylver/tablebase/store/slab_file.hpp"

#include <fmt/format.h>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/store/packing.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

static_assert(sizeof(Frame) == 24, "frames are written as they lie in memory");

struct Header {
  Word magic = magic_number("sylvslab");
  Word version = 3;  ///< Version 1 has only zstd frames, and version 2 no byte frames.
  Word blocks = 0;
  Word frames = 0;
};

constexpr std::size_t kSlabPieceBytes = kMiB;

FileReader open_slab(const fs::path& path) {
  if (!fs::is_regular_file(path)) throw DamagedFile(path.string() + " is missing");
  return FileReader(path);
}

/// Whether the blocks exist and the frames are the ones that they call for.
bool consistent(Slab& slab, std::span<const std::uint8_t> dimensions) {
  slab.words = 0;
  for (const Ordinal block : slab.blocks) {
    if (block >= dimensions.size() || bulk_of(dimensions[block]) != slab.bulk) return false;
    slab.words += cube_words(dimensions[block]);
  }
  const Word packed_bytes = slab.file_bytes - packed_start(slab);
  const auto expected = cut_frames(slab, dimensions);
  return std::equal(expected.begin(), expected.end(), slab.frames.begin(), slab.frames.end(),
                    [&](const Frame& want, const Frame& got) {
                      return want.word == got.word && want.words == got.words &&
                             got.bytes <= Packer::most_bytes(got.words) &&
                             got.offset <= packed_bytes && got.bytes <= packed_bytes - got.offset;
                    });
}

}  // namespace

fs::path slab_path(const fs::path& folder, const SlabRecord& slab) {
  return folder / fmt::format("{}.slab", slab.id);
}

Word packed_start(const Slab& slab) {
  return sizeof(Header) + (slab.blocks.size() * sizeof(Ordinal)) +
         (slab.frames.size() * sizeof(Frame));
}

void write_slab(const fs::path& folder, Slab& slab) {
  File file = File::create(slab_path(folder, slab));
  FileWriter out(file, kSlabPieceBytes);
  out.array(std::array{Header{.blocks = slab.blocks.size(), .frames = slab.frames.size()}});
  out.array(slab.blocks);
  out.array(slab.frames);
  out.array(slab.packed.span());
  slab.file_checksum = out.end_piece();
  file.close();
  slab.file_bytes = packed_start(slab) + slab.packed.size();
}

void read_slab(const fs::path& folder, std::span<const std::uint8_t> dimensions, Slab& slab) {
  FileReader in = open_slab(slab_path(folder, slab));
  in.require(in.left() == slab.file_bytes, "has the wrong length");
  in.require_checksum(slab.file_checksum, kSlabPieceBytes);
  const Header header = in.array<Header>(1)[0];
  in.require(header.magic == Header().magic, "is not a slab");
  in.require_known(header.version <= Header().version);
  slab.blocks = in.array<Ordinal>(header.blocks);
  slab.frames = in.array<Frame>(header.frames);
  in.require(consistent(slab, dimensions), "belongs to another table");
}

std::vector<Ordinal> peek_blocks(const fs::path& folder, const Slab& slab) {
  FileReader in = open_slab(slab_path(folder, slab));
  return in.array<Ordinal>(in.array<Header>(1)[0].blocks);
}

std::vector<Frame> cut_frames(const Slab& slab, std::span<const std::uint8_t> dimensions) {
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
    for (const Ordinal block : slab.blocks) cut(cube_words(dimensions[block]));
  }
  frames.shrink_to_fit();
  return frames;
}

}  // namespace sylver
