// The file that says how far a table has got, and which slab files hold its live cubes. Replacing
// it is the one atomic step of a checkpoint. docs/formats.md describes it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "sylver/tablebase/store/slab.hpp"

namespace sylver {

struct CheckpointState {
  Word identity = 0;  ///< It is a checksum of the table and its questions.
  int window = 0;
  Cursor reached;
  std::vector<std::uint8_t> values;  ///< These are the answers so far.
  bool planes = false;
};

struct Checkpoint {
  CheckpointState state;
  std::vector<Slab> slabs;  ///< Their cubes are not loaded.
};

inline std::filesystem::path checkpoint_path(const std::filesystem::path& folder) {
  return folder / "checkpoint";
}

/// A slab may be listed more than once, by the ranks that share it.
void write_checkpoint(const std::filesystem::path& folder, const CheckpointState& state,
                      std::vector<SlabRecord> slabs);

/// Returns nothing if the folder has no checkpoint. Throws DamagedFile, or BadInput for a format of
/// a later release.
std::optional<Checkpoint> read_checkpoint(const std::filesystem::path& folder, Word identity);

/// Removes what a crashed run wrote after its last checkpoint.
void remove_strays(const std::filesystem::path& folder, const Checkpoint& checkpoint);

}  // namespace sylver
