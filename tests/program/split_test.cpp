// Splitting a position, and the cap on the scratch, as a user meets them.
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "sylver/text/values.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

/// B wins n = 53, and its table does not fit in this, nor do those of its large openings.
constexpr std::string_view kCramped = "simplified --n 53 --memory 24M --threads 1";

TEST_CASE("split: without a time limit it is refused, with what it would cost") {
  const TempFolder folder;
  const std::string job = fmt::format("table {} --disk 0", kCramped);
  check_refused(folder, {{job, "Splitting n = 53 would find its winner in about"},
                         {"table simplified --n 9 --disk 50", "must be 0 or at least 1M"},
                         {"table simplified --n 9 --disk much", "expected a size"},
                         {"known simplified --disk 1G", "only with --todo"}});
  const std::string plan = output_of(folder, job + " --time 1h --dry-run");
  CHECK(contains(plan, "The winner of n = 53 takes about "));
  CHECK(contains(plan, " at best and likely "));
}

TEST_CASE("split: the row says so, lists its tables, and needs no scratch") {
  const TempFolder folder;
  const auto solved = nlohmann::json::parse(
      output_of(folder, fmt::format("solve {} --disk 0 --time 1h --json", kCramped)));
  CHECK(solved["winner"] == "B");
  CHECK(solved["method"] == "openings+split");
  CHECK(contains(solved["reason"].get<std::string>(),
                 fmt::format("split into {} tablebases", solved["rests_on"].size())));
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("split: a check that does not fit is named, and holds up no other") {
  const TempFolder folder;
  output_of(folder, "table simplified --n 53 --table-to 2 --time 1h --out o");
  const Exit exit = sylver(
      folder,
      fmt::format("table {} --disk 0 --time 1h --out o --table-to 2 --double-check", kCramped));
  CHECK(exit.status == 3);
  CHECK(contains(exit.err, "memory stops the second computation of opening "));
  const auto parts =
      nlohmann::json::parse(read_file(folder / "o/simplified-53.json"))["rows"][0]["parts"];
  CHECK(std::count_if(parts.begin(), parts.end(),
                      [](auto& part) { return part["double_checked"] == true; }) > 10);
}

TEST_CASE("split: short runs add up, also those of solve, and then need not be repeated") {
  const TempFolder folder;
  for (const std::string_view command : {"table --out o", "solve"}) {
    const std::string job = fmt::format("{} {} --disk 1M --time 1s", command, kCramped);
    Exit exit = sylver(folder, job);
    for (int run = 0; run < 200 && exit.status == 3; ++run) exit = sylver(folder, job);
    CHECK(exit.status == 0);
    CHECK(contains(exit.out, command == "solve" ? "B wins" : "53,B,,,true,openings+split"));
  }
  const auto row = nlohmann::json::parse(read_file(folder / "o/simplified-53.json"))["rows"][0];
  CHECK(row["rests_on"].size() > 30);
  CHECK(row["parts"].size() >= row["rests_on"].size());
  CHECK(contains(output_of(folder, "known simplified --n 53 --from o"), "openings+split,once"));
  const std::string part = fmt::format("{}", fmt::join(row["rests_on"].back().get<Numbers>(), " "));
  CHECK(contains(output_of(folder, fmt::format("known simplified {} --n 53 --from o", part)),
                 "true,tablebase"));

  output_of(folder, fmt::format("table {} --disk 1M --time 1h --out o --double-check", kCramped));
  CHECK(contains(output_of(folder, "known simplified --n 53 --from o"), "openings+split,twice"));
}

TEST_CASE("split: --todo hands out the parts that fit, and a sweep starts from them") {
  const TempFolder folder;
  const std::string known = "known simplified 30 --n 52 --from todo";
  fs::create_directory(folder / "todo");
  output_of(folder, "table simplified 30 4 --n 52 --out todo");
  const std::string todo = known + " --todo --limit 12 --memory 18M --disk 0 --threads 1";
  bool has_part = false;
  for (std::string tasks; !(tasks = output_of(folder, todo)).empty();) {
    for (const std::string_view task : words_of(tasks, "\n")) {
      const std::string_view moves = task.substr(0, task.find(" --n"));
      has_part |= words_of(moves).size() > 5;
      output_of(folder, fmt::format("{} --n 52 --out todo", moves.substr(moves.find("table"))));
    }
  }
  CHECK(has_part);
  write_file(folder / "merged.csv", output_of(folder, known));
  write_file(folder / "whole.csv", output_of(folder, "table simplified 30 --n 52"));
  CHECK_FALSE(contains(read_file(folder / "merged.csv"), "unknown"));
  output_of(folder, "compare merged.csv whole.csv");

  write_file(folder / "a.toml",
             "game = 'simplified'\nmoves = [30]\nn = 52\ntable-to = 2\nstart-from = 'todo'\n");
  output_of(folder, "sweep a.toml --disk 0");
  const auto manifest = nlohmann::json::parse(read_file(folder / "results/a.json"));
  CHECK(manifest["runs"][0]["steps"].empty());
  CHECK_FALSE(manifest["rows"][0]["rests_on"].empty());
}

TEST_CASE("disk: a shift table that would spill past the cap is refused") {
  const TempFolder folder;
  const std::string table = "solve classic 16 38 72 --method shifts --book none --memory 100M";
  check_refused(folder, {{table + " --disk 0", "or a scratch folder on a disk"}});
  if (can_spill()) check_refused(folder, {{table + " --disk 2M", "it may use"}});
}

}  // namespace
}  // namespace sylver::test
