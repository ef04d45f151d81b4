#include "sylver/classic/book/book.hpp"

#include <set>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/solve/classic/book_check.hpp"
#include "sylver/solve/classic/book_keeper.hpp"
#include "sylver/solve/classic/turns.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

constexpr Question kOutcomeOnly = {false, false};
constexpr Question kEverything = {true, true};

Fact won_by(const Numbers& position, const Numbers& moves, bool complete = false) {
  return {position, {Outcome::kN, std::nullopt, widened(moves), complete, false, Method::kSearch}};
}

Fact lost(const Numbers& position) { return {position, Answer::of({}, 0, Method::kSearch)}; }

Fact imported(Fact fact) {
  fact.answer.evidence = Evidence::of_method("import+assumed");
  fact.answer.evidence.source = "list.csv";
  return fact;
}

std::size_t import_all(Book& book, const std::vector<Fact>& facts) {
  return book.import([&](const Book::Visit& offer) { std::ranges::for_each(facts, offer); });
}

std::size_t add_one(Book& book, const Fact& fact) {
  return fact.is_imported() ? import_all(book, {fact}) : book.add({&fact, 1});
}

std::size_t withdrawn(Book& book, const Selection& selection) {
  std::size_t count = 0;
  book.withdraw(selection, [&](const Fact&) { ++count; });
  return count;
}

/// The position must be known.
Fact recalled(Book& book, const Numbers& position, Question question = kOutcomeOnly) {
  const std::optional<Fact> fact = book.recall(Monoid(position), question);
  REQUIRE(fact);
  return fact.value_or(Fact());
}

std::vector<Fact> all_facts(Book& book) {
  std::vector<Fact> facts;
  book.for_each_page({}, Book::Order::kOldestFirst, [&](auto page) {
    std::ranges::copy(page, back_inserter(facts));
    return true;
  });
  return facts;
}

Answer solved_with(const fs::path& book, const Numbers& position, Question question,
                   const ClassicOptions& options = {}) {
  std::vector<Record> rows = {classic_record_of(position, question, Method::kAuto)};
  run_classic_sweep(rows, {question, options, 600, book}, budget_with(1));
  return rows[0].answer;
}

TEST_CASE("book: the trie finds exactly the moves that lead into its set") {
  Random random(11);
  std::vector<Monoid> positions = all_finite(9);
  for (const Monoid& position : all_finite(6)) positions.push_back(scaled(position, 2));
  PositionTrie trie;
  std::set<Numbers> members;
  for (const Monoid& position : positions) {
    if (!random.one_in(3)) continue;
    trie.insert(position.generators());
    members.insert(position.generators());
  }
  std::size_t found = 0;
  for (const Monoid& position : positions) {
    Numbers expected;
    for (int move = 2; move <= 40; ++move) {
      if (!position.contains(move) && members.contains(position.with(move).generators()))
        expected.push_back(move);
    }
    CHECK(trie.moves_from(position) == expected);
    found += expected.size();
  }
  CHECK(found > 500);
}

TEST_CASE("book: a witness answers each of its parents, and lasts") {
  const TempFolder folder;
  {
    Book book(folder / "book");
    CHECK(add_one(book, won_by({4, 5}, {11})) == 2);
    CHECK(add_one(book, won_by({4, 5}, {11})) == 0);
  }
  Book book(folder / "book");
  CHECK(recalled(book, {4, 5, 11}).answer.outcome == Outcome::kP);
  CHECK(recalled(book, {4, 11}).answer.winning_moves == Wins{5});
  CHECK(recalled(book, {4, 11, 13}).answer.winning_moves == Wins{5});
  CHECK_FALSE(recalled(book, {4, 5}, kEverything).answer.moves_complete);
  CHECK_FALSE(book.recall(Monoid({4, 7}), kOutcomeOnly));
}

