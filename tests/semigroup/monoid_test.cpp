#include "sylver/games/classic_kunz.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

std::vector<bool> sums_up_to(int bound, const Numbers& numbers) {
  std::vector<bool> sums(bound + 1);
  sums[0] = true;
  for (const int x : numbers) {
    for (int total = x; total <= bound; ++total) sums[total] = sums[total] || sums[total - x];
  }
  return sums;
}

TEST_CASE("monoid: members, generators, genus and Frobenius number agree with a sieve") {
  constexpr int kBound = 4000;
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const int scale = trial % 2 == 0 ? 1 : random.between(1, 4);
    Numbers numbers(random.between(1, 6));
    for (int& x : numbers) x = scale * random.between(2, 30);
    INFO(numbers);
    const Monoid whole(numbers);
    Monoid stepwise;
    for (const int x : numbers) stepwise.add(x);
    REQUIRE(stepwise == whole);

    const std::vector<bool> sums = sums_up_to(kBound, numbers);
    int genus = 0;
    int frobenius = -1;
    for (int x = 0; x <= kBound; ++x) {
      REQUIRE(stepwise.contains(x) == sums[x]);
      if (sums[x] || x % whole.gcd() != 0) continue;
      ++genus;
      frobenius = x / whole.gcd();
    }
    CHECK(whole.genus() == genus);
    CHECK(stepwise.genus() == genus);
    CHECK(stepwise.frobenius() == frobenius);
    for (const int generator : whole.generators()) {
      Numbers others = whole.generators();
      std::erase(others, generator);
      CHECK_FALSE(sums_up_to(generator, others)[generator]);
    }
  }
}

TEST_CASE("monoid: large numbers do not overflow, and the limits are stated") {
  CHECK(Monoid({16, 198, 685}).frobenius() == 2039);
  const Monoid pair({99'991, 1'000'000'000});
  CHECK(pair.frobenius() == (99'990 * std::int64_t{999'999'999}) - 1);
  CHECK(2 * pair.genus() == pair.frobenius() + 1);
  CHECK(contains(error_of<TooLarge>([] { Monoid({4, 1'000'000'001}); }), "limit of 1000000000"));
  CHECK(contains(error_of<TooLarge>([] { Monoid({100'001, 100'002}); }), "limit of 100000"));
  CHECK(contains(error_of<BadInput>([] { Monoid({0, 3}); }), "positive"));
}

/// The same modulus as `before`, even if the multiplicity has dropped.
template <class K>
K kunz_modulo(const Monoid& position, int m) {
  K kunz{{static_cast<typename K::Lane>(m - 1)}};
  for (int x = 1; x <= position.frobenius(); ++x) kunz.lanes[x % m] += position.contains(x) ? 0 : 1;
  return kunz;
}

template <class K>
void check_kunz_moves(AdjoinEach<K> adjoin, int largest) {
  Random random(2);
  const ClassicKunz<K> game(adjoin);
  for (int trial = 0; trial < 120; ++trial) {
    const int m = 2 + (trial * 7 % (K::kLanes - 1));
    // Few generators give long columns, up to the most that a lane holds.
    Monoid position({m, (m * random.between(1, largest / m)) + 1});
    while (!K::fits(position) || position.frobenius() > 6000) {
      position.add(random.between(m + 1, largest));
    }
    INFO(position.generators());
    const K before = K::of(position);
    Numbers moves(random.between(1, 9));
    for (int& x : moves)
      x = random.one_in(8) ? random.between(2, 4095) : random.between(2, 3 * m + largest);
    std::vector<K> afters(moves.size());
    game.play_each(before, moves, afters.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      REQUIRE(afters[i] == kunz_modulo<K>(position.with(moves[i]), m));
    }

    const int x = position.contains(moves[0]) ? 0 : moves[0];
    const Monoid after = position.with(x);
    Numbers expected;
    for (int y = 2; y <= after.frobenius(); ++y) {
      if (!after.contains(y) && !position.contains(x - y)) expected.push_back(y);
    }
    Numbers replies(after.genus() + kReplySlack);
    replies.resize(game.list_replies(before, x, kunz_modulo<K>(after, m), replies.data()));
    std::sort(replies.begin(), replies.end());
    REQUIRE(replies == expected);
  }
}

TEST_CASE("kunz: every kernel and width makes the moves of the definition") {
  for (const int largest : {40, 500}) {
    check_kunz_moves<ShortKunz>(fastest_adjoin_each<ShortKunz>(), largest);
    check_kunz_moves<ShortKunz>(adjoin_each<ShortKunz>, largest);
  }
  using Widest = Kunz<std::uint16_t, 64>;
  check_kunz_moves<WideKunz>(fastest_adjoin_each<WideKunz>(), 500);
  check_kunz_moves<WideKunz>(adjoin_each<WideKunz>, 500);
  check_kunz_moves<Widest>(adjoin_each<Widest>, 900);
}

}  // namespace
}  // namespace sylver::test
