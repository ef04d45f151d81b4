// What a command returns. command_line.cpp and the Python binding each present it.
#pragma once

#include <variant>

#include "experiments/claims/statistics.hpp"
#include "experiments/claims/verdicts.hpp"
#include "experiments/render/proof_words.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exit_status.hpp"
#include "experiments/support/known_table.hpp"
#include "sylver/solve/job.hpp"

namespace sylver::cli {

/// The records of a job that has run.
struct Solved {
  const Job* job;
  bool is_saved = false;  ///< The rows are in a CSV too.
  std::optional<Verdicts> verdicts;
};

/// What a command has done, in sentences and in figures.
struct Summary {
  std::string words;
  std::vector<std::pair<std::string, Cell>> figures;
};

/// A string is text for people. A Document or a RowStream goes to --output, if that is given.
using Content = std::variant<std::monostate, std::string, Document, RowStream, DataTable, Solved,
                             Verdicts, Proof, Summary, KnownTable, OpeningStatistics>;

struct Result {
  Content content;
  ExitStatus status = kAnswered;
  std::vector<std::string> warnings;  ///< They follow the content, where a reader will see them.
  /// These steps run in order once the content has been presented. So a file's result is shown
  /// before the next file is begun, and saved work is not deleted before its result is out.
  std::vector<std::function<Result()>> later;
};

}  // namespace sylver::cli
