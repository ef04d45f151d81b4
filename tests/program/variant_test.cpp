#include <nlohmann/json.hpp>

#include "sylver/platform/files.hpp"
#include "tests/program/program.hpp"

namespace sylver::test {
namespace {

TEST_CASE("rules: the rows that B wins, up to n = 34") {
  const TempFolder folder;
  const auto b_wins = [&](const std::string& rules) {
    write_file(folder / "t.csv", output_of(folder, "table simplified --n 2..34 " + rules));
    return output_of(folder, "export t.csv --format data --column b-wins");
  };
  CHECK(b_wins("--misere") == "2\n");
  CHECK(b_wins("--allowed 3..n") == "2, 4\n");
  CHECK(b_wins("--allowed 4..n") == "2, 3, 5, 7, 9, 11, 15, 17, 23, 27, 29\n");
  CHECK(b_wins("--forbid n-1,n") == "2, 3, 4, 7, 15, 27, 31\n");
}

TEST_CASE("rules: strict Knock Out is simplified with n forbidden") {
  const TempFolder folder;
  std::istringstream strict(output_of(folder, "table knockout-strict --n 2..30 --nim"));
  std::istringstream ruled(output_of(folder, "table simplified --n 2..30 --nim --forbid n"));
  int rows = 0;
  for (std::string a, b; std::getline(strict, a) && std::getline(ruled, b); ++rows)
    CHECK(b.substr(b.find(',')) == a.substr(a.find(',')) + (rows == 0 ? ",rules" : ",forbid:n"));
  CHECK(rows == 30);
}

TEST_CASE("rules: in misere, a player who has no move wins in every command") {
  const TempFolder folder;
  const auto answer =
      nlohmann::json::parse(output_of(folder, "solve simplified 2 --n 2 --misere --nim --json"));
  CHECK(answer["winner"] == "B");
  CHECK(answer["nim"] == 1);
  CHECK(answer["rules"] == "misere");
  CHECK(contains(output_of(folder, "moves simplified --n 2 --misere"),
                 "2,N,1,,true,tablebase,,misere"));
  CHECK(contains(output_of(folder, "tree simplified --n 4 --misere --strategy"), "value 1"));
  const Exit played = sylver(folder, "play simplified --n 2 --misere --against person", "2\n");
  CHECK(contains(played.out, "B has no move.\n"));
  CHECK(played.out.ends_with("B wins.\n"));
  CHECK(contains(output_of(folder, "prove simplified 2 --n 2 --misere --explain"),
                 "B has no move, and wins"));
  CHECK(contains(output_of(folder, "positions simplified --n 2 --misere --nim"), "2 3,N,1,"));

  write_file(folder / "m.toml",
             "game = 'simplified'\nn = '2..9'\nmisere = true\nallowed = '4..n'\n");
  output_of(folder, "sweep m.toml");
  CHECK(contains(sylver(folder, "sweep m.toml --n 2..12").err, "keeping 8 finished rows"));
  CHECK(contains(read_file(folder / "results/m.csv"),
                 "simplified,3,A,,,true,tablebase,misere allowed:4..n\n"));
  CHECK(contains(output_of(folder, "compare results/m.csv results/m.csv"), "agree on all 11"));
}

TEST_CASE("rules: a certificate of version 2 verifies") {
  const TempFolder folder;
  CHECK(contains(output_of(folder, "verify " SYLVER_SOURCE "/tests/formats/2/rules.cert"),
                 "simplified (misere allowed:3..12 forbid:11) on {2..12}, B wins"));
}

TEST_CASE("rules: tables under different rules are never taken as one") {
  const TempFolder folder;
  write_file(folder / "t.toml", "game = 'simplified'\nn = '2..9'\nforbid = 'n, n - 1'\n");
  CHECK_FALSE(contains(output_of(folder, "sweep t.toml"), "talk"));
  CHECK(contains(sylver(folder, "sweep t.toml --forbid n-1,n --n 2..10").err, "keeping 8"));
  fs::copy(folder / "results/t.csv", folder / "forbid.csv");
  CHECK(contains(sylver(folder, "sweep t.toml --misere").err, "its rules differ; computing again"));
  write_file(folder / "usual.csv", output_of(folder, "table simplified --n 9..12"));
  CHECK(contains(output_of(folder, "report usual.csv forbid.csv"),
                 ">simplified (forbid:n-1,n)</h2>"));
  write_file(folder / "bare.csv", "n,winner\n1,B\n");
  write_file(folder / "late.csv", output_of(folder, "table simplified --n 13..14 --misere"));
  write_file(folder / "terms.csv", output_of(folder, "table simplified n-1 --n 4..8"));
  write_file(folder / "five.csv", output_of(folder, "table simplified 5 --n 9..13"));
  // Tables after different moves are about the start that they share.
  for (const std::string tables : {"terms.csv five.csv", "five.csv terms.csv"}) {
    CHECK(contains(output_of(folder, "conjecture --claim 'for n > 8: B wins' " + tables),
                   "all in the table: 10 13\n"));
  }
  check_refused(folder,
                {{"compare usual.csv forbid.csv", "different rules"},
                 {"conjecture bare.csv usual.csv late.csv", "different rules"},
                 {"conjecture usual.csv forbid.csv", "different rules"},
                 {"export forbid.csv results/t.csv --format data", "different rules"},
                 {"table simplified --n 9 --misere --expect usual.csv", "different rules"}});
}

TEST_CASE("rules: a set may be a list in a config, or a flag that is repeated") {
  const TempFolder folder;
  write_file(folder / "t.toml",
             "game = 'simplified'\nn = 12\nallowed = [4, 6, '9..n']\nforbid = 10\n");
  output_of(folder, "sweep t.toml");
  CHECK(read_file(folder / "results/t.csv") ==
        output_of(folder, "table simplified --n 12 --allowed 9..n --allowed 4,6 --forbid 10"));
}

TEST_CASE("rules: a forced method does not refuse the rows that --finite leaves out") {
  const TempFolder folder;
  CHECK(std::ranges::count(
            output_of(folder, "table classic 5 n --n 9..11 --finite --method search"), '\n') ==
        1 + 2);
}

TEST_CASE("rules: what does not fit them is refused") {
  const TempFolder folder;
  check_refused(folder, {{"table simplified --n 5..20 --forbid 10", "10 is above n = 5"},
                         {"moves simplified --n 9 --forbid n+1", "10 is above n = 9"},
                         {"solve simplified --n 9 --allowed squares", "'squares'"},
                         {"solve simplified --n 9 --allowed 9..3", "reversed"},
                         {"solve simplified 2 --n 9 --allowed 3..n", "do not allow"},
                         {"solve simplified 4 --n 9 --forbid n-1", "8 = 4 + 4 is forbidden"},
                         {"solve knockout --n 9 --misere", "does not apply"},
                         {"solve classic 4 5 --misere", "does not apply"},
                         {"table simplified --n 2..9:0", "the step"},
                         {"table simplified m --n 2..9", "'m'"},
                         {"table simplified 5 --n 5..4096", "4095"},
                         {"table knockout --n 128", "127"},
                         {"table simplified 17 --n 200", "at most 16"},
                         {"table simplified 9 --n 4000", "of memory"},
                         {"table simplified 5 --n 200 --method search", "up to 127"},
                         {"positions simplified 5 --n 200", "127"}});
}

TEST_CASE("rules: moves that are terms in n, and a step") {
  const TempFolder folder;
  const std::string table = output_of(folder, "table simplified n-1 --n 4..30:13 --nim");
  std::string expected = table.substr(0, table.find('\n') + 1);
  for (const int n : {4, 17, 30}) {
    const std::string row =
        output_of(folder, fmt::format("table simplified {} --n {} --nim", n - 1, n));
    expected += row.substr(row.find('\n') + 1);
  }
  CHECK(table == expected);
  write_file(folder / "t.csv", table);
  CHECK(contains(output_of(folder, "conjecture t.csv --claim 'nim < 99'"), "holds"));
  CHECK(std::ranges::count(output_of(folder, "table classic 4 n --n 5..13:4"), '\n') == 1 + 3);
  CHECK(std::ranges::count(output_of(folder, "table simplified --n 2..21:2"), '\n') == 1 + 10);
}

TEST_CASE("rules: a move such as (n-1)/2 has a row only where it is whole") {
  const TempFolder folder;
  const Exit sweep = sylver(folder, "table simplified (n-1)/2 --n 9..14");
  std::string expected;
  for (const int n : {9, 11, 13}) {
    const std::string one = output_of(folder, fmt::format("table simplified {} --n {}", n / 2, n));
    expected += expected.empty() ? one : one.substr(one.find('\n') + 1);
  }
  CHECK(sweep.status == 0);
  CHECK(sweep.out == expected);
  CHECK(contains(sweep.err, "n = 10 12 14 is left out"));
  CHECK(output_of(folder, "table classic 3 n/2 --n 7..10 --book none") ==
        output_of(folder, "table classic 3 n/2 --n 8..10:2 --book none"));
  CHECK(std::ranges::count(output_of(folder, "table euclid n/3 n --n 3..10"), '\n') == 4);
  CHECK(contains(output_of(folder, "moves simplified --n 9 --allowed n/2..n"), "\n5,"));
  CHECK_FALSE(contains(output_of(folder, "moves simplified --n 9 --allowed n/2..n"), "\n4,"));
  check_refused(folder, {{"solve simplified (n-1)/2 --n 10", "is not whole"},
                         {"table classic 3 n/2 --n 7..9:2 --book none", "not whole in any row"}});
}

TEST_CASE("rules: the opening 5 wins again past n = 127" * doctest::skip(SYLVER_SANITIZED)) {
  const TempFolder folder;
  write_file(folder / "t.csv", output_of(folder, "table simplified 5 --n 97..141"));
  CHECK(contains(output_of(folder, "conjecture t.csv --claim 'B wins'"),
                 "all in the table: 132 138 141\n"));
  const Exit scan = sylver(folder, "table simplified --n 131..132 --table-to 20 --openings 5");
  CHECK(contains(scan.out, "simplified,131,unknown,"));
  CHECK(contains(scan.out, "simplified,132,A,,5,false,openings"));
}

TEST_CASE("rules: claims about primes, divisors and the ends of the winning moves") {
  const TempFolder folder;
  write_file(folder / "t.csv",
             "game,n,winner,winning_moves\nsimplified,3,B,\nsimplified,4,A,2 4\n"
             "simplified,9,B,\nsimplified,10,A,4 7 10\nsimplified,25,B,\n");
  const auto against = [&](const std::string& claim) {
    const auto verdicts =
        nlohmann::json::parse(output_of(folder, "conjecture t.csv --json --claim '" + claim + "'"));
    return verdicts["claims"].back()["counterexamples"].get<std::vector<int>>();
  };
  CHECK(against("for B wins: n is prime or 3 divides n") == std::vector{25});
  CHECK(against("n is not prime") == std::vector{3});
  CHECK(against("n / 2 is not prime") == std::vector{4, 10});
  CHECK(against("5 does not divide n") == std::vector{10, 25});
  CHECK(against("all moves divide n") == std::vector{10});
  CHECK(against("gcd(n, 6, 12) = 1") == std::vector{3, 4, 9, 10});
  CHECK(against("least move = 2") == std::vector{10});
  CHECK(against("greatest winning move < n") == std::vector{4, 10});
  CHECK(against("least[n+1] > 2") == std::vector{3});
}

TEST_CASE("rules: positions selects by type, symmetry and winning moves") {
  const TempFolder folder;
  CHECK(output_of(folder,
                  "positions simplified --n 7 --type --symmetry --embedding-dimension 2 "
                  "--frobenius 7 --winning-moves 2") ==
        "position,outcome,nim,multiplicity,genus,frobenius,type,embedding_dimension,symmetry,"
        "winning_moves,game\n"
        "3 5,N,,3,4,7,1,2,symmetric,2,simplified\n");
  CHECK(output_of(folder, "positions simplified --n 7 --symmetry irreducible --by symmetry,type") ==
        "symmetry,type,count,game\nsymmetric,1,7,simplified\npseudo-symmetric,2,3,simplified\n");
}

}  // namespace
}  // namespace sylver::test
