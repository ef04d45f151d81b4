// The questions that a table is built for, and the lanes that they still need.
//
// Concurrency: threads may record different blocks at once.
#pragma once

#include "sylver/classic/shifts/findings.hpp"

namespace sylver::shifts {

/// Goals that are not required may take one part in this many of a table's memory.
inline constexpr std::uint64_t kGoalParts = 8;

struct Goal {
  std::vector<int> position;  ///< These minimal generators have gcd 1, or that of the root.
  bool all_moves = false;

  auto operator<=>(const Goal&) const = default;
};

class Goals {
 public:
  /// A probe is a lane whose outcome is kept as its block goes by.
  struct Probe {
    Lane lane;
    int move;  ///< It leads here from the goal's position, and is 0 for that position itself.
    Outcome outcome = Outcome::kUnknown;
  };

  struct Demand {
    std::vector<int> shifts;         ///< Each block needs the shifts below its entry.
    std::vector<Block> in_question;  ///< The outcomes of these ascending blocks matter.
  };

  Goals(std::vector<Goal> goals, const Atlas& atlas, const Findings& findings);

  /// Bounds the memory of one goal.
  static std::uint64_t bytes_for(const Goal& goal, const Monoid& root);

  [[nodiscard]] const std::vector<Goal>& all() const { return goals_; }
  [[nodiscard]] std::optional<std::size_t> find(const Goal& goal) const;

  [[nodiscard]] bool answered(std::size_t goal) const;
  /// Counts the shifts that the outcome of an infinite position took.
  [[nodiscard]] int decided_at(std::size_t goal) const {
    return targets_[goal].finite() ? 0 : findings_[targets_[goal].block].decided_at;
  }
  /// Tells what is known so far. For a finite position, `next` is the least undecided move, and
  /// `winning` has those below it, or the least. Throws CheckFailed if lanes contradict each other.
  [[nodiscard]] Analysis analysis(std::size_t goal) const;
  /// Lists the undecided infinite positions among the goals, and those that they hang on.
  [[nodiscard]] OpenPositions open_positions() const;

  /// Tells what the unanswered goals need of the shifts from `from` on, which never grows.
  Demand demand(int from);
  /// Notes the probes of a block that has been solved for the shifts in [from, to).
  void record(Block block, int from, int to, const std::function<bool(const Lane&)>& is_p);

  [[nodiscard]] std::span<Probe> probes() { return probes_; }

 private:
  struct Target {
    Block block;
    /// A finite position probes itself and then its options, but not the coprime moves below
    /// `first_near`. Those leave nothing of its own coprime members, and so win if they win in the
    /// block.
    std::size_t first_probe = 0;
    std::size_t end_probe = 0;
    int first_near = 0;

    [[nodiscard]] bool finite() const { return first_probe != end_probe; }
  };

  void add_probes(const Monoid& position, Target& target);
  [[nodiscard]] std::span<const Probe> probes_of(const Target& target) const;
  [[nodiscard]] Outcome outcome_of(const Probe& probe) const;
  /// Gives all winning moves that are known, and the least move that is undecided.
  [[nodiscard]] std::pair<std::vector<int>, int> finite_moves(const Target& target) const;
  void demand_lanes(std::size_t goal, std::vector<int>& shifts) const;

  const Atlas& atlas_;
  const TableKind& kind_ = kind_of(atlas_.gcd());
  const Findings& findings_;
  std::vector<Goal> goals_;  ///< They ascend.
  std::vector<Target> targets_;
  std::vector<std::size_t> open_;
  std::vector<Probe> probes_;
  std::vector<std::vector<std::uint32_t>> probes_by_block_;  ///< Their shifts ascend.
};

}  // namespace sylver::shifts
