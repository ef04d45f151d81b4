#include "experiments/commands/commands.hpp"
#include "experiments/render/converter.hpp"
#include "experiments/render/dependency_graph.hpp"
#include "experiments/render/dot.hpp"
#include "experiments/support/workspace.hpp"
#include "sylver/solve/classic/classic_game.hpp"
#include "sylver/solve/classic/turns.hpp"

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
                        node.nim == 0 ? fmt::format("{}, peripheries=2", kShadedNode) : "",
                        node.cut ? ", style=\"rounded,filled,dashed\"" : "");
    for (const auto& [move, to] : node.edges) {
      body += fmt::format("  n{} -> n{} [label=\" {} \"{}];\n", i, to, move,
                          tree.nodes[to].nim == 0 ? kThickEdge : "");
    }
  }
  return dot_graph(
      title,
      fmt::format("Shaded: P-position. Thick: winning move.{}\\nMethod: {}",
                  any_cut ? " Dashed: play goes on." : "", fmt::join(tree.methods, ", ")),
      edges < tree.nodes.size() ? ", ordering=out" : "", body);
}

std::string game_tree(Options& options, Workspace& work, Console& console) {
  if (options.spec.search_to) throw BadInput("--search-to: applies only to an infinite position");
  const Budget whole = work.budget;
  TreeOptions& shape = options.tree;
  shape.most_bytes = work.set_aside(shape.most_nodes * kMostBytesPerNode);
  const auto explorer = options.spec.game->explorer(options.spec, work.budget);
  console.begin_task("the tree of " + explorer->name());
  const GameTree tree = grow_tree(*explorer, shape, whole);
  const std::string name = explorer->name() + (shape.strategy ? ": the winner's strategy" : "");
  const std::string& title = options.caption.title;
  return tree_as_dot(tree, *explorer, title.empty() ? name : title);
}

std::string dependency_tree(const Monoid& root, const Options& options, const Budget& budget,
                            Console& console) {
  const ClassicOptions how = {.search_to = options.spec.search_to};
  constexpr Question kOutcome = {false, false};
  const std::string name = "classic " + in_braces(root);
  console.begin_task(name);
  ClassicSolver solver(budget, how);
  const bool is_limited = !budget.deadline && solver.methods().needs_time_limit(root, kOutcome);
  const Answer answer = solver.solve(
      root, kOutcome, is_limited ? std::optional(ClassicSpec::kOpenEndedSeconds) : std::nullopt);
  if (answer.stop_reason == StopReason::kInterrupt) budget.stop_if_spent();
  const std::string& title = options.caption.title;
  return dependencies_as_dot(root, answer, solver.open_positions(), how.search_to, options.tree,
                             title.empty() ? name : title);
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
  Budget whole = work.budget;
  options.tree.most_nodes = options.limit.value_or(options.tree.most_nodes);
  // The strategy of an infinite position is a finite tree if its winning move makes the gcd 1.
  const bool wants_strategy = options.tree.strategy && !options.spec.search_to;
  const std::optional<Monoid> infinite =
      wants_strategy ? std::nullopt : infinite_position_in(options.spec);
  const std::string dot = infinite ? dependency_tree(*infinite, options, whole, console)
                                   : game_tree(options, work, console);
  console.end_task();
  // The time limit ends the work on an open position, and what it has found is still drawn.
  if (infinite) whole.deadline.reset();
  return {Document::of(render_dot(dot, format, whole))};
}

}  // namespace sylver::cli
