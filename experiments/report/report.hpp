// Tables of results as one page that needs no script and no network.
#pragma once

#include "experiments/claims/claim.hpp"
#include "experiments/report/figures.hpp"
#include "experiments/report/source_table.hpp"

namespace sylver::cli {

struct Report {
  std::string html;
  std::vector<Figure> figures;  ///< No two of them have one name.
};

/// Tables by n of one game and start are shown together. Throws BadInput if two contradict each
/// other.
Report report_of(const std::vector<SourceTable>& tables, const std::vector<Claim>& claims,
                 std::string_view title);

}  // namespace sylver::cli
