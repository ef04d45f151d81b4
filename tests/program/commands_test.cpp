#include <nlohmann/json.hpp>

#include "experiments/support/result_table.hpp"
#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

using Json = nlohmann::json;

const fs::path& source() {
  static const fs::path path = SYLVER_SOURCE;
  return path;
}

TEST_CASE("program: table prints CSV, and nothing else, on standard output") {
  const TempFolder folder;
  const Exit exit = sylver(folder, "table simplified --n 3..6 --nim");
  CHECK(exit.status == 0);
  CHECK(exit.out ==
        "game,n,winner,nim,winning_moves,moves_complete,method\n"
        "simplified,3,B,0,,true,tablebase\n"
        "simplified,4,A,3,4,true,tablebase\n"
        "simplified,5,B,0,,true,tablebase\n"
        "simplified,6,A,3,4 5 6,true,tablebase\n");
  CHECK(contains(sylver(folder, "table simplified 5 --n 13").out,
                 "method,position\nsimplified,13,A,,,true,tablebase,5\n"));
  CHECK(contains(sylver(folder, "table knockout --n 043").out, "knockout,43,A,,2 3 4 5"));
  CHECK(files_under(folder.path()).empty());
}

TEST_CASE("program: the CSV does not depend on threads, kernel, window or cap") {
  const TempFolder folder;
  const std::string command = "table simplified --n 2..50 --nim-to 46";
  const std::string expected = output_of(folder, command);
  CHECK(contains(expected, "\nsimplified,50,A,"));
  for (const char* flags : {" --threads 1", " --threads 8", " --kernel portable", " --window 17",
                            " --memory 32M", " --double-check"}) {
    INFO(flags);
    CHECK(output_of(folder, command + flags) == expected);
  }
}

TEST_CASE("program: a flag outranks the config") {
  const TempFolder folder;
  write_file(folder / "a.toml", "game = \"simplified\"\nn = \"2..6\"\nnim-to = 3\n");
  CHECK(sylver(folder, "sweep a.toml --nim").status == 0);
  CHECK(contains(read_file(folder / "results/a.csv"), "simplified,6,A,3,"));
}

TEST_CASE("program: solve") {
  const TempFolder folder;
  const Json root = Json::parse(sylver(folder, "solve simplified --n 13 --nim --all --json").out);
  CHECK(root["outcome"] == "N");
  CHECK(root["nim"] == 5);
  CHECK(root["winning_moves"] == Json{5});
  CHECK(root["moves_complete"] == true);

  const Json reply = Json::parse(sylver(folder, "solve simplified 5 --n 13 --json").out);
  CHECK(reply["outcome"] == "P");
  CHECK(reply["winner"] == "A");
  CHECK(reply["nim"].is_null());

  CHECK(contains(sylver(folder, "solve simplified 4 5 6 3 2 --n 10").out,
                 "B is to move, and A wins"));
  CHECK(contains(sylver(folder, "solve knockout 4,5 --n 6").out, "in play        2 3 6\n"));
  CHECK(contains(sylver(folder, "solve knockout --n 99").out, "Rosales and Branco"));

  const Exit late = sylver(folder, "solve simplified --n 100 --all --time 0.2s --json");
  CHECK(late.status == 3);
  CHECK(Json::parse(late.out)["moves_complete"] == false);
}

