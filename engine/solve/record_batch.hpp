// The part of a Job that its kind of game supplies: the records, and the way to solve them.
#pragma once

#include "sylver/results/result_store.hpp"
#include "sylver/solve/job.hpp"
#include "sylver/solve/row_codec.hpp"

namespace sylver {

class RecordBatch : public RecordFormat {
 public:
  std::vector<Record> records;
  JobTraits traits;

  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view /*csv*/) const override {
    return read_rows(manifest);
  }

  /// Throws BadInput if the budget cannot hold the work.
  virtual void check_fit(const Budget& /*budget*/) const {}
  /// A record takes this from the budget's memory, with its share of the manifest and the CSV while
  /// they are written.
  [[nodiscard]] virtual std::uint64_t bytes_per_record() const { return 0; }
  [[nodiscard]] std::uint64_t record_bytes() const { return records.size() * bytes_per_record(); }
  [[nodiscard]] virtual std::string plan(const Budget& budget) const = 0;
  /// Works on the records that need it. If it throws CheckFailed, the records in dispute are
  /// unknown.
  virtual JobReport solve(const Budget& budget, const JobObserver& observer) = 0;
};

}  // namespace sylver
