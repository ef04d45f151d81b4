#include <nlohmann/json.hpp>

#include "experiments/claims/verdicts.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

using cli::Claim;

// n = 7 is unknown, n = 8 has a lone move and no nim-value, and n = 10 is missing.
constexpr std::string_view kRows =
    "n,winner,nim,winning_moves,moves_complete\n2,A,1,2,true\n3,B,0,,true\n4,A,3,4,true\n5,B,0,,"
    "true\n"
    "6,A,2,4 6,true\n7,unknown,,,false\n8,A,,5,false\n9,B,0,,true\n11,B,0,,true\n";

std::optional<bool> at(int n, std::string_view claim) {
  return Claim(claim).holds_at(cli::rows_by_n({kRows, "rows"}), n);
}

cli::ClaimVerdict verdict(std::string_view claim) {
  return cli::judge(cli::rows_by_n({kRows, "rows"}), "", {Claim(claim)}).claims.at(0);
}

TEST_CASE("claims: a row that is missing, unknown or cut short is no support") {
  const auto on = [](std::string_view rows, std::string_view claim) {
    return cli::judge(cli::rows_by_n({rows, "rows"}), "", {Claim(claim)});
  };
  CHECK(
      contains(on("n,winner\n2,A\n17,B\n19,B\n", "for n odd: B wins").text(), "from 17 up to 19"));
  for (const char* claim : {"all moves < n/2", "some move = n"}) {
    CHECK(contains(on("n,winner,winning_moves\n4,unknown,[]\n", claim).text(), "untested"));
  }
  CHECK(contains(
      on("n,winner,winning_moves,moves_complete\n14,A,4,unknown\n16,A,4\n", "count = 1").text(),
      "untested"));
}

TEST_CASE("claims: tables of different starts, or that contradict each other, do not merge") {
  const auto merging = [](std::string_view first, std::string_view second) {
    return error_of<BadInput>([&] {
      cli::ResultTable table;
      for (const auto rows : {first, second}) add_rows(table, cli::rows_by_n({rows, "t"}), "t");
    });
  };
  CHECK(contains(merging("n,winner\n6,A\n", "n,winner,position\n14,B,4\n"), "other moves"));
  CHECK(contains(merging("n,winner\n3,B\n", "n,nim\n3,5\n"), "contradict"));
  CHECK(contains(merging("n,winner,nim\n3,B,5\n", ""), "contradict"));
  CHECK(contains(merging("n,winning_moves,winning_move\n14,4 6,5\n", ""), "not among"));
  CHECK(merging("n,winner,nim,position\n13,A,0,5\n", "n,nim,position\n13,0,5\n") == "no error");
  CHECK(contains(merging("n,winning_move,winning_moves\n14,4,4 6 8\n", "n,winning_moves\n14,4\n"),
                 "{4} against {4 6 8}"));
}

TEST_CASE("claims: rows of one n add up, and each part keeps its own trust") {
  const auto merged = [](std::string_view first, std::string_view second) {
    cli::ResultTable table;
    for (const auto rows : {first, second}) add_rows(table, cli::rows_by_n({rows, "t"}), "t");
    return table.at(6).answer;
  };
  CHECK(merged("n,winning_move\n6,5\n", "n,winning_move\n6,4\n").winning_moves ==
        std::vector<Number>{4, 5});
  CHECK_FALSE(merged("n,winner,checked\n6,A,assumed\n", "n,winner\n6,A\n").assumed());
  CHECK(merged("n,nim,checked\n6,3,assumed\n", "n,winner\n6,A\n").assumed());
  CHECK(merged("n,winner\n6,A\n", "n,winning_move,assumed\n6,4,true\n").assumed());
}

TEST_CASE("claims: nested lists take no more than linear time") {
  std::string claim = "n = 6";
  for (int depth = 0; depth < 20; ++depth)
    claim = fmt::format("({}) in {{(1 = 2), (1 = 2), (2 = 2)}}", claim);
  CHECK(at(6, claim) == true);
}

TEST_CASE("claims: a table with a step is tested in those steps") {
  const auto on = [](std::string_view claim, int unknown = 0) {
    std::string rows = "n,winner\n";
    for (int n = 5; n <= 401; n += 2) rows += fmt::format("{},{}\n", n, n == unknown ? "" : "B");
    return cli::judge(cli::rows_by_n({rows, "rows"}), "", {Claim(claim)});
  };
  const cli::Verdicts all = on("B wins");
  CHECK(in_words(all.claims[0]) == "holds for n from 5 up to 401 in steps of 2");
  CHECK(contains(compact(all.json()), "\"holds_in_steps_of\":2"));
  CHECK(all.periodicity_in_words().at(0) ==
        "winner: winner[n+2] = winner[n] from n = 5 on in steps of 2, seen in 198 pairs of rows");
  CHECK(in_words(on("for n odd: B wins").claims[0]) == "holds for n from 5 up to 401");
  CHECK(in_words(on("B wins", 399).claims[0]) ==
        "holds for n from 5 up to 397 in steps of 2, and in 1 later row; undecided at n = 399");
}

