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
#include "sylver/classic/shifts/goals.hpp"
#include "sylver/classic/shifts/store.hpp"

namespace sylver::shifts {

/// The names of checkpoints start with this, as do those that a crash has left half written.
inline constexpr std::string_view kCheckpointPrefix = "shifts-";

/// The odd moves below twice this are within the limit on a number, and so are their options.
inline constexpr int kLastShift = 1 << 28;

struct TableSetup {
  Monoid root;
  Layout layout;
  const Kernel* kernel = available_kernels().front();
  /// Sees the rows of each block for the shifts in [from, to), on any thread.
  std::function<void(const BlockShapes&, int from, int to, std::span<const Row>)> on_rows;
};

struct TableWork {
  std::uint64_t shapes = 0;  ///< These are summed over all blocks.
  std::uint64_t rows = 0;    ///< This process has solved these.
  std::uint64_t memory = 0;
};

class Table {
 public:
  /// The table keeps a reference to the budget, whose deadline may change between calls, and takes
  /// at most `bytes`. With a scratch folder there it spills, and saves a checkpoint at intervals.
  /// It takes up a checkpoint that has the first `required` goals, and then has that checkpoint's
  /// goals. Throws OutOfMemory or Stopped.
  Table(TableSetup setup, std::vector<Goal> goals, std::size_t required, const Budget& budget,
        std::uint64_t bytes);

  /// Works until `enough` holds after a pass, or no goal is open. Throws Stopped, and can then go
  /// on; after any other exception, OutOfMemory among them, it cannot.
  void run(const std::function<bool()>& enough);

  /// Counts the shifts of the passes that are complete.
  [[nodiscard]] int shifts() const { return from_; }
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] const TableSetup& setup() const { return setup_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Goals& goals() const { return *goals_; }
  [[nodiscard]] TableWork work() const;
  /// Counts the rows of the passes that are complete, also those of earlier runs.
  [[nodiscard]] std::uint64_t rows_solved() const { return rows_solved_; }
  /// No checkpoint holds this much of the work.
  [[nodiscard]] double unsaved_seconds() const { return unsaved_seconds_; }

  /// Writes a checkpoint, if there is a scratch folder.
  void save();

 private:
  struct BlockState {
    std::uint32_t shapes = 0;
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
  void restore(FileReader& in);
  /// Chooses the table's checkpoint, and opens it if it has the first `required` goals. `goals`
  /// then become its own.
  std::optional<FileReader> find_checkpoint(std::vector<Goal>& goals, std::size_t required);

  /// Lists the blocks that this pass has yet to solve, ascending.
  std::vector<Block> plan_pass(const Goals::Demand& demand);
  /// Returns false if it stopped at `due`, or because the budget is spent.
  bool solve_blocks(std::span<const Block> blocks, const Goals::Demand& demand,
                    Clock::time_point due, std::vector<std::optional<BlockSolver>>& solvers);
  void solve_block(Block block, int to, BlockSolver& solver);
  void add_children(Block block, BlockSolver& solver);
  void keep_history(Block block, std::span<const Word> earlier_hashes, BlockSolver& solver);
  [[nodiscard]] std::uint64_t rows_bytes(Block block) const;

  TableSetup setup_;
  const Budget& budget_;
  std::unique_ptr<Workers> workers_ = std::make_unique<Workers>(budget_.threads);
  Atlas atlas_;
  Findings findings_;
  std::optional<Goals> goals_;
  std::optional<Store> store_;
  std::vector<BlockState> blocks_;
  std::vector<BlockSchedule> schedule_;

  std::filesystem::path checkpoint_;  ///< It is empty without a scratch folder.
  int from_ = 0;
  bool finished_ = false;
  std::uint64_t rows_solved_ = 0;
  double unsaved_seconds_ = 0;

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

/// A table takes this much for each block, beside its blobs.
inline constexpr std::uint64_t kBytesPerBlock = 768;

}  // namespace sylver::shifts
