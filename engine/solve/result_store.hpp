// Keeps the records of a sweep on disk, as a manifest and the CSV that follows from it.
//
// The manifest is replaced first, so a crash between the two loses nothing. Files that cannot be
// carried on from are set aside, and never overwritten.
#pragma once

#include <map>

#include "sylver/platform/files.hpp"
#include "sylver/solve/known_rows.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {

class ResultStore {
 public:
  /// Locks the output, and fills the batch's records with what earlier runs found. It changes no
  /// result. `comes_again` says whether this sweep would find all that a stored record holds.
  ResultStore(Output output, const JobSpec& spec, RecordBatch& batch,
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
  void require_own_job(const Manifest& found, const std::filesystem::path& path,
                       bool after_any_moves = false) const;
  void take_sources(const JobSpec& spec);
  /// `in_folder` is the manifest's path within the folder that was named, if one was.
  void read_source(const std::filesystem::path& path,
                   const std::optional<std::filesystem::path>& in_folder, KnownRows& known);
  /// Whether it is another's CSV that has no manifest, and can be read.
  [[nodiscard]] bool is_bare_csv(const std::filesystem::path& path) const;
  void read_csv(const std::filesystem::path& path,
                const std::optional<std::filesystem::path>& in_folder, KnownRows& known);
  /// Gives each record its earlier sources, and this run if the record has gained by it.
  void credit_this_run();
  void record_sources(const Budget& budget);
  void set_aside_obstacles(const Budget& budget);
  [[nodiscard]] std::vector<Record> with_earlier_answers() const;
  [[nodiscard]] bool confirms_earlier_run() const;

  Output output_;
  RecordBatch& batch_;
  std::filesystem::path manifest_path_;
  std::filesystem::path csv_path_;
  std::optional<FileLock> lock_;

  Manifest manifest_;
  std::map<RecordBatch::Key, Record> earlier_;
  std::vector<std::string> sources_;  ///< The manifest's entry for each, as JSON.
  std::string obstacle_;              ///< Why the files there cannot be carried on from.
  std::string left_out_;              ///< It names the results that the CSV is about to lose.
  /// A short sweep that is run again is computed again, and held against its earlier rows.
  bool repeating_ = false;
};

}  // namespace sylver
