// The moves between finite positions above an infinite position 2S, in a form that does not depend
// on how large their odd members are.
//
// Let t be the Frobenius number of S, and x > t an odd number. A position whose least odd member is
// x is 2S' together with x + 2I, where S' is an *extension* of S and I, the *shape*, is a set that
// holds 0 and is closed under adding S'. Both hold every number above t, so there are finitely many
// pairs, the *nodes*. A move is one of:
//
//     an even number 2e          to (<S', e>, I + <S', e>) at x
//     x + 2d                     to (S', I with d + S') at x
//     x - 2d, for d <= t         to (S', S' with d + I) at x - 2d: an edge with *delay* d
//     a smaller odd number y     to 2S' with y alone, whatever I is; this is no edge
#pragma once

#include <bitset>
#include <numeric>
#include <unordered_map>

#include "sylver/core/budget.hpp"
#include "sylver/core/checksum.hpp"
#include "sylver/semigroup/monoid.hpp"

namespace sylver {

class ShapeGraph {
 public:
  static constexpr int kWidth = 256;
  using Members = std::bitset<kWidth>;
  using Filter = std::function<bool(const Monoid&)>;

  struct Extension {
    Monoid evens;  ///< 2S'
    Members members;
    int frobenius = 0;  ///< That of S' is raised to at least 0.
    /// The last of the extension's nodes is the shape S' itself: 2S' after the move x.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::vector<std::size_t> options;  ///< The extensions in the graph that one move reaches.
  };

  /// Leaves out the extensions that `matters` rejects, and those reached only through them.
  ShapeGraph(Filter matters, std::uint64_t most_nodes, std::uint64_t most_bytes,
             const Budget& budget)
      : matters_(std::move(matters)),
        most_nodes_(std::min(most_nodes, kMostNodes)),
        most_bytes_(most_bytes),
        budget_(budget) {}

  /// Returns false if the graph would take more than `most_nodes` or `most_bytes`. Throws Stopped.
  [[nodiscard]] bool build(const Monoid& position) {
    Members members;
    for (int i = 0; i < kWidth; ++i) members[i] = position.contains(2 * i);
    if (!visit(position, members)) return false;

    const auto longest_delay =
        static_cast<unsigned>(std::max<std::int64_t>(position.frobenius(), 0));
    node_bits_ = std::max<int>(6, static_cast<int>(std::bit_width(shapes_.size())));
    if (node_bits_ + std::bit_width(longest_delay) > 32) return false;
    places_.clear();
    link();
    return true;
  }

  /// Options come before the positions that have them, here and among the nodes.
  [[nodiscard]] const std::vector<Extension>& extensions() const { return extensions_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(shapes_.size()); }

