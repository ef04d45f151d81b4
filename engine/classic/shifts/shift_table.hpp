// The shift method: solves the positions above a root of gcd 2, in passes of 128 shifts.
//
// A pass solves only the blocks that the unanswered goals depend on, children first. A block keeps
// its rows until its last parent has read them, and its history until the next pass.
//
// Past the Frobenius number, a block's future follows from its history and from the rows of its
// unfinished children. So if all those histories come round again, byte for byte, and no odd move
// has won, none ever will. They are compared with the ones after 1, 2, 4, ... passes (Brent).
//
// A table can be stopped between any two blocks, and then goes on, or is saved, from there.
#pragma once

#include "sylver/classic/shifts/block_solver.hpp"
#include "sylver/classic/shifts/store.hpp"
#include "sylver/classic/shifts/table.hpp"

namespace sylver::shifts {

class ShiftTable final : public Table {
 public:
  /// The arguments are those of make_table(). With a scratch folder, this table spills.
  ShiftTable(TableSetup setup, std::vector<Goal> goals, std::size_t required, const Budget& budget,
             std::uint64_t bytes);

  [[nodiscard]] TableWork work() const override;

 private:
  struct BlockState {
    Store::Blob rows;  ///< It is null if no lane of this pass is P.
    Store::Blob history;
    /// The history after the last power of 2 of passes, if the block could be periodic from there.
    Store::Blob landmark;
    bool repeats = false;  ///< At the end of its last pass, the history was the landmark's.
  };

  enum class Turn : std::uint8_t { kDone, kWaiting, kSkipped };
  struct BlockSchedule {
    std::atomic<Turn> turn = Turn::kDone;
    std::atomic<std::uint32_t> readers = 0;
  };

  void share_memory(std::uint64_t bytes);
  void write_blocks(FileWriter& out) const override;
  void read_blocks(FileReader& in);

  void plan_pass(const Goals::Demand& demand) override;
  void solve_pass(const Goals::Demand& demand, int most_shifts, Clock::time_point due) override;
  void rest() override { solvers_.clear(); }
  /// Returns false if it stopped at `due`, or because the budget is spent.
  bool solve_blocks(const Goals::Demand& demand, Clock::time_point due);
  void solve_block(Block block, int to, BlockSolver& solver);
  void add_children(Block block, BlockSolver& solver);
  void keep_history(Block block, std::span<const Word> earlier_hashes, BlockSolver& solver);
  [[nodiscard]] std::uint64_t rows_bytes(Block block) const;

  std::optional<Store> store_;
  std::vector<BlockState> blocks_;
  std::vector<BlockSchedule> schedule_;
  std::vector<Block> waiting_;  ///< This pass has yet to solve these, which ascend.
  std::vector<std::optional<BlockSolver>> solvers_;

  std::uint64_t fixed_bytes_ = 0;
  std::uint64_t all_shapes_ = 0;
  std::uint64_t rows_of_pass_ = 0;
  std::atomic<std::uint64_t> rows_left_ = 0;
  std::atomic<std::uint64_t> rows_ = 0;
};

/// Whether rows can spill to the budget's scratch folder. On tmpfs they would still take memory.
bool can_spill(const Budget& budget);

/// Gives the number of a table's threads. Their working space may take half of what the atlas
/// leaves.
int threads_within(double bytes, double bytes_each, int threads);

}  // namespace sylver::shifts
