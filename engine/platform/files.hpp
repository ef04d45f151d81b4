// Files that survive a crash. Every failure is a SystemFailure that names the file and the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sylver {

struct Budget;

/// An open file descriptor.
class File {
 public:
  static File create(const std::filesystem::path& path);
  static File open(const std::filesystem::path& path);
  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] std::uint64_t size() const;
  void append(std::span<const std::byte> bytes);
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;
  /// Fills `bytes`. Throws DamagedFile if the file ends first.
  void read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// Asks the system to start fetching a range that is about to be read.
  void read_ahead(std::uint64_t offset, std::uint64_t length) const;
  /// Returns when the contents would survive a power cut.
  void sync() const;
  /// A writer must call this, since NFS may report a full disk only when the file is closed.
  void close();

  /// append() throws TooLong rather than make the file longer than this.
  std::uint64_t most_bytes = UINT64_MAX;
  struct TooLong : std::exception {};

 private:
  friend class FileLock;
  File(std::filesystem::path path, int flags);
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
  std::uint64_t appended_ = 0;
};

/// Keeps other processes out while it lives. The system frees it even after kill -9.
class FileLock {
 public:
  /// Returns nothing if another process holds the lock.
  static std::optional<FileLock> try_take(const std::filesystem::path& path);
  FileLock(FileLock&&) noexcept = default;
  FileLock& operator=(FileLock&&) = delete;
  ~FileLock();

  /// Warns if the file system has no locks, so that this lock keeps nobody out.
  void warn_if_void(const Budget& budget) const;

 private:
  FileLock(File file, bool held) : file_(std::move(file)), held_(held) {}
  File file_;
  bool held_;
};

std::string read_file(const std::filesystem::path& path);

/// Resolves symbolic links, also those whose target does not exist yet.
std::filesystem::path followed(std::filesystem::path path);

/// After a crash at any moment, `path` holds either its old contents or all of the new. Its folder
/// is made if need be, and a symbolic link stays one.
void replace_file(const std::filesystem::path& path, std::string_view contents);
/// Replaces the file in the same way, with the contents that `write` appends.
void replace_file(const std::filesystem::path& path, const std::function<void(File&)>& write);

void make_folder(const std::filesystem::path& folder);

/// Returns `path` if it exists, and otherwise its closest ancestor that does.
std::filesystem::path nearest_existing(const std::filesystem::path& path);

/// Throws BadInput if `folder` could not be made or written. Changes nothing.
void require_writable(const std::filesystem::path& folder);

/// Makes `folder` and takes the lock `name` in it. Returns nothing if another process holds the
/// lock. Throws BadInput if the folder cannot be written.
std::optional<FileLock> lock_in(const std::filesystem::path& folder, const std::string& name);

}  // namespace sylver
