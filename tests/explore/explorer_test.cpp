#include "sylver/solve/explorer.hpp"

#include <numeric>

#include "sylver/explore/game_tree.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/games/euclid.hpp"
#include "sylver/games/knockout.hpp"
#include "sylver/games/knockout_strict.hpp"
#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/search/plain_search.hpp"
#include "tests/support/explorers.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

template <Rules G>
void check_options(Explorer& explorer, const G& game, const typename G::Position& root) {
  INFO(explorer.name());
  PlainSearch plain(game);
  const auto options = options_of(game, root);
  std::vector<Line> lines;
  for (const Number move : explorer.options({}, 1000).moves) lines.push_back({move});
  REQUIRE(lines.size() == options.size());
  const std::vector<Answer> found = explorer.appraise(lines, {true, true});
  for (std::size_t i = 0; i < options.size(); ++i) {
    const Answer expected = plain.solve(options[i].position);
    CHECK(lines[i][0] == options[i].move);
    CHECK(found[i].outcome == expected.outcome);
    CHECK(found[i].nim == expected.nim);
    CHECK(found[i].winning_moves == expected.winning_moves);
    CHECK(found[i].moves_complete);
  }
}

Wide mask_of(const Sheet& sheet) {
  Wide mask = 0;
  for (const Number x : sheet.numbers()) mask |= bit<Wide>(static_cast<int>(x));
  return mask;
}

/// Of the root, and then of its options.
Numbers values_drawn(const GameTree& tree) {
  Numbers values = {tree.nodes[0].nim};
  for (const auto& edge : tree.nodes[0].edges) values.push_back(tree.nodes[edge.to].nim);
  return values;
}

GameTree simplified_tree(int n, const TreeOptions& options = {}) {
  return grow_tree(*explore("simplified", n, {}, budget_with(1)), options);
}

TEST_CASE_TEMPLATE("explore: options agree with the plain search", G, Simplified, Knockout,
                   KnockoutStrict) {
  Random random(61);
  for (int round = 0; round < 25; ++round) {
    const int n = round % 2 == 0 ? random.between(2, 22) : random.between(23, 90);
    const Numbers moves = random_moves(G(n), G::kName == "knockout" ? 12 : 20, random);
    const auto explorer = explore(G::kName, n, moves, budget_with(2));
    check_options(*explorer, G(n), replay(G(n), n, moves));
  }
}

TEST_CASE("explore: past n = 127, the small opening may be in the line") {
  const std::vector<Line> lines = {{5}, {5, 11}, {5, 9}};
  const auto found = explore("simplified", 132, {}, budget_with(1))->appraise(lines, {});
  const auto expected = explore("simplified", 132, {5}, budget_with(1))
                            ->appraise(std::vector<Line>{{}, {11}, {9}}, {});
  CHECK(found.front().outcome == Outcome::kP);
  for (std::size_t i = 0; i < lines.size(); ++i)
    CHECK(found.at(i).winning_moves == expected.at(i).winning_moves);
}

TEST_CASE("explore: options of classic and euclid agree with the plain search") {
  for (const Numbers& numbers : {Numbers{2, 3}, {4, 5}, {5, 7}, {6, 9, 20}, {9, 10, 12, 13}}) {
    check_options(*explore_classic(numbers, budget_with(2)), Classic(), Monoid(numbers));
  }
  for (const Sheet& sheet : {Sheet({5, 3}), Sheet({8, 6}), Sheet({7, 7}), Sheet({4, 10, 26})}) {
    const Euclid game(mask_of(sheet));
    check_options(*euclid_explorer(sheet, budget_with(1)), game, game.start());
  }
}

TEST_CASE("explore: the pairing of {8, 12} shows in its options") {
  const auto explorer = explore_classic({8, 12}, budget_with(1), 100);
  const MoveList options = explorer->options({}, 6);
  CHECK(options.more);
  std::vector<Number> replies;
  for (const Number move : options.moves) {
    replies.push_back(
        explorer->appraise(std::vector<Line>{{move}}, {false, true})[0].winning_moves.at(0));
  }
  CHECK(replies == std::vector<Number>{3, 2, 6, 7, 4, 5});
}

