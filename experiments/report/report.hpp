// Tables of results as one page for a referee. It needs no script and no network.
#pragma once

#include "experiments/report/section.hpp"

namespace sylver::cli {

struct Report {
  std::string html;
  std::vector<Figure> figures;  ///< No two of them have one name.
};

Report report_of(const std::vector<Section>& sections, std::string_view title);

}  // namespace sylver::cli
