// conjecture, compare, prove and verify.
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

TEST_CASE("program: conjecture finds the first counterexample to each claim of the talk") {
  const TempFolder folder;
  write_file(folder / "c.toml",
             "game = \"simplified\"\nn = \"2..30\"\nnim = true\n"
             "claim = [\"for n = 0 mod 6: nim > 0\", \"nim < 6\"]\n");
  const Exit sweep = sylver(folder, "sweep c.toml");
  CHECK(sweep.status == 0);
  CHECK(contains(
      sweep.out,
      "A wins iff n is even\n    false: first at n = 13; all in the table: 13 19 21 25\n"));
  CHECK(contains(sweep.out, "for n = 0 mod 6: nim > 0\n    holds for n up to 30\n"));

  const auto first_counterexamples = [&](const std::string& arguments) {
    const auto json = nlohmann::json::parse(output_of(folder, "conjecture --json " + arguments));
    Numbers first;
    for (const auto& claim : json["claims"])
      first.push_back(claim["verdict"] == "false" ? claim["first_counterexample"].get<int>() : 0);
    return first;
  };
  CHECK(first_counterexamples("results/c.csv c.toml") ==
        Numbers{13, 0, 13, 0, 12, 14, 11, 0, 0, 0, 16});
  CHECK(first_counterexamples("results/c.csv --claim count<9 --claim n>2") == Numbers{0, 2});

  CHECK(sylver(folder, "conjecture results/c.csv --game knockout").status == 2);
  CHECK(sylver(folder, "conjecture results/c.csv --claim nim").status == 2);
  const Exit table = sylver(folder, "table knockout --n 2..20 --nim --claim nim<2");
  CHECK(contains(table.err, "nim<2\n    holds for n up to 20"));
  CHECK_FALSE(contains(table.out, "holds"));
}

TEST_CASE("program: compare lists every difference, and refuses tables with nothing in common") {
  const TempFolder folder;
  write_file(folder / "ours.csv", sylver(folder, "table simplified --n 2..14 --nim").out);
  const auto compare = [&](const std::string& table) {
    write_file(folder / "theirs.csv", table);
    return sylver(folder, "compare ours.csv theirs.csv");
  };
  const Exit same = compare(
      "\xEF\xBB\xBFMy table\r\nNim-value; N ;Winning move\r\n5.0;13;5\r\n;;\r\n0;3;\r\n9;99;\r\n");
  CHECK(same.status == 0);
  CHECK(contains(same.out, "agree on all 2 rows"));

  const Exit different = compare("n,winner,nim,winning_moves\n13,B,0,\n4,A,3,2\n5,B,0,\n");
  CHECK(different.status == 1);
  CHECK(
      different.out.starts_with("n = 4: winning moves {4} against {2}\nn = 13: winner A against B\n"
                                "n = 13: nim 5 against 0\n"));
  CHECK(compare("n,winner\n99,A\n13,unknown\n").status == 2);
  CHECK(compare("game,n,winner\nknockout,13,A\n").status == 1);

  write_file(folder / "ours.csv", sylver(folder, "table classic 4 n --n 5..9").out);
  CHECK(compare("generators,outcome\n\"6,4\",P\n").status == 0);
  CHECK(contains(compare("position,outcome\n4 7,P\n").out, "{4, 7}: winner A against B"));
}

TEST_CASE("program: prove, explain and verify") {
  const TempFolder folder;
  const Exit proof =
      sylver(folder, "prove simplified --n 13 --all --nim --explain --output 13.cert");
  CHECK(proof.status == 0);
  CHECK(contains(proof.out, "A wins by naming 5, and by nothing else. The nim-value is 5."));
  CHECK(contains(proof.out, "if B names 7, name 8"));
  CHECK(nlohmann::json::parse(sylver(folder, "verify 13.cert --json").out)["nim"] == 5);

  const std::string text = read_file(folder / "13.cert");
  write_file(folder / "windows.cert", "\xEF\xBB\xBF" + boost::replace_all_copy(text, "\n", "\r\n"));
  CHECK(sylver(folder, "verify windows.cert").status == 0);
  write_file(folder / "false.cert",
             boost::replace_all_copy(text.substr(0, text.find("checksum")), "nim 5", "nim 4"));
  const Exit rejected = sylver(folder, "verify 13.cert false.cert");
  CHECK(rejected.status == 1);
  CHECK(contains(rejected.out, "false.cert: rejected: line 7"));
  write_file(folder / "other.txt", "n,winner\n");
  CHECK(sylver(folder, "verify other.txt").status == 2);

  CHECK(sylver(folder, "prove classic 8 10 22 --explain --output p.zst").status == 0);
  CHECK(contains(sylver(folder, "verify p.zst --explain").out, "repeat with period"));
  CHECK(sylver(folder, "prove classic 16 --time 0.1s --output 16.cert").status == 3);
  CHECK_FALSE(fs::exists(folder / "16.cert"));
  CHECK(sylver(folder, "prove simplified --n 13").status == 2);
  CHECK(sylver(folder, "prove simplified --n 120 --all --output x").status == 2);
}

