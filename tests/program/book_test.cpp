#include <csignal>
#include <deque>
#include <nlohmann/json.hpp>
#include <regex>

#include "sylver/classic/book/database.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

nlohmann::json solved_from_book(const TempFolder& folder, const std::string& position) {
  return nlohmann::json::parse(output_of(folder, "solve classic --json --book b " + position));
}

/// The book `b` then says that {9, 10, 12} is P, which is wrong.
void import_wrong_fact(const TempFolder& folder) {
  write_file(folder / "wrong.csv", "position,outcome\n9 10 12,P\n");
  output_of(folder, "book import wrong.csv --book b");
}

TEST_CASE("program: a solved position, its witness and the witness's parents come from the book") {
  const TempFolder folder;
  CHECK(solved_from_book(folder, "9 11")["method"] == "search");
  CHECK(solved_from_book(folder, "9 11")["method"] == "book");
  CHECK(solved_from_book(folder, "9 11 13")["outcome"] == "P");
  const auto parent = solved_from_book(folder, "11 13");
  CHECK(parent["method"] == "book");
  CHECK(parent["winning_moves"][0] == 9);
  // The book has only one winning move, and a forced method is never skipped.
  CHECK(solved_from_book(folder, "9 11 --all")["method"] == "search");
  CHECK(solved_from_book(folder, "9 11 --all")["method"] == "book");
  CHECK(solved_from_book(folder, "9 11 --method search")["method"] == "search");
  CHECK(solved_from_book(folder, "9 11 --double-check")["method"] == "search");
  CHECK(contains(output_of(folder, "book list 9 11 --book b"), ",twice,"));

  output_of(folder, "solve classic 10 26 --method shifts --book b");
  CHECK(solved_from_book(folder, "8 10 14")["method"] == "book");
}

TEST_CASE("program: only solve, moves, positions and play use the user's book unasked") {
  const auto makes_book = [](const std::string& command, const std::string& book = "",
                             const std::string& file = "sylver/book.sqlite") {
    const TempFolder folder;
    write_file(folder / "s.toml", "game = 'classic'\nposition = '{4, n}'\nn = '5..7'\n");
    const std::string with_setting = "/usr/bin/env SYLVER_BOOK=" + book;
    CHECK(Process(folder.path(), command, std::nullopt, "quit\n", with_setting).wait().status == 0);
    return fs::exists(folder / file);
  };
  for (const std::string command : {"solve classic 4 5", "moves classic 4 5",
                                    "positions classic 4 6", "play classic 4 5 --first engine"}) {
    INFO(command);
    CHECK(makes_book(command));
    CHECK_FALSE(makes_book(command, "none"));
    CHECK_FALSE(makes_book(command + " --book none"));
    CHECK(makes_book(command, "other", "other"));
  }
  for (const std::string command : {"table classic 4 n --n 5..7", "sweep s.toml"}) {
    INFO(command);
    CHECK_FALSE(makes_book(command));
    CHECK_FALSE(makes_book(command, "other", "other"));
    CHECK(makes_book(command + " --book other", "", "other"));
  }
  CHECK_FALSE(makes_book("solve simplified --n 9"));
}

TEST_CASE("program: every output marks what rests on an imported fact") {
  const TempFolder folder;
  import_wrong_fact(folder);
  CHECK(contains(output_of(folder, "solve classic 9 10 --book b"), "(assumed)"));
  CHECK(solved_from_book(folder, "9 12")["assumed"] == true);
  CHECK(contains(output_of(folder, "book export --book b"), "9 12,N,10,,false,true,"));

  write_file(folder / "s.toml",
             "game = 'classic'\nposition = '{9, n}'\nn = '10..12'\nbook = 'b'\n");
  for (int run = 0; run < 2; ++run) {
    output_of(folder, "sweep s.toml");
    CHECK(contains(read_file(folder / "results/s.csv"), "classic,10,A,,12,false,book+assumed,"));
  }
  const std::string mark = "rest on assumed facts: 2";
  for (const std::string command :
       {"compare results/s.csv results/s.csv", "conjecture results/s.csv",
        "report results/s.csv --claim 'A wins'", "export results/s.csv --format bfile"}) {
    INFO(command);
    CHECK(contains(output_of(folder, command), mark));
  }
  CHECK(contains(output_of(folder, "conjecture results/s.csv --json"), "\"assumed_rows\":2"));
  CHECK(contains(output_of(folder, "export results/s.csv --format latex --column winner"),
                 "assumed"));
  CHECK(contains(output_of(folder, "book withdraw 9 10 12 --book b"), "{9, 12} is won by 10"));
  output_of(folder, "sweep s.toml");
  CHECK_FALSE(contains(read_file(folder / "results/s.csv"), "assumed"));
  CHECK_FALSE(contains(output_of(folder, "book list --book b"), "wrong.csv"));
}

