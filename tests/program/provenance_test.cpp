// What an import keeps of a fact, and how answers name what they assume.
#include <nlohmann/json.hpp>

#include "sylver/classic/book/database.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/text/table_reader.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

using NamedCells = std::map<std::string, std::string>;

/// Gives the rows of a CSV by the cell in the column `key`.
std::map<std::string, NamedCells> rows_by(const std::string& key, const std::string& csv) {
  std::map<std::string, NamedCells> rows;
  for (TableReader table(csv, "table"); table.next();) {
    NamedCells cells;
    for (std::size_t i = 0; i < table.header().size(); ++i)
      cells[table.header()[i]] = table.cells()[i];
    rows[cells.at(key)] = cells;
  }
  return rows;
}

TEST_CASE("provenance: it lasts through any number of imports, from an export or from a book") {
  const TempFolder folder;
  output_of(folder, "solve classic 9 11 --double-check --book a");
  output_of(folder, "solve classic 8 14 --book a");
  const auto first = rows_by("position", output_of(folder, "book export --book a"));
  REQUIRE(first.at("9 11").at("checked") == "twice");
  const std::string untouched = read_file(folder / "a");

  output_of(folder, "book export --book a --output a.csv");
  output_of(folder, "book import a.csv --book b");
  output_of(folder, "book import a --book c");
  output_of(folder, "book export --book c --output c.csv");
  output_of(folder, "book import c.csv --book d");
  output_of(folder, "book import d --book e");
  CHECK(read_file(folder / "a") == untouched);
  for (const std::string book : {"b", "c", "d", "e"}) {
    INFO(book);
    const auto later = rows_by("position", output_of(folder, "book export --book " + book));
    for (const auto& entry : first) {
      const NamedCells& row = later.at(entry.first);
      CHECK(row.at("checked") == "assumed");
      for (const std::string column : {"method", "source", "checked"})
        CHECK(row.at("origin_" + column) == entry.second.at(column));
    }
  }
  CHECK(contains(output_of(folder, "solve classic 9 11 --book e"),
                 "assuming that {9, 11} is won by 13, from d (by search, checked twice, sylver "));
  output_of(folder, "book check 9 11 --book e");
  CHECK_FALSE(contains(output_of(folder, "solve classic 9 11 --book e"), "assum"));
}

TEST_CASE("provenance: every form of an answer names what it assumes") {
  const TempFolder folder;
  write_file(folder / "guess.csv", "position,outcome\n12 15 21,P\n");
  output_of(folder, "book import guess.csv --book b");
  write_file(folder / "s.toml", "game = 'classic'\nposition = '15 n'\nn = 21\nbook = 'b'\n");
  // The first of these stores {15, 21}, so the others reach the guess through that fact.
  for (const std::string command :
       {"solve classic 15 21", "solve classic 15 21 --json", "table classic 15 n --n 21",
        "sweep s.toml", "book list 15 21", "book export 15 21"}) {
    INFO(command);
    CHECK(contains(output_of(folder, command + " --book b"),
                   "assuming that {12, 15, 21} is P, from guess.csv"));
  }
  CHECK(rows_by("n", read_file(folder / "results/s.csv")).at("21").at("assumes") ==
        "assuming that {12, 15, 21} is P, from guess.csv");
  fs::copy(folder / "results/s.csv", folder / "copy.csv");
  for (const std::string command :
       {"conjecture results/s.csv --claim 'A wins'", "conjecture results/s.csv --json",
        "compare results/s.csv results/s.csv", "export results/s.csv --format bfile",
        "export results/s.csv --format markdown --column winner", "report results/s.csv",
        "known classic 15 21 --from results", "known classic 15 21 --from copy.csv"}) {
    INFO(command);
    CHECK(contains(output_of(folder, command), "assuming that {12, 15, 21} is P, from guess.csv"));
  }
  const auto assumes = nlohmann::json::parse(R"([{"generators": [12, 15, 21], "outcome": "P",
      "nim": 0, "winning_moves": [], "moves_complete": true, "source": "guess.csv",
      "origin": null}])");
  CHECK(nlohmann::json::parse(output_of(folder, "solve classic 15 21 --json --book b"))
            .at("assumes") == assumes);
  CHECK(nlohmann::json::parse(read_file(folder / "results/s.json")).at("rows")[0].at("assumes") ==
        assumes);
  CHECK_FALSE(contains(output_of(folder, "table classic 4 n --n 5 --book b"), "assum"));
}

