// A set of positions, in which those that are one move from a given position are found quickly.
//
// A position is the path of its minimal generators. A move x keeps the generators below it, adds
// itself, and keeps those above it that it does not make sums. So each move has one path to try.
#pragma once

#include <climits>
#include <deque>
#include <numeric>

#include "sylver/semigroup/monoid.hpp"

namespace sylver {

class PositionTrie {
 public:
  [[nodiscard]] bool empty() const { return nodes_.size() == 1; }

  void insert(const std::vector<int>& generators) {
    Place node = 0;
    for (const int x : generators) {
      Place* link = &nodes_[node].first_child;
      while (*link != 0 && nodes_[*link].number < x) link = &nodes_[*link].next_sibling;
      if (*link == 0 || nodes_[*link].number != x) {
        nodes_.push_back({.number = x, .next_sibling = *link});
        *link = static_cast<Place>(nodes_.size() - 1);
      }
      node = *link;
    }
    nodes_[node].is_member = true;
  }

  /// Lists the moves that lead into the set, ascending.
  [[nodiscard]] std::vector<int> moves_from(const Monoid& position) const {
    std::vector<int> moves;
    std::span<const int> above = position.generators();
    for (Place node = nodes_[0].first_child; node != 0;) {
      const int x = nodes_[node].number;
      const int next = above.empty() ? INT_MAX : above.front();
      if (x > next) break;
      if (x == next) {
        above = above.subspan(1);
        node = nodes_[node].first_child;
        continue;
      }
      if (!position.contains(x) && ends_in_member(node, above, position)) moves.push_back(x);
      node = nodes_[node].next_sibling;
    }
    return moves;
  }

 private:
  using Place = std::uint32_t;  ///< The root has the place 0, so 0 also stands for no node.
  struct Node {
    int number : 31 = 0;  ///< Every generator is below 2^30.
    bool is_member : 1 = false;
    Place first_child = 0;
    Place next_sibling = 0;  ///< Siblings ascend.
  };

  /// Follows the generators that stay minimal after the move at `node`.
  [[nodiscard]] bool ends_in_member(Place node, std::span<const int> generators,
                                    const Monoid& position) const {
    const int move = nodes_[node].number;
    for (const int x : generators) {
      if (becomes_sum(x, move, position)) continue;
      node = nodes_[node].first_child;
      while (node != 0 && nodes_[node].number < x) node = nodes_[node].next_sibling;
      if (node == 0 || nodes_[node].number != x) return false;
    }
    return nodes_[node].is_member;
  }

  /// Whether the generator is a member plus a multiple of the move. Only a multiple of the gcd can
  /// be the difference, and the residues repeat after as many steps as the multiplicity.
  static bool becomes_sum(int generator, int move, const Monoid& position) {
    const auto step = std::lcm<std::int64_t, std::int64_t>(move, position.gcd());
    for (std::int64_t k = 1; k * step <= generator && k <= position.multiplicity(); ++k) {
      if (position.contains(generator - (k * step))) return true;
    }
    return false;
  }

  std::deque<Node> nodes_ = {Node{}};  ///< A deque grows without moving its nodes.
};

}  // namespace sylver
