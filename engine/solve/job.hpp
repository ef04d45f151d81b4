// Asks a question of any game: of one position with solve(), or of many with a Job.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sylver/results/data_table.hpp"
#include "sylver/results/record.hpp"
#include "sylver/solve/game_kind.hpp"

namespace sylver {

class ResultStore;
struct StepReport;

/// Solves one position. If the budget runs out first, the answer holds what is known by then. A
/// position of classic that may have no answer gets ten seconds unless the budget has a deadline.
/// Throws BadInput, or TooLarge with an estimate.
Answer solve(const GameKind& game, const GamePosition& position, Question question,
             const Budget& budget = {}, Method method = Method::kAuto);

/// Hears of a job's progress.
struct JobObserver {
  /// A game on {2..n} reports each table and each search.
  std::function<void(const StepReport&)> on_start = [](const StepReport&) {};
  std::function<void(const StepReport&)> on_finish = [](const StepReport&) {};
  /// Records have changed, so this is the time to save them.
  std::function<void()> on_rows = [] {};
  /// The rows of classic take turns, and each turn is reported.
  std::function<void(const Record&)> on_turn_start = [](const Record&) {};
  std::function<void(const Record&)> on_turn = [](const Record&) {};
  std::function<void(const std::string&)> on_info = [](const std::string&) {};
};

/// These are known before the job runs.
struct JobTraits {
  /// Jobs with one identity can take up each other's unfinished work. A job that leaves none has
  /// none.
  std::string identity;
  bool lone = false;                 ///< It is about one position, and not a table.
  std::string why_not_by_n;          ///< It is empty if the table has one row for each n.
  std::vector<std::string> remarks;  ///< They say how doubtful input was read.
};

struct JobReport {
  bool finished = true;                ///< Another run with this budget would add nothing.
  bool answered = true;                ///< Nothing that was asked is missing.
  std::string stop_message;            ///< It says what cut the run short, if the records do not.
  std::vector<std::string> shortfall;  ///< These say what is missing.
};

/// Says where a job keeps its results.
struct Output {
  /// The files are `stem`.csv and its manifest, `stem`.json. One process writes them at a time.
  std::filesystem::path stem;
  /// The settings as the user gave them, for the manifest to record.
  std::map<std::string, std::string> config;
  /// The files are only to resume from, in a folder that the caller has locked. A run writes none
  /// if it is short, and does not write its last rows if it finishes.
  bool temporary = false;
  /// The job will only be planned, so it takes no lock.
  bool read_only = false;
  /// A manifest, its CSV or a folder of manifests. All that follows from their rows of the same
  /// game, rules and method counts as known.
  std::filesystem::path start_from;
  /// If this is set, a CSV there that has no manifest counts too. It gives the file's rows. Unless
  /// the file `is_named` itself, it may be of another game, and then has none.
  std::function<std::vector<Record>(const std::filesystem::path&, bool is_named)> read_csv;
};

class Job {
 public:
  /// Lists the records, and throws BadInput for a fault in the spec. It solves nothing.
  explicit Job(JobSpec spec);
  ~Job();

  /// Takes up the records that earlier runs left in `output`, and makes run() save there. Throws
  /// BadInput if the output cannot be written or another process has it.
  void keep_in(Output output);
  /// Throws BadInput, or TooLarge with an estimate, if run() would be refused.
  void check_fit(const Budget& budget) const;
  /// Describes the memory, disk and time that run() will take, unless it takes no time.
  [[nodiscard]] std::string plan(const Budget& budget) const;

  /// Returns when all is solved or the budget is spent. Throws CheckFailed if two computations
  /// disagree, which the manifest then records.
  JobReport run(const Budget& budget, const JobObserver& observer = {});

  [[nodiscard]] const JobSpec& spec() const { return spec_; }
  [[nodiscard]] const JobTraits& traits() const;
  [[nodiscard]] std::span<Record> records() const;
  /// Names a record in a message, as in "n = 5".
  [[nodiscard]] std::string label(const Record& record) const;
  /// Gives the records with the columns of the CSV.
  [[nodiscard]] DataTable table() const;

 private:
  [[nodiscard]] Budget for_solving(Budget budget) const;

  JobSpec spec_;
  std::unique_ptr<RecordBatch> batch_;
  std::unique_ptr<ResultStore> store_;
  bool temporary_ = false;
};

}  // namespace sylver
