// `known`, and the commands that use its view.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "sylver/platform/files.hpp"
#include "sylver/text/values.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

std::vector<std::string> lines_in(std::string_view text) {
  const std::vector<std::string_view> lines = words_of(text, "\n");
  return {lines.begin(), lines.end()};
}

/// Gives the first row up to its method, which is the one cell that merging may change.
std::string values_in_row(const std::string& csv) {
  const std::string row = lines_in(csv).at(1);
  return row.substr(0, std::min(row.find(",tablebase"), row.find(",openings")));
}

void solve_each_opening(const TempFolder& folder, int n) {
  for (int opening = 2; opening <= n; ++opening)
    output_of(folder, fmt::format("table simplified {0} --n {1} --out parts/{0}", opening, n));
}

void replace_in(const fs::path& path, std::string_view old_text, std::string_view new_text) {
  std::string text = read_file(path);
  REQUIRE(contains(text, old_text));
  write_file(path, text.replace(text.find(old_text), old_text.size(), new_text));
}

TEST_CASE("known: the tables that ship add up, down to the run and the commit") {
  const TempFolder folder;
  const Exit exit = sylver(folder, "known simplified --n 2..200");
  CHECK(exit.err.empty());
  const std::vector<std::string> rows = lines_in(exit.out);
  REQUIRE(rows.size() == 200);
  CHECK(rows[0].starts_with(
      "game,n,winner,nim,winning_moves,moves_complete,method,checked,source,moves_left"));
  CHECK(rows[79].starts_with(
      "simplified,80,A,,64,true,tablebase,once,simplified.json run 8 (648d6fd24448),"));
  CHECK(rows[83].starts_with("simplified,84,A,,46,false,openings+split,once,"));
  CHECK(rows[131].starts_with("simplified,132,A,,5,false,openings,once,opening-5.json run 1 ("));
  // The opening 18 wins n = 90 because it wins 89, which takes no split.
  CHECK(contains(output_of(folder, "known simplified --n 89..90"), "90,A,,7 18,false,openings,"));
  CHECK(rows[141].starts_with("simplified,142,A,,7,false,openings,once,opening-7.json run 1 ("));
  for (const char* game : {"knockout", "knockout-strict", "classic", "euclid"}) {
    const Exit other = sylver(folder, fmt::format("known {}", game));
    CHECK(other.status == 0);
    CHECK(other.err.empty());
  }
  CHECK(contains(output_of(folder, "known simplified --misere --n 70"), "misere.json run"));
  CHECK(contains(output_of(folder, "known classic 16 42 70"), ",P,twice,"));
}

TEST_CASE("known: conjecture and export count the rows that one opening wins") {
  const TempFolder folder;
  fs::create_directory_symlink(fs::path(SYLVER_SOURCE) / "results", folder / "results");
  const std::string even = " --n 2..200 --claim 'for n even: A wins'";
  const std::string verdict = output_of(folder, "conjecture" + even);
  CHECK(lines_in(verdict).size() == 2);
  CHECK(contains(verdict, "; undecided at n = 92 98"));
  CHECK(output_of(folder, "conjecture results" + even) == verdict);
  const auto json = nlohmann::json::parse(output_of(
      folder,
      "conjecture results/simplified.csv results/opening-5.csv results/opening-7.csv --json" +
          even));
  const Numbers undecided = json["claims"][0]["undecided"];
  for (const int n : {132, 134, 142}) CHECK(std::ranges::binary_search(undecided, n) == (n == 134));
  CHECK(contains(output_of(folder, "conjecture --n 2..9"), "a theorem: if B wins n"));

  const std::string table =
      output_of(folder, "export results/simplified.csv results/openings.csv --format markdown");
  CHECK_FALSE(contains(table, "\n\n|"));
  CHECK(contains(table, "| 80 | A |"));
  CHECK(contains(output_of(folder, "export --format bfile --skip-holes --n 2..200"), "\n132 1\n"));
}