TEST_CASE("book: answers with a growing book agree with the plain search") {
  const TempFolder folder;
  Random random(12);
  const Budget budget = budget_with(1);
  PlainClassic plain(Classic(), budget);
  int from_book = 0;
  for (int round = 0; round < (SYLVER_SANITIZED ? 40 : 150); ++round) {
    const Monoid position = random_finite(random.between(4, 6), 16, 12, random);
    const Question question = {random.one_in(4), random.one_in(3)};
    const Answer found = solved_with(folder / "book", position.generators(), question);
    INFO(in_braces(position));
    CHECK(found.covers(question));
    CHECK(agree(found, plain.solve(position)));
    from_book += found.method() == "book" ? 1 : 0;
  }
  CHECK(from_book > 5);
  Book book(folder / "book");
  for (const Fact& fact : all_facts(book)) {
    CHECK(agree(fact.answer, plain.solve(Monoid(fact.position))));
    for (const Fact& premise : book.premises_of(fact.id)) CHECK(premise.id < fact.id);
  }
}

TEST_CASE("book: an import that contradicts it names both sources, and adds nothing") {
  Book book("");
  add_one(book, won_by({9, 10, 12}, {11, 13, 14, 17}, true));
  const std::size_t before = all_facts(book).size();
  const std::vector<Fact> wrong = {lost({9, 10, 12}),            // The position itself is N.
                                   lost({9, 10, 12, 15}),        // Its list has no 15.
                                   lost({9, 11, 12}),            // It has a move into a P-position.
                                   won_by({9, 10, 12, 13}, {}),  // It is a witness.
                                   won_by({9, 10}, {12}),        // That leaves an N-position.
                                   won_by({9, 11, 12}, {15}, true)};  // That leaves out 10.
  for (const Fact& fact : wrong) {
    const std::vector<Fact> list = {imported(lost({4, 6})), imported(fact)};
    const std::string error = error_of<CheckFailed>([&] { import_all(book, list); });
    INFO(fact.in_words(), ": ", error);
    CHECK(contains(error, "from list.csv"));
    CHECK(contains(error, "from sylver"));
    CHECK(all_facts(book).size() == before);
  }
  CHECK_FALSE(book.recall(Monoid({4}), kOutcomeOnly));
}

TEST_CASE("book: a contradiction is found though the move makes a generator a sum") {
  for (const bool parent_first : {true, false}) {
    Book book("");
    // The move 10 leaves {10, 18, 24, 39}, and 6 leaves {6, 39}.
    std::array facts = {imported(lost({18, 24, 39})), lost({6, 39})};
    add_one(book, facts[parent_first ? 0 : 1]);
    CHECK_THROWS_AS(add_one(book, facts[parent_first ? 1 : 0]), CheckFailed);
  }
}

TEST_CASE("book: our own fact stays though an import disputes it, and stops its answers") {
  for (const Fact& own : {won_by({9, 10, 12}, {11}), lost({9, 10, 11, 12})}) {
    Book book("");
    add_one(book, imported(lost({9, 10, 12})));
    CHECK_THROWS_AS(add_one(book, own), CheckFailed);
    CHECK_THROWS_AS(book.recall(Monoid({9, 10, 12}), kOutcomeOnly), CheckFailed);
    CHECK_THROWS_AS(book.recall(Monoid({9, 12}), kOutcomeOnly), CheckFailed);
    CHECK(withdrawn(book, {.position = Numbers{9, 10, 12}, .assumed = true}) == 1);
    CHECK(recalled(book, {9, 10, 12}).answer.winning_moves == Wins{11});
  }
}

TEST_CASE("book: a withdrawal takes a fact's own witness, and no other premise") {
  Book book("");
  add_one(book, lost({4, 6}));
  Fact resting = won_by({4, 5}, {11});
  resting.premises = {book.facts_about({4, 6}).front().id};
  add_one(book, resting);
  CHECK(withdrawn(book, {Numbers{4, 5}}) == 2);
  CHECK(book.facts_about({4, 5, 11}).empty());
  CHECK(book.facts_about({4, 6}).size() == 1);
}

