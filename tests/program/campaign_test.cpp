#include <iterator>
#include <sstream>

#include "experiments/support/result_table.hpp"
#include "sylver/classic/book/book.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

constexpr const char* kCampaignOn8 = "game = 'classic'\ncampaign = 8\nn = '2..22'\nbook = 'b'\n";

TEST_CASE("program: a campaign answers each reply as a plain sweep does") {
  const TempFolder folder;
  write_file(folder / "c.toml", kCampaignOn8);
  const Exit exit = sylver(folder, "sweep c.toml");
  CHECK(exit.status == 0);
  CHECK(contains(exit.err, "the reply 12 wins and the opening 8 loses"));
  const std::string csv = read_file(folder / "results/c.csv");
  CHECK(contains(csv, ",8 10,N,10,22,8 10 22,once,,,N,,,,\n"));
  CHECK(contains(csv, ",8 14,P,14,none,8 14,once,,,P,,,,\n"));
  write_file(folder / "plain.csv", output_of(folder, "table classic 8 2n --n 1..11"));
  CHECK(contains(output_of(folder, "compare results/c.csv plain.csv"), "agree"));

  output_of(folder, "book check 8 10 22 --book b");
  output_of(folder, "sweep c.toml");
  CHECK(contains(read_file(folder / "results/c.csv"), ",8 22,N,22,10,8 10 22,twice,,,N,,,,\n"));
  // The manifest holds the answers, so a lost book loses no row.
  fs::remove(folder / "b");
  output_of(folder, "sweep c.toml --time 0.001ms");
  CHECK(contains(read_file(folder / "results/c.csv"), ",8 22,N,22,10,8 10 22,twice,,,N,,,,\n"));
}

TEST_CASE("program: a campaign goes on from the book, and drops what was withdrawn") {
  const TempFolder folder;
  write_file(folder / "c.toml",
             "game = 'classic'\ncampaign = 16\nn = '10..26'\nfocus = 10\nbook = 'b'\n");
  write_file(folder / "list.txt", "16 26 88\n");
  output_of(folder, "book import list.txt --outcome P --book b");
  CHECK(sylver(folder, "sweep c.toml").status == 3);
  CHECK(contains(
      read_file(folder / "results/c.csv"),
      ",26,88,16 26 88,assumed,,,N,,,,,\"assuming that {16, 26, 88} is P, from list.txt\"\n"));
  CHECK(contains(read_file(folder / "results/c.csv"), ",10 16,N,10,"));

  CHECK(contains(output_of(folder, "sweep c.toml --dry-run"), "rest on assumed facts"));
  output_of(folder, "report results/c.csv --output - --figures marked");
  CHECK(contains(read_file(files_under(folder / "marked").at(0)), "assumed"));

  output_of(folder, "book withdraw --assumed --book b");
  CHECK(sylver(folder, "sweep c.toml").status == 3);
  const std::string csv = read_file(folder / "results/c.csv");
  CHECK(contains(csv, ",16 26,unknown,26,open,,,"));
  CHECK_FALSE(contains(csv, "assumed"));

  const std::string report = output_of(folder, "report results/c.csv --output - --figures f");
  CHECK(contains(report, "<svg"));
  CHECK(files_under(folder / "f").size() == 1);
  CHECK(contains(output_of(folder, "export results/c.csv --format latex"), "26 & open &"));
}

/// Gives the folder the committed campaign on 16, as a new machine has it, with no book.
void copy_campaign_on_16(const TempFolder& folder) {
  const fs::path source = SYLVER_SOURCE;
  fs::create_directory(folder / "results");
  for (const char* name : {"results/campaign-16.csv", "results/campaign-16.json"})
    fs::copy(source / name, folder / name);
  fs::copy(source / "configs/campaign-16-first.txt", folder.path());
  fs::copy(source / "configs/campaign-16.toml", folder.path());
}

TEST_CASE("program: a campaign with an empty book solves nothing that its manifest has") {
  const TempFolder folder;
  copy_campaign_on_16(folder);
  // These are a witness, a position one move from it, and a candidate that the row 40 has lost.
  write_file(folder / "first", "16 28 50\n28 50\n16 40 90\n");
  const std::string sweep = "sweep campaign-16.toml --book b --file first --n 26..28 ";
  CHECK(contains(output_of(folder, sweep + "--dry-run"), " 0 searches and 0 tables"));
  output_of(folder, sweep + "--time 20s");
  CHECK(std::ranges::count(output_of(folder, "book list --book b"), '\n') == 1);
}

TEST_CASE("program: a campaign may be given the empty position to decide first") {
  const TempFolder folder;
  write_file(folder / "first", "{}\n");
  CHECK(contains(output_of(folder, "table classic --campaign 6 --book b --file first --time 20s"),
                 "6 9"));
}

TEST_CASE("program: a campaign answers a new reply from the witnesses in its manifest") {
  const TempFolder folder;
  write_file(folder / "c.toml", kCampaignOn8);
  output_of(folder, "sweep c.toml --n 10..10");
  fs::remove(folder / "b");
  output_of(folder, "sweep c.toml --n 22..22 --time 0.001ms");
  CHECK(contains(read_file(folder / "results/c.csv"), ",8 22,N,22,10,8 10 22,once,,,N,,,,\n"));
}

