// These use std::thread, because ThreadSanitizer cannot see inside an uninstrumented oneTBB.
#include <array>
#include <atomic>
#include <thread>

#include "sylver/search/outcome_table.hpp"
#include "sylver/tablebase/store/block_index.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

using Value = TranspositionTable::Value;
constexpr Value kLargest = 100;
constexpr Value kPrecious = 2;

template <class Task>
void on_threads(int count, const Task& task) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) threads.emplace_back(task, i);
}

/// Each word holds only some bits of i, so a mix of two entries is the key of a third.
std::array<Word, 5> key_for(Word i, std::size_t words) {
  std::array<Word, 5> key{};
  for (const int x : Elements(i)) key[x % words] |= bit(x);
  return key;
}

Value value_for(Word i) { return 1 + static_cast<Value>(hash_bytes(i) % kLargest); }

void store(TranspositionTable& table, Word i, Value value) {
  const auto key = key_for(i, table.words());
  table.store(key.data(), table.prefetch(key.data()), value);
}

Value find(const TranspositionTable& table, Word i) {
  const auto key = key_for(i, table.words());
  return table.probe(key.data(), table.prefetch(key.data()));
}

TEST_CASE("table: entries survive growth at every key width") {
  Workers one(1);
  for (const int bits : {20, 57, 58, 121, 122, 200}) {
    TranspositionTable table(bits, kLargest, kPrecious, kGiB);
    CHECK(table.words() == (bits + 7 + 63) / 64);
    constexpr Word kKeys = 50000;
    for (Word i = 0; i < kKeys; ++i) {
      store(table, i, value_for(i));
      if (table.needs_resize()) table.grow(one);
    }
    CHECK(table.size() == kKeys);
    for (Word i = 0; i < 2 * kKeys; ++i) REQUIRE(find(table, i) == (i < kKeys ? value_for(i) : 0));
  }
}

TEST_CASE("table: a key keeps its largest value") {
  TranspositionTable table(20, kLargest, kPrecious, kMiB);
  for (const Value value : {1, 7, 3}) store(table, 0, value);
  CHECK(find(table, 0) == 7);
}

TEST_CASE("table: a full table stays in its memory and keeps pinned entries") {
  Workers one(1);
  TranspositionTable table(40, kLargest, kPrecious, kMiB);
  for (Word i = 0; i < 500000; ++i) {
    store(table, i, i % 20 == 0 ? kPrecious : 1);
    if (table.needs_resize()) table.grow(one);
  }
  CHECK(table.bytes() <= kMiB);
  CHECK(table.bytes() > kMiB / 4 * 3);
  for (Word i = 0; i < 500000; i += 20) REQUIRE(find(table, i) == kPrecious);
  CHECK(find(table, 499999) == 1);
}

TEST_CASE("table: threads that evict one another never read a wrong value") {
  for (const int bits : {40, 100, 200}) {
    TranspositionTable table(bits, kLargest, kPrecious, 0);
    std::atomic<int> wrong = 0;
    std::atomic<int> found = 0;
    on_threads(8, [&](int thread) {
      Random random(thread);
      for (int step = 0; step < 40000; ++step) {
        const Word i = random.word() % 32768;
        const Value value = find(table, i);
        if (value == 0) store(table, i, value_for(i));
        if (value != 0) ++(value == value_for(i) ? found : wrong);
      }
    });
    CHECK(wrong == 0);
    CHECK(found > 10000);
    CHECK(table.size() < 32768);
  }
}

TEST_CASE("table: a lossy set that threads overwrite never holds a key that was not inserted") {
  for (const std::size_t words : {1, 2, 4}) {
    LossySet set(words, 256);
    std::atomic<int> wrong = 0;
    std::atomic<int> found = 0;
    on_threads(8, [&](int thread) {
      Random random(thread);
      for (int step = 0; step < 40000; ++step) {
        // Only keys with an odd number of bits go in. A mix of two often has an even number, as has
        // 0.
        const Word i = random.word() % 64;
        const bool inserted = popcount(i) % 2 == 1;
        const auto key = key_for(i, words);
        const Word hash = hash_bytes(i);
        if (set.contains(key.data(), hash)) ++(inserted ? found : wrong);
        if (inserted) set.insert(key.data(), hash);
      }
    });
    CHECK(wrong == 0);
    CHECK(found > 1000);
  }
}

TEST_CASE("table: every P-position passes the filter after growth, and few others do") {
  constexpr Word kKeys = 30000;
  Workers one(1);
  for (const int bits : {40, 64, 100, 250}) {
    OutcomeTable table(bits, kGiB);
    const auto key_of = [&](Word i) { return key_for(i, (bits + kWordBits - 1) / kWordBits); };
    for (Word i = 0; i < kKeys; ++i) {
      table.store_p(key_of(i).data(), table.hash_of(key_of(i).data()));
      if (table.needs_resize()) table.grow(one);
    }
    Word passed = 0;
    for (Word i = 0; i < 2 * kKeys; ++i) {
      const auto key = key_of(i);
      const bool passes = table.filter().may_hold(KeyFilter::sketch(key));
      REQUIRE(table.is_p(key.data(), table.hash_of(key.data())) == (i < kKeys));
      REQUIRE((passes || i >= kKeys));
      passed += passes ? 1 : 0;
    }
    CHECK(passed < kKeys + (kKeys / 20));
  }
}

TEST_CASE_TEMPLATE("table: the block index is built and filled by many threads", Key, Word, Wide) {
  constexpr Word kKeys = 100000;
  constexpr int kThreads = 8;
  // Wide keys differ mostly in their high word.
  const auto key = [](Word i) {
    return sizeof(Key) == sizeof(Word) ? static_cast<Key>(2 * i + 1)
                                       : static_cast<Key>((Wide{i / 2} << 64) + (i % 2 * 2) + 1);
  };
  BlockIndex<Key> index(kKeys);
  on_threads(kThreads, [&](int thread) {
    for (Word i = thread; i < kKeys; i += kThreads) index.insert(key(i), index.prefetch(key(i)));
  });
  on_threads(kThreads, [&](int thread) {
    for (Word i = thread; i < kKeys; i += kThreads) index.at(key(i)) = i;
  });
  for (Word i = 0; i < kKeys; ++i) REQUIRE(index.at(key(i)) == i);
  for (Word i = kKeys; i < 2 * kKeys; ++i)
    REQUIRE(index.find(key(i), index.prefetch(key(i))) == nullptr);
}

}  // namespace
}  // namespace sylver::test