TEST_CASE("book: an unknown answer is marked if an assumed fact shortens its list") {
  Book book("");
  add_one(book, imported(lost({16, 26, 88})));
  Answer answer{.left = {.open = {26, 40}}};
  strike_refuted(book, Monoid({16}), answer);
  CHECK(answer.left.open == Numbers{40});
  CHECK(answer.assumed());
  CHECK(answer.reason() == "assuming that {16, 26, 88} is P, from list.csv");

  const std::vector<Refutation> hint = {{26, 88, Evidence::of_method("book+assumed")}};
  ClassicSolver solver(budget_with(1), ClassicOptions{});
  CHECK(solver.solve(Monoid({16}), kOutcomeOnly, 0.05, hint).assumed());
}

TEST_CASE("book: what rests on an assumed fact is assumed, and is withdrawn with it") {
  const TempFolder folder;
  Book book(folder / "book");
  // This is wrong, since 5 wins.
  add_one(book, imported(lost({10, 16, 24, 28})));
  add_one(book, won_by({4, 5}, {11}));
  const Answer parent = solved_with(folder / "book", {10, 16, 24}, kOutcomeOnly);
  CHECK(parent.method() == "book+assumed");
  CHECK(parent.winning_moves[0] == 28);
  CHECK(recalled(book, {10, 16, 24}).assumed());

  CHECK(withdrawn(book, {Numbers{10, 16, 24, 28}}) == 2);
  CHECK(all_facts(book).size() == 2);
  CHECK_FALSE(solved_with(folder / "book", {10, 16, 24}, kOutcomeOnly).assumed());
}

TEST_CASE("book: a solver marks what it owes to an assumed refutation, and keeps none of it") {
  ClassicSolver solver(budget_with(1), ClassicOptions{});
  // This is wrong, and hides the only winning move.
  const std::vector<Refutation> hint = {{22, {}, Evidence::of_method("book+assumed")}};
  const Answer misled = solver.solve(Monoid({8, 10}), kOutcomeOnly, 60, hint);
  CHECK(misled.outcome == Outcome::kP);
  CHECK(misled.assumed());
  CHECK(solver.solve(Monoid({8, 10}), kOutcomeOnly, 60).winning_moves == Wins{22});
  CHECK_FALSE(solver.solve(Monoid({10}), kOutcomeOnly, 60).assumed());
}

TEST_CASE("book: a P-position is withdrawn with a refutation that it rests on" *
          doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  Book book(folder / "book");
  add_one(book, imported(won_by({10, 26, 37}, {})));
  CHECK(solved_with(folder / "book", {10, 26}, kOutcomeOnly, {.tables = false}).assumed());
  CHECK(assuming(recalled(book, {10, 26}).answer.premises()) ==
        "assuming that {10, 26, 37} is N, from list.csv");
  CHECK(withdrawn(book, {Numbers{10, 26, 37}}) == 2);
  CHECK(book.facts_about({10, 26}).empty());
}

TEST_CASE("book: a fact names the claims under it, however many facts lie between") {
  Book book("");
  Fact claim = imported(lost({8, 12}));
  claim.origin = {"pairing", "a letter", "twice"};
  import_all(book, {claim, imported(lost({4, 6})), imported(lost({6, 9}))});
  const auto id_of = [&](const Numbers& position) { return book.facts_about(position).at(0).id; };
  add_one(book, lost({2, 3}));
  Fact first = won_by({4, 5}, {11});
  first.answer.evidence = Evidence::of_method("book+shifts+assumed");
  first.premises = {id_of({8, 12}), id_of({2, 3})};
  add_one(book, first);
  Fact second = lost({5, 9, 31});
  second.premises = {id_of({4, 5}), id_of({4, 6}), id_of({8, 12})};
  add_one(book, second);

  CHECK(assuming(recalled(book, {5, 9}).answer.premises()) ==
        "assuming that {4, 6} is P, from list.csv, and that {8, 12} is P, from list.csv (by "
        "pairing, checked twice, a letter)");
  CHECK(assuming(recalled(book, {5, 9}).answer.premises(), 1).ends_with("list.csv, and 1 more"));
  CHECK(recalled(book, {4, 5, 11}).answer.premises().at(0).position == Numbers{8, 12});
  CHECK(recalled(book, {2, 3}).answer.premises().empty());
  // The witness goes too, or it would stay assumed with nothing to show for it.
  CHECK(withdrawn(book, {Numbers{8, 12}}) == 4);
}

