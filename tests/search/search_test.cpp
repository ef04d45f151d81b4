#include "sylver/games/knockout.hpp"
#include "sylver/games/knockout_strict.hpp"
#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/search/parallel_search.hpp"
#include "sylver/search/plain_search.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

template <Game G>
void check_against_plain(const G& game, const typename G::Position& root, const Budget& budget) {
  const Answer expected = PlainSearch(game).solve(root);
  for (const Question question : {Question{true, true}, {false, true}, {false, false}}) {
    const Answer found = ParallelSearch(game, root, budget).solve(root, question);
    Wins moves = expected.winning_moves;
    if (!question.all_moves && !moves.empty()) moves.resize(1);
    CHECK(found.outcome == expected.outcome);
    CHECK(found.winning_moves == moves);
    CHECK(found.nim == (question.nim ? expected.nim : std::nullopt));
    CHECK(found.moves_complete == (question.all_moves || moves.empty()));
  }
}

TEST_CASE_TEMPLATE("search: agrees with the plain search on random positions", G, Simplified,
                   Knockout, KnockoutStrict) {
  Random random(3);
  for (int trial = 0; trial < 45; ++trial) {
    // A third of the games have gap masks wider than 64 bits.
    const int n = trial % 3 == 0 ? random.between(65, kLargestN) : random.between(2, 40);
    const Numbers moves = random_moves(G(n), n > 40 ? 11 : 17, random);
    const int threads = std::array{1, 2, 8}[trial / 3 % 3];
    INFO("n = ", n, " after ", moves, " on ", threads, " threads");
    check_against_plain(G(n), replay(G(n), n, moves), budget_with(threads));
  }
}

TEST_CASE("search: keys wider than a word") {
  for (const int threads : {1, 2, 8}) {
    const GapSet root = GapSet::ordinary(kLargestN).with(4);
    REQUIRE(GapKeys(root).bits() > 64);
    check_against_plain(Simplified(kLargestN), root, budget_with(threads));
  }
}

TEST_CASE("search: the smallest table still gives the right answers") {
  const Simplified game(25);
  PlainSearch plain(game);
  const Answer expected = plain.solve(game.start());
  for (const int threads : {1, 2, 8}) {
    ParallelSearch search(game, game.start(), budget_with(threads, 0));
    CHECK(search.solve(game.start(), {}).winning_moves == expected.winning_moves);
    CHECK(search.bytes() < kMiB);
  }
}

TEST_CASE("search: nim-values visit every position once") {
  const Simplified game(26);
  PlainSearch plain(game);
  ParallelSearch search(game, game.start(), budget_with(1));
  CHECK(search.nim(game.start()) == plain.nim(game.start()));
  // The path from the root is walked again each time that the table grows.
  CHECK(search.expanded() >= plain.positions());
  CHECK(search.expanded() < plain.positions() + 100);
}

/// Raises an interrupt once so many positions have been expanded, which no clock could time.
struct FusedGame : Simplified {
  struct Fuse {
    std::atomic<int> left = 0;
    std::atomic<bool> blown = false;
  };

  void burn() const {
    if (--fuse->left == 0) fuse->blown = true;
  }
  void for_each_option(Position position, const auto& visit) const {
    burn();
    Simplified::for_each_option(position, visit);
  }
  int list_replies(Position before, int x, Position after, int* replies) const {
    burn();
    return Simplified::list_replies(before, x, after, replies);
  }

  Fuse* fuse;
};

/// Each position once, by its minimal generators in ascending order.
void add_positions(GapSet position, int last_move, std::vector<GapSet>& all) {
  all.push_back(position);
  for (const int x : Elements(position.playable())) {
    if (x > last_move) add_positions(position.with(x), x, all);
  }
}

TEST_CASE("search: stopping leaves nothing false in the table") {
  const Simplified game(26);
  PlainSearch plain(game);
  std::vector<GapSet> all;
  add_positions(game.start(), 1, all);
  for (int trial = 0; trial < 4; ++trial) {
    INFO("trial ", trial);
    const Question question = {.nim = trial % 2 == 1};
    FusedGame::Fuse fuse;
    Budget budget = budget_with(trial < 2 ? 1 : 3);
    budget.interrupt = &fuse.blown;
    ParallelSearch search(FusedGame{game, &fuse}, game.start(), budget);
    // No attempt is long enough alone, so the last can only end on what the others have stored.
    int stops = 0;
    for (bool stopped = true; stopped; stops += stopped ? 1 : 0) {
      REQUIRE(stops < 1000);
      fuse.left = 1000;
      stopped = error_of<Stopped>([&] { search.solve(game.start(), question); }) == "interrupted";
      fuse.blown = false;
    }
    CHECK(stops > 1);
    fuse.left = 0;
    CHECK(std::count_if(all.begin(), all.end(), [&](GapSet position) {
            const int nim = plain.nim(position);
            return question.nim ? search.nim(position) != nim : search.is_p(position) != (nim == 0);
          }) == 0);
  }
  CHECK(all.size() == plain.positions());
}

TEST_CASE("search: the plain search stops at its memory cap") {
  PlainSearch plain(Simplified(34), budget_with(1, 16 * kMiB));
  CHECK(error_of<Stopped>([&] { plain.nim(GapSet::ordinary(34)); }) == "out of memory");
}

/// Take one or two from a heap: a Game that has nothing to do with gaps.
struct TakeOneOrTwo {
  static constexpr std::string_view kName = "take";
  static constexpr std::string_view kSummary = "take one or two";
  struct Position {
    int heap = 0;
    bool operator==(const Position&) const = default;
    [[maybe_unused]] friend std::size_t hash_value(Position position) { return position.heap; }
  };
  struct Keys {
    explicit Keys(Position /*root*/) {}
    static int bits() { return 32; }
    std::array<Word, 1> operator()(Position position) const { return {Word(position.heap)}; }
  };
  static Position start() { return {300000}; }
  static bool is_legal(Position position, int x) {
    return x >= 1 && x <= std::min(2, position.heap);
  }
  static Position play(Position position, int x) { return {position.heap - x}; }
  static int most_options(Position /*position*/) { return 2; }
  static void for_each_option(Position position, const auto& visit) {
    for (int x = 1; is_legal(position, x); ++x) visit(x, play(position, x));
  }
};

TEST_CASE("search: a game deeper than any stack") {
  ParallelSearch search(TakeOneOrTwo(), TakeOneOrTwo::start(), budget_with(2));
  CHECK(search.nim({299999}) == 2);
  CHECK(search.is_p(TakeOneOrTwo::start()));
}

}  // namespace
}  // namespace sylver::test
