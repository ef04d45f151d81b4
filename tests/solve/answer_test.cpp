// The one merge, and the one codec of a row.
#include <nlohmann/json.hpp>

#include "sylver/games/simplified.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/solve/row_codec.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// Gives what a solver that was stopped early, or asked less, might know of the truth.
Answer part_of(const Answer& truth, Random& random) {
  Answer part{.evidence = Method::kSearch};
  part.evidence.trust = static_cast<Trust>(random.between(0, 3));
  if (random.one_in(4)) return part;
  part.outcome = truth.outcome;
  part.nim_evidence = part.evidence;
  if (random.one_in(2)) part.nim = truth.nim;
  part.moves_complete = truth.outcome == Outcome::kP || random.one_in(3);
  for (const Number move : truth.winning_moves) {
    if (part.moves_complete || random.one_in(2)) part.winning_moves.push_back(move);
  }
  return part;
}

TEST_CASE("merge: it keeps all that either answer says, and trusts no part more than its source") {
  Random random(28);
  for (int round = 0; round < 2000; ++round) {
    const Simplified game(random.between(2, 14));
    const Answer truth = PlainSearch(game).solve(game.start());
    const std::array parts = {part_of(truth, random), part_of(truth, random)};
    Answer sum = parts[0];
    merge(sum, parts[1], "the start");

    Wins moves = parts[0].winning_moves;
    moves.insert(moves.end(), parts[1].winning_moves.begin(), parts[1].winning_moves.end());
    sort_distinct(moves);
    CHECK(sum.winning_moves == moves);
    CHECK(sum.outcome == std::max(parts[0].outcome, parts[1].outcome));
    CHECK(sum.nim == std::max(parts[0].nim, parts[1].nim));
    CHECK(sum.moves_complete == (parts[0].moves_complete || parts[1].moves_complete));

    const auto is_vouched_for = [&](Trust trust, const auto& has_it) {
      return std::ranges::any_of(
          parts, [&](const Answer& part) { return has_it(part) && part.evidence.trust >= trust; });
    };
    for (const Number move : moves) {
      CHECK(is_vouched_for(sum.evidence.trust, [move](const Answer& part) {
        return std::ranges::binary_search(part.winning_moves, move);
      }));
    }
    if (sum.moves_complete)
      CHECK(is_vouched_for(sum.evidence.trust, std::mem_fn(&Answer::moves_complete)));
    if (sum.nim) CHECK(is_vouched_for(sum.nim_evidence.trust, std::mem_fn(&Answer::nim)));
  }
}

TEST_CASE("merge: a contradiction names both sides, and changes nothing") {
  Answer known = Answer::of({5}, 5, Method::kTablebase);
  const Answer refuting{.left = {.refuted_to = 6}};
  for (const Answer& other :
       {Answer::of({}, 0, Method::kSearch), Answer::of({5}, 4, Method::kSearch),
        Answer::of({5, 7}, {}, Method::kSearch), refuting}) {
    const std::string message = error_of<CheckFailed>([&] { merge(known, other, "n = 13"); });
    CHECK(contains(message, "n = 13 disagree: winning moves {5} and nim-value 5 by tablebase, "));
    CHECK(known.winning_moves == Wins{5});
    CHECK(known.nim == 5);
    CHECK(known.left.refuted_to == 1);
  }
}

TEST_CASE("codec: each committed manifest's rows are read, and written back as they were") {
  std::size_t compared = 0;
  for (const fs::path& path : files_under(fs::path(SYLVER_SOURCE) / "results")) {
    if (path.extension() != ".json") continue;
    const Manifest manifest = Manifest::parse(read_file(path), path, [](const Manifest&) {});
    if (!manifest.has("rows")) continue;
    const Json& job = manifest.at("job");
    const auto write = job.contains("campaign")      ? row_of_campaign
                       : job.at("game") == "classic" ? row_by_position
                                                     : row_by_n;
    const std::vector<Record> records = read_rows(manifest);
    for (std::size_t i = 0; i < records.size(); ++i, ++compared) {
      const Json written = write(records[i]);
      // A row that an early version wrote lacks some of today's keys.
      for (const auto& stored : manifest.at("rows")[i].items()) {
        INFO(path.string(), ": row ", i, ": ", stored.key());
        CHECK(compact(written.value(stored.key(), Json())) == compact(stored.value()));
      }
    }
  }
  CHECK(compared > 10'000);
}

TEST_CASE("codec: an old reason's list of open moves refutes none that is unexamined") {
  const auto refuted_by = [](const std::string& reason) {
    Manifest manifest;
    manifest["rows"] = {{{"position", {8, 30, 34}}, {"outcome", "unknown"}, {"reason", reason}}};
    const Answer answer = read_rows(manifest).at(0).answer;
    Numbers moves;
    for (const Refutation& lost : answer.left.refuted) moves.push_back(lost.move);
    return moves;
  };
  const std::string reason = "3 moves are refuted one by one; the moves that remain are 14 26";
  const Numbers all = refuted_by(reason);
  CHECK(std::ranges::count(all, 25) == 1);
  CHECK(std::ranges::count(all, 14) == 0);
  CHECK(refuted_by(reason + ", and others from 11 on") ==
        Numbers(all.begin(), std::ranges::lower_bound(all, 11)));
}

}  // namespace
}  // namespace sylver::test
