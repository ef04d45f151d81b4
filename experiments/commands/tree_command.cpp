#include "experiments/commands/commands.hpp"
#include "experiments/render/drawing.hpp"
#include "experiments/support/workspace.hpp"

namespace sylver::cli {
namespace {

/// This is generous because a node at the last depth needs the values of two more levels.
constexpr std::uint64_t kMostBytesPerNode = kMiB;

std::string picture_format(const Options& options) {
  const std::string ending = lowered(options.output.extension().string());
  if (ending == ".png" || ending == ".jpg" || ending == ".eps")
    throw BadInput("--output: a tree is written as .dot, .svg or .pdf");
  if (ending != ".dot" && ending != ".svg" && ending != ".pdf")
    return options.format.empty() ? "dot" : options.format;
  if (options.format.empty() || "." + options.format == ending) return ending.substr(1);
  throw BadInput("--format: the name of the output ends in " + ending);
}

}  // namespace

Result tree_command(Options& options, Console& console) {
  const std::string format = picture_format(options);
  if (format == "pdf" && is_standard_output(options.output) && stdout_is_terminal())
    throw BadInput("a PDF needs --output FILE");
  check_output(options.output);
  Workspace work(options, console, "tree");
  const Budget whole = work.budget;
  TreeOptions& shape = options.tree;
  shape.most_nodes = options.limit.value_or(shape.most_nodes);
  shape.most_bytes = work.set_aside(shape.most_nodes * kMostBytesPerNode);
  const auto explorer = options.spec.game->explorer(options.spec, work.budget);
  console.begin_task("the tree of " + explorer->name());
  const GameTree tree = grow_tree(*explorer, shape, whole);
  console.end_task();
  const std::string name = explorer->name() + (shape.strategy ? ": the winner's strategy" : "");
  const std::string& title = options.caption.title;
  std::string dot = tree_as_dot(tree, *explorer, title.empty() ? name : title);
  return {Document::of(format == "dot" ? std::move(dot) : render_dot(dot, format, whole))};
}

}  // namespace sylver::cli
