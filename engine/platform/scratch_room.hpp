// How much a computation may write to its scratch folder.
#pragma once

#include "sylver/platform/files.hpp"
#include "sylver/platform/machine.hpp"

namespace sylver {

struct ScratchRoom : Disk {
  std::uint64_t spared_bytes = 0;  ///< So much more is free, but is left to the machine.
};

/// Gives as `free_bytes` the most that some files in the budget's scratch folder may take, if they
/// take `own_bytes` now. The folder's other files count towards the budget's cap. Without a folder
/// there is no room. A file of `unnamed_bytes`, which is open but in no folder, is among the own.
ScratchRoom scratch_room(const Budget& budget, std::uint64_t own_bytes = 0,
                         std::uint64_t unnamed_bytes = 0);

/// Works as replace_file() does, for a file in the scratch folder. If there is no room for the new
/// contents, it keeps the old ones and says so in a note.
void save_in_scratch(const Budget& budget, const std::filesystem::path& path,
                     const std::function<void(File&)>& write, std::uint64_t unnamed_bytes = 0);

}  // namespace sylver
