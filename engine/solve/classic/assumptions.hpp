// Writes and reads what answers assume, in tables and in JSON. docs/book.md shows the forms.
#pragma once

#include <limits>

#include "sylver/core/answer.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/results/manifest.hpp"

namespace sylver {

inline constexpr std::size_t kAllPremises = std::numeric_limits<std::size_t>::max();

/// Adds the last column `assumes`, unless no answer has a premise. `answer_in` gives the answer of
/// each of `rows`, which are those of the table. A cell names at most `most` premises.
template <class Rows, class Projection = std::identity>
void add_assumptions(DataTable& table, const Rows& rows, Projection answer_in = {},
                     std::size_t most = kAllPremises) {
  const auto has_any = [](const Answer& answer) { return !answer.premises().empty(); };
  if (std::ranges::none_of(rows, has_any, answer_in)) return;
  table.header.emplace_back("assumes");
  for (std::size_t i = 0; const auto& row : rows) {
    const Answer& answer = std::invoke(answer_in, row);
    table.rows[i++].emplace_back(assuming(answer.premises(), most));
  }
}

/// Gives the object with the key `assumes`, if the answer has a premise.
inline Json with_assumptions(Json object, const Answer& answer) {
  for (const Premise& premise : answer.premises()) {
    const auto& [method, source, checked] = premise.origin;
    const Json origin = {{"method", method}, {"source", source}, {"checked", checked}};
    object["assumes"].push_back({{"generators", premise.position},
                                 {"outcome", name_of(premise.is_p ? Outcome::kP : Outcome::kN)},
                                 {"nim", or_null(premise.nim)},
                                 {"winning_moves", premise.winning_moves},
                                 {"moves_complete", premise.moves_complete},
                                 {"source", premise.source},
                                 {"origin", premise.origin.empty() ? Json() : origin}});
  }
  return object;
}

/// Reads the key `assumes` of a manifest's row, if it has one.
std::vector<Premise> premises_in_row(const Json& row);
/// Reads a cell of the column `assumes`. A premise's origin stays a part of its source. Other words
/// than those of assuming() give no premise.
std::vector<Premise> premises_in_cell(std::string_view cell);

/// Marks the answer as assumed, unless there is no premise.
void assume(Answer& answer, std::vector<Premise> premises);

}  // namespace sylver
