// A lasting store of solved positions of Conway's game. docs/book.md describes it.
//
// Facts are only added or withdrawn, never changed, and each rests on older ones alone. So their
// dependencies have no cycle. A book may be far larger than the memory: only an index of its
// P-positions is held.
//
// Concurrency: any processes may share a file, and one thread at a time uses a Book. Every function
// throws SystemFailure if the file is damaged, locked or read-only.
#pragma once

#include <span>

#include "sylver/classic/book/database.hpp"
#include "sylver/classic/book/fact.hpp"
#include "sylver/classic/book/position_trie.hpp"

namespace sylver {

/// A selection holds the facts that match each of its members that is set.
struct Selection {
  std::optional<std::vector<int>> position;
  std::optional<Outcome> outcome;
  std::string source;
  bool assumed = false;
};

class Book {
 public:
  using Visit = std::function<void(Fact)>;
  /// The last two orders have one fact for each position.
  enum class Order : std::uint8_t { kOldestFirst, kByGenerators, kLeastTrustedFirst };

  /// An empty path gives a book in memory. Throws BadInput for a format of a later release.
  explicit Book(const std::filesystem::path& path, const Budget& budget = {},
                double patience = Database::kPatience,
                Database::Access access = Database::Access::kReadWrite);

  /// Answers from the facts about the position, and from the moves into known P-positions, and
  /// names the claims that the answer assumes. Throws CheckFailed if they contradict each other.
  std::optional<Fact> recall(const Monoid& position, Question question);

  /// These two give stored facts, the oldest first.
  std::vector<Fact> facts_about(const std::vector<int>& position);
  std::vector<Fact> premises_of(FactId fact);
  FactId newest() { return database_.integer("SELECT max(id) FROM facts"); }

  /// Adds the fact's origin, and names in its evidence the imported claims that it rests on,
  /// however many other facts lie between.
  Fact traced(Fact fact);
  /// Merges all that is stored about the fact's position, and traces it. An export has these.
  Fact summary_of(const Fact& stored);

  /// Shows the selected facts to `visit` a page at a time, until it returns false, and returns how
  /// many are left. The file is not locked during a visit. Throws Stopped if the budget is spent
  /// while the facts are being put in order.
  std::size_t for_each_page(const Selection& selection, Order order,
                            const std::function<bool(std::span<const Fact>)>& visit);

  /// Each fact that was `asked` brings the P-positions that its winning moves leave; the `blocks`
  /// of a table bring only the infinite ones. Returns how many facts were new.
  ///
  /// Throws CheckFailed on a contradiction. The facts stay even so, so that the book cannot go on
  /// giving the answer that they dispute.
  std::size_t add(std::span<const Fact> asked, std::span<const Fact> blocks = {});
  /// Adds the facts that `read` offers, as assumed but with their origins, and returns how many
  /// were new. If anything is thrown, as on a contradiction or when the budget is spent, nothing is
  /// added.
  std::size_t import(const std::function<void(const Visit& offer)>& read);

  /// Gives the name under which the file's facts are stored: its own name, with as many of its
  /// folders as tell it from the other files. With `is_import` the file is given a name if it has
  /// none.
  std::string source_of(const std::filesystem::path& file, bool is_import);

  /// Removes the selected facts, the P-positions that came with them and all that rests on any of
  /// those. It visits each, the oldest first.
  void withdraw(const Selection& selection, const Visit& visit);

  /// These two keep the time that has gone into a position without deciding it.
  double seconds_spent(const Monoid& position);
  void spend(const Monoid& position, double seconds);

  /// Makes many lookups cheaper, by locking the file once.
  void reading(const std::function<void()>& work) { database_.transaction(false, work); }

 private:
  /// This records what one add() or import() has inserted.
  struct Addition {
    FactId after = 0;  ///< The older facts have ids up to this.
    std::size_t count = 0;
    std::vector<std::vector<int>> disputed;
    /// The positions that are new to the book, and might contradict one that is a move before them.
    PositionTrie fresh;
    bool any_assumed = false;
  };

  std::vector<Fact> select(std::string_view sql, std::initializer_list<Database::Value> values);
  /// Both throw CheckFailed on a contradiction. The second also tests the assumed P-positions that
  /// it uses.
  std::vector<Fact> evidence_for(const Monoid& position);
  std::vector<Fact> tested_evidence_for(const Monoid& position);
  std::size_t adding(bool may_stop, const std::function<void(Addition&)>& work);
  void add_with_witnesses(Fact fact, bool finite_witnesses, Addition& addition);
  /// Returns 0 if a premise has been withdrawn meanwhile.
  FactId insert(Fact fact, bool is_witness, Addition& addition);
  void test_older_facts(const Addition& addition);
  bool has_origins();
  Origin origin_of(FactId fact);
  void keep_origin(FactId fact, const Origin& origin);

  Database database_;
  /// This only says where to look, so it may keep a position that has been withdrawn.
  PositionTrie p_positions_;
  FactId indexed_to_ = 0;
};

}  // namespace sylver
