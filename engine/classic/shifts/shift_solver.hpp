// Answers questions by the shift method. It holds one table at a time and the answers of earlier
// ones, and shares its memory with search: whichever is at work makes the other give way.
#pragma once

#include "sylver/classic/book/fact.hpp"
#include "sylver/classic/shifts/double_check.hpp"
#include "sylver/classic/shifts/sharing.hpp"

namespace sylver {

class ShiftSolver final : public ClassicMethod {
 public:
  struct Options {
    const shifts::Kernel* kernel = shifts::available_kernels().front();
    bool double_check = false;
    /// Whether search takes turns with it, as it does unless the method is forced.
    bool beside_search = true;
    bool keeps_even_positions = false;
  };

  ShiftSolver(FiniteSolver& search, const Budget& budget, Options options)
      : ClassicMethod(budget), search_(search), options_(options) {}

  /// A table keeps at most this much of the memory while it waits for its next turn.
  static std::uint64_t waiting_bytes(const Budget& budget) { return budget.working_memory() / 32; }
  /// Search may keep this much while a table works.
  static std::uint64_t searching_bytes(const Budget& budget) { return budget.working_memory() / 8; }
  /// A table takes at most this much while it works.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  /// Plans the position's own table. Throws as require_root() does.
  [[nodiscard]] shifts::Plan plan(const Monoid& position, int samples) const {
    return shifts::plan_table(position, *options_.kernel, budget_, bytes_, samples);
  }

  /// All levels of search below L take about 2^L times this on one thread.
  static constexpr double kSecondsPerLevelUnit = 1e-6;
  /// Below this level, search takes too little time for a table to be worth weighing.
  static constexpr int kFirstTableLevel = 15;

  [[nodiscard]] bool applies(const Task& task) const override {
    return !task.question.nim && shifts::root_of(task.position);
  }
  int level(const Task& task) override;
  [[nodiscard]] Cost cost(const Task& task) const override;
  /// The table's own level pays for a few thousand shifts, and each further level doubles them. For
  /// a finite position the analysis is as in Goals::analysis().
  bool run(const Task& task, std::span<Analysis> found) override;
  [[nodiscard]] bool has_begun(const Task& task) const override {
    return begun_.contains({task.position.generators(), task.question.all_moves});
  }
  /// Saves a large table, if it can, and drops it.
  void make_room() override;
  void save() override;
  void remove_saved() const override;

  /// Analyses many positions above a root, on its table, until `enough` holds after a pass.
  void analyse_all(const Monoid& root, const std::vector<shifts::Goal>& goals,
                   const std::function<bool(const shifts::Table&)>& enough,
                   std::span<Analysis> analyses);

  /// With `keeps_even_positions`, this gives those that tables have decided since the last call.
  std::vector<Fact> take_even_positions();

  shifts::Sharing sharing;

 private:
  struct Kept {
    Analysis analysis;
    int shifts;  ///< The answer took this many.
    bool checked = false;
  };

  [[nodiscard]] bool is_settled(const shifts::Goal& goal) const;
  [[nodiscard]] bool table_has(std::span<const shifts::Goal> goals, bool second) const;
  void open(const shifts::TableSetup& setup, std::vector<shifts::Goal> goals, std::size_t required);
  void run_until(const std::function<bool()>& enough);
  [[nodiscard]] bool fits(const Monoid& root) const;
  /// Works on the goal in the first table of the root, and says whether it is answered.
  bool pursue(const shifts::Goal& goal, const Monoid& root, int most_shifts, Analysis& analysis);
  void keep_answer(std::size_t goal);
  void keep_answers();
  void keep_even_positions();
  void close();
  void finish_check();

  FiniteSolver& search_;
  Options options_;
  std::uint64_t bytes_ = searching_bytes(budget_) * (options_.beside_search ? 6 : 7);

  std::unique_ptr<shifts::Table> table_;
  std::optional<shifts::DoubleCheck> check_;  ///< It is set while a check is under way.
  std::map<shifts::Goal, Kept> answers_;
  std::vector<Fact> even_positions_;
  /// These blocks of the table at hand have been kept, with or without all their moves.
  std::map<shifts::Block, bool> kept_blocks_;
  std::optional<std::uint64_t> kept_at_rows_;
  std::set<shifts::Goal> begun_;
  std::set<std::vector<int>> overflowed_;  ///< The estimate of these roots was too low.
};

}  // namespace sylver
