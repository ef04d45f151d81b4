#include "experiments/support/book_csv.hpp"

#include "experiments/support/result_table.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

Grid grid_of(const std::vector<Fact>& facts) {
  Grid grid{{"position", "outcome", "winning_moves", "nim", "moves_complete", "assumed", "method",
             "source", "checked"}};
  for (const Fact& fact : facts) {
    const Solution& known = fact.solution;
    grid.rows.push_back({spaced(fact.position), std::string(name_of(known.outcome)),
                         spaced(known.winning_moves), cell_of(known.nim),
                         known.moves_complete ? "true" : "false", fact.assumed() ? "true" : "false",
                         known.method, fact.source, std::string(fact.trust())});
  }
  return grid;
}

Solution solution_in_row(const Monoid& position, const TableRow& row) {
  row.game.require({"classic"});
  if (position.gcd() == 0 || position.contains(1)) throw BadInput("it is no position of a book");
  Solution solution{row.answer.outcome, row.answer.nim, narrowed(row.answer.winning_moves),
                    row.answer.moves_complete, std::string(kImportWord)};
  for (const int move : solution.winning_moves) {
    if (move == 1 || position.contains(move))
      throw BadInput(fmt::format("{} is no move there", move));
  }
  return solution;
}

PositionResults rows_in(const std::string& text, const std::string& name,
                        std::optional<Outcome> outcome, Console& console) {
  PositionResults rows;
  const TableReader table(text, name);
  const bool has_outcomes = has_results(table);
  if (has_outcomes == outcome.has_value()) {
    throw BadInput(has_outcomes ? "--outcome: " + name + " has its own outcomes"
                                : name +
                                      " has no header with position and outcome; for a bare "
                                      "list of positions, give --outcome P or N");
  }
  if (!outcome) {
    rows = read_rows(table, &kind_named("classic"));
    // A list that names one winning move for each position seldom means that there is no other.
    const bool says_if_complete = table.has(Column::kComplete) || table.has(Column::kListKind);
    for (auto& [position, row] : rows)
      row.answer.moves_complete &= says_if_complete || row.answer.winning_moves.empty();
    return rows;
  }
  std::vector<std::string> remarks;
  for (const Record& record : parse_position_list(text, name, {}, remarks)) {
    if (record.refused) throw BadInput(name + ": " + record.answer.reason);
    rows[record.position.numbers].answer.outcome = *outcome;
  }
  for (const std::string& remark : remarks) console.warn(remark);
  return rows;
}

}  // namespace

Grid facts_grid(Book& book, const std::vector<Fact>& facts) {
  Grid grid = grid_of(facts);
  grid.header.emplace_back("rests_on");
  book.reading([&] {
    for (std::size_t i = 0; i < facts.size(); ++i) {
      std::vector<std::string> premises;
      for (const Fact& premise : book.premises_of(facts[i].id))
        premises.push_back(in_braces(premise.position));
      grid.rows[i].push_back(spaced(premises));
    }
  });
  return grid;
}

Grid export_grid(Book& book, const std::vector<Fact>& facts) {
  std::vector<std::vector<int>> positions;
  for (const Fact& fact : facts) positions.push_back(fact.position);
  sort_distinct(positions);
  std::vector<Fact> whole;
  book.reading([&] {
    for (const std::vector<int>& position : positions) {
      if (auto fact = merged(book.facts_about(position), {true, true}))
        whole.push_back(std::move(*fact));
    }
  });
  return grid_of(whole);
}

std::string source_named(const std::filesystem::path& file) {
  return file == "-" ? "standard input" : decode_text(file.filename().string());
}

std::vector<Fact> read_facts(const std::filesystem::path& file, std::optional<Outcome> outcome,
                             Console& console) {
  const std::string source = source_named(file);
  std::vector<Fact> facts;
  for (const auto& entry :
       rows_in(read_text(file, kLargestTable), file.string(), outcome, console)) {
    const Monoid position(narrowed(entry.first));
    prefixing(fmt::format("{}: {}: ", file.string(), in_braces(position)), [&] {
      const TableRow row = completed(entry.second);
      if (!row.answer.known()) return;
      facts.push_back({position.generators(), solution_in_row(position, row), source});
      facts.back().assume();
    });
  }
  return facts;
}

}  // namespace sylver::cli
