// A fact as a row of the book's table `facts`. docs/formats.md describes the columns.
#pragma once

#include "sylver/classic/book/database.hpp"
#include "sylver/classic/book/fact.hpp"

namespace sylver {

/// This condition in SQL holds for the rows of assumed facts.
inline constexpr std::string_view kIsAssumed = "(method LIKE '%assumed')";

/// A position or a list of moves is stored as its numbers with spaces between them.
std::string key_for(const std::vector<int>& numbers);
std::vector<int> numbers_in_key(std::string_view key);

/// Reads a row of `SELECT *`. Throws DamagedFile if it fails its checksum.
Fact read_fact(const Database& database, const Database::Row& row);
FactId write_fact(Database& database, const Fact& fact);

}  // namespace sylver