TEST_CASE("program: bad input is one line and status 2") {
  const TempFolder folder;
  write_file(folder / "good.toml", "game = \"simplified\"\nn = \"2..5\"\n");
  write_file(folder / "bad.toml", "game = \"simplified\"\nn = \"2..5\"\nnmi = true\n");
  write_file(folder / "huge.toml", "game = \"simplified\"\nn = \"2..120\"\n");
  write_file(folder / "out.toml", "game = \"simplified\"\nn = 5\nout = \"good.toml/x\"\n");
  write_file(folder / "results/good.csv", "earlier");
  const std::vector<Refusal> cases = {
      {"", "--help"},
      {"tabel", "did you mean 'table'?"},
      {"table", "name a game"},
      {"table simplfied --n 5", "did you mean 'simplified'?"},
      {"table simplified", "--n"},
      {"table simplified --n", "--n"},
      {"table simplified --n 5 --thread 2", "did you mean '--threads'?"},
      {"table simplified --n 5 --json", "table does not take --json"},
      {"table simplified --n 5 --nim=maybe", "maybe"},
      {"table simplified --n 9..2", "reversed"},
      {"table simplified --n -5", "from 2 to 4095"},
      {"table simplified --n 2..4294967298", "from 2 to 4095"},
      {"table simplified --n 5 --threads -1", "--threads: must be from 1"},
      {"table simplified --n 5 --memory lots", "--memory: expected a size"},
      {"table simplified --n 5 --window 3", "from 1 to 2"},
      {"table simplified --n 5 --scratch good.toml/x", "cannot write in good.toml/x"},
      {"table simplified --n 2..120", "needs about"},
      {"table simplified --n 60 --method plain --memory 1G", "needs about"},
      {"table knockout --n 5 --method tablebase", "knockout has no tablebase"},
      {"solve simplified 4 5 9 --n 10", "9 = 4 + 5"},
      {"solve simplified -4 --n 10", "'-4'"},
      {"solve simplified --n 2..9", "one n"},
      {"solve simplified --n 120 --nim", "needs about"},
      {"sweep missing.toml", "cannot read missing.toml"},
      {"sweep good.toml bad.toml", "bad.toml:3: unknown key 'nmi'; did you mean 'nim'?"},
      {"sweep good.toml huge.toml", "huge.toml:2: the table for n = 120 needs about"},
      {"sweep out.toml", "out.toml:3: cannot write in good.toml/x"},
      {"sweep good.toml good.toml", "the same output"},
      {"sweep good.toml --out good.toml/x", "cannot write in good.toml/x"},
      {"sweep good.toml --out /proc/sylver", "cannot write in /proc/sylver"},
      {"sweep good.toml --expect missing.csv", "cannot read missing.csv"},
  };
  const auto before = files_under(folder.path());
  check_refused(folder, cases);
  CHECK(files_under(folder.path()) == before);
  CHECK(read_file(folder / "results/good.csv") == "earlier");
}

TEST_CASE("program: help, version and a small bench") {
  const TempFolder folder;
  CHECK(sylver(folder, "--version").out.starts_with("sylver 0."));
  for (const char* command : {"--help", "table --help", "sweep -h", "help solve", "bench --help"}) {
    const Exit exit = sylver(folder, command);
    CHECK(exit.status == 0);
    CHECK(contains(exit.out, "Examples:\n  sylver "));
  }
  const Json bench = Json::parse(sylver(folder, "bench --n 12 --json").out);
  CHECK(bench["cases"][0]["method"] == "plain");
  CHECK(bench["cases"][0]["positions"] == 170);  // The sum of OEIS A124506 to n = 12.
  CHECK(bench["cases"][1]["work"] == 170);
  CHECK(bench["bandwidth"][0]["bytes_per_second"] > 0);
  CHECK(contains(sylver(folder, "help man").out, ".B \\-\\-double\\-check\n"));
  for (const std::string shell : {"bash", "zsh", "fish"}) {
    CHECK(contains(sylver(folder, "help " + shell).out, "time-each"));
  }
}

