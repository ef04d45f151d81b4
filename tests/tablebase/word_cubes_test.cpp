#include "sylver/tablebase/store/word_cubes.hpp"

#include <map>

#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

/// Made-up keys, of which one in four has a cube that is not 0.
template <BitMask Key>
struct Filled {
  explicit Filled(const std::vector<Key>& keys, Random& random) : kept(keys.size(), 0) {
    std::map<int, std::pair<std::vector<Key>, std::vector<Word>>> levels;
    for (const Key key : keys) {
      const auto [entry, is_new] = cubes.emplace(key, random.one_in(4) ? random.word() | 1 : 0);
      if (!is_new) continue;
      levels[popcount(key)].first.push_back(key);
      levels[popcount(key)].second.push_back(entry->second);
    }
    Workers workers(3);
    for (const auto& [size, level] : levels) {
      const auto& [level_keys, words] = level;
      kept.add_level(level_keys, words, words.size() - std::ranges::count(words, 0), workers);
    }
  }

  std::map<Key, Word> cubes;
  WordCubes<Key> kept;
};

TEST_CASE_TEMPLATE("word cubes: each is found, and those that are 0 take no entry", Key, Word,
                   Wide) {
  Random random(41);
  std::vector<Key> keys(20000);
  for (Key& key : keys)
    key = static_cast<Key>(Wide{random.word()} << kWordBits | random.word() | 1);
  const Filled<Key> filled(keys, random);
  for (const auto& [key, cube] : filled.cubes) REQUIRE(filled.kept.at(key) == cube);
  CHECK(static_cast<double>(filled.kept.memory()) <
        0.35 * BlockIndex<Key>::kBytesPerKey * static_cast<double>(keys.size()));
}

TEST_CASE("word cubes: every kernel's sift passes all moves to a kept cube, and few others") {
  Random random(42);
  for (const int below : {2, 17, 40, 63}) {
    const auto child = [&](Word key, int x) { return adjoin(key, x, below) & up_to(below); };
    std::vector<Word> parents(25 * kLineWords);
    std::vector<Word> children;
    for (Word& key : parents) {
      key = ((random.word() & random.word() & random.word()) | 1) & up_to(below);
      for (int x = 2; x <= below; ++x) children.push_back(child(key, x));
    }
    const Filled<Word> filled(children, random);
    for (const Kernel* kernel : available_kernels()) {
      INFO(std::string(kernel->name), ", below ", below);
      std::vector<Word> passing = parents;
      kernel->sift(filled.kept.filter(), below, passing);
      std::size_t wasted = 0;
      for (std::size_t i = 0; i < parents.size(); ++i) {
        Word needed = 0;
        for (int x = 2; x <= below; ++x)
          needed |= filled.cubes.at(child(parents[i], x)) != 0 ? bit(x) : 0;
        REQUIRE((needed & ~passing[i]) == 0);
        wasted += popcount(passing[i] ^ needed);
      }
      CHECK(wasted < children.size() / 20);
    }
  }
}

}  // namespace
}  // namespace sylver::test
