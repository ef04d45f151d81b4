#include "sylver/solve/classic/assumptions.hpp"

#include <climits>

#include "sylver/text/table_reader.hpp"
#include "sylver/text/values.hpp"

namespace sylver {
namespace {

/// Takes the text up to `mark`, and the mark. Without one, it takes all.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view taken = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(taken.size() + mark.size(), text.size()));
  return taken;
}

/// Reads text such as "4, 5} is won by exactly 11, from a.csv". Throws BadInput.
Premise premise_in(std::string_view clause) {
  Premise premise{.position = narrowed(parse_numbers(take_until(clause, "} is ")))};
  std::string_view nim = take_until(clause, ", from ");
  const std::string_view value = take_until(nim, ", with nim-value ");
  premise.source = clause;
  premise.is_p = value == "P";
  premise.moves_complete = premise.is_p || value.starts_with("won by exactly ");
  if (premise.is_p) premise.nim = 0;
  if (!nim.empty()) premise.nim = static_cast<int>(parse_integer(nim, 1, INT_MAX));
  if (!premise.is_p && value != "N") {
    const std::size_t moves = std::min(value.find_first_of("123456789"), value.size());
    premise.winning_moves = narrowed(parse_numbers(value.substr(moves)));
  }
  if (!premise.claim().ends_with(
          fmt::format("{}{}{}", value, nim.empty() ? "" : ", with nim-value ", nim)) ||
      clause.empty())
    throw BadInput("it is no premise");
  return premise;
}

}  // namespace

std::vector<Premise> premises_in_row(const Json& row) {
  std::vector<Premise> premises;
  for (const Json& one : row.value("assumes", Json::array())) {
    Premise& premise = premises.emplace_back();
    one.at("generators").get_to(premise.position);
    premise.is_p = one.at("outcome") == name_of(Outcome::kP);
    one.at("winning_moves").get_to(premise.winning_moves);
    one.at("moves_complete").get_to(premise.moves_complete);
    if (!one.at("nim").is_null()) premise.nim = one.at("nim").get<int>();
    one.at("source").get_to(premise.source);
    if (const Json& origin = one.at("origin"); !origin.is_null())
      premise.origin = {origin.at("method"), origin.at("source"), origin.at("checked")};
  }
  return premises;
}

std::vector<Premise> premises_in_cell(std::string_view cell) {
  const std::string line = on_one_line(cell);
  std::string_view rest = line;
  std::vector<Premise> premises;
  if (!take_until(rest, "assuming that {").empty()) return premises;
  try {
    while (!rest.empty()) premises.push_back(premise_in(take_until(rest, ", and that {")));
  } catch (const BadInput&) {
    premises.clear();
  }
  return premises;
}

void assume(Answer& answer, std::vector<Premise> premises) {
  if (premises.empty()) return;
  sort_distinct(premises);
  answer.evidence.trust = answer.nim_evidence.trust = Trust::kAssumed;
  answer.evidence.premises = answer.nim_evidence.premises = premises;
}

}  // namespace sylver
