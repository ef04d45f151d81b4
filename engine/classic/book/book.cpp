#include "sylver/classic/book/book.hpp"

#include <set>

#include "sylver/classic/book/fact_columns.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kBookId = 0x53594C56;  // "SYLV"
constexpr std::int64_t kLatestBookVersion = 2;
/// So many rows are read under one lock, and held at once.
constexpr std::int64_t kPageRows = 1000;

constexpr std::array kSchema = {
    "CREATE TABLE facts (id INTEGER PRIMARY KEY AUTOINCREMENT, position TEXT NOT NULL, "
    "outcome TEXT NOT NULL, winning_moves TEXT NOT NULL, moves_complete INTEGER NOT NULL, "
    "nim INTEGER, method TEXT NOT NULL, source TEXT NOT NULL, checked INTEGER NOT NULL, "
    "checksum INTEGER NOT NULL)",
    "CREATE INDEX facts_by_position ON facts (position)",
    "CREATE TABLE premises (premise INTEGER, fact INTEGER, PRIMARY KEY (premise, fact), "
    "CHECK (premise < fact)) WITHOUT ROWID",
    "CREATE INDEX premises_by_fact ON premises (fact)",
    "CREATE TABLE efforts (position TEXT PRIMARY KEY, seconds REAL NOT NULL) WITHOUT ROWID",
    "PRAGMA application_id = 0x53594C56",
    "PRAGMA user_version = 1"};

/// Whether `premise` came with the fact, as the P-position that one of its winning moves leaves.
bool is_witness_of(const Fact& fact, const Fact& premise) {
  const auto leaves_it = [&](int move) {
    return Monoid(fact.position).with(move).generators() == premise.position;
  };
  return !fact.is_derived() && premise.source() == fact.source() &&
         premise.assumed() == fact.assumed() &&
         std::ranges::any_of(narrowed(fact.answer.winning_moves), leaves_it);
}

}  // namespace

Book::Book(const std::filesystem::path& path, const Budget& budget, double patience,
           Database::Access access)
    : database_(path, budget, patience, access) {
  const auto is_new = [this] {
    return database_.integer("SELECT count(*) FROM sqlite_master") == 0;
  };
  if (access == Database::Access::kReadWrite && is_new()) {
    database_.transaction(true, [&] {
      if (!is_new()) return;  // Another process has come first.
      for (const char* sql : kSchema) database_.run(sql);
    });
  }
  if (database_.integer("PRAGMA application_id") != kBookId) {
    database_.report_damage("it is a database of another program");
  }
  const std::int64_t version = database_.integer("PRAGMA user_version");
  if (version < 1) database_.report_damage("it has no version");
  if (version > kLatestBookVersion) {
    throw BadInput(database_.name() + " was written by a later release", "book");
  }
}

std::vector<Fact> Book::select(std::string_view sql,
                               std::initializer_list<Database::Value> values) {
  std::vector<Fact> facts;
  database_.run(sql, values,
                [&](const Database::Row& row) { facts.push_back(read_fact(database_, row)); });
  return facts;
}

std::vector<Fact> Book::facts_about(const std::vector<int>& position) {
  // The position is read from the row and not from the index, so that each checks the other.
  std::vector<Fact> facts = select(
      "SELECT * FROM facts WHERE id IN (SELECT id FROM facts WHERE position = ?) ORDER BY id",
      {key_for(position)});
  for (const Fact& fact : facts) {
    if (fact.position != position) database_.report_damage("its index is wrong");
  }
  return facts;
}

std::vector<Fact> Book::premises_of(FactId fact) {
  return select("SELECT facts.* FROM premises JOIN facts ON id = premise WHERE fact = ?", {fact});
}

std::size_t Book::for_each_page(const Selection& selection, Order order,
                                const std::function<bool(std::span<const Fact>)>& visit) {
  const std::string by_trust = fmt::format("max(iif({}, -1, checked)), min(id)", kIsAssumed);
  const std::array<std::string, 3> sort_keys = {"id", "position COLLATE numbers", by_trust};
  const std::string sql = fmt::format(
      "INSERT INTO queue SELECT min(id) FROM facts WHERE {} GROUP BY {} "
      "HAVING max(?2 IN ('', outcome) AND ?3 IN ('', source) AND {}) ORDER BY {}",
      selection.position ? "position = ?1" : "true",
      order == Order::kOldestFirst ? "id" : "position", selection.assumed ? kIsAssumed : "true",
      sort_keys[static_cast<std::size_t>(order)]);
  const std::string position = selection.position ? key_for(*selection.position) : "";
  const std::string outcome(selection.outcome ? name_of(*selection.outcome) : "");
  // SQLite sorts on disk, so the queue takes no memory.
  database_.run("CREATE TEMP TABLE IF NOT EXISTS queue (fact INTEGER)");
  database_.run("DELETE FROM queue");
  database_.transaction(
      false,
      [&] {
        database_.run(sql, {position, outcome, selection.source});
      },
      true);

  const std::int64_t count = database_.integer("SELECT count(*) FROM queue");
  for (std::int64_t done = 0; done < count; done += kPageRows) {
    const std::vector<Fact> page = select(
        "SELECT facts.* FROM queue CROSS JOIN facts ON id = fact "
        "WHERE queue.rowid > ?1 AND queue.rowid <= ?1 + ?2 ORDER BY queue.rowid",
        {done, kPageRows});
    if (!visit(page)) return count - std::min(count, done + kPageRows);
  }
  return 0;
}

