// Draws what an infinite position of Conway's game hangs on, for Graphviz.
#pragma once

#include "sylver/classic/open_positions.hpp"
#include "sylver/explore/game_tree.hpp"

namespace sylver::cli {

/// `open` lists the undecided positions behind the root. With `search_to`, each shows its
/// provisional outcome. Throws TooLarge past the most nodes.
std::string dependencies_as_dot(const Monoid& root, const Answer& answer, const OpenPositions& open,
                                std::optional<int> search_to, const TreeOptions& options,
                                std::string_view title);

}  // namespace sylver::cli
