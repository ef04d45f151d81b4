// Writes provisional outcomes, for tables and for JSON. docs/formats.md shows the forms.
#pragma once

#include "sylver/core/answer.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/results/record.hpp"

namespace sylver {

/// A decided position needs no premise, so its provisional outcome is its outcome.
inline Provisional shown_provisional(const Answer& answer) {
  return answer.known() ? Provisional{answer.outcome} : answer.provisional;
}

/// Gives "" for a position that is decided or has no provisional outcome.
inline std::string_view checked_provisionally(const Provisional& provisional) {
  const bool has_evidence = provisional.exists() && !provisional.hangs_on.empty();
  return has_evidence ? name_of(provisional.evidence.trust) : "";
}

/// Adds the columns from `provisional` to `provisional_checked`. `answer_in` gives the answer of
/// each of `rows`, which are those of the table.
template <class Rows, class Projection>
void add_provisional(DataTable& table, const Rows& rows, Projection answer_in) {
  table.header.insert(table.header.end(), {"provisional", "searched_to", "hangs_on",
                                           "provisional_move", "provisional_checked"});
  for (std::size_t i = 0; const auto& row : rows) {
    const Provisional shown = shown_provisional(std::invoke(answer_in, row));
    std::vector<std::string> positions;
    for (const std::vector<int>& position : shown.hangs_on) positions.push_back(spaced(position));
    Cells& cells = table.rows[i++];
    cells.insert(cells.end(), {name_of(shown.outcome), shown.searched_to,
                               fmt::format("{}", fmt::join(positions, ";")), shown.move,
                               checked_provisionally(shown)});
  }
}

/// Adds one column in words, for a terminal, which has room for two positions.
inline void add_provisional_words(DataTable& table, std::span<const Record> records) {
  table.header.emplace_back("provisionally");
  for (std::size_t i = 0; const Record& record : records) {
    const Answer& answer = record.answer;
    table.rows[i++].emplace_back(
        !answer.known() && answer.provisional.exists() ? answer.provisional.in_words(2) : "");
  }
}

inline Json provisional_json(const Provisional& provisional) {
  const std::string_view checked = checked_provisionally(provisional);
  return {{"provisional", name_of(provisional.outcome)},
          {"searched_to", or_null(provisional.searched_to)},
          {"hangs_on", provisional.hangs_on},
          {"provisional_move", or_null(provisional.move)},
          {"provisional_method", checked.empty() ? "" : provisional.evidence.method()},
          {"provisional_checked", checked}};
}

}  // namespace sylver
