// Chooses the table for a position that is one of a list. Answers do not depend on that choice.
#pragma once

#include <map>
#include <utility>

#include "sylver/classic/shifts/goals.hpp"
#include "sylver/classic/shifts/plan.hpp"

namespace sylver::shifts {

class Sharing {
 public:
  /// Only the tables that the method allows are chosen.
  explicit Sharing(Method method) : method_(method) {}

  /// Announces, once, the positions to be asked about. Only those that may use a table count.
  void expect(const std::vector<std::vector<int>>& positions, bool all_moves,
              std::function<bool(const Monoid&)> may_use_table) {
    may_use_table_ = std::move(may_use_table);
    for (const std::vector<int>& position : positions) expected_.push_back({position, all_moves});
  }

  /// Estimates the size of the root's table.
  double shapes(const Monoid& root) const {
    const auto [known, added] = shapes_.try_emplace(root.generators());
    if (added) known->second = table_size(root, kRoughSamples);
    return known->second;
  }

  /// Gives the root of the position's own table, and of the faster one if it has two.
  [[nodiscard]] std::optional<Monoid> own_root(const Monoid& position) const {
    const std::vector<Monoid> roots = roots_of(position, method_);
    if (roots.empty()) return std::nullopt;
    // A thirds table has pairs of shapes, so it is far slower unless its root has fewer gaps.
    if (roots.size() == 1 || roots[1].genus() > roots[0].genus()) return roots[0];
    return std::ranges::min(roots, {}, [&](const Monoid& root) {
      return table_seconds({position}, root, shapes(root));
    });
  }

  /// Gives the root of a listed position, if its table holds `own` and enough others to be worth
  /// it, has at most `most_ratio` times the shapes, and `fits`. Otherwise it gives `own`.
  Monoid choose_root(const Monoid& own, double most_ratio,
                     const std::function<bool(const Monoid&)>& fits) {
    find_roots();
    std::vector<Monoid> weighed = {own};
    for (const Listed& candidate : rows_from(kEndless)) {
      const Monoid& root = candidate.root;
      if (weighed.size() > kRootsWeighed) break;
      if (!lies_above(own, root) || std::ranges::count(weighed, root) != 0) continue;
      weighed.push_back(root);
      if (shapes(root) > most_ratio * shapes(own)) continue;
      double spared = 0;
      for (int rows = 0; const Listed& row : rows_from(root.genus())) {
        if (&row == &candidate || !lies_above(row.root, root)) continue;
        spared += shapes(row.root);
        if (spared >= kLeastSaving * shapes(root) || ++rows == kRowsWeighed) break;
      }
      if (spared >= kLeastSaving * shapes(root) && fits(root)) return root;
    }
    return own;
  }

  /// Gives the listed positions above the root that are still `wanted`, as far as `bytes` go.
  /// They are so few that they add little to the time of the table.
  std::vector<Goal> goals_above(const Monoid& root, std::uint64_t bytes,
                                const std::function<bool(const Goal&)>& wanted) {
    const double most = std::max(kLeastGoals, shapes(root) / kShapesPerGoal);
    std::vector<Goal> goals;
    for (const Listed& row : rows_from(root.genus())) {
      if (static_cast<double>(goals.size()) >= most) break;
      if (!lies_above(row.root, root)) continue;
      const std::uint64_t size = Goals::bytes_for(row.goal, root);
      if (size > bytes || !wanted(row.goal)) continue;
      bytes -= size;
      goals.push_back(row.goal);
    }
    return goals;
  }

 private:
  /// Each estimate takes milliseconds, so only the largest roots and the largest rows are weighed.
  static constexpr int kRootsWeighed = 8;
  static constexpr int kRowsWeighed = 16;
  /// A table is shared if the tables that it spares add up to this share of it.
  static constexpr double kLeastSaving = 0.25;

  /// Looking at this many rows takes about as long as one estimate.
  static constexpr std::ptrdiff_t kRowsLookedAt = 20'000;
  /// Each goal slows a table down, so a table takes one for this many shapes, or else kLeastGoals.
  static constexpr double kShapesPerGoal = 100;
  static constexpr double kLeastGoals = 64;

  struct Listed {
    Goal goal;
    Monoid root;
  };

  /// Gives the first rows whose root has at most this genus.
  [[nodiscard]] std::span<const Listed> rows_from(std::int64_t genus) const {
    const auto first = std::ranges::partition_point(
        listed_, [genus](const Listed& row) { return row.root.genus() > genus; });
    return {first, first + std::min(kRowsLookedAt, listed_.end() - first)};
  }

  /// Works out the roots, which a list that search decides never needs.
  void find_roots() {
    if (expected_.empty()) return;
    for (Goal& goal : std::exchange(expected_, {})) {
      const Monoid position(goal.position);
      if (!may_use_table_(position)) continue;
      if (std::optional<Monoid> root = own_root(position)) {
        listed_.push_back({std::move(goal), std::move(*root)});
      }
    }
    std::ranges::stable_sort(listed_, std::greater(),
                             [](const Listed& a) { return a.root.genus(); });
  }

  Method method_;
  std::vector<Goal> expected_;
  std::function<bool(const Monoid&)> may_use_table_;
  std::vector<Listed> listed_;  ///< The genus of their roots descends.
  mutable std::map<std::vector<int>, double> shapes_;
};

}  // namespace sylver::shifts
