// Counts of winning openings.
#include <cmath>
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

// B wins 7, and 9 is not complete. So 11 must not count, though it is.
constexpr std::string_view kRowsToCount =
    "game,n,winner,winning_moves,moves_complete\n"
    "simplified,6,A,4 5 6,true\nsimplified,7,B,,true\nsimplified,8,A,8,true\n"
    "simplified,9,unknown,,false\nsimplified,11,B,,true\n";

TEST_CASE("statistics: each opening falls in one group, and the rows end at an incomplete one") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToCount);
  // The even rows have 2 winning openings on average, and e^-2 is 0.135.
  CHECK(output_of(folder, "statistics t.csv --by n") ==
        "n,rows,openings,winning,rate,per_row,b_wins,expected_b_wins,game\n"
        "6,1,5,3,0.6000,3.00,0,0.14,simplified\n"
        "7,1,6,0,0.0000,0.00,1,1.00,simplified\n"
        "8,1,7,1,0.1429,1.00,0,0.14,simplified\n");
  // At n = 6, the opening 2 leaves the gaps 1, 3 and 5, and 3 leaves 1, 2, 4 and 5.
  CHECK(output_of(folder, "statistics t.csv --n 6 --by size,genus") ==
        "size,genus,rows,openings,winning,rate,per_row,game\n"
        "up to n/3,3,1,1,0,0.0000,0.00,simplified\n"
        "above n/3,4,1,1,0,0.0000,0.00,simplified\n"
        "above n/3,5,1,3,3,1.0000,3.00,simplified\n");
  const auto json = nlohmann::json::parse(output_of(folder, "statistics t.csv --json"));
  CHECK(json.at("last") == 8);
  CHECK(json.at("even").at("variance") == 2.0);
  CHECK(json.at("groups")[0].at("expected_b_wins") == doctest::Approx(2 * std::exp(-2)));
}

TEST_CASE("statistics: only the moves that the rules allow count as openings") {
  const TempFolder folder;
  write_file(folder / "t.csv", output_of(folder, "table knockout-strict --n 2..6"));
  const std::string rows = output_of(folder, "statistics t.csv --by n");
  CHECK(contains(rows, "\n2,1,0,0,,0.00,1,"));
  CHECK(contains(rows, "\n6,1,2,0,0.0000,"));
  write_file(folder / "t.csv", output_of(folder, "table simplified --n 9 --allowed 5..n"));
  CHECK(contains(output_of(folder, "statistics t.csv --by n"), "\n9,1,5,"));
}

TEST_CASE("statistics: what has no openings to count is refused") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToCount);
  write_file(folder / "after.csv", output_of(folder, "table simplified 4 --n 6..9"));
  write_file(folder / "classic.csv", output_of(folder, "table classic 3 n --n 4..5 --book none"));
  check_refused(folder, {{"statistics t.csv --n 9..11", "n = 9, has no complete list"},
                         {"statistics after.csv", "start after some moves"},
                         {"statistics classic.csv", "only in the games on {2..n}"},
                         {"statistics t.csv --by party", "did you mean 'parity'"}});
}

TEST_CASE("statistics: the manual's heuristic is that of the tables that ship") {
  const TempFolder folder;
  const std::string command = "statistics --n 13..80";
  CHECK(contains(read_file(fs::path(SYLVER_SOURCE) / "docs/results.md"),
                 fmt::format("$ sylver {}\n{}```", command, output_of(folder, command))));
}

TEST_CASE("export: the number of winning moves is a sequence and a column") {
  const TempFolder folder;
  write_file(folder / "t.csv", kRowsToCount);
  CHECK(output_of(folder, "export t.csv --format data --column count") == "3, 0, 1\n");
  write_file(folder / "b.txt", output_of(folder, "export t.csv --format bfile --column count"));
  CHECK(read_file(folder / "b.txt") == "6 3\n7 0\n8 1\n");
  CHECK(contains(output_of(folder, "compare t.csv b.txt --column count"), "agree on all 3 rows"));
  CHECK(output_of(folder, "export t.csv --format markdown --column count") ==
        "| n | count |\n|---:|---:|\n| 6 | 3 |\n| 7 | 0 |\n| 8 | 1 |\n| 9 |  |\n| 11 | 0 |\n");
}

}  // namespace
}  // namespace sylver::test
