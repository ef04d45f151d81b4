#include "sylver/tablebase/store/checkpoint_file.hpp"

#include <set>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/semigroup/gap_set.hpp"
#include "sylver/tablebase/store/slab_file.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

constexpr Word kMagic = magic_number("sylvckpt");
/// The two versions have the same fields. The later one says that the cubes are on planes.
constexpr Word kVersion = 1;
constexpr Word kPlanesVersion = 2;
/// The file is one piece of the checksum, so a larger one is refused before it is read into memory.
constexpr Word kLargestFile = 256 * kMiB;

Cursor read_cursor(FileReader& in) {
  return {in.number<int>(kLargestN), in.number<Ordinal>(~Ordinal{0})};
}

Slab read_description(FileReader& in, std::uint32_t least_id) {
  Slab slab;
  slab.id = in.number<std::uint32_t>(bit(CubeRef::kSlabBits) - 1);
  in.require(slab.id >= least_id, "lists its slabs out of order");
  slab.role = in.number<Role>(static_cast<Word>(Role::kDone));
  slab.bulk = in.number<Bulk>(static_cast<Word>(Bulk::kLarge));
  slab.last_use = read_cursor(in);
  slab.file_bytes = in.number();
  slab.file_checksum = in.number();
  return slab;
}

}  // namespace

void write_checkpoint(const fs::path& folder, const CheckpointState& state,
                      std::vector<SlabRecord> slabs) {
  std::ranges::sort(slabs, {}, &SlabRecord::id);
  slabs.erase(
      std::unique(slabs.begin(), slabs.end(), [](auto& a, auto& b) { return a.id == b.id; }),
      slabs.end());
  replace_file(checkpoint_path(folder), [&](File& file) {
    FileWriter out(file, kLargestFile);
    out.numbers(kMagic, state.planes ? kPlanesVersion : kVersion, state.identity, state.window,
                state.reached.pass, state.reached.solved, state.values.size());
    out.array(state.values);
    out.numbers(slabs.size());
    for (const SlabRecord& slab : slabs) {
      out.numbers(slab.id, slab.role, slab.bulk, slab.last_use.pass, slab.last_use.solved,
                  slab.file_bytes, slab.file_checksum);
    }
    out.seal();
  });
}

std::optional<Checkpoint> read_checkpoint(const fs::path& folder, Word identity) {
  const fs::path path = checkpoint_path(folder);
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return std::nullopt;
  FileReader in(path);
  in.require(in.left() >= sizeof kMagic && in.left() <= kLargestFile && in.number() == kMagic,
             "is not a checkpoint");
  in.unseal(kLargestFile);
  const Word version = in.number();
  in.require_known(version <= kPlanesVersion);
  Checkpoint checkpoint;
  CheckpointState& state = checkpoint.state;
  state.planes = version == kPlanesVersion;
  state.identity = in.number();
  in.require(state.identity == identity, "belongs to another table");
  state.window = in.number<int>(kLargestN / 2);
  state.reached = read_cursor(in);
  state.values = in.array<std::uint8_t>(in.number());
  std::uint32_t least_id = 0;
  for (Word count = in.number(); count > 0; --count) {
    least_id = checkpoint.slabs.emplace_back(read_description(in, least_id)).id + 1;
  }
  return checkpoint;
}

void remove_strays(const fs::path& folder, const Checkpoint& checkpoint) {
  std::set<fs::path> listed = {checkpoint_path(folder)};
  for (const Slab& slab : checkpoint.slabs) listed.insert(slab_path(folder, slab));
  for (const fs::path& path : entries_in(folder)) {
    if (!listed.contains(path)) remove_quietly(path);
  }
}

}  // namespace sylver
