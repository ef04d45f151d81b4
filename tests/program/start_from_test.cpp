#include <algorithm>
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "sylver/results/manifest.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// Leaves three tables in old/, of which two are of the job of new.toml.
void sweep_sources(const TempFolder& folder) {
  write_file(folder / "full.toml",
             "game = 'simplified'\nn = '2..20'\nnim-to = 15\ndouble-check = true\n");
  write_file(folder / "scan.toml",
             "game = 'simplified'\nn = '19..24'\ntable-to = 2\nopenings = 7\n");
  write_file(folder / "other.toml", "game = 'simplified'\nn = '2..30'\nmisere = true\n");
  REQUIRE(sylver(folder, "sweep full.toml scan.toml other.toml --out old").status == 3);
  write_file(folder / "old/notes.json", "[]");
  write_file(folder / "new.toml",
             "game = 'simplified'\nn = '2..21'\ntable-to = 20\nnim-to = 15\nstart-from = 'old'\n");
}

TEST_CASE("start-from: the rows of the same job are taken, with their checks and their source") {
  const TempFolder folder;
  sweep_sources(folder);
  // A short sweep that had computed its own rows would compute them again.
  for (int run = 0; run < 2; ++run) {
    output_of(folder, "sweep new.toml");
    const Json manifest = Json::parse(read_file(folder / "results/new.json"));
    CHECK(manifest["runs"].back()["steps"].empty());
    // The move 7 wins n = 20 and makes 21 a sum, so it wins n = 21 by the same table.
    CHECK(manifest["double_checked"] == Json{{"winners", "2..21"}, {"nim", "2..15"}});
    CHECK(manifest["sources"].size() == 2);
    CHECK(manifest["sources"][0]["file"] == "full.json");
  }
  CHECK(read_file(folder / "results/new.csv") ==
        output_of(folder, "table simplified --n 2..21 --table-to 20 --nim-to 15"));
}

TEST_CASE("start-from: the openings that a source has answered are not tried") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = 'simplified'\nn = 39\ntable-to = 2\n");
  REQUIRE(sylver(folder, "sweep a.toml --out whole --openings 39").status == 0);
  REQUIRE(sylver(folder, "sweep a.toml --out first --openings 15").status == 3);
  REQUIRE(sylver(folder, "sweep a.toml --out rest --openings 39 --start-from first").status == 0);
  const auto manifest = [&](const char* out) {
    return Json::parse(read_file(folder / out / "a.json"));
  };
  const auto steps = [&](const char* out) { return manifest(out)["runs"][0]["steps"].size(); };
  CHECK(steps("first") + steps("rest") == steps("whole"));
  CHECK(manifest("rest")["rows"][0]["outcome"] == "P");
  CHECK(read_file(folder / "rest/a.csv") == read_file(folder / "whole/a.csv"));
}

TEST_CASE("start-from: single openings count, also from a CSV that has no manifest") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = 'simplified'\nn = 13\ntable-to = 2\nopenings = 7\n");
  output_of(folder, "table simplified 4 --n 13 --out parts");
  write_file(folder / "parts/five.csv", output_of(folder, "table simplified 5 --n 13"));
  // A row without its move, and an assumed one, are no rows of a sweep.
  write_file(folder / "parts/vague.csv",
             "game,n,winner,winning_move,checked\nsimplified,19,A,,\nsimplified,21,A,7,assumed\n");
  output_of(folder, "sweep a.toml --start-from parts");
  const Json manifest = Json::parse(read_file(folder / "results/a.json"));
  CHECK(manifest["runs"][0]["steps"].empty());
  CHECK(manifest["rows"][0]["taken_from"][0][0] == "five.csv");
  CHECK(contains(output_of(folder, "known simplified --from results"), "once,five.csv,"));

  output_of(folder, "sweep a.toml --n 19..21:2 --out other --start-from parts/vague.csv");
  CHECK_FALSE(contains(read_file(folder / "other/a.json"), "taken_from"));
  CHECK(contains(read_file(folder / "other/a.csv"), "simplified,19,A,,5,false"));
}

