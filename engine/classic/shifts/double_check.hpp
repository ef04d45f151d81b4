// Checks what a table has found, in three ways that share as little with it as they can:
//
// - A second table, with another modulus or order, must find the same winning moves in every block.
//   A thirds table must also find as many P-positions in each.
// - Random lanes of that table must agree with their options, which the plain rules list.
// - Search must confirm the cheaper of the winning moves that are prime to the gcd.
#pragma once

#include <map>
#include <random>
#include <set>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/classic/shifts/table.hpp"

namespace sylver::shifts {

/// Each check throws CheckFailed if it finds a difference.
class DoubleCheck {
 public:
  /// Keeps what it needs of the first table, whose answered goals it checks, and the others
  /// too if it is `at_bound`. `bytes` is what the second table may take.
  DoubleCheck(const Table& first, std::uint64_t bytes, bool at_bound = false)
      : setup_(first.setup()), shifts_(at_bound ? first.shifts() : kEndless) {
    setup_.layout = other_layout(setup_.root, setup_.layout);
    const Goals& goals = first.goals();
    for (std::size_t goal = 0; goal < goals.all().size(); ++goal) {
      if (!goals.answered(goal) && (!at_bound || Monoid(goals.all()[goal].position).finite()))
        continue;
      const Analysis found = goals.analysis(goal);
      answers_[goals.all()[goal]] = {.outcome = found.outcome, .winning = found.winning};
    }
    for (Block block = 0; block < first.atlas().blocks(); ++block) {
      blocks_[first.atlas().position_of(block).generators()] = first.findings()[block];
    }
    if (at_bound) open_ = goals.open_positions();
    choose_lanes(first, std::min(bytes / kGoalParts, kMostLaneBytes));
    choose_witnesses(first);
  }

  [[nodiscard]] bool covers(const Goal& goal) const { return answers_.contains(goal); }

  [[nodiscard]] const TableSetup& second_setup() const { return setup_; }

  /// The second table need not go past this many shifts.
  [[nodiscard]] int second_shifts() const { return shifts_; }

  [[nodiscard]] std::vector<Goal> second_goals() const {
    std::vector<Goal> goals = lanes_;
    for (const auto& [goal, answer] : answers_) goals.push_back(goal);
    return goals;
  }

  void compare(const Table& second) const {
    assert(second.finished() || second.shifts() >= shifts_);
    for (Block block = 0; block < second.atlas().blocks(); ++block) {
      const std::vector<int> position = second.atlas().position_of(block).generators();
      const BlockFacts& a = blocks_.at(position);
      const BlockFacts& b = second.findings()[block];
      const auto shared_wins = [this,
                                solved = std::min(a.solved, b.solved)](const BlockFacts& facts) {
        std::vector<int> wins = facts.coprime_wins;
        std::erase_if(wins, [&](int move) { return move / setup_.root.gcd() >= solved; });
        return wins;
      };
      const bool both_know = a.outcome != Outcome::kUnknown && b.outcome != Outcome::kUnknown;
      require_same(shared_wins(a) == shared_wins(b) && (!both_know || a.outcome == b.outcome),
                   position);
      require_same(a.solved != b.solved || a.p_lanes == b.p_lanes, position);
    }
    const OpenPositions open_again = second.goals().open_positions();
    for (const auto& [position, open] : open_) {
      const auto again = open_again.find(position);
      require_same(again != open_again.end() && again->second.tried_to >= open.tried_to &&
                       again->second.options == open.options,
                   position);
    }
    const auto analysis_of = [&](const Goal& goal) {
      return second.goals().analysis(*second.goals().find(goal));
    };
    // An analysis holds a position's own lane against those of its options.
    for (const Goal& lane : lanes_) {
      require_same(analysis_of(lane).outcome != Outcome::kUnknown, lane.position);
    }
    for (const auto& [goal, answer] : answers_) {
      const Analysis again = analysis_of(goal);
      require_same(again.outcome == answer.outcome && again.winning == answer.winning,
                   goal.position);
    }
  }