TEST_CASE("program: a run that goes on keeps no row that rests on a withdrawn fact") {
  const TempFolder folder;
  import_wrong_fact(folder);
  write_file(folder / "list", "9 10 12\n16\n");
  write_file(folder / "s.toml", "game = 'classic'\nfile = 'list'\ntime = '0.3s'\n");
  for (const std::string command : {"sweep s.toml", "solve classic --file list --time 0.3s"}) {
    CHECK(sylver(folder, command + " --book b").status == 3);
    const Exit again = sylver(folder, command + " --book none");
    CHECK(again.status == 3);
    CHECK(contains(again.out + read_file(folder / "results/s.csv"), ",9 10 12,N,"));
    CHECK_FALSE(contains(again.out, "assumed"));
  }
}

TEST_CASE("program: a count of positions says that it rests on assumed facts") {
  const TempFolder folder;
  write_file(folder / "list", "6 9\n");
  output_of(folder, "book import list --outcome P --book b");
  CHECK(contains(sylver(folder, "positions classic 6 9 --bound 9 --count --book b").err,
                 "rest on assumed facts"));
}

TEST_CASE("program: a wrong import fails its check, and never enters a certificate") {
  const TempFolder folder;
  for (const std::string command : {"book check", "solve classic 9 10 12 --method search",
                                    "prove classic 9 10 12 --output c.cert"}) {
    fs::remove(folder / "b");
    import_wrong_fact(folder);
    const Exit exit = sylver(folder, command + " --book b");
    INFO(command, ": ", exit.out, exit.err);
    CHECK(exit.status == 1);
    CHECK(contains(exit.out + exit.err, "from wrong.csv"));
    CHECK(contains(exit.out + exit.err, "is won by 11"));
  }
  output_of(folder, "book withdraw --source ./wrong.csv --book b");
  output_of(folder, "verify c.cert --book b");
  CHECK(contains(output_of(folder, "book list 9 10 12 --book b"), ",certified,"));
}

TEST_CASE("program: an import takes the positions of no other game, and of no other rules") {
  const TempFolder folder;
  for (const std::string game :
       {"simplified --misere", "simplified --forbid 7", "knockout-strict"}) {
    write_file(folder / "other.csv",
               output_of(folder, "positions " + game + " --n 12 --outcome P"));
    check_refused(folder, {{"book import other.csv --book b", "different games"}});
  }
  CHECK(solved_from_book(folder, "2 5")["outcome"] == "N");
  write_file(folder / "plain.csv", output_of(folder, "positions simplified --n 12"));
  CHECK(contains(output_of(folder, "book import plain.csv --book c"), "Positions read: 170."));
  CHECK(contains(output_of(folder, "book check --book c"), "Confirmed: 170. Contradicted: 0."));
}

TEST_CASE(
    "program: a withdrawal takes the assumed facts first, and says what goes and what stays") {
  const TempFolder folder;
  import_wrong_fact(folder);
  CHECK(sylver(folder, "book check --book b").status == 1);
  const std::string told = output_of(folder, "book withdraw 9 10 12 --book b");
  CHECK(
      told.starts_with("Withdrawn: {9, 10, 12} is P (by import+assumed, from wrong.csv)\n"
                       "Kept: {9, 10, 12} is won by 11"));
  CHECK(solved_from_book(folder, "9 10 12")["method"] == "book");
  CHECK(solved_from_book(folder, "9 10 11 12")["method"] == "book");
  CHECK(contains(output_of(folder, "book withdraw 9 10 12 --book b"),
                 "Withdrawn: {9, 10, 11, 12} is P"));
}

