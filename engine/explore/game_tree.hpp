// A game tree small enough to draw, with the nim-value of each node and the mex that gives it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sylver/solve/explorer.hpp"

namespace sylver {

struct TreeOptions {
  bool merge = false;     ///< Equal positions are one node.
  bool strategy = false;  ///< An N-position keeps only its least winning move.
  std::optional<int> depth;
  std::size_t most_nodes = 400;
  /// The tree, the questions about it and its drawing share this. The explorer has its own budget.
  std::uint64_t most_bytes = kGiB;
};

struct GameTree {
  struct Edge {
    Number move;
    std::size_t to;
  };
  struct Node {
    Line line;  ///< This is a shortest way to the node.
    std::vector<Edge> edges;
    bool cut = false;  ///< It has options, which lie past the depth.
    int nim = 0;
    /// These are the values of all options, drawn or not, unless the options are very many.
    std::optional<std::set<int>> option_values;
  };

  std::vector<Node> nodes;  ///< The root comes first.
  std::set<std::string> methods;
};

/// Throws TooLarge, with a hint, past `most_nodes` or for an infinite position; or Stopped.
GameTree grow_tree(Explorer& explorer, const TreeOptions& options, const Budget& budget = {});

}  // namespace sylver