TEST_CASE("known: the tables of single openings give the row of the full table") {
  for (const int n : {39, 40}) {
    const TempFolder folder;
    solve_each_opening(folder, n);
    const std::string merged = output_of(folder, "known simplified --from parts");
    const std::string whole = output_of(folder, fmt::format("table simplified --n {}", n));
    const std::string own =
        output_of(folder, fmt::format("known simplified --n {} --from parts", n));
    CHECK(values_in_row(own) == values_in_row(whole));
    CHECK(contains(merged, lines_in(own).at(1)));
    CHECK(contains(own, fmt::format("parts/7/simplified-{}-after-7.json run 1 (", n)));

    // What `known` prints can be read again.
    write_file(folder / "merged.csv", own);
    CHECK(values_in_row(output_of(folder, "known simplified --from merged.csv")) ==
          values_in_row(whole));
  }
}

TEST_CASE("known: a table that was tampered with is caught, and both sources are named") {
  const TempFolder folder;
  solve_each_opening(folder, 39);
  const std::string stem = "parts/7/simplified-39-after-7";
  const std::string json = read_file(folder / (stem + ".json"));
  const auto check_caught = [&](const std::vector<std::string>& parts) {
    const Exit exit = sylver(folder, "known simplified --n 39 --from parts");
    CHECK(exit.status == 1);
    CHECK(exit.out.empty());
    for (const std::string& part : parts) CHECK_MESSAGE(contains(exit.err, part), exit.err);
  };
  replace_in(folder / (stem + ".json"), "\"N\"", "\"P\"");
  check_caught({stem + ".json fails its checksum"});

  write_file(folder / (stem + ".json"), json);
  write_file(folder / (stem + ".csv"), "game,n,winner,position\nsimplified,39,A,7\n");
  check_caught({"contradict each other at n = 39 after 7", stem + ".csv", stem + ".json run 1"});

  // Without its manifest, it still contradicts the table of the move that answers 7.
  fs::remove(folder / (stem + ".json"));
  check_caught({"contradict each other at n = 39", stem + ".csv", ".json run 1"});
}

TEST_CASE("known: the output of another machine narrows a row that ships, or decides it") {
  const TempFolder folder;
  const std::string header = "game,n,winner,nim,winning_moves,moves_complete,method,position\n";
  const std::string command = "known simplified --n 120 --shipped --from 100.csv";
  const auto moves_left = [&](const std::string& known) {
    const std::string row = lines_in(output_of(folder, known)).at(1);
    std::istringstream runs(row.substr(row.rfind("\",") + 2));
    std::set<int> moves;
    for (std::string run; runs >> run;) {
      for (int x = std::stoi(run); x <= std::stoi(run.substr(run.rfind('.') + 1)); ++x)
        moves.insert(x);
    }
    return moves;
  };
  std::set<int> left = moves_left("known simplified --n 120");
  REQUIRE(left.erase(100) + left.erase(110) == 2);
  // These two rows are made up, and have the form that `table simplified 100 --n 120` prints.
  write_file(folder / "100.csv", header + "simplified,120,B,,110,true,tablebase,100\n");
  CHECK(contains(output_of(folder, command), "100.csv"));
  CHECK(moves_left(command) == left);

  write_file(folder / "100.csv", header + "simplified,120,A,,,true,tablebase,100\n");
  CHECK(contains(output_of(folder, command), "simplified,120,A,,100,false,openings,once,100.csv,"));
}

TEST_CASE("known: its own output keeps the moves left, whose refutations count as checked once") {
  const TempFolder folder;
  write_file(folder / "part.csv",
             "game,n,winner,winning_move,checked,source,moves_left\nsimplified,13,A,5,twice,x,7\n");
  write_file(folder / "7.csv", "game,n,winner,checked,position\nsimplified,13,B,twice,7\n");
  const std::string known = "known simplified --from part.csv";
  CHECK(contains(output_of(folder, known), "13,A,,5,false,,twice,part.csv,7,"));
  CHECK(contains(output_of(folder, known + " 7.csv"), "13,A,,5,true,openings,once,"));
}

