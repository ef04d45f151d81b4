// Computes a book's facts again, without the book, and by another method where there is one.
#pragma once

#include "sylver/classic/book/book.hpp"
#include "sylver/proof/checker/checker.hpp"

namespace sylver {

struct BookCheck {
  std::size_t confirmed = 0;
  std::size_t left = 0;  ///< The budget did not reach these.
  std::vector<std::string> contradictions;
};

/// Works on the selected positions that are assumed or computed only once, the assumed first, until
/// the budget is spent. What is confirmed goes in the book, so the next check goes on from there.
BookCheck check_book(Book& book, const Selection& selection, const Budget& budget);

/// Tells the book, if the path names one, what a certificate of classic has proved.
void note_certified(const std::filesystem::path& book, const checker::Proved& proved,
                    const Budget& budget);

}  // namespace sylver