TEST_CASE("claims: the language") {
  for (const char* claim : {"A wins",
                            "winner = a",
                            "Winner is not B",
                            "winner[n-1] != winner",
                            "nim = 2 and count = 2",
                            "n is even",
                            "n = 2 mod 4",
                            "n = 10 mod 4",
                            "n is 2 mod 4",
                            "not n != 2 mod 4",
                            "n in {1 mod 4, 2 mod 4}",
                            "n mod 4 = 2",
                            "2 = n % 4",
                            "n/4 > 1",
                            "n/4 * 4 = n",
                            "2n - 3*3 = 3",
                            "(0 - n) mod 4 = 2",
                            "n in {1, 2 + 4}",
                            "n not in {5}",
                            "all moves are even",
                            "every move \u2265 4",
                            "some move = n",
                            "no move < 4",
                            "some (move > 4 and move < 7)",
                            "nim[nim[4]] = 0",
                            "B wins implies nim = 7",
                            "A wins <=> nim > 0",
                            "not n odd",
                            "n odd and B wins or A wins"}) {
    INFO(claim);
    CHECK(at(6, claim) == true);
    CHECK(at(6, fmt::format("not ({})", claim)) == false);
  }
  const std::vector<std::pair<const char*, const char*>> faults = {
      {"", "at the end"},
      {"nim", "a statement"},
      {"winner = 3", "A or B"},
      {"winner > A", "a number"},
      {"move > 3", "some, all or no"},
      {"nim = 1 2", "the end of the claim"},
      {"for n odd nim = 0", "':'"},
      {"nimber = 0", "at 'nimber = 0'"},
      {"(nim = 0", "')'"},
      {"1 < n < 9", "the end of the claim"},
      {"some all move = 1", "no second"},
      {"n = 99999999999", "must be from"}};
  for (const auto& fault : faults) {
    const std::string message = error_of<BadInput>([&] { Claim{fault.first}; });
    INFO(message);
    CHECK(contains(message, fault.second));
  }
  CHECK(contains(error_of<BadInput>([] { Claim{std::string(500, '(')}; }), "fewer brackets"));
  CHECK(contains(error_of<BadInput>([] { Claim{std::string(2000, ' ')}; }), "at most 1000"));
}

TEST_CASE("claims: what the table does not say is unknown") {
  for (const char* claim :
       {"nim > 0", "all moves < 8", "some move = 8", "count = 1", "winner[n-1] = B",
        "winner[n+2] = A", "n / 0 = 1", "winner[n/3] = A", "2000000000 * 2000000000 * n > 0"}) {
    INFO(claim);
    CHECK_FALSE(at(8, claim).has_value());
  }
  CHECK(at(8, "some move = 5") == true);
  CHECK(at(8, "all moves > 5") == false);
  CHECK(at(8, "nim > 0 or A wins") == true);
  CHECK(at(8, "nim > 0 and B wins") == false);
}

TEST_CASE("claims: unknown and missing rows are never support") {
  const cli::ClaimVerdict parity = verdict("A wins iff n is even");
  CHECK(parity.up_to == 6);
  CHECK(parity.undecided == Numbers{7});
  CHECK(parity.supporting == Numbers{2, 3, 4, 5, 6, 8, 9, 11});
  CHECK(verdict("n even implies A wins").up_to == 6);
  CHECK(verdict("for n even: A wins").up_to == 8);
  CHECK(verdict("for n > 7: A wins iff n even").up_to == 9);
  CHECK(verdict("for n > 7 and n odd: B wins").up_to == 11);
  CHECK_FALSE(verdict("for n = 7: A wins").up_to);
  CHECK_FALSE(verdict("winner[n-1] != winner").from_the_start);

  const cli::ClaimVerdict refuted = verdict("for n even: nim = 1");
  CHECK(refuted.counterexamples == Numbers{4, 6});
  CHECK_FALSE(refuted.up_to);
}

TEST_CASE("claims: eventual periodicity") {
  const auto repetitions = [](const auto& nim_of) {
    std::string csv = "n,nim\n";
    for (int n = 2; n <= 60; ++n) csv += fmt::format("{},{}\n", n, nim_of(n));
    return cli::judge(cli::rows_by_n({csv, "rows"}), "", {}).periodicity;
  };
  const auto periodic = repetitions([](int n) { return n < 20 ? 9 : n % 5; });
  CHECK(periodic.at(0).second.value().period == 5);
  CHECK(periodic.at(1).second.value().from == 20);
  CHECK(repetitions([](int n) { return (n / 3 * 2) + (n % 3) + 1; }).back().second.value().rise ==
        2);
  Random random(1);
  for (const auto& column : repetitions([&](int) { return random.between(0, 2); }))
    CHECK_FALSE(column.second);
}

}  // namespace
}  // namespace sylver::test
