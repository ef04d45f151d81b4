// Preloaded into the program, this makes a local disk fail as network file systems do.
//   FAIL_CLOSE=TEXT  a written file whose name holds TEXT is emptied, and only close() says so
//   FAIL_READ=TEXT   the first read of such a file finds nothing
//   FAIL_FLOCK=ERRNO there are no locks, neither of flock() nor of fcntl()
//   KILL_AT_REMOVAL=N  the process is killed once it has removed N files
#include <fcntl.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

// NOLINTBEGIN(concurrency-mt-unsafe, readability-inconsistent-declaration-parameter-name)
namespace {

bool is_named_in(const char* variable, int descriptor) {
  const char* text = std::getenv(variable);
  std::error_code closed;
  return text != nullptr &&
         std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), closed)
                 .filename()
                 .string()
                 .find(text) != std::string::npos;
}

}  // namespace

extern "C" int unlinkat(int folder, const char* name, int flags) noexcept {
  static std::atomic<int> removed = 0;
  const auto result = static_cast<int>(syscall(SYS_unlinkat, folder, name, flags));
  const char* last = std::getenv("KILL_AT_REMOVAL");
  if (result == 0 && last != nullptr && ++removed == std::stoi(last)) kill(getpid(), SIGKILL);
  return result;
}

extern "C" int remove(const char* name) noexcept {
  const int result = unlinkat(AT_FDCWD, name, 0);
  return result != 0 && errno == EISDIR ? unlinkat(AT_FDCWD, name, AT_REMOVEDIR) : result;
}

extern "C" int close(int descriptor) {
  const bool lost = is_named_in("FAIL_CLOSE", descriptor) && ftruncate(descriptor, 0) == 0;
  const auto result = static_cast<int>(syscall(SYS_close, descriptor));
  if (lost) errno = EDQUOT;
  return lost ? -1 : result;
}

extern "C" ssize_t pread(int descriptor, void* bytes, size_t count, off_t offset) {
  static std::atomic<bool> failed = false;
  if (is_named_in("FAIL_READ", descriptor) && !failed.exchange(true)) return 0;
  return syscall(SYS_pread64, descriptor, bytes, count, offset);
}

extern "C" int flock(int descriptor, int operation) noexcept {
  const char* error = std::getenv("FAIL_FLOCK");
  if (error == nullptr) return static_cast<int>(syscall(SYS_flock, descriptor, operation));
  errno = std::stoi(error);
  return -1;
}

extern "C" int fcntl(int descriptor, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  const char* error = std::getenv("FAIL_FLOCK");
  if (error == nullptr || (command != F_GETLK && command != F_SETLK && command != F_SETLKW))
    return static_cast<int>(syscall(SYS_fcntl, descriptor, command, argument));
  errno = std::stoi(error);
  return -1;
}

extern "C" [[gnu::alias("fcntl")]] int fcntl64(int descriptor, int command, ...);
// NOLINTEND(concurrency-mt-unsafe, readability-inconsistent-declaration-parameter-name)
