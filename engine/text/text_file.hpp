// Text files as editors and spreadsheets save them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace sylver {

/// A book starts with these bytes, as every file of SQLite does.
inline constexpr std::string_view kSqliteHeader{"SQLite format 3\0", 16};

/// Reads a file, or standard input for "-", a piece at a time. Throws BadInput or Stopped.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  /// The piece lasts until the next call, and is empty at the end.
  std::string_view next();

 private:
  static constexpr std::size_t kPieceBytes = 1 << 16;

  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::string piece_ = std::string(kPieceBytes, '\0');
};

/// Gives UTF-8 with "\n" line ends and no no-break spaces. The bytes are UTF-8, Latin-1, or UTF-16
/// with a byte-order mark. Throws BadInput for anything else.
std::string decode_text(std::string_view bytes);

/// Reads and decodes a file, a pipe, or "-" for standard input. Throws BadInput, naming it, if that
/// fails or it is too long, and Stopped if an alarm ends the wait.
std::string read_text(const std::filesystem::path& path, std::uint64_t most_bytes);

}  // namespace sylver
