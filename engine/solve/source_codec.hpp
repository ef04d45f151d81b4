// The keys of a manifest's row that say where it comes from. docs/formats.md describes them.
#pragma once

#include "sylver/results/manifest.hpp"
#include "sylver/results/record.hpp"

namespace sylver {

/// Gives the row with those keys at its end.
Json with_sources(Json row, const RowSources& sources);

/// Gives the source of a row of which only its manifest is known.
RowSource some_run_of(const Manifest& manifest);

class SourceReader {
 public:
  /// The manifest has to outlive the reader.
  explicit SourceReader(const Manifest& manifest);

  /// `record` holds the rest of the row.
  [[nodiscard]] RowSources sources_of(const Json& row, const Record& record) const;

 private:
  /// A table or a search, as the steps of a run list it.
  struct Step {
    int run = 0;
    int first_n = 2;
    int last_n = 0;
    int opening = 0;
    int window = 0;
    bool nim = false;
    bool check = false;
  };

  /// The rows of version 1 name no run. This gives the first runs whose steps hold the row, or
  /// nothing if the steps do not account for all of it.
  [[nodiscard]] std::vector<int> runs_by_steps(int n, const Answer& answer) const;

  const Manifest& manifest_;
  std::vector<Step> steps_;
};

}  // namespace sylver
