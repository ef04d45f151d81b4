// What a report says to a referee, and in which order.
#include <regex>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// Gives the text of the page's first part, without its tags.
std::string findings_in(const std::string& page) {
  const std::size_t start = page.find("<h2 id=\"known\">");
  const std::string part = page.substr(start, page.find("<h2 id=\"rules\">") - start);
  return std::regex_replace(std::regex_replace(part, std::regex("<[^>]*>"), ""),
                            std::regex("&#39;"), "'");
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

TEST_CASE("report: it opens with what is known, states the rules, and ends with the costs") {
  const TempFolder folder;
  const std::string page = output_of(folder, "report --game simplified --n 2..200");
  std::size_t place = 0;
  for (const char* part :
       {"B wins exactly n = 3, 5, 7, 9, 11, 15, 17, 23, 27, 29, 39, 53",
        "Whoever has no move loses", "Northern Arizona University, 2016", "false: first at n = 13",
        "Number of winning openings", "<td class=\"number\">142</td>", "simplified.json run ",
        "Time against n", "Memory against n"}) {
    INFO(part);
    place = page.find(part, place);
    REQUIRE(place != std::string::npos);
  }
  CHECK(page.find("Time against n") > page.rfind("</table>"));
  CHECK(contains(page, "<dt>misere</dt>"));
  CHECK(contains(findings_in(page), "far easier than showing that B wins"));
  for (const char* absent : {"<dt>knockout", "--json", SYLVER_SOURCE, ">201<"})
    CHECK_FALSE(contains(page, absent));
}

TEST_CASE("report: its sentences say what the tables add up to, and no more") {
  const TempFolder folder;
  const auto findings = [&](const std::string& rows, const std::string& more = "") {
    write_file(folder / "t.csv", "n,winner\n" + rows);
    return findings_in(output_of(folder, "report t.csv --game simplified " + more));
  };
  CHECK(contains(findings("2,A\n3,B\n4,A\n5,B\n"),
                 "every n from 2 to 5. Of those, B wins exactly n = 3 and 5, and A wins the rest. "
                 "These rows agree with the talk's"));
  CHECK(contains(findings("10,A\n12,A\n13,A\n"),
                 "known for n = 10, 12 and 13. A wins them all. Since A wins n = 13, the talk's"));
  const std::string even = findings("20,B\n22,A\n24,A\n");
  CHECK(contains(even, "Since B wins n = 20, "));
  CHECK_FALSE(contains(even, "half open"));
  CHECK(contains(findings("30,unknown\n"), "No row is decided. The rows leave n = 30 undecided."));

  // The opening 5 decides n = 19, and only refutes itself at 21.
  write_file(folder / "5.csv", output_of(folder, "table simplified 5 --n 19..21:2"));
  const std::string merged = findings("17,B\n", "5.csv");
  CHECK(contains(merged, "known for n = 17 and 19."));
  CHECK(contains(merged, "leave n = 21 undecided."));
  CHECK(occurrences(merged, "simplified") == 1);

  write_file(folder / "t.csv", "game,n,winner\nsimplified,19,B\n");
  const Exit clash = sylver(folder, "report t.csv 5.csv");
  CHECK(clash.status == 1);
  CHECK((contains(clash.err, "t.csv") && contains(clash.err, "5.csv")));
}

TEST_CASE("report: a folder gives its tables, and passes over other files") {
  const TempFolder folder;
  write_file(folder / "d/pairs.csv", output_of(folder, "table classic 2 n --n 3..5:2 --book none"));
  write_file(folder / "d/shopping.csv", "apples,pears\n1,2\n");
  const Exit exit = sylver(folder, "report d");
  CHECK(contains(findings_in(exit.out),
                 "2 positions, 1 is N and 1 is P. The player to move loses {2, 3}."));
  CHECK(contains(exit.err, "shopping.csv"));
  check_refused(folder, {{"report d/pairs.csv --output d/pairs.csv", "pairs.csv"}});
  CHECK(contains(sylver(folder, "report d --game euclid").err, "no table of euclid"));
  CHECK(sylver(folder, "report d --output d/pairs.csv").status == 2);
}

TEST_CASE("report: marks differ in shape, and a campaign's chart ends with its answers") {
  const TempFolder folder;
  write_file(folder / "t.csv", output_of(folder, "table simplified --n 12..14 --nim"));
  output_of(folder, "report t.csv " SYLVER_SOURCE "/results/campaign-27.csv --figures f");
  // Each legend has one mark of each shape.
  for (const char* name : {"f/simplified-count.svg", "f/simplified-nim.svg"}) {
    CHECK(occurrences(read_file(folder / name), "<circle") == 3);
    CHECK(occurrences(read_file(folder / name), "<polygon") == 2);
  }
  // The replies go to 267, and no answer is above 24.
  const std::string chart = read_file(folder / "f/classic-campaign-27-pairs.svg");
  CHECK(occurrences(chart, ">20</text>") == 2);
  CHECK(occurrences(chart, ">200</text>") == 1);
}

}  // namespace
}  // namespace sylver::test