TEST_CASE("program: the talk's config passes, and fails on another table") {
  const TempFolder folder;
  fs::copy(source() / "configs", folder / "configs");
  const Exit exit = sylver(folder, "sweep configs/talk.toml");
  CHECK(exit.status == 0);
  CHECK(contains(exit.out, "12  A         4  tablebase  8 10 11 12\n"));
  CHECK(contains(exit.err, "11 of the 11 rows"));

  const Json manifest = Json::parse(read_file(folder / "results/talk.json"));
  CHECK(manifest["config"]["n"] == "2..12");
  for (const char* key :
       {"version", "commit", "machine", "threads", "seconds", "peak_memory_bytes"}) {
    CHECK(manifest["runs"][0].contains(key));
  }
  CHECK(files_under(folder / "results").size() == 2);

  write_file(folder / "configs/talk-table.csv", "n,winner,nim\n11,B,0\n12,A,5\n");
  const Exit differs = sylver(folder, "sweep configs/talk.toml");
  CHECK(differs.status == 1);
  CHECK(contains(differs.err, "n = 12: found nim 4 against 5"));
  write_file(folder / "configs/talk-table.csv", "n,winning_moves,moves_complete\n6,,true\n");
  CHECK(sylver(folder, "sweep configs/talk.toml").status == 1);
  write_file(folder / "configs/talk-table.csv", "n,winning_moves\n4,4\n6,\n");
  CHECK(contains(sylver(folder, "sweep configs/talk.toml --quiet").err, "1 of the 2 rows"));
  write_file(folder / "configs/talk-table.csv", "n,winner\n99,A\n");
  CHECK(sylver(folder, "sweep configs/talk.toml").status == 1);
}

TEST_CASE("program: a dry run prints a plan and writes nothing") {
  const TempFolder folder;
  write_file(folder / "plan.toml", "game = 'simplified'\nn = '2..100'\ntable-to = 40\n");
  const auto before = files_under(folder.path());
  const Exit exit = sylver(folder, "sweep plan.toml --dry-run --memory 500M --openings 5");
  CHECK(exit.status == 0);
  CHECK(contains(exit.out, "winners to n = "));
  CHECK(contains(exit.out, "opening 5 to n = 100"));
  CHECK(contains(exit.out, "of the 500 MiB allowed, disk "));
  CHECK(files_under(folder.path()) == before);
  CHECK_FALSE(fs::exists(folder / "results"));
}

/// The names of the tables in results/.
std::vector<std::string> committed_tables() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(source() / "results")) {
    // The README's first command leaves a table there that git ignores.
    if (entry.path().stem() == "quick") continue;
    if (entry.path().extension() == ".csv") names.push_back(entry.path().stem());
  }
  return names;
}

TEST_CASE("program: the README's first command writes only files that git ignores") {
  const std::string readme = read_file(source() / "README.md");
  CHECK(readme.find("./run ") == readme.find("./run sweep configs/quick.toml"));
  CHECK(contains(read_file(source() / ".gitignore"), "\n/results/quick.*\n"));

  const TempFolder folder;
  fs::copy(source() / "configs", folder / "configs");
  CHECK(sylver(folder, "sweep configs/quick.toml --n 2..9").status == 0);
  for (const fs::path& file : files_under(folder / "results")) CHECK(file.stem() == "quick");
}

TEST_CASE("program: the config of each committed table can go on from it and its manifest") {
  const TempFolder folder;
  fs::copy(source() / "configs", folder / "configs");
  fs::copy(source() / "results", folder / "results");
  const std::vector<std::string> names = committed_tables();
  CHECK(names.size() == 34);
  for (const std::string& name : names) {
    // Before it computes, a sweep sets aside a manifest that is damaged or of another job, and a
    // table that its manifest does not list.
    const Exit exit = sylver(folder, fmt::format("sweep configs/{}.toml --time 0.001ms", name));
    INFO(name, ": ", exit.err);
    CHECK((exit.status == 0 || exit.status == 3));
    CHECK(contains(exit.err, "the table is in results/" + name + ".csv"));
    CHECK_FALSE(contains(exit.err, ".previous"));
  }
}

