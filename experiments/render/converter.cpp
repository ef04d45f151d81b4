#include "experiments/render/converter.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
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

Stream temporary_stream(std::string_view name) {
  Stream stream(std::tmpfile(), std::fclose);
  if (!stream) throw SystemFailure(fmt::format("cannot make a temporary file for {}", name));
  return stream;
}

std::string output_in(std::FILE* stream, std::string_view name) {
  const long size = std::fseek(stream, 0, SEEK_END) == 0 ? std::ftell(stream) : -1;
  std::string contents(std::max(size, 0L), '\0');
  if (size < 0 || std::fseek(stream, 0, SEEK_SET) != 0 ||
      std::fread(contents.data(), 1, contents.size(), stream) != contents.size()) {
    throw SystemFailure(fmt::format("cannot read what {} has written", name));
  }
  return contents;
}

/// Returns whether the program succeeded. Graphviz can take hours on a large tree, so the budget
/// holds for it.
bool await_converter(pid_t child, std::string_view name, const Budget& budget) {
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (budget.spent() || resident_memory_of(child) > budget.memory) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      budget.stop_if_spent();
      throw Stopped(fmt::format("{} needs more `memory`", name), StopReason::kMemory);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  // A terminal sends Ctrl-C to the child too.
  if (status != 0) budget.stop_if_spent();
  return status == 0;
}

}  // namespace

std::string Converter::convert(std::string_view input, const Budget& budget) const {
  // Files and not pipes, so that neither process waits for the other; and no shell.
  const Stream in = temporary_stream(name);
  const Stream out = temporary_stream(name);
  if (std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw SystemFailure(fmt::format("cannot write a temporary file for {}", name));
  }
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
  if (!await_converter(child, name, budget))
    throw SystemFailure(fmt::format("{} failed to {}", name, task));
  return output_in(out.get(), name);
}

}  // namespace sylver::cli
