// The board, the opponent, the hints and the review, held against the plain search where it
// applies.
#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/play/advice.hpp"
#include "sylver/play/board.hpp"
#include "sylver/play/review.hpp"
#include "sylver/search/plain_search.hpp"
#include "tests/support/explorers.hpp"

namespace sylver::test {
namespace {

constexpr double kAmpleSeconds = 600;

std::unique_ptr<Explorer> start_of(std::string_view game, int n) {
  return explore(game, n, {}, budget_with(1));
}

Square square_of(const Explorer& explorer, const Line& line, Number number) {
  const Board board = board_of(explorer, line, 200);
  const auto found = std::ranges::find(board.squares, number, &Square::number);
  REQUIRE(found != board.squares.end());
  return *found;
}

/// Starts a small game of any kind, with or without changes of the rules.
std::unique_ptr<Explorer> random_start(int round, Random& random) {
  const int n = random.between(2, 22);
  const int least = random.between(4, 8);
  JobSpec spec{.n = Range{n, n}};
  switch (round % 6) {
    case 0:
      return start_of("knockout", n);
    case 1:
      return start_of("knockout-strict", n);
    case 2:
      return explore_classic({least, least + 1, random.between(9, 30)}, budget_with(1));
    case 3:
      return euclid_explorer(Sheet({n, random.between(1, 30)}), budget_with(1));
    case 4:
      spec.rules.misere = random.one_in(2);
      if (random.one_in(2)) spec.rules.forbid.emplace("n");
      if (random.one_in(2)) spec.rules.allowed.emplace("3..n");
      [[fallthrough]];
    default:
      return kind_named("simplified").explorer(spec, budget_with(1));
  }
}

Match played_out(Explorer& explorer, const std::array<Opponent, 2>& players) {
  Match match(explorer);
  while (!match.is_over()) {
    const ChosenMove chosen = players.at(match.line().size() % 2).choose(explorer, match.line());
    CHECK_FALSE(chosen.is_guess);
    match.play(chosen.move);
  }
  return match;
}

TEST_CASE("play: the board shows what a move knocks out, and the sum that took a number") {
  const auto simplified = start_of("simplified", 10);
  CHECK(square_of(*simplified, {4}, 5).knocks_out == Wins{9, 10});
  CHECK(square_of(*simplified, {4}, 4).state == Square::kNamed);
  CHECK(square_of(*simplified, {4, 5, 3}, 9).state == Square::kOut);
  CHECK(square_of(*simplified, {4, 5, 3}, 9).equation == "9 = 4 + 5");
  CHECK(effect_of(*simplified, {4}, 5) == "knocks out 9 = 4 + 5 and 10 = 5 + 5");
  CHECK(effect_of(*simplified, {4, 5}, 6).empty());

  const auto knockout = start_of("knockout", 9);
  CHECK(square_of(*knockout, {4}, 8).state == Square::kOption);
  CHECK(square_of(*knockout, {4}, 5).state == Square::kLosesAtOnce);
  CHECK(effect_of(*knockout, {}, 4) == "makes the sum 8 = 4 + 4");

  const auto classic = explore_classic({}, budget_with(1));
  CHECK(board_of(*classic, {5}, 200).more);
  CHECK_FALSE(board_of(*classic, {5, 4}, 200).more);
  CHECK(square_of(*classic, {5, 4}, 1).state == Square::kLosesAtOnce);

  const auto euclid = euclid_explorer(Sheet({5, 3}), budget_with(1));
  CHECK(square_of(*euclid, {}, 2).equation == "2 = 5 - 3");
  CHECK(square_of(*euclid, {}, 1).state == Square::kBarred);
}

TEST_CASE("play: the perfect level never loses a won game, and the review agrees") {
  Random random(71);
  for (int round = 0; round < 90; ++round) {
    const auto explorer = random_start(round, random);
    INFO(explorer->name());
    const std::size_t winner = explorer->glance({}, kAmpleSeconds).outcome == Outcome::kN ? 0 : 1;
    std::array<Opponent, 2> players;
    players.fill({static_cast<Level>(random.between(0, 3)), kAmpleSeconds, random.word()});
    players.at(winner).level = Level::kPerfect;
    const Match match = played_out(*explorer, players);
    CHECK(match.winner() % 2 == winner);
    const Review review = review_of(match, kAmpleSeconds);
    CHECK_FALSE(review.turning_point);
    CHECK(review.summary.starts_with(match.line().empty() ? 'N' : match.letter(winner)));
  }
}

TEST_CASE("play: each level wins more games than the one below") {
  const auto explorer = start_of("simplified", 20);
  int fewer = -1;
  for (const std::string_view name : kLevelNames) {
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      const Opponent first{level_named(name), kAmpleSeconds, seed};
      const Opponent second{Level::kStrong, kAmpleSeconds, ~seed};
      wins += played_out(*explorer, {first, second}).winner() % 2 == 0 ? 1 : 0;
    }
    CHECK(wins > std::exchange(fewer, wins));
  }
  CHECK(fewer == 60);
}

TEST_CASE("play: the verdicts of a review and the hints agree with the plain search") {
  Random random(72);
  for (int round = 0; round < 30; ++round) {
    const int n = random.between(4, 20);
    const Simplified game(n);
    PlainSearch plain(game);
    const auto explorer = start_of("simplified", n);
    const Opponent careless{Level::kCareless, kAmpleSeconds, random.word()};
    const Match match = played_out(*explorer, {careless, careless});
    const Review review = review_of(match, kAmpleSeconds);
    Line line;
    for (const ReviewedMove& one : review.moves) {
      const Wins wins = plain.solve(replay(game, n, narrowed(line))).winning_moves;
      const auto is_win = [&](Number move) { return std::ranges::binary_search(wins, move); };
      const auto mistake = wins.empty() ? ReviewedMove::kLostAnyway : ReviewedMove::kThrowsItAway;
      CHECK(one.verdict == (is_win(one.move) ? ReviewedMove::kKeepsTheWin : mistake));
      CHECK(std::ranges::all_of(one.would_have_won, is_win));
      const Hint hint = hint_for(*explorer, line, kAmpleSeconds);
      CHECK(hint.kind == (wins.empty() ? Hint::kLosesAnyway : Hint::kWins));
      CHECK(is_win(hint.move) == !wins.empty());
      line.push_back(one.move);
    }
  }
}

TEST_CASE("play: a review names the move that threw the game away") {
  const auto explorer = start_of("simplified", 13);
  const Review review = review_of(Match(*explorer, Line{7}), kAmpleSeconds);
  CHECK(review.summary == "The game turned at move 1, where A played 7, but 5 would have won.");

  const auto knockout = start_of("knockout", 7);
  Match blundered(*knockout, Line{7});
  CHECK(blundered.winner() == 1);
  CHECK(review_of(blundered, kAmpleSeconds).turning_point == 0);
  CHECK(contains(error_of<BadInput>([&] { blundered.play(2); }), "the game is over"));
  blundered.take_back(1);
  CHECK_FALSE(blundered.is_over());
}

TEST_CASE("play: a guess is never passed off as perfect play") {
  const auto explorer = explore_classic({16}, budget_with(1));
  const ChosenMove chosen = Opponent{Level::kPerfect, 0.01}.choose(*explorer, {});
  CHECK(chosen.is_guess);
  CHECK(contains(chosen.caveat, "guessing"));
  CHECK(hint_for(*explorer, {}, 0.01).kind == Hint::kGuess);
  const Review review = review_of(Match(*explorer, Line{40}), 0.01);
  CHECK(review.moves.at(0).verdict == ReviewedMove::kUndecided);
  CHECK(contains(review.summary, "could not be judged"));
}

}  // namespace
}  // namespace sylver::test
