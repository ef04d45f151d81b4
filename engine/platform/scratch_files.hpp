// The binary files of a scratch folder. A file's checksum is chained: the file is cut into pieces,
// and the checksum of each piece seeds that of the next. A *sealed* file ends with its checksum.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "sylver/core/checksum.hpp"
#include "sylver/core/errors.hpp"
#include "sylver/core/units.hpp"
#include "sylver/platform/files.hpp"

namespace sylver {

static_assert(std::endian::native == std::endian::little, "files hold little-endian numbers");

/// Returns the number whose bytes are the eight letters that open a file.
constexpr std::uint64_t magic_number(std::string_view letters) {
  return letters.empty() ? 0 : letters[0] | (magic_number(letters.substr(1)) << 8);
}

/// Writes a file in pieces. It sums the bytes before they are written, so a fault of the disk
/// shows.
class FileWriter {
 public:
  FileWriter(File& file, std::size_t piece_bytes) : file_(file), piece_bytes_(piece_bytes) {}

  void array(const auto& values) {
    for (std::span<const std::byte> rest = std::as_bytes(std::span(values)); !rest.empty();) {
      const auto part = rest.first(std::min(rest.size(), piece_bytes_ - piece_.size()));
      rest = rest.subspan(part.size());
      if (part.size() == piece_bytes_) {
        write(part);
        continue;
      }
      piece_.resize(piece_.size() + part.size());
      std::ranges::copy(part, piece_.end() - std::ssize(part));
      if (piece_.size() == piece_bytes_) end_piece();
    }
  }
  /// Writes each value in eight bytes.
  void numbers(auto... values) { array(std::array{static_cast<std::uint64_t>(values)...}); }

  /// Returns the checksum so far.
  std::uint64_t end_piece() {
    if (!piece_.empty()) write(piece_);
    piece_.clear();
    return sum_;
  }
  void seal() {
    end_piece();
    file_.append(std::as_bytes(std::span(&sum_, 1)));
  }

 private:
  void write(std::span<const std::byte> piece) {
    sum_ = checksum(piece, sum_);
    file_.append(piece);
  }

  File& file_;
  std::size_t piece_bytes_;
  std::vector<std::byte> piece_;
  std::uint64_t sum_ = 0;
};

/// Reads a file from its start. Every fault is a DamagedFile that names the file.
class FileReader {
 public:
  explicit FileReader(const std::filesystem::path& path, std::string_view if_short = "is cut short")
      : name_(path.string()), if_short_(if_short), file_(File::open(path)), end_(file_.size()) {}

  void require(bool sound, std::string_view fault) const {
    if (!sound) throw DamagedFile(name_ + " " + std::string(fault));
  }
  /// Refuses a format of a later release. It throws BadInput, since a damaged file would be
  /// replaced.
  void require_known(bool is_known) const {
    if (!is_known) throw BadInput(name_ + " was written by a later release; upgrade, or remove it");
  }

  /// Counts the bytes that are still to be read.
  [[nodiscard]] std::uint64_t left() const { return end_ - std::min(at_, end_); }

  /// Checks the whole file against `claimed`. If `head` is not 0, the first piece has that length.
  void require_checksum(std::uint64_t claimed, std::uint64_t piece_bytes, std::uint64_t head = 0) {
    std::vector<std::byte> piece;
    std::uint64_t sum = 0;
    for (std::uint64_t at = 0; at < end_; at += piece.size()) {
      piece.resize(std::min(at < head ? head : piece_bytes, end_ - at));
      file_.read_at(at, piece);
      sum = checksum(std::span(piece), sum);
    }
    require(sum == claimed, "fails its checksum");
  }
  /// Checks a sealed file. From then on, the file counts as ending before its checksum.
  void unseal(std::uint64_t piece_bytes, std::uint64_t head = 0) {
    std::uint64_t claimed = 0;
    end_ -= std::min<std::uint64_t>(end_, sizeof claimed);
    file_.read_at(end_, std::as_writable_bytes(std::span(&claimed, 1)));
    require_checksum(claimed, piece_bytes, head);
  }

  void read(std::span<std::byte> bytes) {
    require(bytes.size() <= left(), if_short_);
    while (!bytes.empty()) {
      if (unread_.empty()) {
        buffer_.resize(std::min(kBufferBytes, left()));
        file_.read_at(at_, buffer_);
        unread_ = buffer_;
      }
      const std::size_t size = std::min(bytes.size(), unread_.size());
      std::copy_n(unread_.begin(), size, bytes.begin());
      unread_ = unread_.subspan(size);
      bytes = bytes.subspan(size);
      at_ += size;
    }
  }
  template <class T = std::uint64_t>
  T number(std::uint64_t most = ~std::uint64_t{0}) {
    std::uint64_t value = 0;
    read(std::as_writable_bytes(std::span(&value, 1)));
    require(value <= most, "holds a number out of range");
    return static_cast<T>(value);
  }
  template <class T>
  std::vector<T> array(std::uint64_t count) {
    require(count <= left() / sizeof(T), if_short_);
    std::vector<T> values(count);
    read(std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  /// The buffer spares each small number a system call of its own.
  static constexpr std::uint64_t kBufferBytes = 256 * kKiB;

  std::string name_;
  std::string_view if_short_;
  File file_;
  std::uint64_t end_;
  std::uint64_t at_ = 0;
  std::vector<std::byte> buffer_;
  std::span<const std::byte> unread_;
};

/// Lists the entries whose names start with `prefix`. A missing folder has none.
inline auto entries_in(const std::filesystem::path& folder, std::string_view prefix = "") {
  std::vector<std::filesystem::path> paths;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    if (entry.path().filename().string().starts_with(prefix)) paths.push_back(entry);
  }
  return paths;
}

inline std::uint64_t bytes_in(const std::filesystem::path& folder, std::string_view prefix = "") {
  std::uint64_t sum = 0;
  std::error_code gone;
  for (const auto& path : entries_in(folder, prefix)) {
    if (const auto size = std::filesystem::file_size(path, gone); !gone) sum += size;
  }
  return sum;
}

/// Removes a file, if there is one and that is possible.
inline void remove_quietly(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

}  // namespace sylver
