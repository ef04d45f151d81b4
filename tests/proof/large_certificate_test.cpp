// Strategies that are gathered on several threads, and certificates that are read in pieces.
#include "sylver/games/simplified.hpp"
#include "sylver/proof/certificate_file.hpp"
#include "sylver/proof/certify.hpp"
#include "sylver/proof/checker/checker.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// The certificate by the plain search, which gathers its strategy one position at a time.
template <Rules G>
std::string plain_certificate(const G& game, const sylver::Subject& subject, GapSet root,
                              Question question) {
  PlainSearch plain(game);
  const auto value_of = [&](GapSet position) { return plain.nim(position); };
  return certify_from(value_of, game, subject, root, question, budget_with(1), kGiB).text;
}

TEST_CASE("proof: a strategy is the same on any number of threads, and under any rules") {
  Random random(41);
  for (int trial = 0; trial < 48; ++trial) {
    // A root with gaps past 64 has positions that their hashes do not tell apart.
    const bool is_wide = trial % 6 == 5;
    const int n = is_wide ? random.between(66, 80) : random.between(12, 27);
    const Wide forbidden = !is_wide && random.one_in(3) ? bit<Wide>(n) : 0;
    const Wide barred = !is_wide && random.one_in(3) ? bit<Wide>(random.between(2, n)) : 0;
    const Ruled game(n, {~barred, forbidden, random.one_in(2)});
    const GapSet root = is_wide ? game.start().with(4) : game.start();
    const sylver::Subject subject{"simplified", n};
    const Question question{false, random.one_in(2)};
    const std::string expected = plain_certificate(game, subject, root, question);
    INFO("trial ", trial);
    for (const int threads : {1, 3})
      CHECK(certify(game, subject, root, question, budget_with(threads)).text == expected);
  }
}

TEST_CASE("proof: the progress of a finished table is not shown as that of the strategy") {
  const Simplified game(30);
  Progress progress;
  Budget budget = budget_with(1);
  budget.progress = &progress;
  certify(game, {"simplified", 30}, game.start(), {}, budget);
  CHECK(progress.positions > 0);
  CHECK(progress.fraction == 0);
}

TEST_CASE("proof: the checker takes a text in pieces of any length") {
  const Simplified game(17);
  const Certificate made = certify(game, {"simplified", 17}, game.start(), {}, budget_with(1));
  Random random(42);
  const auto check_in_pieces = [&](std::string_view text, int longest) {
    return checker::check([&] {
      const std::string_view piece = text.substr(0, random.between(1, longest));
      text.remove_prefix(piece.size());
      return piece;
    });
  };
  std::string changed = made.text;
  changed.insert(changed.find("claim"), "\n");
  for (const int longest : {1, 7, 300}) {
    CHECK(check_in_pieces(made.text, longest).entries == made.entries);
    CHECK(contains(error_of<checker::Rejected>([&] { check_in_pieces(changed, longest); }),
                   "checksum"));
  }
}

TEST_CASE("proof: a line without an end is refused within the cap") {
  const std::string piece(kKiB, '#');
  CHECK(contains(error_of<checker::Unreadable>([&] {
                   checker::check([&] { return std::string_view(piece); }, {.most_bytes = kMiB});
                 }),
                 "memory"));
}

TEST_CASE("proof: frames are unpacked from pieces of any length") {
  std::string text;
  for (int i = 0; i < 60000; ++i) text += std::to_string(i);
  const std::string packed = certificate_file("text.zst", text);
  for (const std::size_t length : {1, 1000}) {
    std::string_view rest = packed;
    const auto frames = decompressing(
        [&] {
          return std::exchange(rest, rest.substr(std::min(length, rest.size()))).substr(0, length);
        },
        kMiB);
    std::string back;
    for (std::string_view piece = frames(); !piece.empty(); piece = frames()) back += piece;
    CHECK(back == text);
  }
}

}  // namespace
}  // namespace sylver::test
