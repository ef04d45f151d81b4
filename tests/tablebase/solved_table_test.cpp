#include "sylver/tablebase/solved_table.hpp"

#include "sylver/games/knockout_strict.hpp"
#include "sylver/games/replay.hpp"
#include "sylver/games/simplified.hpp"
#include "sylver/search/plain_search.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

TEST_CASE_TEMPLATE("solved table: any position agrees with the plain search", G, Simplified,
                   KnockoutStrict) {
  Random random(51);
  for (const int n : {2, 13, 26, 31}) {
    const G game(n);
    const TableSpec spec{n, game.start(), G::kNStaysAGap};
    CHECK_FALSE(SolvedTable::solve(spec, true, budget_with(2), 0));
    const auto table = SolvedTable::solve(spec, true, budget_with(2), kGiB);
    PlainSearch plain(game);
    for (int trial = 0; trial < 200; ++trial) {
      const GapSet position = replay(game, n, random_moves(game, random.between(0, n), random));
      const int nim = plain.nim(position);
      CHECK(table->nim(position).value_or(-1) == (nim <= plain.nim(game.start()) ? nim : -1));

      std::vector<GapSet> options;
      game.for_each_option(position, [&](int, GapSet after) { options.push_back(after); });
      const auto first = std::ranges::find(options, 0, [&](GapSet to) { return plain.nim(to); });
      CHECK(table->first_p(options) == (nim == 0 ? std::nullopt : std::optional(*first)));
    }
  }
}

}  // namespace
}  // namespace sylver::test
