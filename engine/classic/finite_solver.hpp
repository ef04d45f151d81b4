// Searches the finite positions of Conway's game, each in the narrowest Kunz vector that holds it.
// What one search finds is kept for the next, whatever its root.
#pragma once

#include <memory>

#include "sylver/classic/method.hpp"

namespace sylver {

class KunzSearch;

class FiniteSolver final : public ClassicMethod {
 public:
  /// Search needs a Frobenius number below this many times the least member, so that a lane of a
  /// Kunz vector fits in 16 bits.
  static constexpr int kMostRows = 65'000;
  /// Nim-values need a least member up to this.
  static constexpr int kMostLanes = 64;
  /// There are this many widths of Kunz vector.
  static constexpr std::size_t kForms = 4;

  /// If the budget has a scratch folder, the solver takes up the P-positions that are saved there,
  /// and saves at intervals. The kernel "portable" turns the vector instructions off.
  FiniteSolver(const Budget& budget, std::uint64_t bytes, std::string_view kernel = "auto");
  ~FiniteSolver() override;

  [[nodiscard]] bool applies(const Task& task) const override { return task.position.finite(); }
  /// Decides the options in ascending order, and stops before the first that is past the level. The
  /// `next` of the analysis is the least undecided move, or kEndless.
  bool run(const Task& task, std::span<Analysis> found) override;
  void save() override;
  void remove_saved() const override;

  /// Throws TooLarge, with the limit, unless search applies to the position.
  static void require_searchable(const Monoid& position, bool nim);

  // These throw Stopped, OutOfMemory or TooLarge.
  bool is_p(const Monoid& position) { return is_p_after(position, 0); }
  int nim(const Monoid& position);

  /// If the tables take more than `most_bytes`, saves and drops them.
  void shrink(std::uint64_t most_bytes);
  /// Removes what shrink() has saved. Tables of more than `most_bytes` go on serving the search,
  /// but the next shrink() drops them unsaved.
  void disown(std::uint64_t most_bytes);

  /// Counts the positions whose options have been looked at.
  [[nodiscard]] std::uint64_t expanded() const;
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  /// If `move` is not 0, each smaller move that makes it a sum must be known to lose.
  bool is_p_after(const Monoid& before, int move);
  /// Calls `decided(move, wins)` for the options in ascending order, until it returns false.
  void decide_options(const Monoid& position, const std::function<bool(int, bool)>& decided);
  /// Runs a search to its end, with pauses for checkpoints. A P-position has the value 0.
  int evaluate(std::size_t form, bool nim, const Monoid& position, int move, const Monoid& before);
  [[nodiscard]] std::size_t form_in_use(std::size_t narrowest, const Monoid& position,
                                        const Monoid& before) const;
  KunzSearch& search_for(std::size_t form, bool nim);
  void drop(std::unique_ptr<KunzSearch>& search);
  void forget();

  std::uint64_t bytes_;
  bool portable_;
  Budget slice_ = budget_;  ///< This copy of the budget ends at the next checkpoint.
  /// The searches for outcomes come first, and then those for nim-values.
  std::array<std::unique_ptr<KunzSearch>, 2 * kForms> all_;
  std::array<bool, kForms> loaded_{};
  bool has_shrunk_ = false;
  bool is_disowned_ = false;
  std::uint64_t expanded_by_dropped_ = 0;
  Clock::time_point saved_at_ = Clock::now();
};

}  // namespace sylver
