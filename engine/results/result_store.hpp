// Keeps the records of a sweep on disk, as a manifest and the CSV that follows from it.
//
// The manifest is replaced first, so a crash between the two loses nothing. Files that cannot be
// carried on from are set aside, and never overwritten.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <tuple>

#include "sylver/platform/files.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/results/output.hpp"
#include "sylver/results/record.hpp"

namespace sylver {

/// Says how one kind of game writes its records. docs/formats.md describes each.
class RecordFormat {
 public:
  using Key = std::tuple<std::optional<int>, std::vector<Number>, bool, bool>;

  virtual ~RecordFormat() = default;

  /// Sets the manifest's `job`, which is all that the rows depend on, and perhaps its `range`.
  virtual void describe(Manifest& manifest) const = 0;
  /// Whether rows of the job `stored` are rows of `own` too.
  [[nodiscard]] virtual bool is_same_job(const Json& stored, const Json& own) const;
  /// Records with one key are one row, so a list may be reordered or extended without losing any.
  [[nodiscard]] virtual Key key(const Record& record) const {
    return {record.position.n, record.position.numbers, record.question.nim,
            record.question.all_moves};
  }
  /// Names the record in a message, as in "n = 5".
  [[nodiscard]] virtual std::string label(const Record& record) const = 0;

  /// `csv` is empty unless it is the manifest's own.
  [[nodiscard]] virtual std::vector<Record> read(const Manifest& manifest,
                                                 std::string_view csv) const = 0;
  virtual void write(std::span<const Record* const> records, Manifest& manifest) const = 0;
  /// Adds what another table has of the row. Throws CheckFailed if the two disagree, or BadInput if
  /// the game takes no rows from other tables.
  virtual void take(Record& own, const Record& other) const;
  /// Gives the rows of the CSV.
  [[nodiscard]] virtual DataTable table(std::span<const Record> records) const = 0;

 protected:
  /// Fills the columns that every CSV starts with. The caller fills those that `more` names.
  static DataTable first_columns(std::string_view game, std::span<const Record> records,
                                 const std::vector<std::string>& more);
};

class ResultStore {
 public:
  /// Locks the output, and fills `records` with what earlier runs found. It changes no result.
  /// `comes_again` says whether this sweep would find all that a stored record holds.
  ResultStore(Output output, const RecordFormat& format, std::vector<Record>& records,
              const std::function<bool(const Record&)>& comes_again);

  /// Sets aside what is in the way, with a note to the budget, and adds a run to the manifest.
  void begin_run(const Budget& budget, std::string_view kernel,
                 const std::function<void(const std::string&)>& inform);
  /// Throws CheckFailed if a repeated run contradicts the earlier one.
  void save(bool finished);

  Manifest& manifest() { return manifest_; }

 private:
  void load();
  /// Throws DamagedFile if the manifest at `path` is of another job.
  void require_own_job(const Manifest& found, const std::filesystem::path& path) const;
  void take_sources();
  void take_source(const std::filesystem::path& path, bool must_fit);
  void record_sources(const Budget& budget);
  void set_aside_obstacles(const Budget& budget);
  [[nodiscard]] std::vector<Record> with_earlier_answers() const;
  [[nodiscard]] bool confirms_earlier_run() const;

  Output output_;
  const RecordFormat& format_;
  std::vector<Record>& records_;
  std::filesystem::path manifest_path_;
  std::filesystem::path csv_path_;
  std::optional<FileLock> lock_;

  Manifest manifest_;
  std::map<RecordFormat::Key, Record> earlier_;
  std::vector<std::string> sources_;  ///< The manifest's entry for each, as JSON.
  std::string obstacle_;              ///< Why the files there cannot be carried on from.
  std::string left_out_;              ///< It names the results that the CSV is about to lose.
  /// A short sweep that is run again is computed again, and held against its earlier rows.
  bool repeating_ = false;
};

}  // namespace sylver
