#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "experiments/support/result_table.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

cli::PositionResults classic_rows(std::string_view csv) {
  return cli::read_rows({csv, "rows"}, &kind_named("classic"));
}

TEST_CASE("program: solve classic, in words and as JSON") {
  const TempFolder folder;
  const Exit words = sylver(folder, "solve classic 5 4 9");
  CHECK(words.status == 0);
  CHECK(contains(words.out, "classic {4, 5}"));
  CHECK(contains(words.out, "1 2 3 6 7 11 (genus 6, Frobenius number 11)"));
  CHECK(contains(words.out, "Hutchings"));

  const auto json =
      nlohmann::json::parse(sylver(folder, "solve classic <9,10,12> --all --nim --json").out);
  CHECK(json["outcome"] == "N");
  CHECK(json["winning_moves"].get<Numbers>() == Numbers{11, 13, 14, 17});
  CHECK(json["moves_complete"] == true);
  CHECK(json["frobenius"] == 35);
  CHECK(json["genus"] == 18);
  CHECK(json["nim"] ==
        nlohmann::json::parse(
            sylver(folder, "solve classic 9 10 12 --nim --json --method plain").out)["nim"]);

  CHECK(files_under(folder.path()).empty());

  const Exit open = sylver(folder, "solve classic 16 --time 0.2s --json");
  CHECK(open.status == 3);
  CHECK(nlohmann::json::parse(open.out)["outcome"] == "unknown");
}

TEST_CASE("program: bad input to classic names its cause") {
  const TempFolder folder;
  const std::vector<Refusal> cases = {
      {"solve classic 1 4", "1 is no move"},
      {"solve classic 4 x", "not 'x'"},
      {"solve classic 4 5 --n 9", "classic has no n"},
      {"solve classic 4 6 --method search", "is infinite"},
      {"solve classic 4 5 --window 3", "does not apply to classic"},
      {"solve classic 4 6 900001 900003", "past the limit of 65000 times"},
      {"solve classic --file none.txt", "cannot read none.txt"},
      {"solve simplified --n 9 --file x", "applies only to classic"},
      {"table classic 4 n", "give its range with --n"},
      {"table classic 4 5 --n 2..9", "the position has no n"},
      {"table classic n n+1 --n 1..4", "for n = 1, 1 is no move"},
      {"table classic 4 n --n 2..999999999", "limit of 100000 positions"}};
  check_refused(folder, cases);
}

TEST_CASE("program: a hard or oversized position costs only its own row") {
  const TempFolder folder;
  write_file(folder / "list.txt", "16 198 685\n4 6 900001 900003\n=4 5\n");
  CHECK(sylver(folder, "solve classic --file list.txt").status == 2);

  write_file(folder / "list.txt", "16 198 685\r\n4 6 900001 900003\r\n{5, 4}\r\n4 5 9\r\n");
  const Exit exit = sylver(folder, "solve classic --file list.txt --time-each 0.5s");
  CHECK(exit.status == 3);
  CHECK(exit.out.starts_with("game,n,winner,nim,winning_moves,moves_complete,method,position,"));
  CHECK(contains(exit.out, "classic,,unknown,,,false,,16 198 685,unknown,1,2039,1026,"));
  CHECK(contains(exit.out, "past the limit"));
  CHECK(classic_rows(exit.out).at({4, 5}).answer.winning_moves == std::vector<Number>{11});
  CHECK(std::count(exit.out.begin(), exit.out.end(), '\n') == 5);
}

TEST_CASE("program: a row out of time takes its winning move from another row") {
  const TempFolder folder;
  write_file(folder / "c.toml", "game = \"classic\"\nfile = \"list.txt\"\n");
  write_file(folder / "list.txt", "8 14\n");
  REQUIRE(sylver(folder, "sweep c.toml").status == 0);
  write_file(folder / "list.txt", "8 14\n14 16\n14 18\n");
  CHECK(sylver(folder, "sweep c.toml --time-each 0.000001ms").status == 3);
  const auto rows = classic_rows(read_file(folder / "results/c.csv"));
  CHECK(rows.at({14, 16}).answer.winning_moves == std::vector<Number>{8});
  CHECK_FALSE(rows.at({14, 18}).winner());
}

