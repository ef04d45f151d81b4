#include "experiments/bench/map_search.hpp"

#include <oneapi/tbb/concurrent_hash_map.h>

#include "sylver/games/simplified.hpp"
#include "sylver/search/nim_worker.hpp"

namespace sylver::cli {
namespace {

/// The part of TranspositionTable that a search uses, for keys of one word.
class MapTable {
 public:
  using Value = Verdict::Value;

  MapTable(int key_bits, Value /*largest*/, Value /*pinned*/, std::uint64_t /*bytes*/) {
    if (key_bits > kWordBits) throw TooLarge("the baseline takes keys of one word");
  }

  static Word hash_of(const Word* key) { return hash_bytes(*key); }
  static Word prefetch(const Word* key) { return hash_of(key); }
  [[nodiscard]] Value probe(const Word* key, Word /*hash*/) const {
    Map::const_accessor found;
    return map_.find(found, *key) ? found->second : Verdict::kNone;
  }
  void store(const Word* key, Word /*hash*/, Value value) { map_.emplace(*key, value); }
  static bool needs_resize() { return false; }
  static void grow(Workers& /*workers*/) {}

 private:
  struct Hashing {
    static std::size_t hash(Word key) { return hash_bytes(key); }
    static bool equal(Word a, Word b) { return a == b; }
  };
  using Map = tbb::concurrent_hash_map<Word, Value, Hashing>;
  Map map_;
};

}  // namespace

std::map<int, Answer> nim_values_on_tbb_map(int n, const Budget& budget) {
  AbdadaSearch<NimWorkerOn<Simplified, MapTable>> search(Simplified(n), GapSet::ordinary(n), budget,
                                                         0);
  std::map<int, Answer> rows;
  for (int m = 2; m <= n; ++m)
    rows[m].nim = static_cast<int>(search.evaluate(GapSet::ordinary(m)) - Verdict::kP);
  return rows;
}

}  // namespace sylver::cli
