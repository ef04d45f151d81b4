// The P-positions of an OutcomeTable on disk, so that a stopped search can go on.
// docs/storage.md describes the file.
#pragma once

#include <filesystem>

#include "sylver/core/budget.hpp"
#include "sylver/search/outcome_table.hpp"

namespace sylver {

/// Replaces the file atomically. Throws SystemFailure.
void save_outcomes(const std::filesystem::path& path, const OutcomeTable& table,
                   const Budget& budget);

/// Adds what the file holds, if there is one, as far as memory allows. Throws DamagedFile before it
/// has added anything, or BadInput for a format of a later release.
void load_outcomes(const std::filesystem::path& path, OutcomeTable& table, const Budget& budget);

/// Also removes what a crash may have left of a new file.
void remove_outcomes(const std::filesystem::path& path);

}  // namespace sylver
