// The rows and steps of a manifest, as JSON. docs/formats.md describes them.
//
// This is the only code that turns the stored words of a row back into typed values.
#pragma once

#include "sylver/results/manifest.hpp"
#include "sylver/results/record.hpp"
#include "sylver/solve/step_report.hpp"

namespace sylver {

// Each kind of table stores other keys.
Json row_by_n(const Record& record);
Json row_by_position(const Record& record);
Json row_of_campaign(const Record& record);

/// Reads the rows of any of the three.
std::vector<Record> read_rows(const Manifest& manifest);

Json step_json(const StepReport& step);

}  // namespace sylver