TEST_CASE("start-from: a source that is missing, unfit or contradicted changes nothing") {
  const TempFolder folder;
  sweep_sources(folder);
  for (const auto& [source, cause] : {std::pair("nowhere", "nowhere is missing"),
                                      {"old/other.csv", "its rules differ"},
                                      {"old/notes.json", "not a complete manifest"},
                                      {"full.toml", "full.json is missing"}}) {
    const Exit exit = sylver(folder, std::string("sweep new.toml --start-from ") + source);
    CHECK(exit.status == 2);
    CHECK(contains(exit.err, cause));
  }

  Manifest wrong = Manifest::parse(read_file(folder / "old/full.json"), "", [](const auto&) {});
  wrong["rows"][11]["winning_moves"] = {6};
  write_file(folder / "old/wrong.json", wrong.text());
  const Exit exit = sylver(folder, "sweep new.toml");
  CHECK(exit.status == 1);
  CHECK(contains(exit.err, "wrong.json"));
  CHECK_FALSE(fs::exists(folder / "results/new.csv"));
}

TEST_CASE("start-from: a row that a check has refuted is dropped, and no copy brings it back") {
  const TempFolder folder;
  for (const char* name : {"a.toml", "b.toml"})
    write_file(folder / name, "game = 'simplified'\nn = '2..14'\n");
  output_of(folder, "sweep a.toml --out old");
  Manifest wrong = Manifest::parse(read_file(folder / "old/a.json"), "", [](const auto&) {});
  wrong["rows"][11]["winning_moves"] = {6};
  write_file(folder / "old/a.json", wrong.text());
  REQUIRE(contains(output_of(folder, "sweep b.toml --out old --start-from old"), "tablebase  6\n"));
  REQUIRE(sylver(folder, "sweep a.toml --out old --n 2..15 --double-check").status == 1);
  fs::copy(folder / "old", folder / "copy");

  for (const std::string name : {"a", "b"}) {
    const std::string out = name == "a" ? "old" : "copy";
    output_of(folder, fmt::format("sweep {0}.toml --out {1} --start-from {1}", name, out));
    CHECK(contains(read_file(folder / out / (name + ".csv")), "simplified,13,A,,5,true"));
  }
}

TEST_CASE("start-from: the night's dry run starts from the committed rows, and names the limit") {
  const TempFolder folder;
  fs::create_directory_symlink(fs::path(SYLVER_SOURCE) / "results", folder / "results");
  fs::copy(fs::path(SYLVER_SOURCE) / "configs", folder / "configs");
  const std::string plan = output_of(
      folder, "sweep configs/overnight.toml --dry-run --out night --memory 1G --time 20m");
  CHECK(std::ranges::count(plan, '\n') <= 12);
  CHECK(contains(plan, "Limit: memory stops the full tables: the table for n = 81 needs"));
  CHECK(contains(plan, "Known: winners with all moves, n = 2.."));
}

TEST_CASE("start-from: a dry run promises no table that the time does not reach") {
  const TempFolder folder;
  const std::string plan = output_of(
      folder, "table simplified --n 2..74 --nim --memory 2G --time 3m --openings 6 --dry-run");
  const std::size_t begun = plan.find("Only begun");
  REQUIRE(begun != std::string::npos);
  const std::string last = plan.substr(begun, plan.find('\n', begun) - begun);
  const std::string n = last.substr(last.rfind(' ') + 1);
  const std::string kind = contains(last, "nim") ? "new nim-values" : "new winners with all moves";
  CHECK(contains(plan, kind + ": n = 2.."));
  CHECK_FALSE(contains(plan, kind + ": n = 2.." + n));
}

}  // namespace
}  // namespace sylver::test
