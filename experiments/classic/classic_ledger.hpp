// Keeps the rows of a sweep of Conway's game on disk. A row is stored under its position and its
// question, so a list may be reordered or extended without losing any.
#pragma once

#include <map>
#include <tuple>

#include "experiments/classic/position_list.hpp"
#include "experiments/sweep/result_files.hpp"

namespace sylver::cli {

class ClassicLedger {
 public:
  /// Reads `stem`.json, if it is there, and fills in the rows that it has. Changes no file.
  ClassicLedger(const std::filesystem::path& stem, const ClassicSpec& spec, PositionList& list);

  void begin_run(const Settings& settings, const Budget& budget, Console& console);
  /// Throws CheckFailed if a row differs from what an earlier run found.
  void save(bool finished);

  ResultFiles& files() { return files_; }

 private:
  /// The position, and whether the nim-value and all moves were asked for.
  using Key = std::tuple<std::vector<int>, bool, bool>;

  [[nodiscard]] Key key_of(const ClassicRow& row) const {
    return {row.position, spec_.question.nim, spec_.question.all_moves};
  }
  bool take_rows(const Manifest& manifest);

  const ClassicSpec& spec_;
  const PositionList& list_;
  std::map<Key, ClassicRow> earlier_;
  ResultFiles files_;
  bool hides_rows_ = false;
  /// A short sweep that is run again is computed again, and held against its earlier rows.
  bool repeating_ = false;
};

}  // namespace sylver::cli