TEST_CASE("book: a position's own row gives its origin, and not the row of its parent") {
  std::array rows = {imported(won_by({4, 5}, {11})), imported(lost({4, 5, 11}))};
  rows[0].origin = {"search", "", "once"};
  rows[1].origin = {"shifts", "", "twice"};
  for (const int first : {0, 1}) {
    Book book("");
    import_all(book, {rows[first], rows[1 - first]});
    CHECK(recalled(book, {4, 5}).origin == rows[0].origin);
    CHECK(recalled(book, {4, 5, 11}).origin == rows[1].origin);
  }
}

TEST_CASE("book: a sweep calls no move open that another of its rows refutes") {
  const auto row_of = [](const Numbers& position) {
    return classic_record_of(position, kOutcomeOnly, Method::kAuto);
  };
  Record known = row_of({16, 26, 88});
  known.answer = Answer::of({}, {}, Method::kShifts);
  known.settled = true;
  std::vector<Record> rows = {row_of({16})};
  const auto is_open = [&](int move) {
    return std::ranges::count(rows[0].answer.left.open, move) > 0;
  };
  for (double seconds = 0.1; !is_open(40); seconds *= 2) {
    rows = {row_of({16}), known, row_of({16, 26})};
    run_classic_sweep(rows, {kOutcomeOnly, {.tables = false}, seconds, {}}, budget_with(1));
  }
  CHECK_FALSE(is_open(26));
  CHECK(contains(rows[0].answer.reason(), " 40 "));
  CHECK_FALSE(contains(rows[0].answer.reason(), " 26 "));
}

TEST_CASE("book: a campaign's solver neither keeps nor loads again a large table of search") {
  for (const bool forgets : {false, true}) {
    const TempFolder folder;
    Budget budget = budget_with(1);
    budget.scratch = folder.path();
    ClassicSolver solver(budget, ClassicOptions{.forgets = forgets});
    solver.solve(Monoid({9, 11}), kOutcomeOnly);
    solver.methods().search().shrink(0);
    CHECK(solver.solve(Monoid({4, 5}), kOutcomeOnly).winning_moves == Wins{11});
    CHECK(files_under(folder.path()).empty() == forgets);
  }
}

TEST_CASE("book: a campaign's searches share their table, until another method needs its room") {
  const TempFolder folder;
  Budget budget = budget_with(1);
  budget.scratch = folder.path();
  // The table soon has too much of this memory to stay beside one for narrower positions.
  FiniteSolver search(budget, 16 * kMiB);
  const auto work = [&] {
    const std::uint64_t before = search.expanded();
    Analysis found;
    CHECK(search.run({Monoid({17, 19, 40, 47, 88}), kOutcomeOnly}, {&found, 1}));
    CHECK(found.winning.empty());
    return search.expanded() - before;
  };
  const std::uint64_t afresh = work();
  search.disown(0);
  CHECK(work() < afresh / 10);
  search.shrink(0);
  CHECK(files_under(folder.path()).empty());
  CHECK(work() == afresh);
}

TEST_CASE("book: a fact of our own goes before an assumed one") {
  Book book("");
  add_one(book, imported(won_by({9, 10, 12}, {11, 13, 14, 17}, true)));
  add_one(book, won_by({9, 10, 12}, {14}));
  CHECK_FALSE(recalled(book, {9, 10, 12}).assumed());
  CHECK(recalled(book, {9, 10, 12}).answer.winning_moves == Wins{14});
  CHECK(recalled(book, {9, 10, 12}, kEverything).assumed());
}