std::vector<Fact> Book::evidence_for(const Monoid& position) {
  database_.run("SELECT id, outcome, position FROM facts WHERE id > ?", {indexed_to_},
                [this](const Database::Row& row) {
                  indexed_to_ = row.integer(0);
                  if (row.text(1) == "P") p_positions_.insert(numbers_in_key(row.text(2)));
                });
  std::vector<Fact> evidence = facts_about(position.generators());
  require_agreement(evidence);
  const std::size_t stored = evidence.size();
  std::vector<int> moves = p_positions_.moves_from(position);
  for (const Fact& fact : evidence)
    std::ranges::copy(narrowed(fact.answer.winning_moves), back_inserter(moves));
  sort_distinct(moves);
  for (const int move : moves) {
    const std::vector<Fact> options = facts_about(position.with(move).generators());
    require_agreement(options);
    for (const Fact& option : options) {
      const bool wins = option.answer.outcome == Outcome::kP;
      for (const Fact& fact : std::span(evidence).first(stored)) {
        const bool is_named = std::ranges::binary_search(fact.answer.winning_moves, move);
        if (wins ? fact.answer.moves_complete && !is_named : is_named) {
          report_contradiction(fact, option);
        }
      }
      if (!wins) continue;
      const Answer won{
          .outcome = Outcome::kN, .winning_moves = {move}, .evidence = option.answer.evidence};
      evidence.push_back({position.generators(), won, {option.id}});
    }
  }
  return evidence;
}

std::vector<Fact> Book::tested_evidence_for(const Monoid& position) {
  std::vector<Fact> evidence = evidence_for(position);
  for (const Fact& fact : evidence) {
    if (!fact.assumed()) continue;
    for (const int move : narrowed(fact.answer.winning_moves)) evidence_for(position.with(move));
  }
  return evidence;
}

std::optional<Fact> Book::recall(const Monoid& position, Question question) {
  std::optional<Fact> fact;
  reading([&] {
    fact = merged(tested_evidence_for(position), question);
    if (fact) fact = traced(std::move(*fact));
  });
  return fact;
}

FactId Book::insert(Fact fact, bool is_witness, Addition& addition) {
  Answer& answer = fact.answer;
  assert(answer.known() && !fact.position.empty());
  answer.evidence = answer.overall();
  if (answer.outcome == Outcome::kP) answer = Answer::of({}, 0, answer.evidence);
  answer.left = {};
  sort_distinct(fact.premises);
  for (const FactId premise : fact.premises) {
    const std::vector<Fact> found = select("SELECT * FROM facts WHERE id = ?", {premise});
    if (found.empty()) return 0;
    if (found[0].assumed()) answer.evidence.trust = Trust::kAssumed;
  }
  const std::vector<Fact> others = facts_about(fact.position);
  for (const Fact& other : others) {
    if (other.subsumes(fact)) {
      // A file's own row about a position says better than its parent's row how it was found.
      const bool is_same_claim = other.is_imported() && fact.subsumes(other);
      if (is_same_claim && (!is_witness || origin_of(other.id).empty()))
        keep_origin(other.id, fact.origin);
      return other.id;
    }
    if (!agree(other.answer, answer)) addition.disputed.push_back(fact.position);
  }
  const FactId id = write_fact(database_, fact);
  keep_origin(id, fact.origin);
  for (const FactId premise : fact.premises) {
    database_.run("INSERT INTO premises VALUES (?, ?)", {premise, id});
  }
  ++addition.count;
  // Only an assumed fact, on either side, makes a contradiction likely enough to look for.
  const bool is_claim = fact.assumed() && !fact.is_derived();
  if (others.empty() && addition.after != 0 && (is_claim || answer.outcome == Outcome::kP)) {
    addition.fresh.insert(fact.position);
    addition.any_assumed |= is_claim;
  }
  return id;
}

