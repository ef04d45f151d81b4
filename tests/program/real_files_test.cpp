// Files as people, spreadsheets, R, pandas and GAP write them.
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "sylver/text/text_file.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

std::string committed(const std::string& name) {
  return (fs::path(SYLVER_SOURCE) / "results" / name).string();
}

TEST_CASE("real files: no column of row names becomes a generator") {
  const TempFolder folder;
  write_file(folder / "list", "4 5\n8 12\n");
  const std::string clean = output_of(folder, "solve classic --file list");
  REQUIRE(contains(clean, ",8 12,P,"));
  for (const char* text : {
           ",position\n3,4 5\n4,8 12\n",
           "\tposition\n3\t4 5\n4\t8,12\n",
           "\"\",\"position\"\n\"3\",\"4 5\"\n\"4\",\"8 12\"\n",
           "\"position\"\n\"3\" \"4 5\"\n\"4\" \"8 12\"\n",
           "\"position\"\n\"3\",\"4 5\"\n\"4\",\"8 12\"\n",
           "\"id\" \"position\"\n\"3\" 7 \"4 5\"\n\"4\" 9 \"8 12\"\n",
           ",m,n\n3,4,5\n7,8,12\n",
           "#,m,n\n3,4,5\n7,8,12\n",
           "# m\tn\n4\t5\n8\t12\n",
           ",g1,g2,g3\n3,4,5,\n7,8,12,\n",
           "\"\",\"x\"\n\"3\",\"4,5\"\n\"7\",\"8 12\"\n",
           "| m | n |\n|---|---|\n| 4 | 5 |\n| 8 | 12 |\n",
           ",Pairs,\n,4,5\n,8,12\n",
           "\"V1\" \"V2\"\n\"3\" 4 5\n\"7\" 8 12\n",
           "m,n\n4,5\n8,12\n",
           "a,b,c,Notes\n4,5,,7\n8,12,,\"see 3, 5\"\n",
           "4,#N/A,5\n8,12,#N/A # the last\n",
           "a,b,c\nNaN,4,5\n8,12,\n",
           "g1;g2;g3\n4;5;NA\n8,0;1.2e+01;\n",
           "Table 1\n4 5\n8 12\n",
           "My positions\n4 5\n8 12\n",
           "\"4\",\"5\"\n\"8\",\"12\"\n",
           "position\n\"4\",\"5\"\n\"8\",\"12\"\n",
           "note,position\n#1 of 2,4 5\n# a comment\n#N/A,8 12\n",
           "gap> s := NumericalSemigroupByGaps([1,2,3,6,7,11]);\n8 12,P,,8,,,4\n",
       }) {
    INFO(text);
    write_file(folder / "list", text);
    CHECK(output_of(folder, "solve classic --file list") == clean);
  }
  for (const char* text :
       {"m,n,nim\n4,5,3\n", "m n nim\n4 5 3\n", "no,a,b\n3,4,5\n", "#,first,second\n3,4,5\n",
        "#\tmine\n4\t5\n", "Note a b\n4 5 7\n", "#,g1,g2,g3\n4,5,6\n", "m,n,\n4,5,3\n",
        "a,b,F\n4,5,11\n", "3,4 5\n", "3;4,5\n", "\"3\" \"4 5\"\n", "row,numbers\n3,4,5\n",
        "m,n\n3,4,5\n", "m,n\n4,5\n8,\n", "m n winning move\n4 5 11\n",
        "m,n,\"nim\nvalue\"\n4,5,3\n", "m,n,nim\nby hand\n4,5,3\n",
        "| m | n | nim |\n|--|--|--|\n| 4 | 5 | 3 |\n"}) {
    INFO(text);
    write_file(folder / "list", text);
    check_refused(folder, {{"solve classic --file list", "column"}});
  }
  for (const char* text : {"4,#REF!,9\n", "a,b,c\n4,#REF!,9\n"}) {
    write_file(folder / "list", text);
    check_refused(folder, {{"solve classic --file list", "not '#REF!'"}});
  }
  write_file(folder / "list", ",n\n7,5\n");
  CHECK(contains(output_of(folder, "solve classic --file list"), ",5,P,"));
}

