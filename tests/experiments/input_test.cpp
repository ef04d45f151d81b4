#include "experiments/options/config.hpp"
#include "experiments/support/result_table.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/text/text_file.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

using namespace cli;
using namespace std::string_literals;

std::string config_error(std::string_view text) {
  return error_of<BadInput>([&] { parse_config(text, "a.toml"); });
}

std::string table_error(std::string_view text) {
  return error_of<BadInput>([&] { rows_by_n({text, "a.csv"}); });
}

TEST_CASE("input: numbers and ranges") {
  CHECK(parse_integer("010", 0, 100) == 10);
  CHECK(parse_range(" 2 .. 60 ").last == 60);
  CHECK(parse_range("13").first == 13);
  CHECK(parse_numbers("{4, 5}") == std::vector<Number>{4, 5});
  for (const char* text : {"", "..", "2..", "..9", "2-9", "2...9", "1e2", "0x10", "3.5", "2..3..4",
                           "1", "-5", "128", "99999999999999999999999", "9..2"}) {
    INFO(text);
    CHECK_THROWS_AS(parse_range(text), BadInput);
  }
}

TEST_CASE("input: a cell is a whole number only if all of it is a decimal") {
  for (const char* cell : {"100000.0", "100000,00", "1e+05", "1E5"})
    CHECK(as_whole_number(cell) == "100000");
  for (const char* cell : {"", "1e", "1e999", "+1.0", " 1.0", "1.0.0", "0x1.0", "1.5", "-1.0"})
    CHECK(as_whole_number(cell) == cell);
}

TEST_CASE("input: sizes and times") {
  CHECK(parse_bytes("400M") == 400 * kMiB);
  CHECK(parse_bytes("1.5 GiB") == 3 * kGiB / 2);
  CHECK(parse_bytes("8gb") == 8 * kGiB);
  CHECK(parse_seconds("90") == 90);
  CHECK(parse_seconds("1h30m") == 5400);
  CHECK(parse_seconds("2 days") == 172800);
  for (const char* text : {"", "-1G", "G", "1X", "1G2", "nan", "inf", "1e30G", "1.2.3", "1,5G"}) {
    INFO(text);
    CHECK_THROWS_AS(parse_bytes(text), BadInput);
    CHECK_THROWS_AS(parse_seconds(text), BadInput);
  }
  CHECK_THROWS_AS(parse_seconds("1h30"), BadInput);
  CHECK_THROWS_AS(parse_seconds("99999999h"), BadInput);
}

TEST_CASE("input: text in the usual encodings") {
  const std::string expected = "n \u00E9\n2\n";
  CHECK(decode_text("\xEF\xBB\xBFn \xC3\xA9\r\n2\r\n") == expected);
  CHECK(decode_text("n\xA0\xE9\r2\r") == expected);
  CHECK(decode_text("\xFF\xFEn\0 \0\xE9\0\n\0002\0\n\0"s) == expected);
  CHECK(decode_text("\xFE\xFF\0n\0 \0\xE9\0\n\0002\0\n"s) == expected);
  CHECK(contains(error_of<BadInput>([] { decode_text("\0n\0\n"s); }), "byte-order mark"));
  CHECK(contains(error_of<BadInput>([] { decode_text("PK\3\4\0\0"s); }), "workbook"));
  CHECK(contains(error_of<BadInput>([] { read_text("/dev/zero", kMiB); }), "limit of 1.0 MiB"));
}

TEST_CASE("input: a config's keys are the flags") {
  const Options settings = parse_config(R"(
      version = 1
      game = "Knockout_Strict"
      n = 12
      moves = [5, 9]
      nim_to = 10
      double-check = true
      memory = "1G"
      time = 90
      expect = "table.csv")",
                                        "configs/a.toml");
  CHECK(settings.spec.game == &kind_named("knockout-strict"));
  CHECK(settings.spec.numbers == std::vector<Number>{5, 9});
  CHECK(settings.spec.nim_to == 10);
  CHECK(settings.spec.double_check);
  CHECK(settings.limits.memory == kGiB);
  CHECK(settings.limits.time == 90);
  CHECK(settings.rows.expect == "configs/table.csv");
}

TEST_CASE("input: a fault in a config is given with its line") {
  CHECK(config_error("\nthraeds = 2") ==
        "a.toml:2: unknown key 'thraeds'; did you mean 'threads'?");
  CHECK(config_error("nim = \"yes\"") ==
        "a.toml:1: nim: expected true or false, but found a string");
  CHECK(config_error("n = \"9..2\"") == "a.toml:1: n: the range 9..2 is reversed; write 2..9");
  CHECK(config_error("n = -4") == "a.toml:1: n: must be from 2 to 4095, not '-4'");
  CHECK(contains(config_error("threads = 2.5"), "found a decimal number"));
  CHECK(contains(config_error("game = \"simplfied\""), "did you mean 'simplified'?"));
  CHECK(contains(config_error("n = 2..60"), "text goes in quotes"));
  CHECK(contains(config_error("game = \u201Csimplified\u201D"), "curly quotes"));
  CHECK(contains(config_error("nim-to = 3\nnim_to = 4"), "a.toml:2: nim-to: is set twice"));
  CHECK(contains(config_error("[sweep]\nn = 3"), "no sections"));
  CHECK(contains(config_error("version = 2"), "version 1"));
  CHECK(contains(config_error("memory = 8"), "at least 16M"));
  CHECK_FALSE(contains(config_error("\"a\\nb\" = 1"), "\n"));
}

