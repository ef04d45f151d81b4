// Checks what a table has found, in three ways that share as little with it as they can:
//
// - A second table, with another modulus or order, must find the same winning moves in every block.
// - Random lanes of that table must agree with their options, which the plain rules list.
// - Search must confirm the cheaper of the winning odd moves.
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
  /// Keeps what it needs of the first table, whose answered goals it checks. `bytes` is what the
  /// second table may take.
  DoubleCheck(const Table& first, std::uint64_t bytes) : setup_(first.setup()) {
    setup_.layout = other_layout(setup_.root, setup_.layout);
    const Goals& goals = first.goals();
    for (std::size_t goal = 0; goal < goals.all().size(); ++goal) {
      if (!goals.answered(goal)) continue;
      const Analysis found = goals.analysis(goal);
      answers_[goals.all()[goal]] = {.outcome = found.outcome, .winning = found.winning};
    }
    for (Block block = 0; block < first.atlas().blocks(); ++block) {
      blocks_[first.atlas().position_of(block).generators()] = first.findings()[block];
    }
    choose_lanes(first,
                 std::min<std::uint64_t>(kLanesChecked,
                                         bytes / kGoalParts / Goals::bytes_for(true, setup_.root)));
    choose_witnesses(first);
  }

  [[nodiscard]] bool covers(const Goal& goal) const { return answers_.contains(goal); }

  [[nodiscard]] const TableSetup& second_setup() const { return setup_; }

  [[nodiscard]] std::vector<Goal> second_goals() const {
    std::vector<Goal> goals = lanes_;
    for (const auto& [goal, answer] : answers_) goals.push_back(goal);
    return goals;
  }

  void compare(const Table& second) const {
    assert(second.finished());
    for (Block block = 0; block < second.atlas().blocks(); ++block) {
      const std::vector<int> position = second.atlas().position_of(block).generators();
      const BlockFacts& a = blocks_.at(position);
      const BlockFacts& b = second.findings()[block];
      const auto shared_wins = [solved = std::min(a.solved, b.solved)](const BlockFacts& facts) {
        std::vector<int> wins = facts.odd_wins;
        std::erase_if(wins, [&](int move) { return move / 2 >= solved; });
        return wins;
      };
      const bool both_know = a.outcome != Outcome::kUnknown && b.outcome != Outcome::kUnknown;
      require_same(shared_wins(a) == shared_wins(b) && (!both_know || a.outcome == b.outcome),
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
      throw CheckFailed("the shift table and search disagree on " + in_braces(witness));
    }
  }

 private:
  /// Only samples are checked, since a lane costs a probe for each option, and a witness a search.
  static constexpr std::size_t kLanesChecked = 512;
  static constexpr std::size_t kWitnessesChecked = 200;

  static Layout other_layout(const Monoid& root, Layout first) {
    Layout other = {first.modulus, !first.mirrored};
    for (int m = kLargestModulus; m > first.modulus; --m) {
      if (root.contains(2 * m)) other.modulus = m;
    }
    return other;
  }

  static void require_same(bool same, const std::vector<int>& position) {
    if (!same) throw CheckFailed("two shift tables disagree on " + in_braces(position));
  }

  /// Few lanes are P, so every other one is a block's winning odd move.
  void choose_lanes(const Table& first, std::size_t count) {
    const Atlas& atlas = first.atlas();
    std::mt19937_64 random(count);
    std::vector<Word> mask(atlas.mask_words());
    for (std::size_t i = 0; i < count; ++i) {
      const auto block = static_cast<Block>(random() % atlas.blocks());
      const BlockFacts& facts = first.findings()[block];
      if (facts.solved < 2) continue;
      if (i % 2 == 1 && !facts.odd_wins.empty()) {
        lanes_.push_back(
            {atlas.position_of(block).with(facts.odd_wins.front()).generators(), true});
        continue;
      }
      atlas.mask_of(block, mask);
      Shape shape = 0;
      do {
        shape = static_cast<Shape>(random() % atlas.shapes());
      } while (!has_bit(mask.data(), shape));
      const auto shift = static_cast<int>(1 + (random() % (facts.solved - 1)));
      lanes_.push_back({atlas.position_of(Lane{block, shape, shift}).generators(), true});
    }
  }

  /// Takes the costliest witnesses whose searches together last about as long as the table did.
  void choose_witnesses(const Table& first) {
    const double positions = static_cast<double>(first.work().shapes) / kWitnessesChecked;
    const int most_level = std::max(kFirstLevel + 2, std::ilogb(positions + 1) + 2);
    std::set<std::pair<int, std::vector<int>>, std::greater<>> by_level;
    for (const auto& [position, facts] : blocks_) {
      if (facts.odd_wins.empty()) continue;
      const Monoid witness = Monoid(position).with(facts.odd_wins.front());
      const int level = level_of(witness);
      if (level <= most_level) by_level.emplace(level, witness.generators());
    }
    for (const auto& [level, witness] : by_level) {
      if (witnesses_.size() < kWitnessesChecked) witnesses_.emplace_back(witness);
    }
  }

  TableSetup setup_;
  std::map<Goal, Analysis> answers_;
  std::map<std::vector<int>, BlockFacts> blocks_;
  std::vector<Goal> lanes_;
  std::vector<Monoid> witnesses_;
};

}  // namespace sylver::shifts
