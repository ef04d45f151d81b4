// A plane holds the positions that share their first two coordinates. It is a trie over the others,
// whose leaves are rows of cells. A child has one coordinate less by one, so a plane needs only
// itself and two planes of the diagonal before.
#pragma once

#include <utility>

#include "sylver/tablebase/kunz/cells.hpp"
#include "sylver/tablebase/kunz/region.hpp"

namespace sylver::kunz {

inline constexpr int kPlaneCoordinates = 2;

struct Node {
  Interval values;
  std::size_t first;  ///< The place of its first node in the next level, or of its first cell.

  [[nodiscard]] std::size_t place(int k) const { return first + k - values.first; }
};

template <class Unit>
struct Plane {
  std::vector<std::vector<Node>> levels;  ///< By coordinate. Without any, the plane is empty.
  std::vector<Unit> cells;

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = cells.capacity() * sizeof(Unit);
    // The std::vector of a level takes at most the room of two more nodes.
    for (const auto& level : levels) sum += (level.capacity() + 2) * sizeof(Node);
    return sum;
  }

  /// The number of the cell of a position that the plane holds.
  [[nodiscard]] std::size_t find(const Region& region, const Position& position) const {
    std::size_t place = 0;
    for (int d = kPlaneCoordinates; d < region.coordinates(); ++d) {
      assert(levels[d][place].values.has(position.gaps[region.class_of(d)]));
      place = levels[d][place].place(position.gaps[region.class_of(d)]);
    }
    return place;
  }
};

/// Each worker has a solver of its own.
template <class Cells>
class alignas(64) PlaneSolver {
 public:
  using Unit = typename Cells::Unit;

  /// `take(bytes)` is called now and then with the growth of the plane, and may throw.
  PlaneSolver(const Table& table, Cells cells, std::function<void(std::size_t)> take)
      : rules_(table.rules),
        cells_(cells),
        take_(std::move(take)),
        region_(table),
        m_(table.root.modulus),
        last_(region_.coordinates() - 1) {}

  /// `before[i]` is the plane whose coordinate i is less by one, or null.
  Plane<Unit> solve(std::array<int, 2> at, std::array<const Plane<Unit>*, 2> before) {
    for (int d = 0; d < kPlaneCoordinates; ++d) region_.release(d);
    Cursors cursors{};
    for (int d = 0; d < kPlaneCoordinates; ++d) {
      if (!region_.interval(d).has(at[d])) return {};
      region_.choose(d, at[d]);
      if (before[d] != nullptr && !before[d]->levels.empty()) cursors[d].plane = before[d];
    }
    plane_.levels.resize(region_.coordinates());
    for (std::vector<Node>& level : plane_.levels) level.clear();
    plane_.cells.clear();
    descend(kPlaneCoordinates, cursors);
    return plane_;
  }

 private:
  static constexpr std::size_t kRowsBetweenChecks = 4096;

  /// Each chosen coordinate has a cursor, at the node of the vectors in which it is less by one.
  struct Cursor {
    const Plane<Unit>* plane = nullptr;  ///< Null if there are none.
    std::size_t node = 0;
  };
  using Cursors = std::array<Cursor, kLargestModulus>;

  void descend(int d, const Cursors& cursors) {
    const Interval values = region_.interval(d);
    if (d == last_) return solve_row(values, cursors);
    const Node node{values, plane_.levels[d + 1].size()};
    plane_.levels[d].push_back(node);
    Cursors next;
    for (int k = values.first; k <= values.last; ++k) {
      for (int j = 0; j < d; ++j) {
        const auto [plane, place] = cursors[j];
        const bool goes_on = plane != nullptr && plane->levels[d][place].values.has(k);
        next[j] = goes_on ? Cursor{plane, plane->levels[d][place].place(k)} : Cursor{};
      }
      next[d] = k > values.first ? Cursor{&plane_, node.place(k - 1)} : Cursor{};
      region_.choose(d, k);
      descend(d + 1, next);
    }
    region_.release(d);
  }

  void solve_row(Interval values, const Cursors& cursors) {
    const Node row{values, plane_.cells.size() / cells_.units()};
    plane_.levels[last_].push_back(row);
    plane_.cells.resize(plane_.cells.size() + (values.size() * cells_.units()));
    if (++rows_ % kRowsBetweenChecks == 0) {
      const std::size_t before = std::exchange(bytes_, plane_.bytes());
      take_(bytes_ - before);
    }
    // An inequality that has the last coordinate is close to equality only at the row's first place
    // and its last two. Between those, each class keeps its child.
    for (int k = values.first; k <= values.last;) {
      const int end = k == values.first ? k : std::max(k, values.last - 2);
      solve_run(row, {k, end}, cursors);
      k = end + 1;
    }
    region_.release(last_);
  }

  void solve_run(const Node& row, Interval run, const Cursors& cursors) {
    const std::size_t units = cells_.units();
    Unit* cell = &plane_.cells[row.place(run.first) * units];
    region_.choose(last_, run.first);
    children_.clear();
    for (int d = 0; d < last_; ++d) {
      const auto [plane, place] = cursors[d];
      if (plane == nullptr || !plane->levels[last_][place].values.has(run.first)) continue;
      add_child(d, &plane->cells[plane->levels[last_][place].place(run.first) * units]);
    }
    const bool follows_in_row = run.first > row.values.first;
    if (follows_in_row) add_child(last_, cell - units);
    serve_other_classes();

    for (int k = run.first; k <= run.last; ++k, cell += units) {
      if (follows_in_row) children_.back().is_allowed = allows_top(region_.class_of(last_), k);
      cells_.solve(children_, cell, [&] { return rules_.misere && !has_option(k); });
      for (Child<Unit>& child : children_) child.cell += units;
    }
  }

  [[nodiscard]] bool allows_top(int r, int gaps) const {
    return rules_.allows(((gaps - 1) * m_) + r);
  }

  void add_child(int coordinate, const Unit* cell) {
    const int r = region_.class_of(coordinate);
    children_.push_back({cell, 1U << r, r, allows_top(r, region_.position().gaps[r])});
  }

  /// A class has no child of its own if its greatest gap cannot be filled alone. It then goes to
  /// the child of a greater gap that it fills. If there is none, its moves reach a forbidden
  /// number.
  void serve_other_classes() {
    if (std::ssize(children_) == m_ - 1) return;
    constexpr int kNone = -1;
    constexpr int kOpen = -2;
    std::array<int, kLargestModulus> server;
    server.fill(kOpen);
    server[0] = kNone;
    for (int i = 0; i < std::ssize(children_); ++i) server[children_[i].own] = i;
    const auto find = [&](const auto& again, int r) -> int {
      if (server[r] == kOpen) server[r] = again(again, region_.class_filled_by(r));
      return server[r];
    };
    for (int r = 1; r < m_; ++r) {
      if (region_.position().gaps[r] > 0 && find(find, r) != kNone)
        children_[server[r]].served |= 1U << r;
    }
  }

  [[nodiscard]] bool has_option(int last_gaps) {
    region_.choose(last_, last_gaps);
    const Position& position = region_.position();
    for (int x = position.frobenius(); x > 1; --x) {
      if (rules_.is_option(x, [&](int y) { return position.is_gap(y); })) return true;
    }
    return false;
  }

  const MoveRules& rules_;
  Cells cells_;
  std::function<void(std::size_t)> take_;
  Region region_;
  int m_;
  int last_;
  Plane<Unit> plane_;  ///< It keeps its room from one plane to the next.
  Children<Unit> children_;
  std::size_t bytes_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace sylver::kunz
