// Holds a ClassicSolver on each rank, which keeps its table from turn to turn.
#pragma once

#include "sylver/cluster/cluster.hpp"
#include "sylver/solve/classic/classic_solver.hpp"

namespace sylver {

class WorkerPool {
 public:
  struct Turn {
    std::vector<int> position;
    std::optional<double> seconds;
    std::vector<Refutation> known;
  };
  struct Result {
    Answer answer;
    std::vector<Fact> block_facts;
    double seconds = 0;
  };
  enum class Ending : std::uint8_t { kLeave, kSave, kRemoveSaved };

  /// `listed` has the positions that will be asked about, so that they can share tables.
  WorkerPool(const Budget& budget, ClassicOptions options, Question question,
             std::vector<std::vector<int>> listed = {});

  ClassicSolver& own() { return own_; }
  /// Takes a turn for each rank. A rank without a turn has no result.
  std::vector<std::optional<Result>> solve(const std::vector<std::optional<Turn>>& turns);
  /// Says what becomes of unfinished work.
  void end(Ending ending);

 private:
  const Budget& budget_;
  ClassicOptions options_;
  Question question_;
  ClassicSolver own_;
};

inline constexpr std::string_view kClassicTask = "classic";
/// Gives what a serving rank runs for that task. `own` has the rank's cluster and interrupt.
Cluster::RemoteTask classic_worker(const Budget& own);

}  // namespace sylver
