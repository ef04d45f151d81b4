// Where the tables that ship with the program are.
#pragma once

#include <filesystem>

namespace sylver::cli {

/// A host, such as Python, names the folder itself, since the program that runs is then not ours.
/// It has to do so before any command runs.
void set_shipped_folder(std::filesystem::path folder);

/// Throws BadInput if the tables are not where an installation or a build puts them.
std::filesystem::path shipped_folder();

}  // namespace sylver::cli
