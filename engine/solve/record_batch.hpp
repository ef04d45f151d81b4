// The part of a Job that its kind of game supplies: the records, and how they are solved and
// stored.
#pragma once

#include <tuple>

#include "sylver/solve/job.hpp"
#include "sylver/solve/row_codec.hpp"

namespace sylver {

class RecordBatch {
 public:
  using Key = std::tuple<std::optional<int>, std::vector<Number>, bool, bool>;

  std::vector<Record> records;
  JobTraits traits;

  virtual ~RecordBatch() = default;

  /// Throws BadInput if the budget cannot hold the work.
  virtual void check_fit(const Budget& /*budget*/) const {}
  /// A record takes this from the budget's memory, with its share of the manifest and the CSV while
  /// they are written.
  [[nodiscard]] virtual std::uint64_t bytes_per_record() const { return 0; }
  [[nodiscard]] virtual std::string plan(const Budget& budget) const = 0;
  /// Works on the records that need it. If it throws CheckFailed, those in dispute are unknown.
  virtual JobReport solve(const Budget& budget, const JobObserver& observer) = 0;

  /// Sets the manifest's `job`, which is all that the rows depend on, and perhaps its `range`.
  virtual void describe(Manifest& manifest) const = 0;
  /// Whether rows of the job `stored` are rows of `own` too.
  [[nodiscard]] virtual bool is_same_job(const Json& stored, const Json& own) const {
    return stored == own;
  }
  /// Records with one key are one row, so a list may be reordered or extended without losing any.
  [[nodiscard]] virtual Key key(const Record& record) const {
    return {record.position.n, record.position.numbers, record.question.nim,
            record.question.all_moves};
  }
  /// Names the record in a message, as in "n = 5".
  [[nodiscard]] virtual std::string label(const Record& record) const = 0;

  /// `csv` is empty unless it is the manifest's own.
  [[nodiscard]] virtual std::vector<Record> read(const Manifest& manifest,
                                                 std::string_view /*csv*/) const {
    return read_rows(manifest);
  }
  virtual void write(std::span<const Record* const> all, Manifest& manifest) const = 0;
  /// Adds what other tables have of the row. Throws CheckFailed if the two disagree.
  virtual void take(Record& own, const Record& other) const {
    merge(own.answer, other.answer, label(own));
  }
  /// Gives the rows of the CSV.
  [[nodiscard]] virtual DataTable table(std::span<const Record> shown) const = 0;
};

}  // namespace sylver