TEST_CASE("real files: a row whose first cell begins with # is read") {
  const TempFolder folder;
  const std::string compare = "compare a.csv " + committed("talk.csv");
  for (const char* text : {"note,n,winner\nok,2,A\n#2 again,3,A\n", "#,n,winner\n#1,2,A\n#2,3,A\n",
                           "note,n,winner,nim\nok,2,A,1\n#2 again,3,A\n",
                           "game,n,winner\nsimplified,2,A\n#N/A,3,A\n"}) {
    write_file(folder / "a.csv", text);
    const Exit exit = sylver(folder, compare);
    CHECK(exit.status == 1);
    CHECK(contains(exit.out, "n = 3: winner A against B"));
  }
  for (const char* text :
       {"n,winner\n2,A\n#3,A\n", "note,n,winner\nok,2,A\n# so, far\n# end,,\n"}) {
    write_file(folder / "a.csv", text);
    CHECK(contains(output_of(folder, compare), "all 1 rows"));
  }
}

TEST_CASE("real files: tables from R, pandas, spreadsheets and databases") {
  const TempFolder folder;
  const auto exported = [&](const std::string& text) {
    write_file(folder / "a.csv", text);
    return output_of(folder, "export a.csv --format markdown --column n,nim,moves") +
           output_of(folder, "export a.csv --format data --column nim --quiet");
  };
  const std::string clean = exported("n,nim,winning_moves\n5,0,\n6,3,4 5 6\n7,,\n");
  for (const char* text : {
           "n,nim,\"winning\nmoves\"\n5,0,NULL\n6,3,4 5 6\n7,#N/A,<NA>\n",
           "n,nim,winning_moves\n5e+00,0e+00,NA\n6.00E+00,3.0,4 5 6\n7,NaN,\n",
           "\"n\" \"nim\" \"winning_moves\"\n\"1\" 5 0 NA\n\"2\" 6 3 \"4 5 6\"\n\"9\" 7 NA \"\"\n",
           "\"n\",\"nim\",\"winning_moves\"\n\"1\",5,0,NA\n\"2\",6,3,\"4 5 6\"\n\"9\",7,NA,NA\n",
       }) {
    INFO(text);
    CHECK(exported(text) == clean);
  }

  write_file(folder / "a.csv", "game,n,winner,position\nclassic,NA,A,4 5\nclassic,NA,B,4 6\n");
  CHECK_FALSE(contains(output_of(folder, "export a.csv --format latex"), "NA"));
  CHECK(contains(output_of(folder, "report a.csv"), "4 6"));
  for (const char* n : {"#DIV/0!", "1.23E+05", "\"1,000\""}) {
    write_file(folder / "a.csv", fmt::format("n,winner\n{},A\n", n));
    check_refused(folder, {{"conjecture a.csv", "a.csv:2: n: expected a whole number"}});
  }
}

TEST_CASE("real files: positions from GAP, by gaps, and as `positions` prints them") {
  const TempFolder folder;
  const std::string expected = output_of(folder, "solve classic 3 5 7");
  for (const char* position :
       {"'s := NumericalSemigroup(3,5,7);'", "NumericalSemigroupByGaps([1,2,4])", "1 2 4 --gaps",
        "2 4 --gaps", "NumericalSemigroup(\"gaps\",[1..2,4]);;", "'3 5 7,N,,3,3,4'"}) {
    CHECK(output_of(folder, std::string("solve classic ") + position) == expected);
  }
  CHECK(output_of(folder, "solve simplified 2 3 6 7 --gaps --n 10") ==
        output_of(folder, "solve simplified 4 5 --n 10"));
  check_refused(folder, {{"solve classic 1 2 6 --gaps", "6 = 3 + 3"},
                         {"solve classic NumericalSemigroupByApery([0,7])", "ByApery([0,7])'"},
                         {"solve classic 4 Five", "'Five'"},
                         {"solve simplified 11 --n 10", "not in 2..10"},
                         {"solve simplified 1..12 --gaps --n 10", ""},
                         {"solve euclid 2 4 --gaps", "--gaps"}});

  for (const std::string game : {"simplified", "knockout-strict"}) {
    std::istringstream rows(output_of(folder, "positions " + game + " --n 7"));
    std::string row;
    std::getline(rows, row);
    int solved = 0;
    for (; std::getline(rows, row); ++solved) {
      const auto answer = nlohmann::json::parse(
          output_of(folder, fmt::format("solve {} {} --n 7 --json", game, row)));
      CHECK(answer["outcome"] == row.substr(row.find(',') + 1, 1));
    }
    CHECK(solved > 10);
  }
  write_file(folder / "list.g", output_of(folder, "positions classic 3 5 --format gap"));
  CHECK(std::ranges::count(output_of(folder, "solve classic --file list.g"), '\n') == 1 + 4);
}