TEST_CASE("known: the commands of --todo decide the rows, and their tables go back in") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = 'simplified'\nn = '38..40'\ntable-to = 2\nopenings = 24\n");
  REQUIRE(sylver(folder, "sweep a.toml").status == 3);
  const std::string known = "known simplified --n 38..41 --from results";
  CHECK(contains(output_of(folder, known), "unknown"));
  const std::vector<std::string> tasks = lines_in(output_of(folder, known + " --todo"));
  CHECK(tasks.size() > 1);
  for (const std::string& task : tasks) {
    REQUIRE(task.starts_with("sylver table simplified "));
    CHECK(contains(task, " --out todo  # about "));
    const std::size_t start = task.find("table");
    output_of(folder, task.substr(start, task.find("  #") - start));
  }
  write_file(folder / "merged.csv", output_of(folder, known + " todo"));
  write_file(folder / "whole.csv", output_of(folder, "table simplified --n 38..41"));
  CHECK_FALSE(contains(read_file(folder / "merged.csv"), "unknown"));
  output_of(folder, "compare merged.csv whole.csv");
  CHECK(output_of(folder, known + " todo --todo").empty());

  const std::string rules = output_of(folder, "known simplified --n 71 --forbid n-1,n --todo");
  CHECK(contains(rules, "--n 71 --forbid n-1,n --out todo"));
  CHECK(contains(output_of(folder, "known simplified --n 120 --todo --limit 1"),
                 " --n 120 --out todo  # about "));
}

TEST_CASE("known: solve says where a row ships, and does not pass it off as computed") {
  const TempFolder folder;
  const std::string hint = "'sylver known simplified --n 80' shows it";
  const Exit late = sylver(folder, "solve simplified --n 80 --time 0.2s --json");
  CHECK(late.status == 3);
  CHECK(contains(late.out, R"("outcome":"unknown")"));
  CHECK(contains(late.err, hint));
  const Exit refused = sylver(folder, "solve simplified --n 80 --all --memory 100M");
  CHECK(refused.status == 2);
  CHECK(contains(refused.err, "from simplified.json run 8"));
  CHECK(contains(refused.err, hint));
  CHECK_FALSE(contains(sylver(folder, "solve simplified --n 120 --time 0.2s").err, "ships"));
}

TEST_CASE("known: each row names the runs that gave it, in manifests of both versions") {
  const TempFolder folder;
  for (const char* name : {"1/stored.csv", "1/stored.json", "2/runs.csv", "2/runs.json"})
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats" / name, folder.path());
  CHECK(contains(output_of(folder, "known simplified --n 13 --from stored.json"),
                 "stored.json run 1 ("));
  const std::vector<std::string> rows =
      lines_in(output_of(folder, "known simplified --from runs.csv"));
  REQUIRE(rows.size() == 8);
  CHECK(contains(rows[1], "once,runs.json run 1 ("));
  CHECK(contains(rows[7], "once,runs.json run 2 ("));
}

TEST_CASE("known: what is no table of the game is refused") {
  const TempFolder folder;
  write_file(folder / "strict.csv", output_of(folder, "table knockout-strict --n 2..9"));
  write_file(folder / "misere.csv", output_of(folder, "table simplified --n 2..9 --misere"));
  write_file(folder / "sum.csv", "n,position,winning_move\n13,5,10\n");
  write_file(folder / "empty.csv", "");
  write_file(folder / "list.json", "[]");
  const std::string known = "known simplified ";
  check_refused(folder, {{"known", "name a game"},
                         {known + "--from strict.csv", "knockout-strict"},
                         {known + "--from misere.csv", "misere"},
                         {known + "--from sum.csv", "a winning move cannot be played"},
                         {known + "--from empty.csv", "empty.csv"},
                         {known + "--from list.json", "list.json is no manifest"},
                         {known + "--from nowhere", "nowhere"},
                         {known + "--n 2..5000", "4095"},
                         {known + "--limit 3", "only with --todo"},
                         {"known classic --todo", "campaign"}});
}

}  // namespace
}  // namespace sylver::test
