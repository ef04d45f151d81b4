#include "sylver/solve/bounded/kunz_task.hpp"

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "sylver/solve/bounded/table_step.hpp"

namespace sylver {
namespace {

/// Names a few numbers of the upper two thirds, since a small one would leave little.
kunz::Position random_position(const kunz::Table& table, std::mt19937& random) {
  kunz::Position position = table.root;
  const int top = std::max(position.frobenius(), 3);
  for (int tries = 0; tries < position.modulus; ++tries) {
    const int x = top - static_cast<int>(random() % (2 * top / 3));
    if (table.rules.is_option(x, [&](int y) { return position.is_gap(y); }))
      position = position.with(x);
  }
  return position;
}

std::vector<int> moves_of(const SweepSpec& spec, const TableStep& step) {
  std::vector<int> moves = spec.moves_at(step.n);
  moves.insert(moves.end(), step.moves.begin(), step.moves.end());
  return moves;
}

}  // namespace

kunz::Table kunz_table_of(const GameModel& game, int n, Moves moves, bool nim) {
  if (moves.empty() || std::ranges::min(moves) > kunz::kLargestModulus) {
    throw TooLarge(fmt::format("past n = {}, a table has to start after a move of at most {}",
                               kLargestN, kunz::kLargestModulus));
  }
  return {kunz::Position::of(moves, n), game.rules(n), nim};
}

KunzTask::KunzTask(const SweepSpec& spec, const TableStep& step)
    : moves_(moves_of(spec, step)),
      asks_options_(step.is_whole() || step.n <= kLargestN),
      table_(kunz_table_of(*spec.game, step.n, moves_, step.nim)),
      ns_(spec.ns()) {
  table_.mirrored = step.check;
  const int least_n = spec.is_nested() ? step.least_n() : step.n;
  std::erase_if(ns_, [&](int n) { return n < least_n || n > step.n; });
}

TablePlan KunzTask::plan(const Budget& budget) const {
  const double rows = asks_options_ ? std::accumulate(ns_.begin(), ns_.end(), 0.0) : 0;
  try {
    return kunz::plan(table_, rows, budget);
  } catch (const TooLarge& error) {
    if (table_.rules.allowed.empty()) throw;
    throw TooLarge(fmt::format("{}; if few numbers are allowed, try `method` plain", error.what()));
  }
}

Rows KunzTask::run(const Budget& budget) const {
  std::vector<kunz::Position> positions;
  for (const int n : ns_) positions.push_back(kunz::Position::of(moves_, n));
  std::mt19937 random(ns_.size());
  for (int sample = 0; table_.mirrored && sample < kSamples; ++sample)
    positions.push_back(random_position(table_, random));
  std::vector<Answer> found =
      kunz::solve(table_, positions, asks_options_ || table_.mirrored, budget);

  Rows rows;
  for (std::size_t i = 0; i < ns_.size(); ++i) rows[ns_[i]] = std::move(found[i]);
  return rows;
}

}  // namespace sylver