TEST_CASE("euclid: the gcd argument agrees with both searches") {
  Random random(62);
  for (int round = 0; round < 200; ++round) {
    const int step = random.between(1, 9);
    std::vector<Number> numbers(random.between(2, 5));
    for (Number& x : numbers) x = step * random.between(1, 14);
    const Sheet sheet(numbers);
    const Euclid game(mask_of(sheet));
    const Answer plain = PlainSearch(game).solve(game.start());
    for (const Method method : {Method::kTheorem, Method::kSearch}) {
      const Answer answer = solve_euclid(sheet, method, budget_with(2));
      CHECK(answer.nim == plain.nim);
      CHECK(answer.winning_moves == plain.winning_moves);
    }
    Sheet played = sheet;
    Number length = 0;
    for (auto moves = played.moves(); !moves.empty(); moves = played.moves(), ++length) {
      played.write(moves[random.word() % moves.size()]);
    }
    CHECK(length == sheet.moves_left());
    CHECK(played.numbers().front() == sheet.gcd());
  }
}

TEST_CASE("euclid: numbers up to 10^18") {
  const Sheet sheet({Sheet::kLargestNumber, Sheet::kLargestNumber - 1});
  CHECK(sheet.moves_left() == Sheet::kLargestNumber - 2);
  const Answer answer = solve_euclid(sheet, Method::kAuto, budget_with(1));
  CHECK(answer.outcome == Outcome::kP);
  CHECK(answer.method() == "theorem:gcd");
  CHECK_THROWS_AS(check_euclid(sheet, Method::kSearch), BadInput);
  CHECK_THROWS_AS(Sheet({1, Sheet::kLargestNumber + 1}), BadInput);
  CHECK_THROWS_AS(Sheet({0, 3}), BadInput);
  CHECK_THROWS_AS(Sheet({3}), BadInput);
}

TEST_CASE("tree: the talk's trees") {
  CHECK(values_drawn(simplified_tree(2)) == Numbers{1, 0});
  CHECK(values_drawn(simplified_tree(3)) == Numbers{0, 1, 1});
  CHECK(values_drawn(simplified_tree(4)) == Numbers{3, 1, 2, 0});
  CHECK(simplified_tree(4).nodes[0].option_values == std::set{0, 1, 2});
}

TEST_CASE("tree: merged, cut short, or only a strategy") {
  // The positions of n = 12 are counted by the sum of OEIS A124506.
  CHECK(simplified_tree(12, {.merge = true}).nodes.size() == 170);
  const GameTree shallow = simplified_tree(13, {.depth = 1});
  CHECK(shallow.nodes.size() == 13);
  CHECK(shallow.nodes[0].nim == 5);
  CHECK(shallow.nodes.back().cut);

  const auto explorer = explore("simplified", 13, {}, budget_with(1));
  const GameTree strategy = grow_tree(*explorer, {.merge = true, .strategy = true});
  CHECK(strategy.nodes[0].edges.at(0).move == 5);
  for (const GameTree::Node& node : strategy.nodes) {
    CHECK(node.edges.size() == (node.nim == 0 ? explorer->options(node.line, 99).moves.size() : 1));
    for (const auto& edge : node.edges)
      CHECK((strategy.nodes[edge.to].nim == 0) != (node.nim == 0));
  }
}

TEST_CASE("tree: one too large to read is refused with a hint") {
  CHECK(contains(error_of<TooLarge>([] { simplified_tree(127); }), "`depth`"));
  CHECK(contains(error_of<TooLarge>([] { grow_tree(*explore_classic({4}, budget_with(1)), {}); }),
                 "infinitely many"));
}

}  // namespace
}  // namespace sylver::test