TEST_CASE("program: two imported files of one name are two sources") {
  const TempFolder folder;
  write_file(folder / "x/list.csv", "4 6\n");
  write_file(folder / "y/list.csv", "4 6\n8 12\n");
  output_of(folder, "book import x/list.csv --outcome P --book b");
  check_refused(folder, {{"book withdraw --source y/list.csv --book b", "no such fact"}});
  const std::string before = output_of(folder, "book list --book b");
  output_of(folder, "book import y/list.csv --outcome P --book b");
  CHECK(contains(output_of(folder, "book withdraw --source y/list.csv --book b"), "{8, 12}"));
  CHECK(output_of(folder, "book list --book b") == before);
}

TEST_CASE("program: a source that may mean two files is refused") {
  const TempFolder folder;
  write_file(folder / "x/list.csv", "4 6\n");
  write_file(folder / "list.csv", "8 12\n");
  output_of(folder, "book import x/list.csv list.csv --outcome P --book b");
  check_refused(folder, {{"book withdraw --source list.csv --book b", "give ./list.csv"}});
  CHECK(contains(output_of(folder, "book withdraw --source ./list.csv --book b"), "{8, 12}"));
  CHECK(contains(output_of(folder, "book withdraw --source x/list.csv --book b"), "{4, 6}"));
}

TEST_CASE("program: an import refuses a table of ours that has lost the name of its game") {
  const TempFolder folder;
  write_file(folder / "k.csv", output_of(folder, "positions knockout-strict --n 9 --outcome P"));
  write_file(folder / "k.md", output_of(folder, "export k.csv --format markdown"));
  // Release 0.1 wrote the next two.
  write_file(folder / "p.csv",
             "position,outcome,nim,multiplicity,genus,frobenius\n4 6 7,P,,4,5,9\n");
  write_file(folder / "m.csv",
             "move,outcome,nim,replies,replies_complete,method,position\n"
             "6,N,2,7,true,tablebase,2 3 7\n");
  check_refused(folder, {{"book import k.md --book b", "knockout-strict"},
                         {"book import p.csv --book b", "does not say which game"},
                         {"book import m.csv --book b", "does not say which game"}});
}

TEST_CASE("program: an export comes back whole, and assumed until it is checked") {
  const TempFolder folder;
  output_of(folder, "solve classic 9 10 12 --all --nim --book a");
  output_of(folder, "book export --book a --output a.csv");
  output_of(folder, "book import a.csv --book b");
  const auto assumed = solved_from_book(folder, "9 10 12 --all --nim");
  CHECK(assumed["method"] == "book+assumed");
  CHECK(assumed["winning_moves"] == nlohmann::json({11, 13, 14, 17}));
  CHECK(assumed["nim"] ==
        nlohmann::json::parse(output_of(folder, "solve classic 9 10 12 --nim --json"))["nim"]);
  CHECK(contains(output_of(folder, "book check --book b"), "Confirmed: 5. Contradicted: 0."));
  CHECK(solved_from_book(folder, "9 10 12 --all --nim")["method"] == "book");
}

TEST_CASE("program: the committed export answers a reply to 16") {
  const TempFolder folder;
  output_of(folder, "book import --book b " SYLVER_SOURCE "/results/book/book.csv");
  const auto found = solved_from_book(folder, "16 26");
  CHECK(found["method"] == "book+assumed");
  CHECK(found["winning_moves"][0] == 88);
}

TEST_CASE("program: a book of version 1 opens whole") {
  const TempFolder folder;
  fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1/book.sqlite", folder / "b");
  // Release 0.1 wrote no column from `game` on.
  const std::regex game_cell(",(game|classic),.*\n");
  CHECK(std::regex_replace(output_of(folder, "book list --book b"), game_cell, "\n") ==
        read_file(fs::path(SYLVER_SOURCE) / "tests/formats/1/book.csv"));
  CHECK(solved_from_book(folder, "4 11")["method"] == "book");
}

