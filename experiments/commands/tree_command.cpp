#include "experiments/commands/commands.hpp"
#include "experiments/render/converter.hpp"
#include "experiments/render/escape.hpp"
#include "experiments/support/workspace.hpp"

namespace sylver::cli {
namespace {

/// This is generous because a node at the last depth needs the values of two more levels.
constexpr std::uint64_t kMostBytesPerNode = kMiB;
constexpr std::size_t kLongestSetInFull = 8;
constexpr std::size_t kMostGapsDrawn = 60;

/// Writes a set in braces. A long one has its runs shortened, and is broken into lines.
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
  const std::string dot = tree_as_dot(tree, *explorer, title.empty() ? name : title);
  return {Document::of(render_dot(dot, format, whole))};
}

}  // namespace sylver::cli