TEST_CASE("input: tables as spreadsheets save them") {
  const auto read = [](std::string_view text) {
    std::string rows;
    for (const auto& [n, row] : rows_by_n({text, "a"})) {
      rows += fmt::format("{} {} {} [{}] ", n, *row.winner(), *row.answer.nim,
                          spaced(row.answer.winning_moves));
    }
    return rows;
  };
  for (const char* text : {
           "| n | winner | nim | winning moves |\n|--:|---|--:|---|\n| 3 | B | 0 | |\n| 6 | A | 3 "
           "| 4 5 6 |",
           "N;Winner;Nim-value;Winning moves\n3;b;0,0;\n6;a;3,0;4, 5, 6",
           "The \"talk\n\nn\twinner\tnim\twinning_moves\n\t\t\t\n3\tB\t0\n6\tA\t3.0\t6 5 4\n",
           "note,winning_moves,nim,winner,n,\n\"a, \"\"b\"\"\nc\",,0,B,3,\n,\"4,5,6\", 3 ,A,6,\n",
           "# typed\nn,winner,nim,winning_moves\n3,B,0,-\nn,winner,nim,winning_moves\n6,A,3,{4 5 "
           "6}",
       }) {
    INFO(text);
    CHECK(read(text) == "3 B 0 [] 6 A 3 [4 5 6] ");
  }
}

TEST_CASE("input: a table that cannot be read for sure is refused") {
  CHECK(contains(table_error("2,A,1\n"), "no header"));
  CHECK(table_error("n,winner\n") == "a.csv has no rows");
  CHECK(table_error("n,nim\n2,1.5\n") == "a.csv:2: nim: expected a whole number, not '1.5'");
  CHECK(contains(table_error("n,winner\n2,A\n2,B\n"), "a.csv:3: n = 2 appears twice"));
  CHECK(contains(table_error("n,winning_moves\n6,4,5,6\n"), "more cells than the header"));
  CHECK(contains(table_error("n,nim,NIM\n2,1,1\n"), "two columns"));
  CHECK(contains(table_error("n,nim\n2,\"1\n"), "a.csv:2: a quote is never closed"));
}

TEST_CASE("input: a partial list of moves differs only if it has a move that the whole lacks") {
  const auto against_whole = [](const std::vector<Number>& moves, bool complete) {
    return differences({.answer = {.winning_moves = {4, 5}, .moves_complete = true}},
                       {.answer = {.winning_moves = moves, .moves_complete = complete}})
        .size();
  };
  CHECK(against_whole({5}, false) == 0);
  CHECK(against_whole({6}, false) == 1);
  CHECK(against_whole({5}, true) == 1);
}

TEST_CASE("input: a row that names no start is held against the other's") {
  const auto row = [](const char* text) { return rows_by_n({text, "a"}).at(7); };
  const TableRow after_five = row("game,n,winner,nim,position\nsimplified,7,B,2,5\n");
  CHECK(differences(row("n,winner,nim\n7,B,2\n"), after_five).empty());
  CHECK(differences(row("n,winner\n7,A\n"), after_five).at(0) == "winner A against B");
  CHECK(differences(row("game,n,winner\nsimplified,7,B\n"), after_five).at(0) ==
        "position the start against 5");
}

TEST_CASE("input: the reader gives each row before it looks at the next") {
  TableReader reader("Title\n\nposition;nim\n4,5;3,0\n\"6", "a");
  REQUIRE(reader.next());
  CHECK(reader.position() == "4,5");
  CHECK(reader[Column::kNim] == "3");
  CHECK(error_of<BadInput>([&] { reader.next(); }) == "a:5: a quote is never closed");
}

TEST_CASE("input: written cells stay text") {
  CHECK(DataTable{{"=1+1", "a,\"b\"", "4 5"}}.csv() == "'=1+1,\"a,\"\"b\"\"\",4 5\n");
}

TEST_CASE("input: mangled files are read or refused, and never crash") {
  Random random(9);
  const std::string config = "game = \"simplified\"\nn = \"2..12\"\nmoves = [5]\ntime = \"1h\"\n";
  const std::string table = "n,winner,nim,winning_moves\n3,B,0,\n6,\"A\",3.0,4 5 6\n";
  int refused = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text = trial % 2 == 0 ? config : table;
    for (int edits = random.between(1, 4); edits > 0; --edits) {
      const std::string_view from = trial % 4 < 2 ? table : config;
      text.replace(random.word() % text.size(), random.between(0, 2), 1,
                   from[random.word() % from.size()]);
    }
    const std::string error = trial % 2 == 0 ? config_error(text) : table_error(text);
    REQUIRE_FALSE(contains(error, "\n"));
    refused += error == "no error" ? 0 : 1;
  }
  CHECK(refused > 1000);
  CHECK(refused < 4000);
}

}  // namespace
}  // namespace sylver::test
