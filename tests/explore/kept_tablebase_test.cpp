#include "sylver/explore/kept_tablebase.hpp"

#include <set>

#include "sylver/explore/positions.hpp"
#include "sylver/solve/job.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

std::vector<JobSpec> tables_to_keep() {
  const GameKind* simplified = &kind_named("simplified");
  return {{.game = simplified, .n = Range{2, 2}},
          {.game = simplified, .n = Range{22, 22}},
          {.game = simplified, .n = Range{19, 19}, .window = 3, .rules = {.misere = true}},
          {.game = simplified, .n = Range{21, 21}, .rules = {.allowed = NumberSet("4,6,9..n")}},
          {.game = simplified, .n = Range{67, 67}, .numbers = std::vector<Number>{4}},
          {.game = &kind_named("knockout-strict"), .n = Range{24, 24}},
          {.game = &kind_named("classic"), .numbers = std::vector<Number>{5, 8}}};
}

TEST_CASE("kept tablebase: random games agree with the plain search") {
  Random random(18);
  for (JobSpec spec : tables_to_keep()) {
    for (const bool nim : {false, true}) {
      spec.nim = nim;
      const Tablebase table(spec, budget_with(2));
      JobSpec plain = {.game = spec.game,
                       .n = spec.n,
                       .numbers = widened(numbers_of(spec)),
                       .lone = true,
                       .nim = nim,
                       .all = true,
                       .method = Method::kPlain,
                       .rules = spec.rules};
      for (std::vector<Number>& line = *plain.numbers;;) {
        Job job(plain);
        job.run(budget_with(1));
        const Record& expected = job.records().front();
        const Record found = table.solve(line);
        CHECK(found.winner() == expected.winner());
        CHECK(found.nim() == expected.nim());
        CHECK(found.answer.winning_moves == expected.answer.winning_moves);
        CHECK(found.answer.wins_without_move == expected.answer.wins_without_move);
        const Numbers options = table.options(table.position(line));
        if (options.empty()) break;
        const int last = static_cast<int>(options.size()) - 1;
        line.push_back(options[random.between(last * 2 / 3, last)]);
      }
    }
  }
}

TEST_CASE("kept tablebase: it lists what a table that is solved for the list does") {
  for (JobSpec spec : tables_to_keep()) {
    spec.nim = true;
    const Tablebase table(spec, budget_with(2));
    PositionFilter filter;
    filter[kNimOf] = {0, kLargestN};
    std::multiset<std::pair<Wide, Invariants>> kept;
    decltype(kept) fresh;
    list_positions(table, filter, budget_with(1), [&](GapSet position, const Invariants& of) {
      kept.emplace(position.gaps(), of);
    });
    list_positions(
        table.table(), filter, {}, budget_with(2),
        [&](GapSet position, const Invariants& of) { fresh.emplace(position.gaps(), of); });
    CHECK((kept == fresh));
    CHECK(table.size() == fresh.size());
  }
}

}  // namespace
}  // namespace sylver::test