  /// Throws Stopped if the budget is spent.
  void search_witnesses(FiniteSolver& search) const {
    for (const Monoid& witness : witnesses_) {
      if (search.is_p(witness)) continue;
      throw CheckFailed(
          fmt::format("the {} and search disagree on {}", table_name(), in_braces(witness)));
    }
  }

 private:
  /// Only samples are checked, since a lane costs a probe for each option, and a witness a search.
  static constexpr std::size_t kLanesChecked = 512;
  static constexpr std::uint64_t kMostLaneBytes = 256 * kMiB;
  static constexpr std::size_t kWitnessesChecked = 200;

  [[nodiscard]] std::string_view table_name() const { return kind_of(setup_.root.gcd()).table; }

  static Layout other_layout(const Monoid& root, Layout first) {
    Layout other = {first.modulus, !first.mirrored};
    for (int m = kLargestModulus; m > first.modulus; --m) {
      if (root.contains(root.gcd() * m)) other.modulus = m;
    }
    return other;
  }

  void require_same(bool same, const std::vector<int>& position) const {
    if (!same)
      throw CheckFailed(fmt::format("two {}s disagree on {}", table_name(), in_braces(position)));
  }

  /// Few lanes are P, so every other one is a block's winning move.
  void choose_lanes(const Table& first, std::uint64_t bytes) {
    const Atlas& atlas = first.atlas();
    std::mt19937_64 random(atlas.shapes());
    for (std::size_t i = 0; i < kLanesChecked; ++i) {
      const auto block = static_cast<Block>(random() % atlas.blocks());
      const BlockFacts& facts = first.findings()[block];
      if (facts.solved < 2) continue;
      const Monoid position =
          i % 2 == 1 && !facts.coprime_wins.empty()
              ? atlas.position_of(block).with(facts.coprime_wins.front())
              : atlas.position_of(random_lane(atlas, block, facts.solved, random));
      const Goal lane = {position.generators(), true};
      const std::uint64_t size = Goals::bytes_for(lane, setup_.root);
      if (size > bytes) continue;
      bytes -= size;
      lanes_.push_back(lane);
    }
  }

  /// For gcd 3 the two shifts are close, since most P lanes lie there.
  static Lane random_lane(const Atlas& atlas, Block block, int solved, std::mt19937_64& random) {
    const std::vector<Shape> shapes = atlas.shapes_of(block);
    const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
    Lane lane = {block, shapes[below(shapes.size())], 1 + below(solved - 1)};
    if (atlas.gcd() == 2) return lane;
    lane.arm = below(2);
    lane.other_shape = shapes[below(shapes.size())];
    lane.other_shift = lane.shift + lane.arm + below(atlas.genus(block) + 1);
    return lane;
  }

  /// Takes the costliest witnesses whose searches together last about as long as the table did.
  void choose_witnesses(const Table& first) {
    const double positions = static_cast<double>(first.work().shapes) / kWitnessesChecked;
    const int most_level = std::max(kFirstLevel + 2, std::ilogb(positions + 1) + 2);
    std::set<std::pair<int, std::vector<int>>, std::greater<>> by_level;
    for (const auto& [position, facts] : blocks_) {
      if (facts.coprime_wins.empty()) continue;
      const Monoid witness = Monoid(position).with(facts.coprime_wins.front());
      const int level = level_of(witness);
      if (level <= most_level) by_level.emplace(level, witness.generators());
    }
    for (const auto& [level, witness] : by_level) {
      if (witnesses_.size() < kWitnessesChecked) witnesses_.emplace_back(witness);
    }
  }

  TableSetup setup_;
  int shifts_;
  OpenPositions open_;
  std::map<Goal, Analysis> answers_;
  std::map<std::vector<int>, BlockFacts> blocks_;
  std::vector<Goal> lanes_;
  std::vector<Monoid> witnesses_;
};

}  // namespace sylver::shifts
