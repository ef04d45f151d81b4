#include "sylver/solve/job.hpp"

#include <nlohmann/json.hpp>

#include "sylver/core/checksum.hpp"
#include "sylver/explore/positions.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// A short sweep of each kind of game.
std::vector<JobSpec> short_sweeps() {
  return {{.game = &kind_named("simplified"), .n = Range{2, 20}, .nim = true},
          {.game = &kind_named("classic"), .n = Range{5, 12}, .family = Family("4 n n+1")},
          {.game = &kind_named("euclid"), .n = Range{1, 9}}};
}

std::size_t known_in(const Job& job) {
  return std::ranges::count_if(job.records(), [](const Record& r) { return r.answer.known(); });
}

TEST_CASE("answers: one that says less agrees with one that says more") {
  const Answer whole{Outcome::kN, 3, {4, 6}, true};
  for (const Answer& less :
       {Answer{}, Answer{Outcome::kN}, Answer{.nim = 3}, Answer{Outcome::kN, {}, {6}},
        Answer{.left = {.refuted_to = 3, .refuted = {{5, 2}}}}, whole}) {
    CHECK(agree(whole, less));
    CHECK(agree(less, whole));
  }
  for (const Answer& other :
       {Answer{Outcome::kP}, Answer{.nim = 2}, Answer{Outcome::kN, {}, {5}},
        Answer{Outcome::kN, {}, {4}, true}, Answer{.moves_complete = true},
        Answer{.left = {.refuted_to = 4}}, Answer{.left = {.refuted = {{6, 2}}}}}) {
    CHECK_FALSE(agree(whole, other));
    CHECK_FALSE(agree(other, whole));
  }
  CHECK(agree({Outcome::kN, {}, {4}}, {Outcome::kN, {}, {6}}));
  CHECK_FALSE(agree({.nim = 0}, {.winning_moves = {4}}));
}

TEST_CASE("job: solve() gives the plain search's answer in each of the five games") {
  Random random(13);
  REQUIRE(all_kinds().size() == 5);
  for (int round = 0; round < 60; ++round) {
    const GameKind& game = *all_kinds()[round % 5];
    const Number x = random.between(3, 8);
    const GamePosition position = game.rows == GameKind::Rows::kByN
                                      ? GamePosition{random.between(9, 16)}
                                      : GamePosition{{}, {x, x + 1, random.between(10, 14)}};
    INFO(game.name, " ", position.n.value_or(0), " ", spaced(position.numbers));
    const Answer fast = solve(game, position, {true, true}, budget_with(2));
    const Answer plain = solve(game, position, {true, true}, budget_with(1), Method::kPlain);
    REQUIRE(plain.covers({true, true}));
    CHECK(plain.method() == "plain");
    CHECK(fast.outcome == plain.outcome);
    CHECK(fast.nim == plain.nim);
    CHECK(fast.winning_moves == plain.winning_moves);
  }
}

TEST_CASE("job: a caller of the library resumes a sweep of any game") {
  for (const JobSpec& spec : short_sweeps()) {
    INFO(spec.game->name);
    const TempFolder folder;
    Budget spent = budget_with(1);
    spent.deadline = Clock::now();
    Job whole(spec);
    whole.run(budget_with(1));
    const auto run = [&](const Budget& budget) {
      Job job(spec);
      job.keep_in({folder / "rows"});
      return job.run(budget);
    };
    CHECK_FALSE(run(spent).finished);
    CHECK(run(budget_with(1)).answered);
    CHECK(read_file(folder / "rows.csv") == whole.table().csv());
    run(spent);
    CHECK(read_file(folder / "rows.csv") == whole.table().csv());
    CHECK(known_in(whole) == whole.records().size());
  }
}

/// Makes the stored answer of the last row false, and seals the files again.
void falsify(const fs::path& stem) {
  Json manifest = Json::parse(read_file(stem.string() + ".json"));
  if (manifest.contains("rows")) {
    manifest["rows"].back()["winning_moves"] = Numbers{1000};
    manifest["rows"].back()["moves_complete"] = true;
    manifest["rows"].back()["outcome"] = "N";
  } else {
    std::string csv = read_file(stem.string() + ".csv");
    const std::size_t row = csv.rfind("\neuclid,9,A,1,") + std::size("\neuclid,9,A,1,") - 1;
    write_file(stem.string() + ".csv", csv.insert(row, "1000"));
    manifest["csv_xxh3"] = fmt::format("{:016x}", checksum(csv));
  }
  manifest.erase("checksum");
  manifest["checksum"] = fmt::format("{:016x}", checksum(manifest.dump()));
  write_file(stem.string() + ".json", manifest.dump());
}

TEST_CASE("job: a repeated sweep of any game is held against the earlier one") {
  for (const JobSpec& spec : short_sweeps()) {
    INFO(spec.game->name);
    const TempFolder folder;
    const auto run = [&] {
      Job job(spec);
      job.keep_in({folder / "rows"});
      job.run(budget_with(1));
    };
    run();
    falsify(folder / "rows");
    CHECK(contains(error_of<CheckFailed>(run), "disagree"));
  }
}

TEST_CASE("library: bad input throws BadInput") {
  const GameKind& simplified = kind_named("simplified");
  const Budget budget = budget_with(1);
  const TableSpec table{20, GapSet::ordinary(20)};
  const auto count = [&](const TableOptions& options, const Budget& allowed) {
    count_positions(table, {}, {kGenusOf}, options, allowed);
  };
  const std::vector<std::function<void()>> calls = {
      [&] {
        Job({.game = &simplified, .n = Range{9, 5}}).run(budget);
      },
      [&] {
        Job({.game = &simplified, .n = Range{2, 40}}).run(budget_with(0));
      },
      [&] { kind_named("typo"); },
      [&] { Job({}); },
      [&] { solve(simplified, {}, {}, budget); },
      [&] { solve(simplified, {128}, {}, budget); },
      [&] {
        solve(simplified, {10, {4, 8}}, {}, budget);
      },
      [&] { solve(simplified, {10}, {}, budget_with(-1)); },
      [&] { solve(simplified, {10}, {}, budget, Method::kShifts); },
      [&] {
        solve(kind_named("classic"), {{}, {0, 5}}, {}, budget);
      },
      [&] {
        solve(kind_named("classic"), {7, {4, 5}}, {}, budget);
      },
      [&] {
        solve(kind_named("euclid"), {{}, {5}}, {}, budget);
      },
      [&] {
        ClassicSolver(budget_with(0)).solve(Monoid({9, 10, 12}), {});
      },
      [&] { count({.kernel = nullptr}, budget); },
      [&] { count({.window = 0}, budget); },
      [&] { count({}, budget_with(0)); }};
  for (std::size_t i = 0; i < calls.size(); ++i) {
    INFO("call ", i);
    const std::string error = error_of<BadInput>(calls[i]);
    CHECK(error != "no error");
    CHECK_FALSE(contains(error, "--"));
  }
}

}  // namespace
}  // namespace sylver::test