TEST_CASE("program: bad input leaves the book as it was") {
  const TempFolder folder;
  output_of(folder, "solve classic 4 5 --book b");
  const std::string before = read_file(folder / "b");
  write_file(folder / "sum.csv", "position,outcome,winning_moves\n4 6,P,\n4 7,N,8\n");
  write_file(folder / "bare.txt", "4 6\n");
  check_refused(folder, {{"book import sum.csv --book b", "8 is no move there"},
                         {"book import sum.csv --outcome P --book b", "its own outcomes"},
                         {"book import bare.txt --book b", "--outcome"},
                         {"book import sum.csv --source x --book b", "takes no"},
                         {"book export --book b --output b", "being read"},
                         {"book withdraw --book b", "name a position"},
                         {"book withdraw 4 7 --book b", "no such fact"},
                         {"book strategy 4 5 --book b", "is not P"},
                         {"book list --book missing", "there is no book"},
                         {"book erase --book b", "action"},
                         {"solve simplified --n 9 --book b", "--book"}});
  CHECK(read_file(folder / "b") == before);
}

TEST_CASE("program: a book that cannot be used is named, and the answer is computed") {
  const TempFolder folder;
  const auto check_goes_on = [&](const std::string& book, const std::string& cause) {
    const Exit exit = sylver(folder, "solve classic 4 5 --time 1s --book " + book);
    INFO(exit.err);
    CHECK(exit.status == 0);
    CHECK(contains(exit.out, "11 leaves"));
    CHECK(contains(exit.err, cause));
  };
  write_file(folder / "notes", std::string(500, 'x'));
  check_goes_on("notes", "is damaged, or is no book");
  CHECK(read_file(folder / "notes") == std::string(500, 'x'));
  CHECK(sylver(folder, "book list --book notes").status == 4);

  output_of(folder, "solve classic 4 7 --book b");
  Database(folder / "b", {}).transaction(true, [&] { check_goes_on("b", "is locked"); });
  // A later version of the file's layout makes it read-only, even for root.
  std::string bytes = read_file(folder / "b");
  bytes[18] = 3;
  write_file(folder / "b", bytes);
  check_goes_on("b", "is read-only");
  CHECK(solved_from_book(folder, "4 7")["method"] == "book");
}

TEST_CASE("program: processes share a book, and a kill loses no committed fact") {
  const TempFolder folder;
  std::deque<Process> writers;
  for (const int least : {4, 5, 6, 7})
    writers.emplace_back(folder.path(),
                         fmt::format("table classic {} n --n 8..20 --finite --book b", least));
  for (Process& writer : writers) {
    const Exit exit = writer.wait();
    CHECK(exit.status == 0);
    CHECK_FALSE(contains(exit.err, "book"));
  }
  const std::string shared = output_of(folder, "book list --book b");
  for (const char* position : {"\n4 19,", "\n5 19,", "\n6 19,", "\n7 19,"})
    CHECK(contains(shared, position));

  const auto size = fs::file_size(folder / "b");
  Process killed(folder.path(), "table classic --campaign 16 --book b --time 10m");
  killed.wait_until([&] { return fs::file_size(folder / "b") > size; });
  killed.signal(SIGKILL);
  CHECK(killed.wait().status == 128 + SIGKILL);
  CHECK(output_of(folder, "book list --book b").starts_with(shared));
}

TEST_CASE("program: each row of a strategy file leaves a P-position") {
  const TempFolder folder;
  write_file(folder / "s.csv", output_of(folder, "book strategy 8 14 --book b"));
  const std::string strategy = read_file(folder / "s.csv");
  CHECK(contains(strategy, "\n26,17,8 14 17 26,P,"));
  CHECK(contains(strategy, "\n34,27,8 14 27 34,P,"));
  write_file(folder / "again.csv", output_of(folder, "solve classic --file s.csv"));
  CHECK(contains(output_of(folder, "compare s.csv again.csv"), "agree"));
}

}  // namespace
}  // namespace sylver::test
