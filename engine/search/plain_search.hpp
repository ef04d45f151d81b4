// The definition of the nim-value, with a memo. It is the oracle of the tests and the baseline of
// the benchmarks, so it shares nothing with the other solvers but the rules.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/games/game.hpp"

namespace sylver {

template <Rules G>
class PlainSearch {
 public:
  using Position = typename G::Position;

  /// A position takes a node of the map, and its share of the buckets while they are being doubled.
  static constexpr std::size_t kBytesPerPosition = sizeof(Position) + 72;

  explicit PlainSearch(G game, Budget budget = {}) : game_(game), budget_(std::move(budget)) {}

  int nim(const Position& position) {
    if (const auto known = memo_.find(position); known != memo_.end()) return known->second;
    boost::container::small_vector<int, 64> values;
    game_.for_each_option(position,
                          [&](int, const Position& after) { values.push_back(nim(after)); });
    int mex = 0;
    while (std::find(values.begin(), values.end(), mex) != values.end()) ++mex;
    memo_.emplace(position, mex);
    if (memo_.size() % kReportEvery == 0) report();
    return mex;
  }

  Answer solve(const Position& position) {
    std::vector<int> winning;
    game_.for_each_option(position, [&](int move, const Position& after) {
      if (nim(after) == 0) winning.push_back(move);
    });
    return Answer::of(winning, nim(position), Method::kPlain, "plain search of every position");
  }

  [[nodiscard]] std::size_t positions() const { return memo_.size(); }

 private:
  static constexpr std::size_t kReportEvery = 4096;

  void report() const {
    budget_.count(kReportEvery);
    budget_.stop_if_spent();
    if (memo_.size() * kBytesPerPosition > budget_.working_memory()) throw OutOfMemory();
  }

  G game_;
  Budget budget_;
  std::unordered_map<Position, int, boost::hash<Position>> memo_;
};

}  // namespace sylver
