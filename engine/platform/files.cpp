#include "sylver/platform/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "sylver/core/budget.hpp"
#include "sylver/platform/system.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const fs::path& path, std::string_view action, std::error_code error) {
  throw SystemFailure(fmt::format("cannot {} {}: {}", action, path.string(), error.message()),
                      error);
}

}  // namespace

File::File(fs::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_CREAT) != 0 ? "create" : "open");
}

File::File(File&& other) noexcept
    : path_(std::move(other.path_)),
      descriptor_(std::exchange(other.descriptor_, -1)),
      appended_(other.appended_) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::create(const fs::path& path) { return {path, O_RDWR | O_CREAT | O_TRUNC}; }
File File::open(const fs::path& path) { return {path, O_RDONLY}; }

void File::fail(std::string_view action) const {
  fail_on(path_, action, {errno, std::generic_category()});
}

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

void File::append(std::span<const std::byte> bytes) {
  if (appended_ + bytes.size() > most_bytes) throw TooLong();
  write_at(std::exchange(appended_, appended_ + bytes.size()), bytes);
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno != EINTR) fail("write");
    if (written <= 0) continue;
    bytes = bytes.subspan(written);
    offset += written;
  }
}

void File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t got = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (got == 0) throw DamagedFile(path_.string() + " is cut short");
    if (got < 0 && errno != EINTR) fail("read");
    if (got < 0) continue;
    bytes = bytes.subspan(got);
    offset += got;
  }
}

void File::read_ahead(std::uint64_t offset, std::uint64_t length) const {
  os::read_ahead(descriptor_, offset, length);
}

void File::sync() const {
  // EINVAL: this file system cannot sync, as with folders on some network mounts.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail("write");
}

std::optional<FileLock> FileLock::try_take(const fs::path& path) {
  while (true) {
    File file(path, O_RDWR | O_CREAT);
    if (flock(file.descriptor_, LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) return std::nullopt;
      if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP) file.fail("lock");
      return FileLock(std::move(file), false);
    }
    // The last holder removes the file; a lock on a removed file keeps nobody out.
    struct stat held {};
    struct stat named {};
    if (fstat(file.descriptor_, &held) != 0) file.fail("lock");
    if (stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) {
      return FileLock(std::move(file), true);
    }
  }
}

FileLock::~FileLock() {
  if (file_.descriptor_ >= 0) unlink(file_.path_.c_str());
}

void FileLock::warn_if_void(const Budget& budget) const {
  if (held_) return;
  budget.note(fmt::format("{} is on a file system without locks; do not run this job twice at once",
                          file_.path_.parent_path().string()));
}

std::string read_file(const fs::path& path) {
  const File file = File::open(path);
  std::string contents(file.size(), '\0');
  file.read_at(0, std::as_writable_bytes(std::span(contents)));
  return contents;
}

fs::path followed(fs::path path) {
  std::error_code error;
  if (!fs::exists(path, error) && error.value() == ELOOP) fail_on(path, "follow", error);
  while (fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path);
  if (fs::exists(path, error) || !path.has_relative_path()) return path;
  return followed(path.parent_path()) / path.filename();
}

void replace_file(const fs::path& path, std::string_view contents) {
  replace_file(path, [&](File& file) { file.append(std::as_bytes(std::span(contents))); });
}

void replace_file(const fs::path& path, const std::function<void(File&)>& write) {
  const fs::path target = followed(path);
  const fs::path partial = target.string() + ".partial";
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  make_folder(folder);
  std::error_code error;
  try {
    File file = File::create(partial);
    write(file);
    file.sync();
    file.close();
    fs::rename(partial, target, error);
    if (error) fail_on(path, "replace", error);
  } catch (...) {
    fs::remove(partial, error);
    throw;
  }
  File::open(folder).sync();
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(followed(folder), error);
  if (error) fail_on(folder, "make the folder", error);
}

fs::path nearest_existing(const fs::path& path) {
  std::error_code error;
  fs::path found = fs::absolute(path, error);
  while (!fs::exists(found, error) && found.has_relative_path()) found = found.parent_path();
  return found;
}

void require_writable(const fs::path& folder) {
  const fs::path existing = nearest_existing(followed(folder));
  std::error_code error;
  if (!fs::is_directory(existing, error)) {
    error = std::make_error_code(std::errc::not_a_directory);
  } else if (access(existing.c_str(), W_OK | X_OK) != 0) {
    error = {errno, std::generic_category()};
  }
  if (error)
    throw BadInput(fmt::format("cannot write in {}: {}", folder.string(), error.message()));
}

std::optional<FileLock> lock_in(const fs::path& folder, const std::string& name) {
  try {
    make_folder(folder);
    return FileLock::try_take(folder / (name + ".lock"));
  } catch (const SystemFailure& failure) {
    if (failure.cause == std::errc::no_space_on_device || failure.cause.value() == EDQUOT) throw;
    throw BadInput(fmt::format("cannot write in {}: {}", folder.string(), failure.cause.message()));
  }
}

}  // namespace sylver
