// moves, positions, tree, play and euclid. The games are the worked examples of the 2016 talk.
#include <set>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// Plays with one word a line, and checks that the parts are said in this order.
void check_game(const std::string& game, std::string words,
                std::initializer_list<std::string_view> parts) {
  const TempFolder folder;
  std::replace(words.begin(), words.end(), ' ', '\n');
  const Exit played = sylver(folder, "play " + game, words);
  INFO(played.out, played.err);
  CHECK(played.status == 0);
  std::size_t at = 0;
  for (const std::string_view part : parts) {
    at = played.out.find(part, at);
    REQUIRE_MESSAGE(at != std::string::npos, std::string(part));
  }
}

TEST_CASE("play: the worked examples") {
  check_game("simplified --n 10 --against person", "4 5 6 3 2",
             {"in play: 2 3 5 6 7 9 10\n", "in play: 2 3 6 7\n", "in play: 2 3 7\n", "in play: 2\n",
              "in play: nothing\n", "B has no move", "A wins"});
  for (const std::string game : {"knockout", "knockout-strict"}) {
    check_game(game + " --n 6 --against person", "4 5", {"A must knock out 6", "B wins"});
    for (const char* move : {"2", "3", "6"}) {
      check_game(game + " --n 6 --against person", move, {"knocks out 6", "B wins"});
    }
  }
  check_game("classic --against person", "5 4 11 6 7 2 3",
             {"in play: 1 2 3 6 7 11\n", "B must name 1", "A wins"});
  check_game("euclid 5 3 --against person", "2 1 4", {"1 2 3 4 5\n", "B has no move", "A wins"});
  check_game("euclid 8 6 --against person", "2 4", {"2 4 6 8\n", "A has no move", "B wins"});
  check_game("euclid 7 7 --against person", "", {"A has no move", "B wins"});
}

TEST_CASE("play: the engine never loses a won position against a random player") {
  const TempFolder folder;
  Random random(65);
  for (int round = 0; round < 50; ++round) {
    const int least = random.between(4, 9);
    const std::array games = {
        fmt::format("simplified --n {}", random.between(2, 26)),
        fmt::format("knockout --n {}", random.between(2, 26)),
        fmt::format("knockout-strict --n {}", random.between(2, 26)),
        fmt::format("classic {} {} {}", least, least + 1, random.between(9, 30)),
        fmt::format("euclid {} {}", random.between(1, 30), random.between(1, 30))};
    const std::string& game = games.at(round % games.size());
    const bool first_wins = contains(output_of(folder, "solve --json " + game), R"("outcome":"N")");
    // The program asks again after an illegal number. 1 would end classic at once.
    std::string moves;
    for (int i = 0; i < 3000; ++i)
      moves += fmt::format("{}\n", random.between(game == games.back() ? 1 : 2, 72));
    const Exit played = sylver(
        folder, fmt::format("play {} --time 10m --first {}", game, first_wins ? "engine" : "me"),
        moves);
    INFO(game);
    CHECK(played.out.ends_with("You lose.\n"));
    CHECK_FALSE(contains(played.out, "guessing"));
  }
}

TEST_CASE("play: illegal moves, hints, undo and the end of input") {
  check_game("simplified --n 13", "undo hint 14 x 5 10 undo",
             {"nothing to undo", "5 wins", "not in 2..13", "'x' is not a move", "A (you) plays 5",
              "10 = 5 + 5", "Took back 5 and", "unfinished"});
  check_game("euclid 5 3 --against person", "3 1 quit",
             {"already on the sheet", "not the difference", "unfinished"});
  check_game("classic --first engine", "1", {"(the engine) plays 5", "names 1 loses", "You lose"});
  check_game("classic 16 --first engine --time 10ms", "", {"guessing"});
  check_game("simplified --n 124 --time 10ms", "hint", {"guessing"});
}

TEST_CASE("play: reasons, levels and the review") {
  check_game("simplified --n 13", "hint 7 review",
             {"5 wins. It knocks out 10 = 5 + 5. Then you can answer every move: 2 by 3, 3 by 2",
              "A played 7, but 5 would have won", "unfinished"});
  check_game("simplified --n 10 --against person", "4 5 6 3 2",
             {"it knocks out 9 = 4 + 5 and 10 = 5 + 5", "Review: The game turned", "A wins"});
  const TempFolder folder;
  std::set<std::string> games;
  for (int seed = 0; seed < 8; ++seed) {
    games.insert(output_of(
        folder,
        fmt::format("play simplified --n 13 --first engine --level careless --seed {}", seed)));
  }
  CHECK(games.size() > 1);
  check_refused(folder, {{"play simplified --n 13 --level perfekt", "perfect"},
                         {"play simplified --n 13 --level fair --against person", "not playing"}});
}