TEST_CASE("book: a check confirms what is right by another method, and finds what is wrong") {
  Book book("");
  add_one(book, lost({8, 14, 17, 26}));
  add_one(book, imported(lost({5, 9, 31})));
  add_one(book, imported(lost({4, 11, 13, 14})));
  const BookCheck check = check_book(book, {}, budget_with(1));
  CHECK(check.confirmed == 2);
  CHECK(check.left == 0);
  REQUIRE(check.contradictions.size() == 1);
  CHECK(contains(check.contradictions[0], "{4, 11, 13, 14} is won by 5"));
  CHECK(recalled(book, {8, 14, 17, 26}).trust() == Trust::kTwice);
  CHECK(recalled(book, {8, 14, 17, 26}).answer.method() == "shifts");
  CHECK(recalled(book, {5, 9, 31}).trust() == Trust::kOnce);
  CHECK_THROWS_AS(book.recall(Monoid({4, 11, 13, 14}), kOutcomeOnly), CheckFailed);
}

TEST_CASE("book: a check of several pages confirms each assumed fact, and none a second time") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  std::vector<Fact> facts;
  for (const Monoid& position : all_finite(13)) {
    const Numbers& numbers = position.generators();
    facts.push_back(imported(search.is_p(position) ? lost(numbers) : won_by(numbers, {})));
  }
  REQUIRE(facts.size() > 2000);
  Book book("");
  import_all(book, facts);
  const BookCheck check = check_book(book, {}, budget);
  CHECK(check.confirmed == facts.size());
  const auto is_once = [&](const Fact& fact) {
    return book.facts_about(fact.position).back().trust() == Trust::kOnce;
  };
  CHECK(std::ranges::all_of(facts, is_once));
}

TEST_CASE("book: no damage to its file gives a wrong answer") {
  const TempFolder folder;
  const Budget budget = budget_with(1);
  PlainClassic plain(Classic(), budget);
  std::vector<Fact> facts;
  for (const Monoid& position : all_finite(7))
    facts.push_back({position.generators(), plain.solve(position)});
  Book(folder / "sound").add(facts);
  const std::string sound = read_file(folder / "sound");

  Random random(13);
  int noticed = 0;
  for (int round = 0; round < (SYLVER_SANITIZED ? 30 : 200); ++round) {
    std::string bytes = sound;
    // Most of a page is empty, so a change goes to a byte that is in use.
    for (int changes = 0; changes < 3;) {
      char& byte = bytes[random.word() % bytes.size()];
      if (byte == 0) continue;
      byte = byte == 'N' ? 'P' : static_cast<char>(byte ^ random.between(1, 7));
      ++changes;
    }
    write_file(folder / "damaged", bytes);
    try {
      Book book(folder / "damaged");
      for (const Fact& fact : facts) {
        const std::optional<Fact> found = book.recall(Monoid(fact.position), kEverything);
        if (found) CHECK(agree(found->answer, fact.answer));
      }
    } catch (const std::runtime_error& error) {
      CHECK(contains(error.what(), "damaged"));
      ++noticed;
    }
  }
  CHECK(noticed > 10);
}

TEST_CASE("book: a locked file, a later format and another program's database are named") {
  const TempFolder folder;
  Book book(folder / "book", {}, 0.05);
  Database other(folder / "book", {});
  other.transaction(true, [&] {
    CHECK(contains(error_of<SystemFailure>([&] {
                     add_one(book, lost({4, 6}));
                   }),
                   "locked by another process"));
  });
  CHECK(add_one(book, lost({4, 6})) == 1);
  Book hurried(folder / "book", {.deadline = Clock::now()}, 1e9);
  other.transaction(true, [&] { CHECK_THROWS_AS(add_one(hurried, lost({2, 3})), SystemFailure); });
  other.run("PRAGMA user_version = 3");
  CHECK(contains(error_of<BadInput>([&] { const Book later(folder / "book"); }), "later release"));
  Database(folder / "foreign", {}).run("CREATE TABLE mine (x)");
  CHECK(contains(error_of<SystemFailure>([&] { const Book foreign(folder / "foreign"); }),
                 "another program"));
}

}  // namespace
}  // namespace sylver::test
