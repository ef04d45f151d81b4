// Answers questions by shift tables and thirds tables. It holds one table at a time and the answers
// of earlier ones, and shares its memory with search: whichever is at work makes the other give
// way.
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
    /// With kAuto it builds either kind of table, and takes turns with search.
    Method method = Method::kAuto;
    bool keeps_block_facts = false;
  };

  ShiftSolver(FiniteSolver& search, const Budget& budget, Options options)
      : ClassicMethod(budget), sharing(options.method), search_(search), options_(options) {}

  /// A table keeps at most this much of the memory while it waits for its next turn.
  static std::uint64_t waiting_bytes(const Budget& budget) { return budget.working_memory() / 32; }
  /// Search may keep this much while a table works.
  static std::uint64_t searching_bytes(const Budget& budget) { return budget.working_memory() / 8; }
  /// A table takes at most this much while it works.
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  /// Plans the own table of a task that it applies to.
  [[nodiscard]] shifts::Plan plan(const Task& task, int samples) const {
    return shifts::plan_table(task, sharing.own_root(task.position).value(), *options_.kernel,
                              budget_, bytes_, samples);
  }

  [[nodiscard]] const shifts::TableKind& kind_for(const Monoid& position) const {
    return shifts::kind_of(sharing.own_root(position).value().gcd());
  }

  /// All levels of search below L take about 2^L times this on one thread.
  static constexpr double kSecondsPerLevelUnit = 1e-6;
  /// Below this level, search takes too little time for a table to be worth weighing.
  static constexpr int kFirstTableLevel = 15;

  [[nodiscard]] bool applies(const Task& task) const override {
    return !task.question.nim && !shifts::roots_of(task.position, options_.method).empty();
  }
  int level(const Task& task) override;
  [[nodiscard]] Cost cost(const Task& task) const override;
  /// The table's own level pays for its usual shifts, and each further level doubles them. For
  /// a finite position the analysis is as in Goals::analysis().
  bool run(const Task& task, std::span<Analysis> found) override;
  [[nodiscard]] bool has_begun(const Task& task) const override {
    return begun_.contains({task.position.generators(), task.question.all_moves});
  }
  /// Saves a large table, if it can, and drops it.
  void make_room() override;
  void save() override;
  void remove_saved() const override;

  /// Analyses many positions above a root, on its table, until `enough` holds after a pass,
  /// or the moves up to `search_to` are tried. Says whether all goals are answered.
  bool analyse_all(const Monoid& root, std::optional<int> search_to,
                   const std::vector<shifts::Goal>& goals,
                   const std::function<bool(const shifts::Table&)>& enough,
                   std::span<Analysis> analyses);

  /// With `keeps_block_facts`, this gives those that tables have decided since the last call.
  std::vector<Fact> take_block_facts();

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
  void run_until(const std::function<bool()>& enough, int most_shifts);
  [[nodiscard]] bool fits(const Monoid& root) const;
  /// Works on the goal in the first table of the root, and says whether it is answered or the table
  /// has reached `bound` shifts.
  bool pursue(const shifts::Goal& goal, const Monoid& root, int most_shifts, int bound,
              Analysis& analysis);
  /// Gives what the table at hand knows of an unanswered goal.
  [[nodiscard]] Analysis unfinished(std::size_t goal) const;
  /// Keeps that for all its infinite goals, as their last word.
  void keep_at_bound();
  void keep_answer(std::size_t goal);
  void keep_answers();
  void keep_block_facts();
  void close();
  void finish_check();

  FiniteSolver& search_;
  Options options_;
  std::uint64_t bytes_ = searching_bytes(budget_) * (options_.method == Method::kAuto ? 6 : 7);

  std::unique_ptr<shifts::Table> table_;
  std::optional<shifts::DoubleCheck> check_;  ///< It is set while a check is under way.
  std::map<shifts::Goal, Kept> answers_;
  std::vector<Fact> block_facts_;
  /// These blocks of the table at hand have been kept, with or without all their moves.
  std::map<shifts::Block, bool> kept_blocks_;
  std::optional<std::uint64_t> kept_at_rows_;
  std::set<shifts::Goal> begun_;
  std::set<std::vector<int>> overflowed_;  ///< The estimate of these roots was too low.
};

}  // namespace sylver
