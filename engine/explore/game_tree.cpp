#include "sylver/explore/game_tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace sylver {
namespace {

constexpr std::size_t kMostOptionsValued = 200;

[[noreturn]] void refuse_tree(const TreeOptions& options) {
  std::vector<std::string_view> hints;
  if (!options.merge) hints.emplace_back("`merge`");
  if (!options.strategy) hints.emplace_back("`strategy`");
  hints.emplace_back(options.depth ? "a lower `depth`" : "`depth` 2");
  throw TooLarge(
      fmt::format("the tree has more than {} nodes, too many to read; try {}, or raise `limit`",
                  options.most_nodes, fmt::join(hints, ", ")));
}

[[noreturn]] void give_up_tree() {
  throw Stopped("a position of the tree cannot be solved within the budget");
}

/// Holds a tree to its time and memory as it grows.
struct TreeMeter {
  /// A line is a node or a question. Each number of its identity may be an option to ask about.
  static constexpr std::uint64_t kLineBytes = 512;
  static constexpr std::uint64_t kNumberBytes = 48;
  static constexpr std::uint64_t kEdgeBytes = 112;

  void take(std::uint64_t bytes) {
    budget.stop_if_spent();
    if (bytes > left) throw Stopped("the tree needs more `memory`", StopReason::kMemory);
    left -= bytes;
  }

  const Budget& budget;
  std::uint64_t left;
};

/// Gives the winner's move in each node from `begin` on, or 0 where all moves are drawn.
std::vector<Number> chosen_moves(Explorer& explorer, const GameTree& tree, std::size_t begin,
                                 const TreeOptions& options) {
  if (!options.strategy) return std::vector<Number>(tree.nodes.size() - begin);
  std::vector<Line> lines;
  for (auto i = begin; i < tree.nodes.size(); ++i) lines.push_back(tree.nodes[i].line);
  std::vector<Number> moves;
  for (const Answer& found : explorer.appraise(lines, {false, false})) {
    const bool has_choice = found.outcome != Outcome::kP && !found.wins_without_move;
    if (has_choice && found.winning_moves.empty()) give_up_tree();
    moves.push_back(has_choice ? found.winning_moves.front() : 0);
  }
  return moves;
}

/// Grows a level at a time, so that a merged node has its least depth.
GameTree tree_shape(Explorer& explorer, const TreeOptions& options, TreeMeter& meter) {
  GameTree tree{{GameTree::Node{}}};
  std::map<std::vector<Number>, std::size_t> drawn;
  const auto node_for = [&](Line line) {
    std::size_t node = tree.nodes.size();
    if (options.merge) node = drawn.try_emplace(explorer.identity(line), node).first->second;
    meter.take(TreeMeter::kEdgeBytes);
    if (node < tree.nodes.size()) return node;
    meter.take(TreeMeter::kLineBytes);
    tree.nodes.push_back({std::move(line)});
    return node;
  };
  std::size_t begin = 0;
  for (int depth = 0; begin < tree.nodes.size() && depth != options.depth; ++depth) {
    for (const Number chosen : chosen_moves(explorer, tree, begin, options)) {
      const MoveList list = chosen != 0
                                ? MoveList{{chosen}}
                                : explorer.options(tree.nodes[begin].line, options.most_nodes);
      if (list.more) refuse_tree(options);
      for (const Number move : list.moves) {
        const std::size_t to = node_for(followed_by(tree.nodes[begin].line, move));
        tree.nodes[begin].edges.push_back({move, to});
      }
      if (tree.nodes.size() > options.most_nodes) refuse_tree(options);
      ++begin;
    }
  }
  for (; begin < tree.nodes.size(); ++begin) {
    meter.budget.stop_if_spent();
    tree.nodes[begin].cut = explorer.options(tree.nodes[begin].line, 0).more;
  }
  return tree;
}

void add_values(Explorer& explorer, GameTree& tree, TreeMeter& meter) {
  std::vector<Line> lines;
  std::map<std::vector<Number>, std::size_t> asked;
  const auto ask = [&](const Line& line) {
    const auto [at, is_new] = asked.try_emplace(explorer.identity(line), lines.size());
    meter.take(is_new ? TreeMeter::kLineBytes + (at->first.size() * TreeMeter::kNumberBytes)
                      : 2 * sizeof(at->second));
    if (is_new) lines.push_back(line);
    return at->second;
  };
  // For each node, its own place among the lines and then those of its options.
  std::vector<std::vector<std::size_t>> places;
  for (GameTree::Node& node : tree.nodes) {
    places.push_back({ask(node.line)});
    const MoveList options = explorer.options(node.line, kMostOptionsValued);
    // The last position of misère has its value by the rules, and not as a mex.
    if (options.more || (options.moves.empty() && explorer.is_misere())) continue;
    node.option_values.emplace();
    for (const Number move : options.moves) {
      places.back().push_back(ask(followed_by(node.line, move)));
    }
  }

  const std::vector<Answer> found = explorer.appraise(lines, {true, false});
  for (const Answer& one : found) {
    if (!one.nim) give_up_tree();
    tree.methods.insert(one.method());
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    tree.nodes[i].nim = *found[places[i].front()].nim;
    for (const std::size_t place : std::span(places[i]).subspan(1)) {
      tree.nodes[i].option_values->insert(*found[place].nim);
    }
  }
}

}  // namespace

GameTree grow_tree(Explorer& explorer, const TreeOptions& options, const Budget& budget) {
  if (!explorer.is_finite({})) {
    throw TooLarge("the position has infinitely many moves; 'sylver moves' lists the first few");
  }
  TreeMeter meter{budget, options.most_bytes};
  GameTree tree = tree_shape(explorer, options, meter);
  add_values(explorer, tree, meter);
  return tree;
}

}  // namespace sylver