TEST_CASE("real files: a table of another game or other rules is never taken for classic") {
  const TempFolder folder;
  const std::string header = "position,outcome,nim,multiplicity,genus,frobenius,rules,game\n";
  write_file(folder / "usual.csv", header + "2 5,N,1,2,2,3,,simplified\n");
  write_file(folder / "classic.csv", output_of(folder, "table classic 2 n --n 3..5"));
  CHECK(contains(output_of(folder, "solve classic --file usual.csv"), ",2 5,N,"));
  CHECK(contains(output_of(folder, "compare usual.csv classic.csv"), "agree on all 1 rows"));

  const std::string misere = "2 5,P,,2,2,3,misere,simplified\n";
  for (const std::string& text : {header + misere, header + "2 5,P,0,2,2,3,,knockout-strict\n",
                                  std::string("position,outcome,rules\n2 5,P,misere\n"),
                                  std::string("move,outcome,position,game\n4,P,2 5,simplified\n"),
                                  output_of(folder, "table euclid 2 n --n 5")}) {
    INFO(text);
    write_file(folder / "t.csv", text);
    check_refused(folder, {{"solve classic --file t.csv", "t.csv:2: the rows are"},
                           {"book import t.csv --book b", "the rows are"},
                           {"table classic 2 5 --expect t.csv", "the rows are"}});
    // For compare, another game is a difference, and other rules are bad input.
    const Exit exit = sylver(folder, "compare t.csv classic.csv");
    CHECK(exit.status != 0);
    CHECK((contains(exit.out, " against classic") || contains(exit.err, "different rules")));
  }
  write_file(folder / "bare.txt", misere);
  for (const std::string game : {"simplified --misere", "knockout-strict"}) {
    write_file(folder / "list.g", output_of(folder, "positions " + game + " --n 7 --format gap"));
    check_refused(folder, {{"solve classic --file list.g", "the rows are about different games"}});
    CHECK(sylver(folder, "book import list.g --outcome P --book b").status == 2);
  }
  write_file(folder / "list.g", output_of(folder, "positions simplified --n 7 --format gap"));
  CHECK(contains(output_of(folder, "solve classic --file list.g"), ",2 5,N,"));
  write_file(folder / "five.csv", output_of(folder, "table simplified 5 --n 5..9"));
  check_refused(folder, {{"book import bare.txt --outcome P --book b", "simplified (misere)"},
                         {"solve classic --file five.csv", "'simplified' and 'classic'"},
                         {"table knockout 5 --n 6 --expect five.csv", "different games"}});
}

TEST_CASE("real files: no reader of tables by n mixes two games or two sets of rules") {
  const TempFolder folder;
  write_file(folder / "usual.toml", "game = \"simplified\"\nn = \"2..9\"\nout = \".\"\n");
  output_of(folder, "sweep usual.toml");
  for (const char* keys : {"game = \"simplified\"\nmisere = true", "game = \"knockout-strict\""}) {
    write_file(folder / "other.toml", fmt::format("{}\nn = \"2..9\"\nout = \".\"\n", keys));
    output_of(folder, "sweep other.toml");
    check_refused(folder, {{"table simplified --n 2..9 --expect other.csv", "the rows are"},
                           {"conjecture usual.csv other.csv", "the rows are"},
                           {"export usual.csv other.csv --format bfile", "the rows are"},
                           {"sweep usual.toml --out new --start-from other.csv", "another game"}});
    CHECK(sylver(folder, "compare usual.csv other.csv").status != 0);
    CHECK(contains(output_of(folder, "report usual.csv other.csv"), "id=\"table-2\""));
  }
}

