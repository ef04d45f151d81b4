#include "experiments/report/sequence.hpp"

#include <fmt/format.h>

namespace sylver::cli {
namespace {

/// Gives nothing if the row does not say.
std::optional<std::vector<Number>> terms_of(int n, const TableRow& row, Reading reading,
                                            char first_player) {
  using Terms = std::vector<Number>;
  const Answer& answer = row.answer;
  if (reading == Reading::kNim)
    return answer.nim ? std::optional(Terms{*answer.nim}) : std::nullopt;
  if (reading == Reading::kMoves || reading == Reading::kCount) {
    if (!answer.moves_complete) return std::nullopt;
    if (reading == Reading::kCount) return Terms{std::ssize(answer.winning_moves)};
    return answer.winning_moves.empty() ? Terms{0} : answer.winning_moves;
  }
  if (!answer.known()) return std::nullopt;
  if (reading == Reading::kWinner) return Terms{row.winner() == first_player ? 1 : 2};
  return row.winner() == 'B' ? Terms{n} : Terms();
}

}  // namespace

Reading reading_named(std::string_view column) {
  const std::size_t choice =
      prefixing("--column: ", [&] { return parse_choice(column, "value", kReadingNames); });
  return std::min(static_cast<Reading>(choice), Reading::kMoves);
}

bool lists_openings(const ResultTable& table) {
  return std::ranges::all_of(table, [](const auto& entry) {
    return entry.second.game.name == "classic" &&
           entry.second.position == std::vector<Number>{entry.first};
  });
}

Sequence sequence_of(const ResultTable& table, Reading reading, bool skip_holes) {
  const char first_player = lists_openings(table) ? 'B' : 'A';
  Sequence sequence{.last_n = table.begin()->first - 1};
  const auto skip_to = [&](int last) {
    if (const int first = sequence.last_n + 1; first <= last)
      sequence.holes.push_back(first == last ? std::to_string(last)
                                             : fmt::format("{}..{}", first, last));
    sequence.last_n = last;
  };
  for (const auto& [n, row] : table) {
    const auto values = terms_of(n, row, reading, first_player);
    if (!skip_holes && (n != sequence.last_n + 1 || !values)) break;
    if (!values) continue;
    skip_to(n - 1);
    sequence.last_n = n;
    for (const Number value : *values)
      sequence.terms.push_back({is_by_n(reading) ? n : std::ssize(sequence.terms) + 1, value});
    if (row.answer.assumed()) sequence.assumed.push_back(n);
    add_premises(sequence.assumptions, row.answer);
  }
  if (skip_holes) skip_to(table.rbegin()->first);
  return sequence;
}

Sequence Sequence::of_bfile(TableReader lines) {
  Sequence sequence;
  lines.for_each_row([&] {
    const auto words = words_of(lines.cells()[0], " \t");
    if (words.size() != 2) {
      throw BadInput(
          "a table needs a header, such as n,winner, and a b-file has an index and a value on each "
          "line");
    }
    const Number index = parse_integer(words[0], -kLargestRead, kLargestRead);
    if (!sequence.terms.empty() && index <= sequence.terms.back().index)
      throw BadInput("the indexes of a b-file have to ascend");
    sequence.terms.push_back({index, parse_integer(words[1], 0, kLargestRead)});
  });
  if (sequence.terms.empty()) throw BadInput(lines.name() + " has no rows");
  return sequence;
}

}  // namespace sylver::cli
