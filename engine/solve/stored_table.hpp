// The tables that sweeps have stored, as input: finding them, and reading a manifest's rows.
#pragma once

#include <filesystem>

#include "sylver/results/manifest.hpp"
#include "sylver/results/record.hpp"

namespace sylver {

inline constexpr std::uint64_t kLargestResultFile = 256 * kMiB;

/// Lists the files that end in .csv or .json in a folder and its subfolders, in order. It leaves
/// out hidden files, and scratch folders.
std::vector<std::filesystem::path> table_files_in(const std::filesystem::path& folder);

/// Gives the rows with the moves that they start after. Their sources call the manifest `name`.
std::vector<Record> stored_rows(const Manifest& manifest, const std::string& name);

}  // namespace sylver
