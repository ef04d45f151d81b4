#include "sylver/proof/checker/checker.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "sylver/core/checksum.hpp"
#include "sylver/platform/files.hpp"
#include "sylver/proof/certificate_file.hpp"
#include "sylver/proof/small_classic.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/solve/classic/classic_game.hpp"
#include "sylver/solve/classic/classic_solver.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

using Lines = std::vector<std::string>;

Certificate proof_of(std::string_view game, int n, const Numbers& moves, Question question,
                     int threads = 1) {
  if (game != "classic") return find_game(game)->prove(n, moves, question, budget_with(threads));
  ClassicSolver solver(budget_with(threads), {.tables = false});
  return solver.prove(Monoid(moves), solver.solve(Monoid(moves), question), kGiB);
}

/// Without the checksum.
Lines lines_of(const Certificate& certificate) {
  Lines lines;
  std::istringstream text(certificate.text);
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  lines.pop_back();
  return lines;
}

/// Why the checker rejects the lines once their checksum has been made right.
std::string objection_to(const Lines& lines) {
  std::string text = fmt::format("{}\n", fmt::join(lines, "\n"));
  text += fmt::format("checksum {:016x}\n", checksum(text));
  std::string objection = error_of<checker::Rejected>([&] { checker::check(text); });
  REQUIRE_FALSE(contains(objection, "checksum"));
  return objection;
}

bool is_rejected(const Lines& lines) { return objection_to(lines) != "no error"; }

Lines with_line(Lines lines, const std::string& line) {
  lines.push_back(line);
  return lines;
}

struct Sample {
  std::string game;
  int n = 0;
  Numbers moves;
  Answer truth;
};

Sample random_sample(int trial, Random& random) {
  Sample sample{std::array{"simplified", "knockout-strict", "knockout", "classic"}[trial % 4]};
  if (sample.game == "classic") {
    const Monoid position = random_finite(random.between(4, 8), 25, 14, random);
    sample.moves = position.generators();
    sample.truth = PlainClassic(Classic()).solve(position);
    return sample;
  }
  sample.n = random.between(7, sample.game == "knockout" ? 11 : 18);
  if (random.one_in(2)) sample.moves = {sample.n - 2};
  const SweepSpec spec{find_game(sample.game), sample.n, sample.n, sample.moves, sample.n, true,
                       Method::kPlain};
  std::string shortfall;
  sample.truth = solve_position(spec, budget_with(1), {}, shortfall);
  return sample;
}

TEST_CASE("proof: a certificate proves what the plain search finds, whatever the threads") {
  Random random(1);
  for (int trial = 0; trial < 48; ++trial) {
    const Sample sample = random_sample(trial, random);
    const Question question = {random.one_in(2), random.one_in(2)};
    INFO(sample.game, " ", sample.n, " ", sample.moves);
    const Certificate certificate = proof_of(sample.game, sample.n, sample.moves, question);
    const checker::Proved proved = checker::check(certificate.text, {.threads = 2});
    Wins moves = sample.truth.winning_moves;
    if (!question.all_moves && !moves.empty()) moves.resize(1);
    CHECK(proved.is_p == (sample.truth.outcome == Outcome::kP));
    CHECK(Wins(proved.winning_moves.begin(), proved.winning_moves.end()) == moves);
    CHECK(proved.moves_complete == (question.all_moves || moves.empty()));
    CHECK(proved.nim == (question.nim ? sample.truth.nim : std::nullopt));
    CHECK(proved.theorems.empty());
    CHECK(proof_of(sample.game, sample.n, sample.moves, question, 3).text == certificate.text);
  }
}

TEST_CASE("proof: a certificate with any entry removed is rejected") {
  Random random(2);
  int removed = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const Sample sample = random_sample(trial, random);
    const Lines lines =
        lines_of(proof_of(sample.game, sample.n, sample.moves, {trial % 3 == 0, trial % 5 < 3}));
    REQUIRE_FALSE(is_rejected(lines));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!lines[i].starts_with("P") && !lines[i].starts_with("value")) continue;
      if (lines.size() > 40 && !random.one_in(static_cast<int>(lines.size()) / 20)) continue;
      INFO(sample.game, " ", sample.n, " ", sample.moves, " without ", lines[i]);
      Lines fewer = lines;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      CHECK(is_rejected(fewer));
      ++removed;
    }
  }
  CHECK(removed > 200);
}

