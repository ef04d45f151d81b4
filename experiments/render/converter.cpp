#include "experiments/render/converter.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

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

std::string contents_of_stream(std::FILE* stream) {
  std::string contents;
  std::rewind(stream);
  for (int byte = 0; (byte = std::getc(stream)) != EOF;) contents += static_cast<char>(byte);
  return contents;
}

/// While SIGCHLD is ignored, the system keeps no exit status of a child.
constexpr int kStatusLost = -1;

bool is_whole_document(std::string_view output) {
  return output.ends_with("</svg>\n") || output.ends_with("%%EOF\n");
}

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

}  // namespace

std::string Converter::convert(std::string_view input, const Budget& budget) const {
  // Unlike pipes, files never make one process wait for the other.
  const Stream in = temporary_stream(input, name);
  const Stream out = temporary_stream("", name);
  std::vector<std::string> words = command;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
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
  std::string output = contents_of_stream(out.get());
  if (status == 0 || (status == kStatusLost && is_whole_document(output))) return output;
  // A terminal sends Ctrl-C to the child too.
  budget.stop_if_spent();
  throw SystemFailure(fmt::format("{} failed to {}", name, task));
}

}  // namespace sylver::cli
