// The interface of every method that solves Conway's game. portfolio.hpp chooses among them.
#pragma once

#include <cmath>

#include "sylver/classic/analysis.hpp"

namespace sylver {

struct Task {
  const Monoid& position;
  /// A method that is asked for the nim-value need not find anything else.
  Question question{false, false};
  /// The method may spend the effort of this level (see effort.hpp). Without it there is no limit.
  std::optional<int> level;
  /// These follow `position`, and are asked about too. Only a Kunz table takes any.
  std::span<const Monoid* const> followers;
  /// A table need not try the moves of an infinite position that are prime to its gcd and above
  /// this.
  std::optional<int> search_to;
};

/// These are estimates for the budget's threads.
struct Cost {
  double seconds = 0;
  double memory = 0;
  double positions = 0;
};

class ClassicMethod {
 public:
  /// The method keeps a reference to the budget, whose deadline may change between calls.
  explicit ClassicMethod(const Budget& budget) : budget_(budget) {}
  ClassicMethod(const ClassicMethod&) = delete;
  ClassicMethod& operator=(const ClassicMethod&) = delete;
  virtual ~ClassicMethod() = default;

  [[nodiscard]] virtual bool applies(const Task& task) const = 0;

  /// Gives the level of search that takes as long. It depends on the task alone, so that the choice
  /// of a method, and with it the move that is named, is the same on every machine.
  virtual int level(const Task& task) { return level_of(task.position); }
  /// Throws TooLarge or OutOfMemory if the method can tell that the task does not fit the budget.
  [[nodiscard]] virtual Cost cost(const Task& task) const {
    // Search takes this much for each position that level_of() counts.
    constexpr double kSeconds = 0.4e-6;
    constexpr double kBytes = 2;
    const double positions = std::ldexp(1, level_of(task.position));
    return {kSeconds * positions / budget_.threads, kBytes * positions, positions};
  }

  /// Fills `found` with an analysis of the position and one of each follower. Returns false if the
  /// task's level was too low. Throws TooLarge or Stopped, and `found` then holds what is known.
  virtual bool run(const Task& task, std::span<Analysis> found) = 0;
  /// Whether a run without a limit was stopped in the middle of this task.
  [[nodiscard]] virtual bool has_begun(const Task& /*task*/) const { return false; }

  /// Frees the memory that another method is about to need.
  virtual void make_room() {}
  /// Writes unfinished work to the scratch folder, if there is one.
  virtual void save() {}
  virtual void remove_saved() const {}

 protected:
  const Budget& budget_;
};

}  // namespace sylver