/// Holds two tables against each other. Returns how many winners, nim-values and lists of winning
/// moves both have; the empty list of a P-position is not counted.
template <class Table>
Numbers values_compared(const Table& committed, const Table& fresh) {
  Numbers counts(3);
  for (const auto& entry : fresh) {
    const auto kept = committed.find(entry.first);
    if (kept == committed.end()) continue;
    const Answer& found = entry.second.answer;
    const Answer& row = kept->second.answer;
    if (!row.known() || !found.known()) continue;
    INFO(fmt::format("{}", entry.first));
    CHECK(fmt::format("{}", cli::differences(kept->second, entry.second)) == "[]");
    ++counts[0];
    counts[1] += row.nim && found.nim ? 1 : 0;
    const std::vector<Number>& moves = row.winning_moves;
    const std::vector<Number>& found_moves = found.winning_moves;
    if (moves.empty() || found_moves.empty()) continue;
    ++counts[2];
    // Two partial lists never contradict each other, but one method names one move.
    if (!row.moves_complete && !found.moves_complete) CHECK(moves == found_moves);
  }
  return counts;
}

Numbers compared_with_committed(const std::string& name, const std::string& fresh) {
  INFO(name);
  const std::string csv = read_file(source() / "results" / (name + ".csv"));
  if (name.starts_with("classic")) {
    return values_compared(cli::read_rows({csv, name}, &kind_named("classic")),
                           cli::read_rows({fresh, "fresh"}, &kind_named("classic")));
  }
  return values_compared(cli::rows_by_n({csv, name}), cli::rows_by_n({fresh, "fresh"}));
}

TEST_CASE("program: the committed tables on {2..n} agree with a fresh computation") {
  const TempFolder folder;
  const std::string simplified = output_of(folder, "table simplified --n 2..40 --nim");
  CHECK(compared_with_committed("simplified", simplified) == Numbers{39, 39, 28});
  CHECK(compared_with_committed("talk", simplified) == Numbers{11, 11, 6});
  const std::string strict = output_of(folder, "table knockout-strict --n 2..32 --nim");
  CHECK(compared_with_committed("knockout-strict", strict) == Numbers{31, 31, 28});
  CHECK(compared_with_committed("knockout-strict-long", strict) == Numbers{31, 31, 28});
  // The committed rows to n = 40 were searched.
  const std::string knockout =
      output_of(folder, "table knockout --n 2..100 --nim --method theorem");
  CHECK(compared_with_committed("knockout", knockout) == Numbers{99, 99, 50});

  // Larger openings take from seconds to minutes, but the full table has three more of these rows.
  const Exit openings =
      sylver(folder, fmt::format("table simplified --n 85..96 --table-to 2 --openings {}",
                                 SYLVER_SANITIZED ? 6 : 7));
  CHECK(openings.status == 3);
  constexpr int kWon = SYLVER_SANITIZED ? 3 : 5;
  CHECK(compared_with_committed("openings", openings.out) == Numbers{kWon, 0, kWon});
  CHECK(compared_with_committed("openings", read_file(source() / "results/simplified.csv")) ==
        Numbers{3, 0, 3});
}

TEST_CASE("program: the committed tables of positions agree with a fresh computation") {
  const TempFolder folder;
  const auto compared = [&](const std::string& name, const std::string& arguments) {
    return compared_with_committed(name, output_of(folder, "table classic " + arguments));
  };
  // The other replies to 16 take from seconds to hours.
  write_file(
      folder / "16.txt",
      fmt::format("16 {}\n", fmt::join({2, 4, 6, 8, 10, 12, 14, 18, 22, 24, 58, 140}, "\n16 ")));
  CHECK(compared("classic-16", "--file 16.txt") == Numbers{12, 0, 12});
  CHECK(compared("classic-3-n", "3 n --n 4..200 --finite --nim") == Numbers{132, 132, 132});
  CHECK(compared("classic-openings", "n --n 2..15") == Numbers{14, 0, 10});
  CHECK(compared("classic-pairs", "m n --n 3..12 --m 2..n-1 --finite --all") == Numbers{34, 0, 33});
  fs::copy(source() / "configs/classic-talk-table.csv", folder / "talk.csv");
  CHECK(compared("classic-talk", "--file talk.csv") == Numbers{24, 0, 15});
  CHECK(read_file(source() / "results/euclid.csv") == output_of(folder, "table euclid --n 1..50"));
}

}  // namespace
}  // namespace sylver::test
