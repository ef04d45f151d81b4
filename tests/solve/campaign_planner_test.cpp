#include "sylver/solve/classic/campaign_planner.hpp"

#include <doctest/doctest.h>

namespace sylver {
namespace {

TEST_CASE("an estimate bears its share of what its family has wasted") {
  const Portfolio::Choice search;
  const Portfolio::Choice table{{}, "a table"};
  Overruns overruns;
  overruns.add_overrun(Monoid({20, 27, 252}), search, 30);
  CHECK(overruns.corrected(Monoid({20, 27, 258}), search, 2) == 32);
  CHECK(overruns.corrected(Monoid({20, 21, 27}), search, 2) == 32);
  CHECK(overruns.corrected(Monoid({20, 27, 258}), table, 2) == 2);
  CHECK(overruns.corrected(Monoid({22, 27, 258}), search, 2) == 2);
  overruns.add_finished(Monoid({20, 23, 27}), search, 4);
  CHECK(overruns.corrected(Monoid({20, 21, 27}), search, 2) == 12);
  CHECK(overruns.corrected(Monoid({20, 27, 258}), search, 2) == 32);
}

TEST_CASE("after an overrun, a campaign turns to another family and comes back later") {
  std::vector<Record> rows = replies_to(27, {30, 39, 3});
  Budget budget;
  Book book("");
  const CampaignMemory memory(book, {});
  CampaignPlanner planner(memory, budget, {.search_to = 100});
  for (Record& row : rows) {
    row.answer.left.open = {5, 13};
    planner.add_reply(row);
  }
  const auto next = [&] { return planner.next([] { return true; }); };

  planner.put_back(next().value(), 1e6);
  std::vector<int> moves;
  while (const auto question = next()) {
    if (question->move != 0) moves.push_back(question->move);
  }
  REQUIRE(moves.size() == 8);
  CHECK(std::ranges::is_sorted(moves, std::greater()));
}

}  // namespace
}  // namespace sylver
