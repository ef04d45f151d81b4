#include <map>

#include "sylver/platform/extents.hpp"
#include "sylver/tablebase/block_list.hpp"
#include "sylver/tablebase/size_estimate.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

TEST_CASE("blocks: the closed lanes are counted by OEIS A124506") {
  std::uint64_t partial_sum = kA124506[0];
  for (int n = 2; n <= std::ssize(kA124506); ++n) {
    partial_sum += kA124506[n - 1];
    for (int window = n <= 30 ? 1 : n / 3; window <= n / 2; ++window) {
      INFO("n = ", n, ", window ", window);
      CHECK(count_positions({n, GapSet::ordinary(n), true}, window) == kA124506[n - 1]);
      CHECK(count_positions({n, GapSet::ordinary(n), false}, window) == partial_sum);
    }
  }
}

TEST_CASE("blocks: the list is in order, and a cube's last parent is the last") {
  const Budget budget = budget_with(8);
  Workers workers(budget.threads);
  for (const TableSpec& table :
       {TableSpec{36, GapSet::ordinary(36)}, TableSpec{37, GapSet::ordinary(37), true},
        TableSpec{60, GapSet::ordinary(60).with(7)}}) {
    const Blocks<Word, Word> blocks(table, 12);
    const BlockList list(blocks, kernel_named("auto"), workers, budget);
    const auto keys = list.larger.keys.span();
    CHECK(std::is_sorted(keys.begin(), keys.end(), precedes<Word>));
    CHECK(std::adjacent_find(keys.begin(), keys.end()) == keys.end());

    std::map<Word, Word> last_parent = {{keys.back(), keys.back()}};
    for (const Word key : keys) {
      for (const int x : Elements(blocks.moves(key))) {
        last_parent[blocks.key(blocks.with(blocks.members(key), x))] = key;
      }
    }
    for (const Word key : keys) REQUIRE(blocks.last_parent(key) == last_parent.at(key));
  }
}

TEST_CASE("blocks: the sampled share of live cubes is close to that of all blocks") {
  constexpr int kWindow = 18;
  constexpr int kLeast = 10;
  for (const TableSpec& table :
       {TableSpec{46, GapSet::ordinary(46)}, TableSpec{49, GapSet::ordinary(49), true}}) {
    const Blocks<Word, Word> blocks(table, kWindow);
    const auto order = [](Word a, Word b) { return precedes(a, b); };
    std::map<Word, std::pair<double, double>, decltype(order)> made_and_freed(order);
    BlockFamily<Blocks<Word, Word>>{blocks.root(), 2}.for_each(blocks, [&](Word block) {
      if (popcount(blocks.free(block)) < kLeast) return;
      const auto size = static_cast<double>(cube_words(popcount(blocks.free(block))));
      made_and_freed[blocks.key(block)].first += size;
      made_and_freed[blocks.last_parent(blocks.key(block))].second += size;
    });
    double made = 0;
    double freed = 0;
    double peak = 0;
    for (const auto& [key, sizes] : made_and_freed) {
      made += sizes.first;
      peak = std::max(peak, made - freed);
      freed += sizes.second;
    }
    const double share = estimate_live(table, kWindow, kLeast).share;
    CHECK(share > 0.95 * peak / made);
    CHECK(share < 1.15 * peak / made);
  }
}

TEST_CASE("blocks: the estimate is close to the count") {
  for (const TableSpec& table :
       {TableSpec{50, GapSet::ordinary(50)}, TableSpec{53, GapSet::ordinary(53), true},
        TableSpec{100, GapSet::ordinary(100).with(7)}}) {
    const auto positions = static_cast<double>(count_positions(table, 20));
    CHECK(estimate_size(table)[0].blocks() == doctest::Approx(positions).epsilon(0.25));
  }
}

TEST_CASE("blocks: the slab heap never overlaps, and its holes join again") {
  constexpr std::size_t kWords = 4096;
  std::vector<Word> heap(kWords);
  Extents holes(kWords);
  Random random(5);
  std::vector<std::span<Word>> taken;
  const auto give_back = [&](std::size_t i) {
    const std::span<Word> words = taken[i];
    REQUIRE(std::count(words.begin(), words.end(), words[0]) == std::ssize(words));
    holes.give_back(words.data() - heap.data(), words.size());
    taken.erase(taken.begin() + static_cast<std::ptrdiff_t>(i));
  };
  for (Word step = 0; step < 2000; ++step) {
    const std::size_t size = random.between(1, 300);
    if (const auto start = holes.take_first(size)) {
      const auto words = std::span(heap).subspan(*start, size);
      std::fill(words.begin(), words.end(), step);
      taken.push_back(words);
    } else {
      give_back(random.word() % taken.size());
    }
  }
  while (!taken.empty()) give_back(0);
  CHECK(holes.take_first(kWords) == 0);
}

}  // namespace
}  // namespace sylver::test
