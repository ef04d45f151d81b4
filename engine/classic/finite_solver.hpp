// Searches the finite positions of Conway's game, each in the narrowest Kunz vector that holds it.
// What one search finds is kept for the next, whatever its root.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "sylver/classic/method.hpp"

namespace sylver {

class FiniteSolver final : public ClassicMethod {
 public:
  /// Search needs a Frobenius number below this many times the least member, so that a lane of a
  /// Kunz vector fits in 16 bits.
  static constexpr int kMostRows = 65'000;
  /// Nim-values need a least member up to this.
  static constexpr int kMostLanes = 64;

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
  bool is_p(const Monoid& position);
  int nim(const Monoid& position);
  /// Calls `decided(move, wins)` for the options in ascending order, until it returns false.
  void decide_options(const Monoid& position, const std::function<bool(int, bool)>& decided);

  /// If the tables take more than `most_bytes`, saves and drops them.
  void shrink(std::uint64_t most_bytes);
  /// The same, but nothing is kept, not even what shrink() has saved.
  void forget(std::uint64_t most_bytes);

  /// Counts the positions whose options have been looked at.
  [[nodiscard]] std::uint64_t expanded() const;
  /// The memory of the tables.
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  /// If `move` is not 0, each smaller move that makes it a sum must be known to lose.
  bool is_p_after(const Monoid& before, int move);

  struct Searches;
  std::unique_ptr<Searches> searches_;
};

}  // namespace sylver