TEST_CASE("proof: a certificate with a false entry added is rejected") {
  Random random(3);
  PlainClassic plain{Classic()};
  // With every number above n named, a position of simplified is one of classic.
  constexpr int kN = 15;
  const Lines lines = lines_of(proof_of("simplified", kN + 1, {kN + 1}, {false, true}));
  const Lines with_nim = lines_of(proof_of("simplified", kN - 1, {}, {true, true}));
  REQUIRE_FALSE(is_rejected(lines));
  REQUIRE_FALSE(is_rejected(with_nim));
  int added = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const int n = trial % 2 == 0 ? kN + 1 : kN - 1;
    Numbers members;
    for (int x = 3; x <= (2 * n) + 1; ++x) {
      if (x > n || random.one_in(5)) members.push_back(x);
    }
    const Monoid position(members);
    Numbers named = position.generators();
    std::erase_if(named, [&](int x) { return x > n; });
    const int wrong = trial % 2 == 0 ? 0 : random.between(0, 6);
    if (wrong == plain.nim(position)) continue;
    INFO(named, " as ", wrong);
    CHECK(is_rejected(with_line(trial % 2 == 0 ? lines : with_nim,
                                fmt::format("value {} {}", wrong, fmt::join(named, " ")))));
    ++added;
  }
  CHECK(added > 100);
}

TEST_CASE("proof: a certificate with its claim changed is rejected") {
  Random random(4);
  for (int trial = 0; trial < 24; ++trial) {
    const Sample sample = random_sample(trial, random);
    INFO(sample.game, " ", sample.n, " ", sample.moves);
    Lines lines = lines_of(proof_of(sample.game, sample.n, sample.moves, {true, true}));
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("claim"); });
    const auto accepts = [&](const std::string& claim) {
      return !is_rejected(with_line(lines, "claim " + claim));
    };
    const Wins& moves = sample.truth.winning_moves;
    CHECK(accepts("outcome P") == moves.empty());
    CHECK(accepts("outcome N") == !moves.empty());
    for (int nim = 0; nim < 12; ++nim)
      CHECK(accepts(fmt::format("nim {}", nim)) == (nim == sample.truth.nim));
    for (int x = 0; x < 20; ++x) {
      Wins other = moves;
      const bool wins = std::erase(other, x) == 1;
      if (!wins) other.push_back(x);
      CHECK(accepts(fmt::format("winning {}", x)) == wins);
      CHECK_FALSE(accepts(fmt::format("exactly {}", fmt::join(other, " "))));
    }
  }
}

TEST_CASE("proof: infinite positions, with each of their steps needed") {
  int periodic = 0;
  int removed = 0;
  std::vector<Monoid> positions = {Monoid({8, 14}), Monoid({8, 10, 22}), Monoid({12, 15, 18}),
                                   Monoid({35})};
  for (const Monoid& reduced : all_finite(4)) positions.push_back(scaled(reduced, 2));
  for (const Monoid& position : positions) {
    INFO(position.generators());
    const Certificate certificate =
        proof_of("classic", 0, position.generators(), {false, position.gcd() == 2});
    const checker::Proved proved = checker::check(certificate.text);
    CHECK(proved.is_p == (certificate.claimed.outcome == Outcome::kP));
    CHECK(Wins(proved.winning_moves.begin(), proved.winning_moves.end()) ==
          certificate.claimed.winning_moves);
    periodic += static_cast<int>(proved.theorems.count("periodicity"));
    const Lines lines = lines_of(certificate);
    for (std::size_t i = 4; i < lines.size(); ++i) {
      if (lines[i].starts_with("P") || lines[i].starts_with("claim") ||
          lines[i].starts_with("repeating"))
        continue;
      Lines fewer = lines;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      INFO("without ", lines[i]);
      CHECK(is_rejected(fewer));
      ++removed;
    }
  }
  CHECK(periodic > 5);
  CHECK(removed > periodic);
}

