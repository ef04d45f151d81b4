// Writes provisional outcomes, for tables and for JSON. docs/formats.md shows the forms.
#pragma once

#include "sylver/core/answer.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver {

/// A decided position needs no premise, so its provisional outcome is its outcome.
inline Provisional shown_provisional(const Answer& answer) {
  return answer.known() ? Provisional{answer.outcome} : answer.provisional;
}

/// Adds the last columns `provisional`, `searched_to` and `hangs_on`. `answer_in` gives the answer
/// of each of `rows`, which are those of the table.
template <class Rows, class Projection>
void add_provisional(DataTable& table, const Rows& rows, Projection answer_in) {
  table.header.insert(table.header.end(), {"provisional", "searched_to", "hangs_on"});
  for (std::size_t i = 0; const auto& row : rows) {
    const Provisional shown = shown_provisional(std::invoke(answer_in, row));
    std::vector<std::string> positions;
    for (const std::vector<int>& position : shown.hangs_on) positions.push_back(spaced(position));
    Cells& cells = table.rows[i++];
    cells.insert(cells.end(), {name_of(shown.outcome), shown.searched_to,
                               fmt::format("{}", fmt::join(positions, ";"))});
  }
}

inline Json provisional_json(const Provisional& provisional) {
  const bool has_evidence = !provisional.hangs_on.empty() && provisional.exists();
  return {{"provisional", name_of(provisional.outcome)},
          {"searched_to", or_null(provisional.searched_to)},
          {"hangs_on", provisional.hangs_on},
          {"provisional_move", or_null(provisional.move)},
          {"provisional_method", has_evidence ? provisional.evidence.method() : ""},
          {"provisional_checked", has_evidence ? name_of(provisional.evidence.trust) : ""}};
}

}  // namespace sylver
