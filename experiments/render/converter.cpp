#include "experiments/render/converter.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>
#include <thread>

#include "sylver/core/errors.hpp"
#include "sylver/platform/machine.hpp"

// NOLINTNEXTLINE(readability-redundant-declaration): POSIX has no header that declares it
extern "C" char** environ;

namespace sylver::cli {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream temporary_stream(std::string_view contents, std::string_view name) {
  Stream stream(std::tmpfile(), std::fclose);
  if (!stream ||
      std::fwrite(contents.data(), 1, contents.size(), stream.get()) != contents.size() ||
      std::fseek(stream.get(), 0, SEEK_SET) != 0) {
    throw SystemFailure(fmt::format("cannot write a temporary file for {}", name));
  }
  return stream;
}

/// While SIGCHLD is ignored, the system keeps no exit status of a child.
constexpr int kStatusLost = -1;

/// Returns the program's status. Graphviz can take hours on a large tree, so the budget holds for
/// it.
int await_converter(pid_t child, std::string_view name, const Budget& budget) {
  int status = kStatusLost;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (budget.spent() || resident_memory_of(child) > budget.memory) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      budget.stop_if_spent();
      throw Stopped(fmt::format("{} needs more `memory`", name), StopReason::kMemory);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return status;
}

/// Gives what the command writes for `input`. Messages call it `name`, and say what its `task` is
/// or the `remedy` if it is missing.
std::string convert(std::array<std::string, 2> command, std::string_view input,
                    const Budget& budget, std::string_view name, std::string_view task,
                    std::string_view remedy) {
  // Unlike pipes, files never make one process wait for the other.
  const Stream in = temporary_stream(input, name);
  const Stream out = temporary_stream("", name);
  const std::array<char*, 3> arguments = {command[0].data(), command[1].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw SystemFailure(fmt::format("cannot run {}; {}", command[0], remedy));
  const int status = await_converter(child, name, budget);
  std::string output;
  std::rewind(out.get());
  for (int byte = 0; (byte = std::getc(out.get())) != EOF;) output += static_cast<char>(byte);
  const bool is_whole = output.ends_with("</svg>\n") || output.ends_with("%%EOF\n");
  if (status == 0 || (status == kStatusLost && is_whole)) return output;
  // A terminal sends Ctrl-C to the child too.
  budget.stop_if_spent();
  throw SystemFailure(fmt::format("{} failed to {}", name, task));
}

}  // namespace

std::string render_dot(std::string_view dot, std::string_view format, const Budget& budget) {
  if (format == "dot") return std::string(dot);
  return convert({"dot", fmt::format("-T{}", format)}, dot, budget, "Graphviz", "draw the tree",
                 "install Graphviz (apt-get install graphviz), or use --format dot");
}

std::string svg_as_pdf(std::string_view svg, const Budget& budget) {
  return convert({"rsvg-convert", "--format=pdf"}, svg, budget, "rsvg-convert", "write a PDF",
                 "install librsvg (apt-get install librsvg2-bin), or leave out --pdf");
}

}  // namespace sylver::cli
