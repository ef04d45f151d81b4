// A table solves the positions above a root, in passes over ever higher shifts, until its goals are
// answered. This is what the shift table of gcd 2 and the thirds table of gcd 3 have in common.
#pragma once

#include "sylver/classic/shifts/goals.hpp"
#include "sylver/platform/scratch_files.hpp"
#include "sylver/platform/scratch_room.hpp"

namespace sylver::shifts {

/// The names of checkpoints start with this, as do those that a crash has left half written.
inline constexpr std::string_view kCheckpointPrefix = "shifts-";

/// The moves of the shifts below this are within the limit on a number, and so are their options.
inline constexpr int kLastShift = 1 << 28;

/// A table takes this much for each block, beside its lanes.
inline constexpr std::uint64_t kBytesPerBlock = 768;

struct TableSetup {
  Monoid root;
  Layout layout;
  const Kernel* kernel = available_kernels().front();
  // These see each block as it is solved, on any thread. The first is for gcd 2 and the shifts in
  // [from, to), and the second for gcd 3.
  std::function<void(const BlockShapes&, int from, int to, std::span<const Row>)> on_rows;
  std::function<void(Block, int shift, const thirds::BlockLines&)> on_lines;
};

/// For gcd 3, pairs of shapes are counted in place of shapes and rows.
struct TableWork {
  std::uint64_t shapes = 0;  ///< These are summed over all blocks.
  std::uint64_t rows = 0;    ///< This process has solved these.
  std::uint64_t memory = 0;
  std::uint64_t spilled = 0;
};

struct CheckpointFormat {
  Word magic;
  Word version;
};

class Table {
 public:
  virtual ~Table() = default;

  /// Works until no goal is open, the shifts below `most_shifts` are solved, or `enough` holds
  /// after a pass. Throws Stopped, and can then go on; after any other exception, OutOfMemory among
  /// them, it cannot.
  void run(const std::function<bool()>& enough, int most_shifts = kEndless);

  /// Counts the shifts of the passes that are complete.
  [[nodiscard]] int shifts() const { return from_; }
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] const TableSetup& setup() const { return setup_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Goals& goals() const { return *goals_; }
  [[nodiscard]] virtual TableWork work() const = 0;
  /// Counts the rows of the passes that are complete, also those of earlier runs.
  [[nodiscard]] std::uint64_t rows_solved() const { return rows_solved_; }
  /// No checkpoint holds this much of the work.
  [[nodiscard]] double unsaved_seconds() const { return unsaved_seconds_; }

  /// Counts the work so far as not worth a checkpoint.
  void forget_unsaved() { unsaved_seconds_ = 0; }
  /// Writes a checkpoint, if there is a scratch folder.
  void save();

 protected:
  Table(TableSetup setup, CheckpointFormat format, const Budget& budget, std::uint64_t bytes);

  /// Sets the goals. If a checkpoint has the first `required` of them, they are that checkpoint's,
  /// and this gives its file, at the first block.
  std::optional<FileReader> take_goals(std::vector<Goal> goals, std::size_t required);
  /// Counts the memory of the atlas, the findings and the goals.
  [[nodiscard]] std::uint64_t fixed_bytes() const;
  /// These two keep a block's findings in a checkpoint, together with one bit of the table's own.
  void write_facts(FileWriter& out, Block block, bool flag) const;
  bool read_facts(FileReader& in, Block block);

  /// Frees what the demand no longer needs, and notes what the next pass has yet to solve.
  virtual void plan_pass(const Goals::Demand& demand) = 0;
  /// Solves that pass, and decides the blocks in question. It may stop early at `due`.
  virtual void solve_pass(const Goals::Demand& demand, int most_shifts, Clock::time_point due) = 0;
  /// Frees the working space of the threads.
  virtual void rest() {}
  virtual void write_blocks(FileWriter& out) const = 0;

  TableSetup setup_;
  const Budget& budget_;
  std::unique_ptr<Workers> workers_ = std::make_unique<Workers>(budget_.threads);
  Atlas atlas_;
  Findings findings_;
  std::optional<Goals> goals_;
  std::vector<std::uint32_t> shape_counts_;  ///< Each block has this many shapes.
  int from_ = 0;
  std::uint64_t rows_solved_ = 0;

 private:
  /// Returns false if there was no pass left to take.
  bool take_pass(const std::function<bool()>& enough, int most_shifts);
  std::optional<FileReader> find_checkpoint(std::vector<Goal>& goals, std::size_t required);

  CheckpointFormat format_;
  std::filesystem::path checkpoint_;  ///< It is empty without a scratch folder.
  bool finished_ = false;
  double unsaved_seconds_ = 0;
  Clock::time_point pass_start_;
};

/// Makes the table that goes with the root's gcd. It keeps a reference to the budget, whose
/// deadline may change between calls, and takes at most `bytes`. With a scratch folder there it
/// saves a checkpoint at intervals. It takes up a checkpoint that has the first `required` goals,
/// and then has that checkpoint's goals. Throws OutOfMemory or Stopped.
std::unique_ptr<Table> make_table(TableSetup setup, std::vector<Goal> goals, std::size_t required,
                                  const Budget& budget, std::uint64_t bytes);

}  // namespace sylver::shifts
