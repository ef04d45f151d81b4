#include "experiments/render/dependency_graph.hpp"

#include <fmt/format.h>

#include "experiments/render/dot.hpp"
#include "sylver/classic/effort.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kMostPositionsDrawn = 3;

class DependencyGraph {
 public:
  DependencyGraph(const OpenPositions& open, std::optional<int> search_to,
                  const TreeOptions& options)
      : open_(open), options_(options) {
    if (search_to) provisionals_.emplace(open, *search_to);
  }

  /// Goes a level at a time, so that each position has its least depth.
  std::string draw(const Monoid& root) {
    hangs_on_ = provisional_of(root).hangs_on;
    number_of(root, 0);
    for (std::size_t node = 0; node < nodes_.size(); ++node) draw_node(node);
    return body_;
  }

 private:
  Provisional provisional_of(const Monoid& position) {
    return provisionals_ ? provisionals_->assumed(position) : Provisional();
  }

  std::size_t number_of(const Monoid& position, int depth) {
    const auto [entry, is_new] = numbers_.try_emplace(position.generators(), nodes_.size());
    if (is_new) nodes_.emplace_back(position, depth);
    if (nodes_.size() <= options_.most_nodes) return entry->second;
    throw TooLarge(
        fmt::format("more than {} open positions lie behind it, too many to read; try `depth` {}, "
                    "or raise `limit`",
                    options_.most_nodes, depth - 1));
  }

  static std::string moves_left(const OpenPosition& open, std::size_t unexplored) {
    std::string words =
        open.tried_to == kEndless ? "" : fmt::format("\\ntried to {}", open.tried_to);
    if (unexplored > 0) words += fmt::format("\\n{} more open options", unexplored);
    return open.lists_all ? words : words + "\\nother options not reached";
  }

  void draw_node(std::size_t node) {
    const auto [position, depth] = nodes_[node];
    const OpenPosition& open = open_.at(position.generators());
    const Provisional own = provisional_of(position);
    std::size_t left_out = 0;
    for (const int move : open.options) {
      const Monoid option = position.with(move);
      if (!open_.contains(option.generators()) || depth == options_.depth ||
          (options_.strategy && own.move && own.move != move)) {
        ++left_out;
        continue;
      }
      const bool wins = provisional_of(option).outcome == Outcome::kP;
      body_ += fmt::format("  n{} -> n{} [label=\" {} \"{}];\n", node, number_of(option, depth + 1),
                           move, wins ? kThickEdge : "");
    }
    const bool is_premise = std::ranges::binary_search(hangs_on_, position.generators());
    body_ += fmt::format(
        "  n{} [label=\"{}\\n{}{}\"{}{}];\n", node, in_braces(position),
        own.exists() ? fmt::format("provisionally {}", name_of(own.outcome)) : "unknown",
        moves_left(open, left_out), own.outcome == Outcome::kP ? kShadedNode : "",
        is_premise ? ", peripheries=2" : "");
  }

  const OpenPositions& open_;
  const TreeOptions& options_;
  std::optional<Provisionals> provisionals_;
  std::vector<std::vector<int>> hangs_on_;
  std::vector<std::pair<Monoid, int>> nodes_;
  std::map<std::vector<int>, std::size_t> numbers_;
  std::string body_;
};

std::string decided_graph(const Monoid& root, const Answer& answer) {
  std::string body =
      fmt::format("  n0 [label=\"{}\\n{}\"{}];\n", in_braces(root), name_of(answer.outcome),
                  answer.outcome == Outcome::kP ? kShadedNode : "");
  if (answer.winning_moves.empty()) return body;
  const int move = narrowed(answer.winning_moves).front();
  return body + fmt::format("  n1 [label=\"{}\\nP\"{}];\n  n0 -> n1 [label=\" {} \"{}];\n",
                            in_braces(root.with(move)), kShadedNode, move, kThickEdge);
}

}  // namespace

std::string dependencies_as_dot(const Monoid& root, const Answer& answer, const OpenPositions& open,
                                std::optional<int> search_to, const TreeOptions& options,
                                std::string_view title) {
  std::string legend =
      "Each arrow is a move to an undecided position. Moves that are known to lose are left out.";
  if (answer.known()) {
    legend = "It is decided, and hangs on nothing.\\nMethod: " + answer.method();
  } else if (answer.provisional.exists()) {
    legend = fmt::format(
        "Provisionally {}.\\n{}\\nShaded: provisionally P. Thick: it would win. Double border: the "
        "outcome hangs on it.",
        answer.provisional.in_words(kMostPositionsDrawn), legend);
  }
  return dot_graph(title, legend, "",
                   answer.known() ? decided_graph(root, answer)
                                  : DependencyGraph(open, search_to, options).draw(root));
}

}  // namespace sylver::cli