TEST_CASE("proof: a theorem without its hypothesis is rejected") {
  const Lines head = {"sylver-certificate 1", "game classic", "bound 200",  "position 5",
                      "claim outcome P",      "P 5",          "hutchings 5"};
  REQUIRE_FALSE(is_rejected(head));
  for (const char* step :
       {"hutchings 3", "hutchings 25", "hutchings 10 15", "hutchings", "pairing 8 12 22 26",
        "pairing 8 14", "quiet-end 2", "quiet-end 3", "quiet-end 8 12", "quiet-end 10 16 24 28",
        "quiet-end 4 5", "quiet-end 26 30", "periodicity 31 2 6 9", "periodicity 3 2 8 10 22",
        "periodicity 31 0 4 6", "periodicity 31 3 4 6", "periodicity 191 2 4 6",
        "periodicity 2147483647 2147483646 4 6"}) {
    INFO(step);
    CHECK(contains(objection_to(with_line(head, step)), "does not hold"));
  }
  CHECK(contains(objection_to(with_line(head, "P 4 6")), "no theorem covers"));
  CHECK(contains(objection_to(with_line(head, "P 19 23")), "too small"));
  CHECK(contains(objection_to({"sylver-certificate 1", "game classic", "bound 9", "position 2 3",
                               "claim outcome N"}),
                 "no entry"));
}

TEST_CASE("proof: a wrong period is rejected") {
  const Lines lines = lines_of(proof_of("classic", 0, {8, 10, 22}, {false, false}));
  const auto step = std::find_if(lines.begin(), lines.end(), [](auto& line) {
    return line.starts_with("periodicity") && line.ends_with(" 8 10 22");
  });
  REQUIRE(step != lines.end());
  REQUIRE_FALSE(is_rejected(lines));
  const int start = std::stoi(step->substr(step->find(' ')));
  Lines changed = lines;
  changed[step - lines.begin()] = fmt::format("periodicity {} 6 8 10 22", start);
  CHECK(is_rejected(changed));
  for (const int move : {start, start + 2}) {
    changed = lines;
    changed.insert(changed.begin() + (step - lines.begin()) + 1,
                   fmt::format("repeating 8 10 22 {}", move));
    CHECK(contains(objection_to(changed), "has no answer"));
  }
  changed = lines;
  std::erase_if(changed, [](const std::string& line) { return line.starts_with("repeating"); });
  CHECK(is_rejected(changed));
}

Certificate provisional_proof_of(const Numbers& moves, int search_to) {
  return classic_kind().prove(
      {.game = &classic_kind(), .numbers = widened(moves), .search_to = search_to}, budget_with(1));
}

TEST_CASE("proof: a provisional outcome is certified under the hypotheses that it hangs on") {
  for (const int search_to : {10, 200}) {
    const Certificate certificate = provisional_proof_of({12, 27}, search_to);
    const Provisional& provisional = certificate.claimed.provisional;
    INFO(provisional.in_words());
    CHECK_FALSE(certificate.claimed.known());
    CHECK(certificate.text.starts_with("sylver-certificate 3\n"));
    const checker::Proved proved = checker::check(certificate.text);
    CHECK(proved.is_p == (provisional.outcome == Outcome::kP));
    CHECK(proved.entries == certificate.entries);
    REQUIRE_FALSE(proved.hypotheses.empty());
    CHECK(std::ranges::includes(provisional.hangs_on, proved.hypotheses));
    CHECK(contains(certificate.left_out, in_braces(*proved.hypotheses.begin())));
  }
  // What the table decides needs no hypothesis.
  CHECK(provisional_proof_of({12, 15, 18}, 200).text ==
        proof_of("classic", 0, {12, 15, 18}, {false, false}).text);
  CHECK(contains(error_of<Stopped>([] {
                   provisional_proof_of({12, 15, 21}, 200);
                 }),
                 "just that as its hypothesis"));
}

