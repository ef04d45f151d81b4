#include "experiments/render/converter.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <memory>
#include <thread>

#include "sylver/core/errors.hpp"
#include "sylver/platform/files.hpp"

namespace sylver::cli {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream temporary_stream(std::string_view name) {
  Stream stream(std::tmpfile(), std::fclose);
  if (!stream) throw SystemFailure(fmt::format("cannot make a temporary file for {}", name));
  return stream;
}

/// Returns whether the program succeeded. Graphviz can take hours on a large tree, so the budget
/// holds for it.
bool await_converter(pid_t child, std::string_view name, const Budget& budget) {
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    std::uint64_t pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", child)) >> pages >> pages;
    if (budget.spent() || pages * getpagesize() > budget.memory) {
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

  return read_file(fmt::format("/proc/self/fd/{}", fileno(out.get())));
}

}  // namespace sylver::cli
