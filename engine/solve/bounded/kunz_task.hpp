// A step of a sweep, as a Kunz table.
#pragma once

#include "sylver/solve/bounded/sweep_spec.hpp"
#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver {

struct TableStep;

/// The table of all that follows `moves`. Throws TooLarge if none of them is small enough.
kunz::Table kunz_table_of(const GameModel& game, int n, Moves moves, bool nim);

class KunzTask {
 public:
  /// Positions at which a check tests the recurrence, beside those of the rows.
  static constexpr int kSamples = 200;

  /// Throws as kunz_table_of does.
  KunzTask(const SweepSpec& spec, const TableStep& step);

  [[nodiscard]] TablePlan plan(const Budget& budget) const;
  [[nodiscard]] Rows run(const Budget& budget) const;

 private:
  std::vector<int> moves_;
  /// Past kLargestN so few openings can be tried that their replies would spare none.
  bool asks_options_;
  kunz::Table table_;
  std::vector<int> ns_;
};

}  // namespace sylver