TEST_CASE("provenance: the premises that a table names are read back") {
  const std::vector<Premise> premises = {
      {.position = {4, 5},
       .winning_moves = {11},
       .moves_complete = true,
       .nim = 3,
       .source = "a, b.csv"},
      {.position = {4, 6}, .is_p = true, .moves_complete = true, .nim = 0, .source = "c (2).csv"},
      {.position = {9, 10}, .winning_moves = {12, 13}, .source = "d"},
      {.position = {16}, .source = "e"}};
  CHECK(premises_in_cell(assuming(premises, kAllPremises)) == premises);
  Answer answer;
  assume(answer, premises);
  CHECK(premises_in_row(with_assumptions(Json::object(), answer)) == premises);
  for (const char* other : {"", "RH", "assuming that {4, 5} is odd, from a",
                            "assuming that {x} is P, from a", "assuming that {4} is N"})
    CHECK(premises_in_cell(other).empty());
}

TEST_CASE("provenance: a strategy names the replies that are assumed") {
  const TempFolder folder;
  write_file(folder / "list", "8 14 17 26\n");
  output_of(folder, "book import list --outcome P --book b");
  const auto rows = rows_by("move", output_of(folder, "book strategy 8 14 --book b"));
  CHECK(rows.at("17").at("assumes") == "assuming that {8, 14, 17, 26} is P, from list");
}

TEST_CASE("provenance: a file's own words stay text") {
  const TempFolder folder;
  write_file(folder / "a.csv",
             "position,outcome,Method,Source\n4 6,P,=1+1,\"O'Neil, \"\"notes\"\"\n2002\"\n");
  output_of(folder, "book import a.csv --book b");
  output_of(folder, "book export --book b --output b.csv");
  CHECK(contains(read_file(folder / "b.csv"), ",'=1+1,"));
  output_of(folder, "book import b.csv --book c");
  CHECK(contains(output_of(folder, "solve classic 4 6 --book c"),
                 "from b.csv (by =1+1, O'Neil, \"notes\" 2002)"));
}

TEST_CASE("provenance: the books of each version open whole, and can be imported") {
  for (const char* version : {"1", "2"}) {
    INFO(version);
    const TempFolder folder;
    const fs::path samples = fs::path(SYLVER_SOURCE) / "tests/formats" / version;
    fs::copy(samples / "book.sqlite", folder / "old");
    output_of(folder, "book import old --book b");
    CHECK(read_file(folder / "old") == read_file(samples / "book.sqlite"));
    const auto imported = rows_by("position", output_of(folder, "book export --book b"));
    for (const auto& entry : rows_by("position", read_file(samples / "book.csv")))
      CHECK(imported.at(entry.first).at("outcome") == entry.second.at("outcome"));

    // An import with origins changes the version, and loses nothing.
    const std::string before = output_of(folder, "book list --book old");
    if (*version == '2') CHECK(before == read_file(samples / "book.csv"));
    write_file(folder / "new.csv", "position,outcome,checked\n16 26 88,P,twice\n");
    output_of(folder, "book import new.csv --book old");
    CHECK(Database(folder / "old", {}).integer("PRAGMA user_version") == 2);
    CHECK(output_of(folder, "book list --book old").starts_with(before));
    output_of(folder, "book withdraw --source new.csv --book old");
    CHECK(output_of(folder, "book list --book old") == before);
  }
}

TEST_CASE("provenance: a book that cannot be imported is named, and nothing is added") {
  const TempFolder folder;
  output_of(folder, "solve classic 4 5 --book a");
  output_of(folder, "solve classic 4 7 --book b");
  const std::string before = read_file(folder / "b");
  check_refused(folder, {{"book import ./b --book b", "the book that is imported into"},
                         {"book import a --outcome P --book b", "its own outcomes"},
                         {"compare a b", "is a database"}});
  Database(folder / "foreign", {}).run("CREATE TABLE mine (x)");
  CHECK(contains(sylver(folder, "book import a foreign --book b").err, "another program"));
  Database(folder / "a", {}).run("UPDATE facts SET outcome = 'P'");
  CHECK(contains(sylver(folder, "book import a --book b").err, "the book a is damaged"));
  CHECK(read_file(folder / "b") == before);
}

TEST_CASE("provenance: the committed export says of each witness what its campaign says") {
  const TempFolder folder;
  const fs::path results = fs::path(SYLVER_SOURCE) / "results";
  output_of(folder, "book import --book b " + (results / "book/book.csv").string());
  const auto book = rows_by("position", output_of(folder, "book export --book b"));
  int witnesses = 0;
  for (const int opening : {16, 18, 24, 27, 32, 36}) {
    const std::string csv = read_file(results / fmt::format("campaign-{}.csv", opening));
    for (const auto& entry : rows_by("reply", csv)) {
      const NamedCells& row = entry.second;
      if (row.at("witness").empty()) continue;
      const NamedCells& fact = book.at(row.at("witness"));
      CHECK(fact.at("origin_method") == row.at("method"));
      CHECK(fact.at("origin_checked") == row.at("checked"));
      CHECK(fact.at("origin_source").starts_with("sylver "));
      ++witnesses;
    }
  }
  CHECK(witnesses > 100);
}

}  // namespace
}  // namespace sylver::test
