// Certificates for the games on {2..n}.
#pragma once

#include "sylver/games/knockout.hpp"
#include "sylver/proof/certificate.hpp"
#include "sylver/proof/strategy.hpp"
#include "sylver/search/parallel_search.hpp"

namespace sylver {

/// Moves that lead from the start to the position, ascending.
inline std::vector<int> moves_to(GapSet position, int n) {
  std::vector<int> moves;
  for (GapSet reached = GapSet::ordinary(n); reached != position;
       reached = reached.with(moves.back())) {
    moves.push_back(least(reached.gaps() & ~position.gaps()));
  }
  return moves;
}

inline std::vector<int> moves_to(const Knockout::Position& position, int n) {
  std::vector<int> moves;
  for (const int x : Elements(GapSet::ordinary(n).playable() & ~position.unnamed))
    moves.push_back(x);
  return moves;
}

/// For `root`, the position after `moves`. Throws Stopped.
template <Game G>
Certificate certify(const G& game, int n, std::span<const int> moves,
                    const typename G::Position& root, Question question, const Budget& budget) {
  constexpr std::size_t kEntryBytes = sizeof(root) + 176;
  Budget half = budget;
  half.memory -= budget.working_memory() / 2;
  ParallelSearch<G> search(game, root, half);
  const Solution claimed = search.solve(root, question);

  const auto has_value = [&](const typename G::Position& position, int value) {
    return question.nim ? search.nim(position) == value : search.is_p(position);
  };
  Strategy<G> strategy(game, has_value, budget, budget.working_memory() / 2, kEntryBytes);
  require_claims(strategy, game, root, claimed);
  CertificateWriter writer;
  strategy.complete(
      [&](const auto& position, int value) { writer.add_entry(value, moves_to(position, n)); });
  return writer.finish(G::kName, n, moves, claimed);
}

}  // namespace sylver