TEST_CASE("program: no output takes a certificate with hypotheses for a proof") {
  const TempFolder folder;
  const std::string prove = "prove classic 12 27 --search-to 200 ";
  const std::string claim =
      "If {12, 15, 21} is P, then in classic {12, 27}, the player to move wins by naming 30.";
  for (const std::string& command :
       {prove + "--output c.cert --book b", std::string("verify c.cert --book b")}) {
    const Exit exit = sylver(folder, command);
    CHECK(exit.status == 3);
    CHECK(contains(exit.out, claim));
    CHECK_FALSE(contains(exit.out, "verified"));
    CHECK_FALSE(fs::exists(folder / "b"));
  }
  CHECK(read_file(folder / "c.cert") ==
        read_file(fs::path(SYLVER_SOURCE) / "results/certificates/classic-12-27.cert"));
  CHECK(contains(sylver(folder, prove + "--output -").err, "assumes that {12, 15, 21} is P"));

  const auto json = nlohmann::json::parse(sylver(folder, "verify c.cert --json").out);
  CHECK(json["verified"] == false);
  CHECK(json["outcome"] == "unknown");
  CHECK(json["winner"] == "unknown");
  CHECK(json["winning_moves"].empty());
  CHECK(json["hypotheses"].dump() == "[[12,15,21]]");
  CHECK(json["conditional"]["outcome"] == "N");
  CHECK(json["conditional"]["winning_moves"].dump() == "[30]");

  const Exit explained =
      sylver(folder, "verify --explain " SYLVER_SOURCE "/tests/formats/3/hypothesis.cert");
  CHECK(explained.status == 3);
  CHECK(contains(explained.out, "{12, 15, 21}:\n  it is P by hypothesis"));
  const Exit table = sylver(folder, "prove classic 12 21 27 --search-to 200 --format csv");
  CHECK(table.status == 2);
  CHECK(contains(table.err, "assumes that {12, 15, 21} is P"));

  write_file(folder / "bad.cert", "sylver-certificate 3\ngame classic\n");
  CHECK(sylver(folder, "verify c.cert bad.cert c.cert").status == 1);
  CHECK(sylver(folder, "prove simplified --n 9 --search-to 9 --explain").status == 2);
}

TEST_CASE("program: the committed certificates verify, and agree with the committed tables") {
  const TempFolder folder;
  const fs::path results = fs::path(SYLVER_SOURCE) / "results";
  fs::copy(results / "certificates", folder.path());
  fs::copy(fs::path(SYLVER_SOURCE) / "tests/formats/1/classic.cert", folder.path());
  std::map<std::string, std::string> tables;
  const std::vector<fs::path> files = files_under(folder.path());
  for (const fs::path& file : files) {
    // A file of more than 1 MiB takes minutes.
    if (fs::file_size(file) > kMiB) continue;
    // The largest take too long under the sanitizers, and the plain build has checked them.
    if (SYLVER_SANITIZED != 0 && file.extension() == ".zst") continue;
    const Exit exit = sylver(folder, "verify --json " + file.filename().string());
    INFO(exit.out);
    const auto json = nlohmann::json::parse(exit.out);
    REQUIRE(exit.status == (json.contains("hypotheses") ? 3 : 0));
    if (json["game"] == "classic") continue;
    tables[json["game"]] += fmt::format(
        "{},{},{},{},{}\n", json["n"].dump(), json["winner"].get<std::string>(),
        json["nim"].is_null() ? "" : json["nim"].dump(),
        fmt::join(json["winning_moves"].get<Numbers>(), " "), json["moves_complete"].dump());
  }
  CHECK(files.size() > 5);
  CHECK(tables.size() == 2);
  for (const auto& [game, rows] : tables) {
    write_file(folder / "proved.csv", "n,winner,nim,winning_moves,moves_complete\n" + rows);
    fs::copy(results / (game + ".csv"), folder.path());
    CHECK(sylver(folder, fmt::format("compare proved.csv {}.csv", game)).status == 0);
  }
}

}  // namespace
}  // namespace sylver::test
