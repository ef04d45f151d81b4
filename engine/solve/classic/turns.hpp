// Solves a list of positions of Conway's game on one table. The rows take turns with ever longer
// slices of time, so a hard one does not keep the others from being answered.
#pragma once

#include "sylver/solve/classic/classic_solver.hpp"
#include "sylver/solve/job.hpp"

namespace sylver {

/// A campaign, or a list of all positions of gcd 3 above a root, tries the moves up to this.
inline constexpr int kUsualSearchTo = 1200;

struct ClassicSpec {
  /// Without any time limit, an open-ended position gets this many seconds.
  static constexpr double kOpenEndedSeconds = 10;

  Question question{false, false};
  ClassicOptions options;
  std::optional<double> seconds_each;
  std::filesystem::path book;  ///< It is empty if there is no book.
};

/// Makes the record of a position, under its minimal generators. Throws BadInput, but a position
/// that is only past a limit gets a record that says so.
Record classic_record_of(const std::vector<int>& numbers, Question question, Method method);
Record refused_record(const TooLarge& limit, const std::vector<int>& numbers = {});
inline std::vector<int> generators_of(const Record& record) {
  return narrowed(record.position.numbers);
}

/// Works on the records that are not settled, until all are or the budget is spent. Returns whether
/// every record was settled.
bool run_classic_sweep(std::vector<Record>& rows, const ClassicSpec& spec, const Budget& budget,
                       const JobObserver& observer = {});

}  // namespace sylver