TEST_CASE("play: the openings of euclid") {
  check_game("euclid --against person --seed 1", "51 8 6 2 4",
             {"from 1 to 50", "chose 8", "chose 6", "coin toss", "B wins"});
  check_game("euclid --seed 1", "7", {"You chose 7", "The engine chose", "coin toss"});
  check_game("euclid --start practice --seed 1", "perhaps no",
             {"The numbers are", "start?", "start?", "A (the engine) moves first"});
}

TEST_CASE("program: moves and positions") {
  const TempFolder folder;
  CHECK(sylver(folder, "moves simplified --n 4").out ==
        "move,outcome,nim,replies,replies_complete,method,position,game\n"
        "2,N,1,3,true,tablebase,3,simplified\n3,N,2,2,true,tablebase,2 4,simplified\n"
        "4,P,0,,true,tablebase,2 3,simplified\n");
  CHECK(sylver(folder, "positions simplified --n 4 --nim 2").out ==
        "position,outcome,nim,multiplicity,genus,frobenius,game\n3 5 7,N,2,3,3,4,simplified\n");
  CHECK(contains(sylver(folder, "positions classic 3 4 --outcome P --nim --format gap").out,
                 "positions := [\n  NumericalSemigroup(2,3),  # P, nim-value 0\n"));
  CHECK(sylver(folder, "positions simplified --n 4 --by outcome").out ==
        "outcome,count,game\nP,2,simplified\nN,4,simplified\n");
  CHECK(sylver(folder, "positions knockout-strict --n 9 --frobenius 8 --count").out ==
        "count\n0\n");
  check_refused(folder, {{"positions simplified --n 127", "needs about"},
                         {"positions classic 8 12", "--bound"},
                         {"moves euclid", "name the numbers"},
                         {"positions euclid 5 3", "not semigroups"},
                         {"tree simplified --n 2..5", "one n"}});
}

TEST_CASE("program: a tree as DOT and SVG, with a title that stays text") {
  const TempFolder folder;
  const std::string dot = sylver(folder, "tree simplified --n 4").out;
  CHECK(contains(dot, R"({2,3,4}\nmex{0,1,2} = 3)"));
  CHECK(contains(dot, R"({2,4}\nmex{0,1} = 2)"));
  REQUIRE(sylver(folder, R"(tree classic 3 4 --output t.svg --title <script>"\N%&lt;\)").status ==
          0);
  CHECK(contains(read_file(folder / "t.svg"), R"(&lt;script&gt;&quot;\N%&amp;lt;\<)"));
  CHECK(sylver(folder, "tree euclid 5 3 --format pdf").out.starts_with("%PDF"));
}

TEST_CASE("program: euclid, solved and swept") {
  const TempFolder folder;
  CHECK(contains(sylver(folder, "solve euclid 5 3 --json").out,
                 R"("outcome":"N","winner":"A","nim":1,"winning_moves":[2],"moves_complete":true,)"
                 R"("gcd":1,"moves_left":3,"written":[1,2,4])"));
  CHECK(contains(sylver(folder, "solve euclid 10^18 6").out, "499999999999999998"));
  CHECK(sylver(folder, "solve euclid 1000000000000000001 6").status == 2);

  // {2, 4} and {2, 6} are one semigroup, and two sheets.
  write_file(folder / "mine.csv", "position,winner\n2 4,B\n2 6,A\n");
  write_file(folder / "pairs.toml", "game = 'euclid'\nn = '1..8'\nexpect = 'mine.csv'\n");
  CHECK(sylver(folder, "sweep pairs.toml").status == 0);
  CHECK(contains(read_file(folder / "results/pairs.csv"),
                 "\neuclid,8,B,0,,true,search,6 8,P,2,2,6\n"));
  write_file(folder / "mine.csv", "position,winner\n2 4,A\n");
  CHECK(sylver(folder, "compare results/pairs.csv mine.csv").status == 1);
}

}  // namespace
}  // namespace sylver::test
