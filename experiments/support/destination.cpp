#include "experiments/support/destination.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <utility>

#include "experiments/support/signals.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/platform/files.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

/// A device such as /dev/null, or a pipe, must be written to and not replaced.
bool is_stream(const fs::path& path) { return fs::is_other(path); }

[[noreturn]] void fail_to_write(const std::string& name) {
  throw SystemFailure(
      fmt::format("cannot write {}: {}", name, std::generic_category().message(errno)));
}

/// A slow reader may take any time, so that no result is lost; but a caught signal ends the wait.
void give_up_if_interrupted() {
  if (interrupt_flag()) throw Stopped(Budget::kInterrupted, StopReason::kInterrupt);
}

void write_all(int descriptor, std::string_view text, const std::string& name) {
  constexpr int kPatienceMilliseconds = 1000;
  for (pollfd output = {descriptor, POLLOUT, 0}; !text.empty();) {
    const int ready = poll(&output, 1, kPatienceMilliseconds);
    if (ready == 0) give_up_if_interrupted();
    if (ready <= 0) continue;
    // A pipe that is ready takes this much without blocking.
    const ssize_t written =
        write(descriptor, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (written < 0 && errno != EINTR && errno != EAGAIN) fail_to_write(name);
    if (written > 0) text.remove_prefix(written);
  }
}

/// Joins small pieces. A document that is refused soon after its heading thus writes nothing, and
/// one that is stopped writes all that it has.
void write_in_blocks(const Document& document, const Document::Writer& write) {
  std::string block;
  try {
    document.write_to([&](std::string_view piece) {
      if (block.size() + piece.size() < 64 * kKiB) return void(block += piece);
      write(std::exchange(block, {}));
      write(piece);
    });
  } catch (const Stopped&) {
    write(block);
    throw;
  }
  write(block);
}

void write_stream(const fs::path& path, const Document& document) {
  int descriptor = 0;
  while ((descriptor = open(path.c_str(), O_WRONLY | O_NONBLOCK)) < 0) {
    // ENXIO: a named pipe has no reader yet.
    if (errno != ENXIO || !fs::is_fifo(path)) fail_to_write(path);
    give_up_if_interrupted();
    poll(nullptr, 0, 20);
  }
  try {
    write_in_blocks(document, [&](std::string_view text) { write_all(descriptor, text, path); });
  } catch (...) {
    close(descriptor);
    throw;
  }
  if (close(descriptor) != 0) fail_to_write(path);
}

}  // namespace

Document Document::of(std::string text) {
  return {[text = std::move(text)](const Writer& write) { write(text); }};
}

Document RowStream::csv() const {
  return {[this](const Document::Writer& write) {
    write(DataTable{header}.csv());
    each_row([&](const Cells& row) { write(csv_line(row)); });
  }};
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "the output"); }

void finish_printing() {
  // NFS reports a full disk when any copy of the descriptor is closed.
  if (close(dup(STDOUT_FILENO)) != 0 && errno != EBADF) fail_to_write("the output");
}

bool is_standard_output(const fs::path& output) {
  struct stat named {};
  struct stat own {};
  return output.empty() || output == "-" ||
         (stat(output.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &own) == 0 &&
          named.st_dev == own.st_dev && named.st_ino == own.st_ino);
}

void print(const DataTable& table) {
  print(stdout_is_terminal() && !table.rows.empty() ? table.aligned() : table.csv());
}

void print(const RowStream& table) {
  if (!table.aligned_if_short || !stdout_is_terminal()) return deliver("-", table.csv());
  constexpr std::size_t kMostAligned = 10'000;
  std::optional<DataTable> held = DataTable{table.header};
  table.each_row([&](Cells row) {
    if (!held) return print(csv_line(row));
    held->rows.push_back(std::move(row));
    if (held->rows.size() > kMostAligned) print(std::exchange(held, std::nullopt)->csv());
  });
  if (held) print(*held);
}

bool stdin_is_terminal() { return isatty(STDIN_FILENO) != 0; }
bool stdout_is_terminal() {
  // mpirun gives each rank a terminal, wherever its own output goes.
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  return isatty(STDOUT_FILENO) != 0 && std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr;
}

void require_no_input(const fs::path& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    // A file is first written under a temporary name.
    for (const std::string& written : {output.string(), output.string() + ".partial"}) {
      std::error_code ignored;
      if (!fs::equivalent(input == "-" ? "/dev/stdin" : input, written, ignored)) continue;
      throw BadInput(written + " is one of the files being read, and would be replaced");
    }
  }
}

void check_output(const fs::path& output, const std::vector<std::string>& inputs) {
  if (output.empty() || output == "-" || is_stream(output)) return;
  if (fs::is_directory(output)) throw BadInput("--output: " + output.string() + " is a folder");
  prefixing("--output: ", [&] { require_no_input(output, inputs); });
  require_writable(fs::absolute(followed(output)).parent_path());
}

void deliver(const fs::path& output, const Document& document) {
  if (is_standard_output(output))
    return write_in_blocks(document, [](std::string_view text) { print(text); });
  if (is_stream(output)) return write_stream(output, document);
  replace_file(output, [&](File& file) {
    write_in_blocks(document,
                    [&](std::string_view text) { file.append(std::as_bytes(std::span(text))); });
  });
}

}  // namespace sylver::cli
