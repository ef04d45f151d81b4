#include <csignal>
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

bool has_shift_checkpoint(const fs::path& scratch) {
  std::error_code changing;
  for (fs::directory_iterator at(scratch, changing); at != fs::directory_iterator();
       at.increment(changing)) {
    if (at->path().extension() == ".table") return true;
  }
  return false;
}

TEST_CASE("program: auto leaves a costly position to a table, and a cheap one to search") {
  const TempFolder folder;
  const auto solved = [&](const std::string& arguments) {
    const Exit exit = sylver(folder, "solve classic --json --time 10m " + arguments);
    CHECK(exit.status == 0);
    return nlohmann::json::parse(exit.out);
  };
  // Sicherman lists {10, 26}, and HooveSec's records have the finite one.
  const auto infinite = solved("10 26");
  CHECK(infinite["outcome"] == "P");
  CHECK(contains(infinite["method"].get<std::string>(), "quiet-end"));
  CHECK(contains(infinite["method"].get<std::string>(), "shifts"));
  const auto finite = solved("10 26 42 48 4455");
  CHECK(finite["outcome"] == "P");
  CHECK(finite["method"] == "shifts");
  CHECK(solved("16 18")["method"] == "search");
  CHECK(solved("16 18 --method shifts --kernel portable")["winning_moves"][0] == 5);
  CHECK(files_under(folder.path()).empty());
}

TEST_CASE("program: the shift method refuses at once what it cannot do") {
  const TempFolder folder;
  const std::vector<Refusal> cases = {
      {"solve classic 16 --method shifts", "needs a gcd of 1 or 2"},
      {"solve classic 34 36 --method shifts", "an even member up to 32"},
      {"solve classic 4 99998 --method shifts", "every even number above 32000"},
      {"solve classic 4 6 --method shifts --nim", "no nim-values"},
      {"solve classic 16 42 9001 --method shifts --memory 20M", "shapes, and needs"},
      {"solve classic 32 2062 --method shifts", "shapes, which is past the limit"},
      {"solve simplified --n 9 --method shifts", "simplified has no shifts"},
      {"solve euclid 3 5 --method shifts", "euclid has no shifts"},
      {"positions classic 16 70 --memory 1G", "shapes, and needs"},
      {"positions classic 4 6 --time-each 1s", "--time-each: needs --bound"},
      {"positions classic 16", "--bound"},
      {"positions classic 16 --bound 9999", "lower the bound"},
      {"positions classic 4 6 --genus 3", "--genus: applies only to a root of gcd 1"},
      {"positions classic 4 6 --format gap", "gcd 1"},
      {"positions classic 4 5 --bound 9", "--bound: applies only"}};
  check_refused(folder, cases);
}

TEST_CASE("program: a dry run gives a table's shapes, memory, disk and time") {
  const TempFolder folder;
  const Exit plan = sylver(folder, "solve classic 16 26 88 --dry-run --memory 1G");
  CHECK(plan.status == 0);
  for (const char* part : {"shapes", "memory", "disk", "time", " million ", " MiB ", " none "}) {
    CHECK(contains(plan.out, part));
  }
  CHECK(contains(sylver(folder, "solve classic 16 70 --dry-run --memory 30M").out, "does not fit"));
}

TEST_CASE("program: positions lists the even positions above a root") {
  const TempFolder folder;
  const Exit all = sylver(folder, "positions classic 6 8");
  CHECK(all.status == 0);
  CHECK(all.out.starts_with("position,outcome,nim,multiplicity,genus,frobenius,gcd,method,"));
  CHECK(contains(all.out, "\n2,N,,2,,,2,shifts,true,3,classic\n"));
  CHECK(contains(all.out, "\n4 6,P,,4,,,2,theorem:quiet-end+shifts,true,,classic\n"));
  CHECK(sylver(folder, "positions classic 6 8 --double-check --threads 1").out == all.out);
  CHECK(sylver(folder, "positions classic 6 8 --by outcome").out ==
        "outcome,count,game\nP,1,classic\nN,3,classic\n");

  // All of these are in Sicherman's list of P-positions.
  const Exit p = sylver(folder, "positions classic 8 10 --outcome P --multiplicity 8");
  CHECK(contains(p.out, "\n8 10 12 14,P,"));
  CHECK(contains(p.out, "\n8 10 22,P,"));
  CHECK(std::count(p.out.begin(), p.out.end(), '\n') == 3);

  const Exit open = sylver(folder, "positions classic 16 --bound 6 --time-each 0.2s");
  CHECK(open.status == 3);
  CHECK(contains(open.out, "\n16,unknown,,16,,,16,,false,,classic\n"));
  CHECK(contains(open.err, "complete only for generators up to 6"));

  // No table holds this root, but a small move wins.
  CHECK(contains(sylver(folder, "positions classic 14 200 --bound 4 --memory 1G --time 10m").out,
                 "\n14 200,N,"));

  const Exit hurried = sylver(folder, "positions classic 16 38 --time 0.2s --outcome P");
  CHECK(hurried.status == 3);
}

TEST_CASE("program: a sweep on a shift table gives one CSV, however it is run or killed") {
  const TempFolder folder;
  write_file(folder / "s.toml",
             "game = \"classic\"\nposition = \"{14, 20, n}\"\nn = \"40..62\"\nmethod = \"shifts\"\n"
             "checkpoint = \"0.01s\"\ntime = \"10m\"\n");
  REQUIRE(sylver(folder, "sweep s.toml --out whole --threads 1 --kernel portable").status == 0);

  Process process(folder.path(), "sweep s.toml --kernel portable");
  process.wait_until([&] { return has_shift_checkpoint(folder / "results/s.scratch"); });
  process.signal(SIGKILL);
  REQUIRE(process.wait().status == 128 + SIGKILL);
  REQUIRE(has_shift_checkpoint(folder / "results/s.scratch"));
  CHECK(sylver(folder, "sweep s.toml --threads 3 --memory 24M").status == 0);
  CHECK(read_file(folder / "results/s.csv") == read_file(folder / "whole/s.csv"));
  CHECK_FALSE(fs::exists(folder / "results/s.scratch"));
}

TEST_CASE("program: a double check can be added to a finished sweep of classic") {
  const TempFolder folder;
  write_file(folder / "d.toml", "game = \"classic\"\nposition = \"{10, n}\"\nn = \"11..16\"\n");
  const auto checked_rows = [&] {
    const auto rows = nlohmann::json::parse(read_file(folder / "results/d.json"))["rows"];
    return std::count_if(rows.begin(), rows.end(),
                         [](auto& row) { return row.value("double_checked", false); });
  };
  REQUIRE(sylver(folder, "sweep d.toml --n 11..17").status == 0);
  CHECK(checked_rows() == 0);
  CHECK(sylver(folder, "sweep d.toml --double-check --time-each 0.000001ms").status == 3);
  CHECK_FALSE(contains(read_file(folder / "results/d.csv"), "unknown"));
  CHECK(sylver(folder, "sweep d.toml --double-check --time 10m").status == 0);
  CHECK(checked_rows() == 6);
}

}  // namespace
}  // namespace sylver::test