TEST_CASE("real files: the statements of GAP and Sage are solved") {
  const TempFolder folder;
  for (const auto& [position, moves] : {std::pair("NumericalSemigroup([5,7..13])", "8"),
                                        {"S = NumericalSemigroup([6,9,20])", "16 19"},
                                        {"Numerical Semigroup generated by [6, 9, 20]", "16 19"}}) {
    CHECK(contains(output_of(folder, fmt::format("solve classic '{}' --all", position)),
                   fmt::format("winning moves  {}\n", moves)));
  }
}

TEST_CASE("real files: compare takes a b-file") {
  const TempFolder folder;
  const std::string talk = committed("talk.csv");
  const auto compare = "compare b.txt " + talk;
  for (const std::string column : {"winner", "nim", "b-wins", "moves"}) {
    INFO(column);
    output_of(folder,
              fmt::format("export {} --format bfile --output b.txt --column {}", talk, column));
    const bool is_plain = column == "winner" || column == "nim";
    if (!is_plain) check_refused(folder, {{compare, "--column nim, count, b-wins or moves"}});
    const std::string out =
        output_of(folder, is_plain ? compare : fmt::format("{} --column {}", compare, column));
    CHECK(contains(out, "The tables agree"));
    CHECK(contains(out, "--column " + column));
  }
  write_file(folder / "b.txt", "# A248380\n1 2\n2 2\n3 2\n4 2\n5 2\n\n");
  const Exit exit = sylver(folder, "compare b.txt " + committed("classic-openings.csv"));
  CHECK(exit.status == 1);
  CHECK(exit.out.starts_with("n = 5: winner 2 against 1\nb.txt differs"));
  write_file(folder / "e.csv", output_of(folder, "table euclid 2 n --n 3..9"));
  output_of(folder, "export e.csv --format bfile --output b.txt");
  CHECK(contains(output_of(folder, "compare e.csv b.txt"), "agree on all 7 rows"));
  write_file(folder / "b.txt", "2,A\n");
  check_refused(folder, {{compare, "b.txt:1: a table needs a header"}});
}

TEST_CASE("real files: a table leaves out the rows in which its moves cannot be played") {
  const TempFolder folder;
  const Exit exit = sylver(folder, "table simplified 5 --n 2..20");
  CHECK(exit.out == output_of(folder, "table simplified 5 --n 5..20"));
  CHECK(contains(exit.err, "n = 2 3 4 is left out"));
  for (const std::string game : {"knockout-strict", "knockout"}) {
    const std::string command = "table " + game + " 5 --nim --double-check --n ";
    const std::string later = output_of(folder, command + "11..14");
    CHECK(output_of(folder, command + "2..15") ==
          output_of(folder, command + "6..9") + later.substr(later.find('\n') + 1));
  }
  check_refused(folder, {{"table simplified 4 8 --n 2..20", "cannot be"}});
  CHECK_FALSE(contains(output_of(folder, "solve --help"), "a range"));
  CHECK(contains(output_of(folder, "table --help"), "a range"));
}

TEST_CASE("real files: an export that names an OEIS sequence has its published terms") {
  const TempFolder folder;
  const Exit openings = sylver(folder, "export --format data " + committed("classic-openings.csv"));
  CHECK(openings.out == "2, 2, 2, 1, 2, 1, 2, 2, 2, 1, 2, 1, 2, 2\n");
  CHECK(contains(openings.err, "A248380"));
  const Exit talk = sylver(folder, "export --format data --limit 3 " + committed("talk.csv"));
  CHECK(talk.out == "1, 2, 1\n");
  CHECK_FALSE(contains(talk.err, "A248380"));
}

