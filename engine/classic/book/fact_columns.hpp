// A fact as a row of the book's table `facts`. docs/storage.md describes the columns.
#pragma once

#include <fmt/ranges.h>

#include <charconv>

#include "sylver/classic/book/database.hpp"
#include "sylver/classic/book/fact.hpp"
#include "sylver/core/checksum.hpp"

namespace sylver {

/// This condition in SQL holds for the rows of assumed facts.
inline constexpr std::string_view kIsAssumed = "(method LIKE '%assumed')";

struct FactColumns {
  static constexpr std::int64_t kNoNim = -1;

  std::string position;
  std::string outcome;
  std::string moves;
  std::int64_t complete;
  std::int64_t nim;
  std::string method;
  std::string source;
  std::int64_t checked;  ///< It counts the levels of Trust from kOnce.

  /// SQLite does not notice a changed byte inside a row, and one such byte turns N into P.
  [[nodiscard]] std::int64_t seal() const {
    return static_cast<std::int64_t>(
        checksum(fmt::format("{}|{}|{}|{}|{}|{}|{}|{}", position, outcome, moves, complete, nim,
                             method, source, checked)));
  }
};

/// A position or a list of moves is stored as its numbers with spaces between them.
inline std::string key_for(const std::vector<int>& numbers) {
  return fmt::format("{}", fmt::join(numbers, " "));
}

inline std::vector<int> numbers_in_key(std::string_view key) {
  std::vector<int> numbers;
  for (std::size_t at = 0; at < key.size(); at = std::min(key.find(' ', at), key.size()) + 1) {
    std::from_chars(&key[at], key.data() + key.size(), numbers.emplace_back());
  }
  return numbers;
}

/// Reads a row of `SELECT *`. Throws DamagedFile if it fails its checksum.
inline Fact read_fact(const Database& database, const Database::Row& row) {
  const FactColumns stored{row.text(1),
                           row.text(2),
                           row.text(3),
                           row.integer(4),
                           row.text(5).empty() ? FactColumns::kNoNim : row.integer(5),
                           row.text(6),
                           row.text(7),
                           row.integer(8)};
  if (stored.seal() != row.integer(9) || stored.checked < 0 || stored.checked > 2)
    database.report_damage("a fact fails its checksum");
  Evidence evidence = Evidence::of_method(stored.method);
  if (!evidence.assumed()) evidence.trust = static_cast<Trust>(stored.checked + 1);
  evidence.source = stored.source;
  Answer answer = Answer::of(numbers_in_key(stored.moves), std::nullopt, evidence);
  answer.outcome = stored.outcome == name_of(Outcome::kP) ? Outcome::kP : Outcome::kN;
  answer.moves_complete = stored.complete != 0;
  if (stored.nim != FactColumns::kNoNim) answer.nim = static_cast<int>(stored.nim);
  return {numbers_in_key(stored.position), std::move(answer), {}, row.integer(0)};
}

inline FactId write_fact(Database& database, const Fact& fact) {
  const Answer& answer = fact.answer;
  const FactColumns row{key_for(fact.position),
                        std::string(name_of(answer.outcome)),
                        key_for(narrowed(answer.winning_moves)),
                        answer.moves_complete ? 1 : 0,
                        answer.nim.value_or(FactColumns::kNoNim),
                        answer.method(),
                        fact.source(),
                        std::max(static_cast<int>(fact.trust()) - 1, 0)};
  database.run("INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, nullif(?, -1), ?, ?, ?, ?)",
               {row.position, row.outcome, row.moves, row.complete, row.nim, row.method, row.source,
                row.checked, row.seal()});
  return database.integer("SELECT last_insert_rowid()");
}

}  // namespace sylver