TEST_CASE("program: a withdrawn assumption costs a campaign none of its own refutations") {
  const TempFolder folder;
  copy_campaign_on_16(folder);
  const auto table_after_a_run = [&] {
    CHECK(sylver(folder, "sweep campaign-16.toml --book b --time 0.001ms").status == 3);
    return read_file(folder / "results/campaign-16.csv");
  };
  const std::string before = table_after_a_run();
  CHECK(before == read_file(fs::path(SYLVER_SOURCE) / "results/campaign-16.csv"));
  write_file(folder / "guess.csv", "position,outcome\n16 40 76,N\n16 44 52,N\n16 54 55,P\n");
  output_of(folder, "book import guess.csv --book b");
  for (int run = 0; run < 2; ++run) {
    const std::string assumed = table_after_a_run();
    CHECK(contains(assumed, ",54,55,16 54 55,assumed,,,N,,,,,\"assuming that {16, 54, 55} is P"));
    CHECK(contains(assumed, ",40,open,,,infinite,84 92 "));
    CHECK(contains(assumed, "assuming that {16, 40, 76} is N, from guess.csv"));
  }
  CHECK(contains(read_file(folder / "results/campaign-16.json"), "\"source\":\"guess.csv\""));
  output_of(folder, "book withdraw --source guess.csv --book b");
  CHECK(table_after_a_run() == before);
}

TEST_CASE("program: the dry run of a campaign takes ten lines, and writes nothing") {
  const TempFolder folder;
  const std::string plan =
      output_of(folder, "table classic --campaign 16 --n 2..30 --time 5s --book b --dry-run");
  CHECK(contains(plan, "0 of the 14 replies up to 30 are answered"));
  CHECK(contains(plan, " tables, in up to "));
  CHECK(std::ranges::count(plan, '\n') <= 10);
  CHECK(files_under(folder.path()).empty());
  check_refused(folder, {{"table classic 4 --campaign 16", "chooses its own"},
                         {"table classic --campaign 16 --n 2..5000", "up to 1000"},
                         {"table classic --campaign 16 --n 17..17", "Hutchings"},
                         {"table classic 4 n --n 5..9 --focus 6", "needs a --campaign"},
                         {"table simplified --n 9 --campaign 4", "--campaign"}});
}

std::vector<fs::path> committed_tables_of_classic() {
  std::vector<fs::path> tables;
  for (const auto& entry : fs::directory_iterator(fs::path(SYLVER_SOURCE) / "results")) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".csv") && (name.starts_with("classic") || name.starts_with("campaign")))
      tables.push_back(entry.path());
  }
  return tables;
}

/// The moves that a row of a sweep or of a campaign lists as open.
Numbers open_moves_in(const std::string& row) {
  constexpr std::string_view kList = "remain are ";
  const std::size_t at = row.find(kList);
  std::istringstream list(
      row.substr(at == std::string::npos ? row.rfind(',') + 1 : at + kList.size()));
  return {std::istream_iterator<int>(list), {}};
}

TEST_CASE("program: an unknown row keeps its refutations when it goes on without its book") {
  const TempFolder folder;
  // This manifest says only in words that the replies 38 and 42 to 16 lose, which is costly to
  // show.
  for (const char* name : {"open.toml", "open.csv", "open.json"})
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1" / name, folder.path());
  const auto open_after = [&](const std::string& flags) {
    CHECK(sylver(folder, "sweep open.toml --out . " + flags).status == 3);
    return open_moves_in(read_file(folder / "open.csv"));
  };
  const auto open_after_a_turn = [&] {
    Numbers open;
    for (int ms = 100; open.empty() || open.back() < 52; ms *= 2)
      open = open_after(fmt::format("--time-each {}ms", ms));
    return open;
  };
  for (int run = 0; run < 2; ++run) {
    const Numbers open = open_after_a_turn();
    CHECK(std::ranges::count(open, 40) == 1);
    CHECK(std::ranges::count(open, 38) + std::ranges::count(open, 42) == 0);
  }

  // A row that gets no turn still gains from a book, but keeps nothing that is assumed.
  write_file(folder / "claim.csv", "position,outcome\n16 40,N\n");
  output_of(folder, "book import claim.csv --book b");
  CHECK(std::ranges::count(open_after("--book b --time 0.001ms"), 40) == 0);
  CHECK(std::ranges::count(open_after_a_turn(), 40) == 1);
}

TEST_CASE("program: no committed row calls a reply open that another row refutes") {
  std::vector<Fact> facts;
  std::vector<std::pair<Monoid, Numbers>> open;
  for (const fs::path& table : committed_tables_of_classic()) {
    std::istringstream lines(read_file(table));
    std::string header;
    std::getline(lines, header);
    for (std::string line; std::getline(lines, line);) {
      const auto rows =
          cli::read_rows({fmt::format("{}\n{}\n", header, line), ""}, &kind_named("classic"));
      const Numbers position = narrowed(rows.begin()->first);
      const Answer& row = rows.begin()->second.answer;
      if (!row.known()) open.emplace_back(Monoid(position), open_moves_in(line));
      if (!row.known() || position.empty()) continue;
      facts.push_back({position, {row.outcome, {}, row.winning_moves}});
    }
  }
  Book book("");
  book.add(facts);
  std::size_t moves = 0;
  for (const auto& entry : open) {
    const Monoid& position = entry.first;
    INFO(in_braces(position));
    CHECK_FALSE(book.recall(position, {false, false}));
    Numbers decided = entry.second;
    std::erase_if(decided, [&](int x) { return !book.recall(position.with(x), {false, false}); });
    CHECK(decided.empty());
    moves += entry.second.size();
  }
  CHECK(moves > 1000);
}

}  // namespace
}  // namespace sylver::test