TEST_CASE("real files: a period is reported with the rows that are unknown") {
  const TempFolder folder;
  std::string table = "n,winner\n";
  for (int n = 2; n <= 41; ++n) table += fmt::format("{},{}\n", n, n > 30 ? "unknown" : "A");
  write_file(folder / "a.csv", table);
  CHECK(contains(output_of(folder, "conjecture a.csv"), "11 of the 40 rows from there to n = 41"));
}

TEST_CASE("real files: no output replaces an input") {
  const TempFolder folder;
  const std::string table = "n,winner\n2,B\n";
  const std::string config = "game = \"simplified\"\nn = 2\nout = \".\"\n";
  write_file(folder / "t.csv", table);
  write_file(folder / "t.toml", config + "expect = \"t.csv\"\n");
  write_file(folder / "plain.toml", config);
  write_file(folder / "other.toml", config + "expect = \"plain.csv\"\n");
  write_file(folder / "list.toml", "game = \"classic\"\nout = \".\"\nfile = \"list.csv\"\n");
  write_file(folder / "list.csv", "4 5\n");
  write_file(folder / "t.json", "{}");
  fs::create_symlink("t.csv", folder / "plain.csv");
  fs::create_directory_symlink(".", folder / "here");
  fs::create_hard_link(folder / "t.csv", folder / "simplified-winners.svg");
  const std::string cause = "one of the files being read";
  check_refused(folder, {{"sweep t.toml", cause},
                         {"sweep t.toml --out here", cause},
                         {"sweep plain.toml --expect t.csv", cause},
                         {"sweep plain.toml other.toml", cause},
                         {"sweep list.toml", cause},
                         {"report t.csv --game simplified --output t.json", cause},
                         {"report t.csv --game simplified --figures .", cause}});
  CHECK(read_file(folder / "t.csv") == table);
  CHECK(read_file(folder / "list.csv") == "4 5\n");
}

TEST_CASE("real files: a resumed sweep never has fewer answers than before") {
  const TempFolder folder;
  write_file(folder / "c.toml", "game = \"classic\"\nfile = \"list.txt\"\n");
  write_file(folder / "list.txt", "8 14\n");
  output_of(folder, "sweep c.toml");
  write_file(folder / "list.txt", "8 14\n14 16\n");
  CHECK(sylver(folder, "sweep c.toml --time-each 0.000001ms").status != 2);
  write_file(folder / "list.txt", "14 16\n");
  CHECK(sylver(folder, "sweep c.toml --time 0.000001ms").status != 2);
  CHECK(contains(read_file(folder / "results/c.csv"), "classic,,A,,8,"));

  write_file(folder / "e.toml", "game = \"euclid\"\nn = \"1..40\"\n");
  output_of(folder, "sweep e.toml");
  const std::string whole = read_file(folder / "results/e.csv");
  CHECK(sylver(folder, "sweep e.toml --time 0.000001ms").status == 3);
  CHECK(read_file(folder / "results/e.csv") == whole);
}

TEST_CASE("real files: input past a limit is refused") {
  const TempFolder folder;
  std::string rows = "id,position\n";
  std::string key = "a";
  for (int i = 0; i <= 100'000; ++i) {
    rows += "1,4 5\n";
    key += ".a";
  }
  // The fault at the end would be met by a reader that went on past the limit.
  write_file(folder / "list.csv", rows + "1,\"4 5\n");
  write_file(folder / "a.toml", key + " = 1\n");
  check_refused(folder, {{"solve classic --file list.csv", "limit of 100000 positions"},
                         {"table euclid --n 1..400 --memory 40M", "80200 positions need at least"},
                         {"sweep a.toml", "dotted keys"}});
}

TEST_CASE("real files: a name in Latin-1 leaves the report in UTF-8") {
  const TempFolder folder;
  write_file(folder / "caf\xE9.csv", "position,outcome\n4 5,N\n");
  const std::string page = output_of(folder, "report caf\xE9.csv");
  CHECK(contains(page, "caf\u00E9.csv"));
  CHECK_FALSE(contains(page, "caf\xE9"));
}

}  // namespace
}  // namespace sylver::test
