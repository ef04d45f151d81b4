// A certificate on disk: its text, or that text in a zstd frame.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_DCtx_s;

namespace sylver {

/// Returns the file's bytes. They are a zstd frame if the name ends in .zst or the text is large.
std::string certificate_file(const std::filesystem::path& path, std::string text);

bool is_compressed(std::string_view bytes);

/// Unpacks zstd frames a piece at a time.
class Decompressor {
 public:
  /// `bytes` gives the next piece of the frames, and an empty one at their end.
  Decompressor(std::function<std::string_view()> bytes, std::uint64_t most_window_bytes);

  /// Returns the next piece of text, which lasts until the next call and is empty at the end.
  /// Throws DamagedFile, or TooLarge.
  std::string_view next();
  /// A window takes up memory only as far as the text has filled it.
  [[nodiscard]] std::uint64_t window_bytes() const;

 private:
  std::function<std::string_view()> bytes_;
  std::uint64_t most_window_bytes_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  std::string_view unread_;
  std::string piece_;
  std::uint64_t text_bytes_ = 0;
  bool is_in_frame_ = true;
};

}  // namespace sylver
