#include "sylver/solve/known_rows.hpp"

#include <set>

#include "sylver/solve/known_graph.hpp"

namespace sylver {
namespace known_rows {
namespace {

MoveSet set_of(MoveSet moves) {
  sort_distinct(moves);
  return moves;
}

}  // namespace
}  // namespace known_rows

KnownRows::KnownRows(const GameKind* game, const Variant& rules) : game_(game) {
  if (game != nullptr && game->rows == GameKind::Rows::kByN)
    model_ = find_game(game->name)->under(rules);
}

void KnownRows::add(Record row) {
  auto& [n, moves] = row.position;
  for (Part& part : std::exchange(row.parts, {})) {
    if (!part.answer.known()) continue;
    Record later{.position = row.position, .answer = std::move(part.answer)};
    later.position.numbers.insert(later.position.numbers.end(), part.moves.begin(),
                                  part.moves.end());
    later.sources = std::move(part.sources);
    if (!part.table.empty() && part.table != part.moves) {
      later.table = moves;
      later.table.insert(later.table.end(), part.table.begin(), part.table.end());
      sort_distinct(later.table);
    }
    add(std::move(later));
  }
  sort_distinct(moves);
  // The position after the move n belongs to n - 1 as well.
  if (model_ && model_->traits().nested && n > 2 && !moves.empty() && moves.back() == *n &&
      *n <= model_->traits().largest_n && model_->rules(*n).allows(*n)) {
    Record smaller = row;
    smaller.position.n = *n - 1;
    smaller.position.numbers.pop_back();
    smaller.table.clear();
    add(std::move(smaller));
  }
  rows_[n.value_or(0)].push_back(std::move(row));
}

std::vector<Record> KnownRows::about(const std::vector<GamePosition>& positions) const {
  using known_rows::Graph;
  using known_rows::set_of;
  std::map<int, std::vector<std::size_t>> asked;
  for (std::size_t i = 0; i < positions.size(); ++i) asked[positions[i].n.value_or(0)].push_back(i);
  if (asked.empty()) return {};

  // A row may follow from those below it, so what is asked does not change what is known.
  const bool is_nested = model_ && model_->traits().nested;
  std::set<int> ns;
  for (const auto& [n, which] : asked) ns.insert(n);
  const int last = is_nested ? std::min(*ns.rbegin(), model_->traits().largest_n) : 0;
  for (int n = 2; n <= last; ++n) ns.insert(n);

  std::vector<Record> records(positions.size());
  std::unique_ptr<Graph> smaller;
  for (const int n : ns) {
    auto graph = std::make_unique<Graph>(game_, model_.get(), n);
    if (is_nested) graph->ask(set_of(positions.front().numbers));
    const std::vector<std::size_t>& which = asked[n];
    for (const std::size_t i : which) graph->ask(set_of(positions[i].numbers));
    if (const auto rows = rows_.find(n); rows != rows_.end()) {
      for (const Record& row : rows->second) graph->add(row);
    }
    graph->settle(is_nested ? smaller.get() : nullptr);
    for (const std::size_t i : which)
      records[i] = graph->record_of(positions[i], set_of(positions[i].numbers));
    smaller = std::move(graph);
  }
  return records;
}

}  // namespace sylver
