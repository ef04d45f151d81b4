// A certificate on disk: its text, or that text in a zstd frame.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace sylver {

/// Returns the file's bytes. They are a zstd frame if the name ends in .zst or the text is large.
std::string certificate_file(const std::filesystem::path& path, std::string text);

bool is_compressed(std::string_view bytes);

/// `bytes` gives the next piece of some zstd frames, and the result the next piece of their text. A
/// piece lasts until the next call, and is empty at the end. The result throws DamagedFile or
/// TooLarge.
std::function<std::string_view()> decompressing(std::function<std::string_view()> bytes,
                                                std::uint64_t most_window_bytes);

}  // namespace sylver
