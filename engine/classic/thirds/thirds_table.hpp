// The thirds table: solves the positions above a root of gcd 3, one shift at a time.
//
// Each shift solves only the blocks that the unanswered goals depend on. A thread takes a whole
// block, and follows line by line behind the threads that have its children.
//
// A table can be stopped between any two blocks, and then goes on, or is saved, from there.
#pragma once

#include "sylver/classic/shifts/table.hpp"
#include "sylver/classic/thirds/line_solver.hpp"

namespace sylver::thirds {

class ThirdsTable final : public shifts::Table {
 public:
  /// The arguments are those of make_table(). This table never spills.
  ThirdsTable(shifts::TableSetup setup, std::vector<shifts::Goal> goals, std::size_t required,
              const Budget& budget, std::uint64_t bytes);

  [[nodiscard]] shifts::TableWork work() const override;

 private:
  void plan_pass(const shifts::Goals::Demand& demand) override;
  void solve_pass(const shifts::Goals::Demand& demand, int most_shifts,
                  Clock::time_point due) override;
  void write_blocks(FileWriter& out) const override;

  void solve_shift(std::span<const Block> blocks);
  void solve_block(Block block, LineSolver& solver);
  [[nodiscard]] std::array<int, 2> ends_of(Block block) const;
  [[nodiscard]] std::uint64_t pairs_in(std::span<const Block> blocks) const;

  Allowance allowance_;
  Lease fixed_{allowance_};
  std::vector<std::unique_ptr<BlockLines>> blocks_;  ///< A block that is not needed is null.
  std::vector<Block> waiting_;  ///< The shift at hand has yet to solve these, which ascend.
  std::vector<std::unique_ptr<LineSolver>> solvers_;
  std::uint64_t all_pairs_ = 0;
  std::atomic<std::uint64_t> pairs_solved_ = 0;
};

}  // namespace sylver::thirds