void Book::add_with_witnesses(Fact fact, bool finite_witnesses, Addition& addition) {
  const Monoid position(fact.position);
  // A witness has the evidence of its fact, so it assumes the same and has to go with it.
  const std::vector<FactId> assumptions = fact.assumed() ? fact.premises : std::vector<FactId>();
  for (const int move : narrowed(fact.answer.winning_moves)) {
    if (fact.is_derived() || (!finite_witnesses && std::gcd(move, position.gcd()) == 1)) continue;
    Fact witness{.position = position.with(move).generators(),
                 .answer = Answer::of({}, 0, fact.answer.evidence),
                 .premises = assumptions,
                 .origin = fact.origin};
    fact.premises.push_back(insert(std::move(witness), true, addition));
  }
  insert(std::move(fact), false, addition);
}

void Book::test_older_facts(const Addition& addition) {
  for (const std::vector<int>& position : addition.disputed)
    require_agreement(facts_about(position));
  if (addition.fresh.empty()) return;
  database_.run(
      fmt::format("SELECT position FROM facts WHERE id <= ? AND (? OR (moves_complete AND {}))",
                  kIsAssumed),
      {addition.after, std::int64_t{addition.any_assumed}}, [&](const Database::Row& row) {
        const Monoid parent(numbers_in_key(row.text(0)));
        if (!addition.fresh.moves_from(parent).empty()) evidence_for(parent);
      });
}

std::size_t Book::adding(bool may_stop, const std::function<void(Addition&)>& work) {
  Addition addition;
  const auto add = [&] {
    addition.after = newest();
    work(addition);
  };
  try {
    database_.transaction(true, add, may_stop);
  } catch (...) {
    // The ids of the facts that were rolled back will be used again.
    indexed_to_ = std::min(indexed_to_, addition.after);
    throw;
  }
  return addition.count;
}

std::size_t Book::add(std::span<const Fact> asked, std::span<const Fact> blocks) {
  std::optional<std::string> contradiction;
  const std::size_t count = adding(false, [&](Addition& addition) {
    for (const Fact& fact : blocks) add_with_witnesses(fact, false, addition);
    for (const Fact& fact : asked) add_with_witnesses(fact, true, addition);
    try {
      for (const Fact& fact : asked) tested_evidence_for(Monoid(fact.position));
      test_older_facts(addition);
    } catch (const CheckFailed& failure) {
      contradiction = failure.what();
    }
  });
  if (contradiction) throw CheckFailed(*contradiction);
  return count;
}

std::size_t Book::import(const std::function<void(const Visit& offer)>& read) {
  const auto take_and_test = [&](Addition& addition) {
    read([&](Fact fact) {
      Evidence claim = Method::kImport;
      claim.trust = Trust::kAssumed;
      claim.source = fact.answer.evidence.source;
      fact.answer.evidence = fact.answer.nim_evidence = claim;
      add_with_witnesses(std::move(fact), true, addition);
    });
    // The witnesses are among the new facts, so each is tested in its turn.
    database_.run("SELECT position FROM facts WHERE id > ?", {addition.after},
                  [this](const auto& row) { evidence_for(Monoid(numbers_in_key(row.text(0)))); });
    test_older_facts(addition);
  };
  try {
    return adding(true, take_and_test);
  } catch (const CheckFailed& failure) {
    throw CheckFailed(fmt::format("nothing is imported, for it makes {}", failure.what()));
  } catch (const Stopped& stop) {
    throw Stopped(fmt::format("{}; nothing is imported", stop.what()), stop.reason);
  }
}

void Book::withdraw(const Selection& selection, const Visit& visit) {
  database_.transaction(true, [&] {
    std::set<FactId> going;
    for_each_page(selection, Order::kOldestFirst, [&](std::span<const Fact> facts) {
      for (const Fact& fact : facts) {
        going.insert(fact.id);
        // A witness from the same source would only bring the claim back.
        for (const Fact& premise : premises_of(fact.id)) {
          if (is_witness_of(fact, premise)) going.insert(premise.id);
        }
      }
      return true;
    });
    // A fact is younger than its premises, so the loop still reaches those that it adds.
    for (const FactId id : going) {
      database_.run("SELECT fact FROM premises WHERE premise = ?", {id},
                    [&](const Database::Row& row) { going.insert(row.integer(0)); });
      std::ranges::for_each(select("SELECT * FROM facts WHERE id = ?", {id}), visit);
      database_.run("DELETE FROM premises WHERE fact = ?", {id});
      if (has_origins()) database_.run("DELETE FROM origins WHERE fact = ?", {id});
      database_.run("DELETE FROM facts WHERE id = ?", {id});
    }
  });
}

double Book::seconds_spent(const Monoid& position) {
  double seconds = 0;
  database_.run("SELECT seconds FROM efforts WHERE position = ?", {key_for(position.generators())},
                [&](const Database::Row& row) { seconds = row.real(0); });
  return seconds;
}

void Book::spend(const Monoid& position, double seconds) {
  database_.run(
      "INSERT INTO efforts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET seconds = seconds + ?2",
      {key_for(position.generators()), seconds});
}

}  // namespace sylver
