#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// Runs a command that must leave something unknown.
Exit undecided(const TempFolder& folder, const std::string& command) {
  Exit exit = sylver(folder, command);
  INFO(command, ": ", exit.err);
  CHECK(exit.status == 3);
  return exit;
}

TEST_CASE("program: a bound gives a provisional outcome, which no book takes for an outcome") {
  const TempFolder folder;
  const std::string solve = "solve classic 12 27 --book b ";
  const std::string text = undecided(folder, solve + "--search-to 1200").out;
  CHECK(contains(text, "outcome        unknown\n"));
  CHECK(contains(text, "N by 30, unless a move above 1200 wins {12, 15, 21}\n"));

  const auto json =
      nlohmann::json::parse(undecided(folder, solve + "--search-to 100 --json --double-check").out);
  CHECK(json["outcome"] == "unknown");
  CHECK(json["winning_moves"].empty());
  CHECK(json["provisional"] == "N");
  CHECK(json["searched_to"] == 100);
  CHECK(json["hangs_on"].dump() == "[[12,15,21]]");
  CHECK(json["provisional_checked"] == "twice");

  const std::string list =
      undecided(folder, "positions classic 12 27 --search-to 100 --book b").out;
  CHECK(contains(list, "\n12 15 21,unknown,,12,,,3,,false,,classic,P,100,12 15 21,,once\n"));
  write_file(folder / "list.csv", list);
  output_of(folder, "book import list.csv --book other");
  for (const std::string book : {"b", "other"}) {
    const std::string facts = output_of(folder, "book export --book " + book);
    CHECK(contains(facts, "\n12 27 33,N"));
    CHECK_FALSE(contains(facts, "\n12 15 21,"));
    CHECK_FALSE(contains(facts, "\n12 27,"));
  }
  output_of(folder, "book check --book b");

  // A fact against the premise leaves nothing of the argument.
  write_file(folder / "guess.csv", "position,outcome\n12 15 21,N\n");
  output_of(folder, "book import guess.csv --book b");
  const auto later = nlohmann::json::parse(undecided(folder, solve + "--search-to 100 --json").out);
  CHECK(later["provisional"] == "unknown");
  CHECK(contains(later["reason"].get<std::string>(), "{12, 15, 21} is known to be N"));
}

TEST_CASE("program: a sweep keeps a provisional outcome, and goes on only to a higher bound") {
  const TempFolder folder;
  write_file(folder / "c.toml",
             "game = \"classic\"\nposition = \"12,n\"\nn = \"21..27:6\"\nbook = \"none\"\n");
  const auto swept = [&](int bound) {
    undecided(folder, fmt::format("sweep c.toml --search-to {}", bound));
    return read_file(folder / "results/c.csv");
  };
  const std::string first = swept(200);
  CHECK(contains(first, "unless a move above 200 wins {12, 15, 21}\",N,200,12 15 21,30,once\n"));
  CHECK(swept(100) == first);
  const std::string further = swept(300);
  CHECK(contains(further, ",N,300,12 15 21,30,once\n"));
  CHECK(contains(output_of(folder, "known classic 12 27 --from results"),
                 ",N,300,12 15 21,30,once\n"));
  CHECK_FALSE(contains(further, "above 200"));

  output_of(folder, "report results/c.csv --output r.html");
  CHECK(contains(read_file(folder / "r.html"), "The P-positions above {12, 15, 21}"));
}

TEST_CASE("program: a campaign ranks what its replies hang on, and tree draws it") {
  const TempFolder folder;
  const Exit exit =
      undecided(folder, "table classic --campaign 27 --n 2..15 --search-to 100 --book b");
  CHECK(contains(exit.out, ",12 27,unknown,12,open,,,4,21 30 42 45,N,100,12 15 21,30,once\n"));
  CHECK(contains(exit.err, "most replies hang on {12, 15, 21} (12"));
  CHECK(contains(exit.err, "{15, 27} is unknown, and provisionally P, unless a move above 100"));

  const std::string dot = output_of(folder, "tree classic 12 27 --search-to 100");
  CHECK(contains(
      dot, R"({12, 15, 21}\nprovisionally P\ntried to 102", fillcolor="#ffe2a8", peripheries=2)"));
  CHECK(contains(dot, R"([label=" 30 ", color=)"));
  CHECK(contains(dot, R"([label=" 21 "])"));
  CHECK_FALSE(
      contains(output_of(folder, "tree classic 12 27 --search-to 100 --strategy"), "{12, 27, 45}"));
}

TEST_CASE(
    "program: auto gives the thirds table one large member, and it refuses what it cannot do") {
  const TempFolder folder;
  const auto json =
      nlohmann::json::parse(output_of(folder, "solve classic 12 15 21 3001 --json --double-check"));
  CHECK(json["method"] == "thirds");
  CHECK(json["outcome"] == "N");
  check_refused(
      folder, {{"solve classic 8 14 --method thirds", "needs a gcd of 1 or 3"},
               {"solve classic 51 54 --method thirds", "a multiple of 3 up to 48"},
               {"solve classic 6 9 --method thirds --nim", "no nim-values"},
               {"solve classic 21 27 --method thirds --memory 100M", "pairs of shapes, and needs"},
               {"solve classic 36 39 --method thirds", "past the limit"},
               {"solve simplified --n 9 --search-to 5", "search-to"},
               {"positions classic 4 5 --search-to 5", "gcd is not 1"},
               {"tree classic 4 5 --search-to 5", "infinite position"},
               {"tree classic 15 27 --search-to 50 --limit 3", "too many to read"}});
}

}  // namespace
}  // namespace sylver::test
