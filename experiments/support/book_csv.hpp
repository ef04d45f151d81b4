// A book's facts as tables, in and out. No function holds more than a page of them.
#pragma once

#include "experiments/support/console.hpp"
#include "experiments/support/destination.hpp"
#include "sylver/classic/book/book.hpp"

namespace sylver::cli {

// The rows of these two refer to all their arguments, and stop when the budget is spent.

/// Has a row for each fact, with the positions that it rests on.
RowStream list_of_facts(Book& book, const Selection& selection, const Budget& budget);
/// Has a row for each position of the facts, with all that the book stores about it.
RowStream export_of_facts(Book& book, const Selection& selection, const Budget& budget);

/// Offers each row of a table of results or, with `outcome`, of a list of positions. Throws
/// BadInput, naming the file.
void read_facts(const std::string& text, const std::string& name, std::optional<Outcome> outcome,
                Console& console, const Book::Visit& offer);

}  // namespace sylver::cli