TEST_CASE("proof: a hypothesis stands for its own position and for nothing else") {
  Lines lines = lines_of(provisional_proof_of({12, 27}, 200));
  const auto hypothesis = std::ranges::find(lines, "hypothesis 12 15 21");
  REQUIRE(hypothesis != lines.end());
  REQUIRE_FALSE(is_rejected(lines));
  CHECK(contains(objection_to(with_line(lines, "claim outcome P")), "no entry"));
  CHECK(contains(objection_to(with_line(lines, "hypothesis 4 5 11")), "gcd above 1"));
  CHECK(contains(objection_to(with_line(lines, "hypothesis")), "gcd above 1"));
  CHECK(contains(objection_to(with_line(lines, "value 1 12 15 21")), "another value"));
  Lines older = lines;
  older[0] = "sylver-certificate 2";
  CHECK(contains(objection_to(older), "needs version 3"));
  for (const auto& [other, cause] : {std::pair("hypothesis 12 15 24 21", "cannot be named"),
                                     std::pair("hypothesis 12 15 33", "has no answer"),
                                     std::pair("P 12 15 21", "no theorem covers"),
                                     std::pair("quiet-end 12 15 21", "does not hold")}) {
    *hypothesis = other;
    CHECK(contains(objection_to(lines), cause));
  }
  *hypothesis = "hypothesis 27 21 15 12";
  const Lines twice = with_line(lines, "hypothesis 15 12 21");
  CHECK(checker::check(fmt::format("{}", fmt::join(twice, "\n"))).hypotheses ==
        std::set<Numbers>{{12, 15, 21}});
}

TEST_CASE("proof: a position in four words has the options of its monoid") {
  // The gaps of these end in each of the words, and the last has the largest generator that fits.
  for (const Numbers& numbers :
       {Numbers{2, 3}, {5, 7}, {7, 15}, {13, 16}, {15, 27, 36, 86}, {64, 65, 66, 67}, {2, 255}}) {
    Monoid monoid(numbers);
    while (monoid.frobenius() + monoid.multiplicity() > SmallClassic::kLargestGap)
      monoid.add(static_cast<int>(monoid.frobenius()));
    const SmallClassic::Position position = SmallClassic::position_of(monoid);
    std::map<int, Numbers> expected;
    std::map<int, Numbers> found;
    Classic::for_each_option(monoid,
                             [&](int x, const Monoid& after) { expected[x] = after.generators(); });
    SmallClassic::for_each_option(position, [&](int x, const SmallClassic::Position& after) {
      found[x] = SmallClassic::monoid_of(after).generators();
    });
    CHECK(found == expected);
    CHECK(SmallClassic::monoid_of(position) == monoid);
  }
}

TEST_CASE("proof: what cannot be checked is named") {
  CHECK(contains(error_of<TooLarge>([] {
                   proof_of("classic", 0, {8, 30, 34}, {false, false});
                 }),
                 "cannot be checked"));
  const Certificate partial = proof_of("classic", 0, {6}, {false, true});
  CHECK(contains(partial.left_out, "gcd is 6"));
  CHECK_FALSE(checker::check(partial.text).moves_complete);
}

TEST_CASE("proof: damage, compression and other versions") {
  const std::string text = proof_of("simplified", 13, {}, {false, false}).text;
  CHECK(contains(error_of<checker::Rejected>(
                     [&] { checker::check(boost::replace_first_copy(text, "n 13", "n 12")); }),
                 "line"));
  CHECK(contains(error_of<checker::Rejected>([&] { checker::check("#\n" + text); }), "checksum"));
  CHECK(contains(error_of<checker::Unreadable>([] { checker::check("sylver-certificate 4\n"); }),
                 "version"));
  CHECK(contains(error_of<checker::Unreadable>([&] { checker::check(text, {.most_bytes = 100}); }),
                 "memory"));
}

TEST_CASE("proof: the checker includes nothing of the solvers") {
  int files = 0;
  for (const fs::path& path : files_under(fs::path(SYLVER_SOURCE) / "engine/proof/checker")) {
    ++files;
    CHECK_FALSE(
        contains(boost::replace_all_copy(read_file(path), "#include \"sylver/proof/checker", ""),
                 "#include \""));
  }
  CHECK(files == 4);
}

}  // namespace
}  // namespace sylver::test
