// The file that says how far a table has got, and which slab files hold its live cubes. Replacing
// it is the one atomic step of a checkpoint. docs/storage.md describes it.
#pragma once

#include <map>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/semigroup/gap_set.hpp"
#include "sylver/tablebase/store/slab.hpp"

namespace sylver {

struct Checkpoint {
  static constexpr Word kMagic = magic_number("sylvckpt");
  /// All versions have the same fields. They say whether the cubes are on planes, and whether those
  /// have masks for the higher values.
  static constexpr Word kVersion = 1;
  static constexpr Word kPlanesVersion = 2;
  static constexpr Word kHighValuesVersion = 3;
  /// The file is one piece of the checksum, so a larger one is refused before it is read.
  static constexpr Word kLargestFile = 256 * kMiB;

  bool planes = false;
  bool has_high_values = false;
  Word identity = 0;  ///< It is a checksum of the table and its questions.
  int window = 0;
  Cursor reached;
  std::vector<std::uint8_t> values;           ///< These are the answers so far.
  std::map<std::uint32_t, SlabRecord> slabs;  ///< Their ids are the keys.

  void write(const std::filesystem::path& path) const {
    replace_file(path, [&](File& file) {
      FileWriter out(file, kLargestFile);
      const Word planes_version = has_high_values ? kHighValuesVersion : kPlanesVersion;
      out.numbers(kMagic, planes ? planes_version : kVersion, identity, window, reached.pass,
                  reached.solved, values.size());
      out.array(values);
      out.numbers(slabs.size());
      for (const auto& [id, slab] : slabs) {
        out.numbers(id, slab.role, slab.bulk, slab.last_use.pass, slab.last_use.solved,
                    slab.file_bytes, slab.file_checksum);
      }
      out.seal();
    });
  }

  /// Returns nothing if there is no such file. Throws DamagedFile, or BadInput for a format of a
  /// later release.
  static std::optional<Checkpoint> read(const std::filesystem::path& path, Word identity) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
    FileReader in(path);
    const auto cursor = [&] {
      return Cursor{in.number<int>(kLargestN), in.number<Ordinal>(~Ordinal{0})};
    };
    in.require(in.left() >= sizeof kMagic && in.left() <= kLargestFile && in.number() == kMagic,
               "is not a checkpoint");
    in.unseal(kLargestFile);
    const Word version = in.number();
    in.require_known(version <= kHighValuesVersion);
    in.require(in.number() == identity, "belongs to another table");
    Checkpoint saved{version >= kPlanesVersion, version == kHighValuesVersion, identity,
                     in.number<int>(kLargestN / 2), cursor()};
    saved.values = in.array<std::uint8_t>(in.number());
    for (Word count = in.number(), least_id = 0; count > 0; --count) {
      const auto id = in.number<std::uint32_t>(bit(CubeRef::kSlabBits) - 1);
      in.require(id >= std::exchange(least_id, id + 1), "lists its slabs out of order");
      SlabRecord& slab = saved.slabs[id] = {id};
      slab.role = in.number<Role>(static_cast<Word>(Role::kDone));
      slab.bulk = in.number<Bulk>(static_cast<Word>(Bulk::kLarge));
      slab.last_use = cursor();
      slab.file_bytes = in.number();
      slab.file_checksum = in.number();
    }
    return saved;
  }
};

}  // namespace sylver
