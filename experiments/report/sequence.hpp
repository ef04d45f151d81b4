// A column of a table as an integer sequence, in the OEIS's forms.
#pragma once

#include "experiments/support/result_table.hpp"

namespace sylver::cli {

enum class Reading : std::uint8_t {
  kWinner,  ///< A term is 1 if the first player wins, and 2 if the second does.
  kNim,
  kCount,  ///< A term is the number of winning moves.
  kBWins,  ///< The terms are the n that B wins.
  kMoves,  ///< The terms are the winning moves, row by row, with 0 for a row that has none.
};

inline constexpr std::array<std::string_view, 6> kReadingNames = {
    "winner", "nim", "count", "b-wins", "moves", "winning-moves"};

/// Reads the value of --column.
Reading reading_named(std::string_view column);
/// Whether the index of a term is its n. Otherwise the terms are counted from 1.
constexpr bool is_by_n(Reading reading) { return reading <= Reading::kCount; }

struct Sequence {
  struct Term {
    Number index;
    Number value;
  };

  std::vector<Term> terms;
  int last_n = 0;                  ///< This is the last row that was read.
  std::vector<std::string> holes;  ///< These n, and ranges of n, were skipped.
  std::vector<int> assumed;        ///< These rows gave terms, and rest on imported facts.
  Assumptions assumptions;

  /// Reads lines of an index and a value. Throws BadInput.
  static Sequence of_bfile(TableReader lines);
};

/// Whether each row is Conway's game after the opening n. Its A, who is to move, is then the second
/// player, and its winners are OEIS A248380.
bool lists_openings(const ResultTable& table);

/// Starts at the first row. A row that is missing or unknown is skipped, or else ends the sequence.
Sequence sequence_of(const ResultTable& table, Reading reading, bool skip_holes);

}  // namespace sylver::cli
