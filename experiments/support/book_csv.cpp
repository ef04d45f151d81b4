#include "experiments/support/book_csv.hpp"

#include "experiments/support/result_table.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/position_list.hpp"

namespace sylver::cli {
namespace {

std::vector<std::string> fact_headings(std::initializer_list<std::string> last) {
  std::vector<std::string> header = {"position", "outcome",        "winning_moves",
                                     "nim",      "moves_complete", "assumed",
                                     "method",   "source",         "checked"};
  header.insert(header.end(), last);
  return header;
}

Cells cells_of(const Fact& fact, std::initializer_list<Cell> last) {
  const Answer& known = fact.answer;
  Cells cells = {fact.position,  name_of(known.outcome), known.winning_moves,
                 known.nim,      known.moves_complete,   fact.assumed(),
                 known.method(), fact.source(),          name_of(fact.trust())};
  cells.insert(cells.end(), last);
  return cells;
}

/// Makes the rows of a page under one lock, and writes them after it, since a reader may be slow.
void write_page(Book& book, const Budget& budget, const RowStream::Sink& write,
                const std::function<void(std::vector<Cells>&)>& make) {
  budget.stop_if_spent();
  std::vector<Cells> rows;
  book.reading([&] { make(rows); });
  for (Cells& row : rows) write(std::move(row));
}

Fact fact_of(const Monoid& position, Answer answer) {
  if (position.gcd() == 0 || position.contains(1)) throw BadInput("it is no position of a book");
  for (const Number move : answer.winning_moves) {
    if (move < 2 || move > Monoid::kLargestGenerator || position.contains(move))
      throw BadInput(fmt::format("{} is no move there", move));
  }
  return {position.generators(), std::move(answer)};
}

}  // namespace

RowStream list_of_facts(Book& book, const Selection& selection, const Budget& budget) {
  const auto row_of = [&book](const Fact& fact) {
    std::vector<std::string> premises;
    for (const Fact& premise : book.premises_of(fact.id))
      premises.push_back(in_braces(premise.position));
    return cells_of(fact, {spaced(premises), Classic::kName});
  };
  const auto each_row = [&, row_of](const RowStream::Sink& write) {
    book.for_each_page(selection, [&](const std::vector<Fact>& facts) {
      write_page(book, budget, write,
                 [&](auto& rows) { std::ranges::transform(facts, back_inserter(rows), row_of); });
    });
  };
  return {fact_headings({"rests_on", "game"}), each_row, true};
}

RowStream export_of_facts(Book& book, const Selection& selection, const Budget& budget) {
  const auto each_row = [&](const RowStream::Sink& write) {
    book.within(budget, [&] { book.queue_positions(selection, Book::Order::kByGenerators); });
    for (Book::Page page; !(page = book.next_positions()).empty();) {
      write_page(book, budget, write, [&](std::vector<Cells>& rows) {
        for (const std::vector<int>& position : page) {
          if (const auto fact = merged(book.facts_about(position), {true, true}))
            rows.push_back(cells_of(*fact, {Classic::kName}));
        }
      });
    }
  };
  return {fact_headings({"game"}), each_row};
}

void read_facts(const std::string& text, const std::string& name, std::optional<Outcome> outcome,
                Console& console, const Book::Visit& offer) {
  TableReader table(text, name);
  if (has_results(table) == outcome.has_value()) {
    throw BadInput(outcome ? "--outcome: " + name + " has its own outcomes"
                           : name +
                                 " has no header with position and outcome; for a bare "
                                 "list of positions, give --outcome P or N");
  }
  if (outcome) {
    if (!table.titles().empty())
      console.warn(fmt::format("{}:{}: taken as a title", name, format_runs(table.titles())));
    return for_each_position(table, [&](const std::string& position) {
      offer(fact_of(Monoid(parse_position(position)), {.outcome = *outcome}));
    });
  }
  // A list that names one winning move for each position seldom means that there is no other.
  const bool says_if_complete = table.has(Column::kComplete) || table.has(Column::kListKind);
  bool is_empty = true;
  table.for_each_row([&] {
    TableRow row = read_row(table, &kind_named(Classic::kName));
    row.game.require({std::string(Classic::kName)});
    row.answer.moves_complete &= says_if_complete || row.answer.winning_moves.empty();
    row = completed(std::move(row));
    if (row.answer.known()) offer(fact_of(Monoid(narrowed(row.position)), std::move(row.answer)));
    is_empty = false;
  });
  if (is_empty) throw BadInput(name + " has no rows");
}

}  // namespace sylver::cli