TEST_CASE("program: a family gives one CSV whatever the threads, cap and kernel") {
  const TempFolder folder;
  const std::string command = "table classic 8 n n+2 --n 5..32 --all";
  const Exit one = sylver(folder, command + " --threads 1");
  CHECK(one.status == 0);
  CHECK(contains(one.out, "\nclassic,10,A,,14,true,"));
  CHECK(sylver(folder, command + " --threads 3 --memory 40M --kernel portable").out == one.out);

  const Exit pairs = sylver(folder, "table classic m n --n 3..5 --m 2..n-1 --finite");
  CHECK(classic_rows(pairs.out).size() == 5);
}

TEST_CASE("program: a classic sweep that is killed or extended keeps its rows") {
  const TempFolder folder;
  const std::string config =
      "game = \"classic\"\nposition = \"{12, n}\"\nfinite = true\nall = true\n"
      "checkpoint = \"0.05s\"\nn = \"5..17\"\n";
  write_file(folder / "c.toml", config);
  const auto start = Clock::now();
  REQUIRE(sylver(folder, "sweep c.toml --out whole").status == 0);
  const auto duration = Clock::now() - start;

  Random random(6);
  for (const int signal : {SIGKILL, SIGTERM, SIGKILL, SIGINT}) {
    Process process(folder.path(), "sweep c.toml");
    std::this_thread::sleep_for(duration * random.between(5, 50) / 100);
    process.signal(signal);
    const int status = process.wait().status;
    CHECK((status == 0 || status == 3 || status == 128 + signal));
  }
  CHECK(sylver(folder, "sweep c.toml").status == 0);
  CHECK(read_file(folder / "results/c.csv") == read_file(folder / "whole/c.csv"));
  CHECK_FALSE(fs::exists(folder / "results/c.scratch"));

  const Exit shorter = sylver(folder, "sweep c.toml --n 5..11");
  CHECK(shorter.status == 0);
  CHECK(contains(shorter.err, "will leave out results"));
  CHECK(contains(shorter.err, "keeping 3 finished rows"));
  const Exit restored = sylver(folder, "sweep c.toml --n 2..17 --position 12,n");
  CHECK(restored.status == 0);
  CHECK(read_file(folder / "results/c.csv") == read_file(folder / "whole/c.csv"));
}

TEST_CASE("program: a classic manifest of format 1 is carried on from") {
  const TempFolder folder;
  for (const char* name : {"classic.toml", "classic.csv", "classic.json"}) {
    fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1" / name, folder / name);
  }
  const std::string stored = read_file(folder / "classic.csv");
  const Exit exit = sylver(folder, "sweep classic.toml --out . --n 5..13");
  CHECK(exit.status == 0);
  CHECK(contains(exit.err, "keeping 8 finished rows"));
  CHECK(read_file(folder / "classic.csv").starts_with(stored + "classic,13,"));
}

TEST_CASE("program: the talk's known results are derived, and a wrong table fails") {
  const TempFolder folder;
  const fs::path configs = fs::path(SYLVER_SOURCE) / "configs";
  fs::copy(configs / "classic-talk.toml", folder.path());
  fs::copy(configs / "classic-talk-table.csv", folder.path());
  CHECK(sylver(folder, "sweep classic-talk.toml").status == 0);

  write_file(folder / "wrong.csv", "position,outcome\n12 8,N\n");
  const Exit wrong = sylver(folder, "sweep classic-talk.toml --expect wrong.csv");
  CHECK(wrong.status == 1);
  CHECK(contains(wrong.err, "{8, 12}: found winner B against A"));
}

}  // namespace
}  // namespace sylver::test
