// The calls that only Linux has. The build takes them from system/linux.cpp, or takes their
// fallbacks from system/posix.cpp. A fallback may cost time or memory, and never changes an answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>

namespace sylver::os {

/// Opens a file in which the kernel reports, under /proc or /sys. The fallback reads as empty.
std::ifstream open_report(const std::filesystem::path& file);

/// Whether the files of this folder use up memory. The fallback says no.
bool is_in_memory(const std::filesystem::path& folder);

/// Asks for a range of a file that is about to be read.
void read_ahead(int descriptor, std::uint64_t offset, std::uint64_t length);

/// Returns the flags of mmap for zeroed memory that counts only where it is touched.
int lazy_mapping_flags();
void prefer_huge_pages(void* start, std::size_t bytes);
/// Frees whole pages of such a mapping, and keeps their addresses.
void discard_pages(void* start, std::size_t bytes);
/// Moves all pages of one such mapping to the start of another that is no shorter, so that they
/// need no zeroing. The fallback leaves both as they are, and returns false.
bool move_pages(void* from, std::size_t from_bytes, void* to, std::size_t to_bytes);

/// Makes malloc give back what has been freed.
void trim_heap();
/// Whether `trim_heap` does anything.
bool can_trim_heap();

}  // namespace sylver::os
