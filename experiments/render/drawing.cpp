#include "experiments/render/drawing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <memory>
#include <thread>

#include "experiments/render/escape.hpp"
#include "sylver/core/units.hpp"
#include "sylver/platform/machine.hpp"

// NOLINTNEXTLINE(readability-redundant-declaration): POSIX has no header that declares it
extern "C" char** environ;

namespace sylver::cli {
namespace {

constexpr std::size_t kLongestSetInFull = 8;
constexpr std::size_t kMostGapsDrawn = 60;

/// In braces. A long set has its runs shortened, and is broken into lines.
std::string set_label(const std::vector<Number>& numbers) {
  constexpr std::size_t kLineLength = 22;
  std::string text = numbers.size() <= kLongestSetInFull
                         ? fmt::format("{}", fmt::join(numbers, ","))
                         : format_runs(numbers, ",");
  for (std::size_t at = text.find(',', kLineLength); at != std::string::npos;
       at = text.find(',', at + kLineLength)) {
    text.insert(at + 1, "\\n");
  }
  return "{" + text + "}";
}

std::string node_label(const GameTree::Node& node, const Explorer& explorer) {
  std::string label = set_label(explorer.identity(node.line));
  if (!explorer.is_drawn_as_identity()) {
    const MoveList gaps = explorer.options(node.line, kMostGapsDrawn);
    label = gaps.more ? "after " + label : set_label(gaps.moves);
  }
  if (!node.option_values) return fmt::format("{}\\nvalue {}", label, node.nim);
  return fmt::format("{}\\nmex{} = {}", label,
                     set_label({node.option_values->begin(), node.option_values->end()}), node.nim);
}

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream temporary_stream() {
  Stream stream(std::tmpfile(), std::fclose);
  if (!stream) throw SystemFailure("cannot make a temporary file for Graphviz");
  return stream;
}

std::string contents_of(std::FILE* stream) {
  const long size = std::fseek(stream, 0, SEEK_END) == 0 ? std::ftell(stream) : -1;
  std::string contents(std::max(size, 0L), '\0');
  if (size < 0 || std::fseek(stream, 0, SEEK_SET) != 0 ||
      std::fread(contents.data(), 1, contents.size(), stream) != contents.size()) {
    throw SystemFailure("cannot read what Graphviz has drawn");
  }
  return contents;
}

/// Returns whether Graphviz succeeded. It can take hours on a large tree, so the budget holds for
/// it.
bool await_graphviz(pid_t child, const Budget& budget) {
  int status = -1;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (budget.spent() || resident_memory_of(child) > budget.memory) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      budget.stop_if_spent();
      throw Stopped("Graphviz needs more `memory`", StopReason::kMemory);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  // A terminal sends Ctrl-C to Graphviz too.
  if (status != 0) budget.stop_if_spent();
  return status == 0;
}

}  // namespace

std::string tree_as_dot(const GameTree& tree, const Explorer& explorer, std::string_view title) {
  std::string body;
  bool any_cut = false;
  std::size_t edges = 0;  // Keeping moves in order tangles a tree with merged nodes.
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const GameTree::Node& node = tree.nodes[i];
    any_cut |= node.cut;
    edges += node.edges.size();
    body += fmt::format("  n{} [label=\"{}\"{}{}];\n", i, node_label(node, explorer),
                        node.nim == 0 ? ", fillcolor=\"#ffe2a8\", peripheries=2" : "",
                        node.cut ? ", style=\"rounded,filled,dashed\"" : "");
    for (const auto& [move, to] : node.edges) {
      body += fmt::format(
          "  n{} -> n{} [label=\" {} \"{}];\n", i, to, move,
          tree.nodes[to].nim == 0 ? R"(, color="#0b62a4", fontcolor="#0b62a4", penwidth=2.5)" : "");
    }
  }
  return fmt::format(
      "digraph game {{\n"
      "  graph [label=\"{}\\nShaded: P-position. Thick: winning move.{}\\nMethod: {}\\n \", "
      "labelloc=t, fontname=Helvetica, fontsize=12, nodesep=0.2, ranksep=0.35{}];\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, "
      "fontsize=11];\n"
      "  edge [color=\"#777777\", fontname=Helvetica, fontsize=11, arrowsize=0.6];\n"
      "{}}}\n",
      as_dot(title), any_cut ? " Dashed: play goes on." : "", fmt::join(tree.methods, ", "),
      edges < tree.nodes.size() ? ", ordering=out" : "", body);
}

std::string render_dot(std::string_view dot, std::string_view format, const Budget& budget) {
  // Files and not pipes, so that neither process waits for the other; and no shell.
  const Stream in = temporary_stream();
  const Stream out = temporary_stream();
  if (std::fwrite(dot.data(), 1, dot.size(), in.get()) != dot.size() ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw SystemFailure("cannot write a temporary file for Graphviz");
  }
  std::string program = "dot";
  std::string flag = fmt::format("-T{}", format);
  const std::array<char*, 3> arguments = {program.data(), flag.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw SystemFailure(
        "cannot run dot; install Graphviz (apt-get install graphviz), or use "
        "--format dot");
  }
  if (!await_graphviz(child, budget)) throw SystemFailure("Graphviz failed to draw the tree");
  return contents_of(out.get());
}

}  // namespace sylver::cli
