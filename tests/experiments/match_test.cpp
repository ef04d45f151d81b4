#include "experiments/support/match.hpp"

#include "sylver/solve/bounded/game_model.hpp"
#include "tests/support/explorers.hpp"
#include "tests/support/support.hpp"

namespace sylver::cli {
namespace {

TEST_CASE("match: the engine never loses a won position against a random player") {
  test::Random random(65);
  const Budget budget = test::budget_with(1);
  for (int round = 0; round < 100; ++round) {
    std::unique_ptr<Explorer> explorer;
    if (const std::size_t game = round % 5; game < all_games().size()) {
      explorer = test::explore(game_names()[game], random.between(2, 26), {}, budget);
    } else if (game == all_games().size()) {
      const int least = random.between(4, 9);
      explorer = test::explore_classic({least, least + 1, random.between(9, 30)}, budget);
    } else {
      explorer = euclid_explorer(Sheet({random.between(1, 30), random.between(1, 30)}), budget);
    }
    const bool first_wins = explorer->appraise(std::vector<Line>{{}}, {})[0].outcome == Outcome::kN;

    // Any number at all: the illegal ones are asked again. 1 would end classic at once.
    std::string said;
    const Dialogue dialogue{[&](std::string_view, bool) {
                              return std::to_string(random.between(round % 5 == 4 ? 1 : 2, 72));
                            },
                            [&](std::string_view line) { said += line; }};
    const auto winner = Match(*explorer, {first_wins ? 0 : 1, 600}, dialogue).play();
    INFO(explorer->name());
    CHECK(winner == (first_wins ? 'A' : 'B'));
    CHECK(!test::contains(said, "guessing"));
  }
}

}  // namespace
}  // namespace sylver::cli
