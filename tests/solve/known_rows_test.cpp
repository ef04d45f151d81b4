// What KnownRows infers, against the plain search.
#include "sylver/solve/known_rows.hpp"

#include "sylver/solve/bounded/game_model.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// One game under one set of rules, with the truth about each of its positions.
class TrueRows {
 public:
  TrueRows(std::string_view game, Variant rules)
      : kind_(&kind_named(game)),
        rules_(std::move(rules)),
        model_(find_game(game)->under(rules_)) {}

  [[nodiscard]] KnownRows empty() const { return {kind_, rules_}; }
  [[nodiscard]] Numbers options(int n, const Numbers& moves) const {
    return model_->option_moves(n, moves);
  }

  Record row(int n, const Numbers& moves) {
    const auto [known, is_new] = answers_.try_emplace({n, moves});
    Answer& answer = known->second;
    if (is_new) {
      model_->search(Method::kPlain, std::array{n}, moves, {.nim = true}, budget_with(1),
                     [&](int /*n*/, Answer found) { answer = std::move(found); });
    }
    return {.position = {n, widened(moves)},
            .answer = answer,
            .sources = {{fmt::format("{} after {}", n, spaced(moves))}}};
  }

  /// Adds some of the rows up to `depth` moves further on, and not all that each could say.
  void add_some(KnownRows& known, int n, const Numbers& moves, int depth, Random& random) {
    if (random.one_in(moves.empty() ? 6 : 2)) {
      Record some = row(n, moves);
      some.answer.cut_to({.nim = random.one_in(2), .all_moves = random.one_in(2)});
      known.add(std::move(some));
    }
    for (const int move : depth == 0 ? Numbers() : options(n, moves)) {
      Numbers after = moves;
      after.push_back(move);
      add_some(known, n, after, depth - 1, random);
    }
  }

 private:
  const GameKind* kind_;
  Variant rules_;
  std::shared_ptr<const GameModel> model_;
  std::map<std::pair<int, Numbers>, Answer> answers_;
};

std::vector<TrueRows> games_to_add_up() {
  std::vector<Variant> variants(4);
  variants[1].misere = true;
  variants[2].allowed.emplace("3..n");
  variants[3].forbid.emplace("n-1,n");
  std::vector<TrueRows> games;
  for (const Variant& rules : variants) games.emplace_back("simplified", rules);
  games.emplace_back("knockout-strict", Variant());
  games.emplace_back("knockout", Variant());
  return games;
}

void check_is_true(const Answer& inferred, const Answer& truth, const Numbers& options) {
  CHECK(agree(inferred, truth));
  CHECK((!inferred.moves_complete || inferred.winning_moves == truth.winning_moves));
  for (const int move : inferred.moves_complete ? Numbers() : options) {
    const bool is_decided =
        inferred.left.refutes(move) || std::ranges::binary_search(inferred.winning_moves, move);
    CHECK(is_decided != std::ranges::binary_search(inferred.left.open, move));
  }
}

TEST_CASE("known rows: all that is inferred from true rows is true") {
  constexpr int kLast = 13;
  Random random(29);
  int decided = 0;
  int open = 0;
  for (TrueRows& game : games_to_add_up()) {
    for (int round = 0; round < 6; ++round) {
      KnownRows known = game.empty();
      std::vector<GamePosition> starts;
      for (int n = 4; n <= kLast; ++n) {
        game.add_some(known, n, {}, random.between(0, 2), random);
        starts.push_back({n});
      }
      for (const Record& row : known.about(starts)) {
        const int n = row.position.n.value_or(0);
        INFO("n = ", n, " from ", in_words(row.sources));
        check_is_true(row.answer, game.row(n, {}).answer, game.options(n, {}));
        ++(row.answer.known() ? decided : open);
      }
    }
  }
  CHECK(decided > 200);
  CHECK(open > 20);
}

TEST_CASE("known rows: the rows of all the options give the whole row") {
  for (TrueRows& game : games_to_add_up()) {
    for (int n = 7; n <= 15; ++n) {
      KnownRows known = game.empty();
      for (const int move : game.options(n, {})) known.add(game.row(n, {move}));
      const Answer whole = known.about({{n}}).at(0).answer;
      const Answer truth = game.row(n, {}).answer;
      CHECK(whole.outcome == truth.outcome);
      CHECK(whole.winning_moves == truth.winning_moves);
      CHECK(whole.moves_complete);
      CHECK(whole.nim == truth.nim);
    }
  }
}

TEST_CASE("known rows: a reply refutes itself as a move, or wins if it makes the move a sum") {
  TrueRows game("simplified", {});
  KnownRows known = game.empty();
  known.add(game.row(13, {10}));
  const Record row = known.about({{13}}).at(0);
  CHECK(row.answer.winning_moves == Wins{5});
  CHECK(in_words(row.sources).starts_with("13 after 10"));

  known.add(game.row(15, {7}));
  const Answer next = known.about({{15}}).at(0).answer;
  for (const Number reply : game.row(15, {7}).answer.winning_moves) CHECK(next.left.refutes(reply));
  CHECK_FALSE(next.known());
}

TEST_CASE("known rows: a win by B gives the next row, which is trusted as far") {
  TrueRows game("simplified", {});
  for (const Trust trust : {Trust::kAssumed, Trust::kOnce, Trust::kTwice}) {
    Record lost = game.row(15, {});
    lost.answer.evidence.trust = trust;
    KnownRows known = game.empty();
    known.add(lost);
    const Answer next = known.about({{16}}).at(0).answer;
    CHECK(next.winning_moves == Wins{16});
    CHECK(next.evidence.trust == trust);
  }
  // Under these rules, the game on {2..n} is no position of the next.
  TrueRows strict("knockout-strict", {});
  KnownRows known = strict.empty();
  known.add(strict.row(7, {}));
  known.add(strict.row(6, {}));
  CHECK_FALSE(known.about({{8}}).at(0).answer.known());
}

TEST_CASE("known rows: a false reply to any opening is caught, and its table is named") {
  constexpr int kN = 15;
  TrueRows game("simplified", {});
  for (const int opening : game.options(kN, {})) {
    for (const int reply : game.options(kN, {opening})) {
      KnownRows known = game.empty();
      for (const int move : game.options(kN, {})) {
        Record row = game.row(kN, {move});
        std::vector<Number>& replies = row.answer.winning_moves;
        if (move == opening && std::erase(replies, reply) == 0) replies.push_back(reply);
        sort_distinct(replies);
        row.answer = Answer::of(narrowed(replies), std::nullopt, Method::kPlain);
        known.add(std::move(row));
      }
      const std::string error = error_of<CheckFailed>([&] { std::ignore = known.about({{kN}}); });
      INFO(opening, " ", reply, ": ", error);
      CHECK(contains(error, fmt::format("{} after {}", kN, opening)));
    }
  }
}

}  // namespace
}  // namespace sylver::test