  /// The edges into a node, each as (delay << node_bits()) + the node that it comes from.
  [[nodiscard]] std::span<const std::uint32_t> parents(std::uint32_t node) const {
    return std::span(parents_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }
  [[nodiscard]] int node_bits() const { return node_bits_; }

  /// The d > 0 for which x + 2d is a minimal generator of the node at x.
  [[nodiscard]] std::vector<int> generators(const Extension& extension, std::uint32_t node) const {
    std::vector<int> found;
    Members reached = extension.members;
    for (int d = 1; d <= extension.frobenius; ++d) {
      if (!shapes_[node][d] || reached[d]) continue;
      found.push_back(d);
      reached |= extension.members << d;
    }
    return found;
  }

 private:
  struct HashOfMembers {
    std::size_t operator()(const Members& members) const { return hash_bytes(members); }
  };
  template <class Value>
  using ByMembers = std::unordered_map<Members, Value, HashOfMembers>;

  static constexpr std::uint64_t kMostNodes = std::uint64_t{1} << 30;
  static constexpr std::size_t kLeftOut = -1;
  /// A node is a shape and its place in the index. Edges are held twice while they are reversed.
  static constexpr std::uint64_t kBytesPerNode = 144;
  static constexpr std::uint64_t kBytesPerEdge = 8;

  /// Adds the extension after those that follow it. False if the graph has grown too large.
  bool visit(const Monoid& evens, const Members& members) {
    budget_.stop_if_spent();
    places_[members] = kLeftOut;
    if (!matters_(evens)) return true;
    Extension extension{evens, members, std::max(static_cast<int>(evens.frobenius()), 0)};
    for (int e = 1; e <= extension.frobenius; ++e) {
      if (members[e]) continue;
      const Members after = adjoin(members, e, extension.frobenius);
      if (!places_.contains(after) && !visit(evens.with(2 * e), after)) return false;
      if (places_[after] != kLeftOut) extension.options.push_back(places_[after]);
    }
    extension.first = size();
    if (!add_shapes(extension, members, 0)) return false;
    extension.end = size();
    std::stable_sort(shapes_.begin() + extension.first, shapes_.end(),
                     [](const Members& a, const Members& b) { return a.count() > b.count(); });
    places_[members] = extensions_.size();
    extensions_.push_back(std::move(extension));
    return true;
  }

  /// Lists each shape once, by adding its generators in ascending order.
  bool add_shapes(const Extension& extension, const Members& shape, int last) {
    shapes_.push_back(shape);
    most_edges_ += kWidth - shape.count() + extension.options.size() + extension.frobenius;
    if (size() > most_nodes_ ||
        (size() * kBytesPerNode) + (most_edges_ * kBytesPerEdge) > most_bytes_) {
      return false;
    }
    for (int d = last + 1; d <= extension.frobenius; ++d) {
      if (!shape[d] && !add_shapes(extension, shape | (extension.members << d), d)) return false;
    }
    return true;
  }

  void link() {
    std::vector<ByMembers<std::uint32_t>> nodes(extensions_.size());
    std::vector<std::uint32_t> edges;  // As (delay << node_bits) + the node that it leads to.
    std::vector<std::size_t> ends;
    edges.reserve(most_edges_);
    for (std::size_t place = 0; place < nodes.size(); ++place) {
      const Extension& extension = extensions_[place];
      nodes[place].reserve(extension.end - extension.first);
      for (std::uint32_t node = extension.first; node < extension.end; ++node) {
        nodes[place].emplace(shapes_[node], node);
      }
      std::vector<std::pair<int, std::size_t>> even_moves;
      for (const std::size_t option : extension.options) {
        int e = 1;
        while (extension.members[e] || !extensions_[option].members[e]) ++e;
        even_moves.emplace_back(e, option);
      }
      for (std::uint32_t node = extension.first; node < extension.end; ++node) {
        if (node % 1024 == 0) budget_.stop_if_spent();
        const Members& shape = shapes_[node];
        for (const auto& [e, option] : even_moves) {
          edges.push_back(nodes[option].at(adjoin(shape, e, extension.frobenius)));
        }
        add_odd_edges(extension, shape, nodes[place], edges);
        ends.push_back(edges.size());
      }
    }
    nodes.clear();
    reverse(edges, ends);
  }

  void add_odd_edges(const Extension& extension, const Members& shape,
                     const ByMembers<std::uint32_t>& nodes,
                     std::vector<std::uint32_t>& edges) const {
    for (int d = 1; d <= extension.frobenius; ++d) {
      if (!shape[d]) edges.push_back(nodes.at(shape | (extension.members << d)));
      const Members below = extension.members | (shape << d);
      const std::uint32_t node = below == extension.members ? extension.end - 1 : nodes.at(below);
      edges.push_back((static_cast<std::uint32_t>(d) << node_bits_) + node);
    }
  }

  void reverse(const std::vector<std::uint32_t>& edges, const std::vector<std::size_t>& ends) {
    const std::uint32_t node_mask = (std::uint32_t{1} << node_bits_) - 1;
    starts_.assign(size() + 1, 0);
    for (const std::uint32_t edge : edges) ++starts_[edge & node_mask];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    parents_.resize(edges.size());
    std::size_t at = 0;
    for (std::uint32_t node = 0; node < size(); ++node) {
      for (; at < ends[node]; ++at) {
        parents_[--starts_[edges[at] & node_mask]] = (edges[at] & ~node_mask) + node;
      }
    }
  }

  Filter matters_;
  std::uint64_t most_nodes_;
  std::uint64_t most_bytes_;
  const Budget& budget_;
  ByMembers<std::size_t> places_;
  std::uint64_t most_edges_ = 0;

  std::vector<Extension> extensions_;
  std::vector<Members> shapes_;
  int node_bits_ = 0;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> parents_;
};

}  // namespace sylver
