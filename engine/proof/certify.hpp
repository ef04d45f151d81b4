// Certificates for the games on {2..n}.
#pragma once

#include "sylver/games/knockout.hpp"
#include "sylver/games/ruled.hpp"
#include "sylver/proof/certificate.hpp"
#include "sylver/proof/strategy.hpp"
#include "sylver/search/parallel_search.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/tablebase/solved_table.hpp"

namespace sylver {

/// Returns moves that lead from the start to the position, in ascending order.
inline std::vector<int> moves_to(GapSet position, int n) {
  std::vector<int> moves;
  moves.reserve(n);
  for (GapSet reached = GapSet::ordinary(n); reached != position;
       reached = reached.with(moves.back())) {
    moves.push_back(lsb(reached.gaps() & ~position.gaps()));
  }
  return moves;
}

inline std::vector<int> moves_to(const Knockout::Position& position, int n) {
  std::vector<int> moves;
  for (const int x : Elements(GapSet::ordinary(n).playable() & ~position.unnamed))
    moves.push_back(x);
  return moves;
}

inline std::vector<int> moves_to(const LongGapSet& position, int n) {
  std::vector<int> moves;
  LongGapSet reached(n);
  for (int x = 1; x <= n; ++x) {
    if (reached.is_gap(x) && !position.is_gap(x)) reached = reached.with(moves.emplace_back(x));
  }
  return moves;
}

/// The strategy may take `bytes` of memory. With `first_p` it is gathered in parallel.
template <Rules G>
Certificate write_strategy(const G& game, const Subject& subject, const typename G::Position& root,
                           const Answer& claimed, typename Strategy<G>::Oracle has_value,
                           const Budget& budget, std::uint64_t bytes, const FirstP& first_p = {}) {
  const std::size_t entry_bytes =
      sizeof(root) + 176 + (subject.n > kLargestN ? (subject.n / 8) + 32 : 0);
  Strategy<G> strategy(game, std::move(has_value), budget, bytes, entry_bytes);
  require_claims(strategy, game, root, claimed);
  CertificateWriter writer;
  strategy.complete(
      [&](const auto& position, int value) {
        const std::vector<int> moves = moves_to(position, subject.n);
        if (moves.empty() || moves[0] != kLastMoveOfMisere) writer.add_entry(value, moves);
      },
      claimed.nim ? FirstP() : first_p);
  return writer.finish(subject, without_last_move(claimed), budget.threads);
}

/// `value_of` gives a position's nim-value, if that is known, and must know every P-position.
template <Rules G>
Certificate certify_from(const auto& value_of, const G& game, const Subject& subject,
                         const typename G::Position& root, Question question, const Budget& budget,
                         std::uint64_t bytes, const FirstP& first_p = {}) {
  std::vector<int> winning;
  game.for_each_option(root, [&](int move, const auto& after) {
    if ((question.all_moves || winning.empty()) && value_of(after) == 0) winning.push_back(move);
  });
  Answer claimed = Answer::of(winning, std::nullopt, {});
  if (question.nim) claimed.nim = value_of(root);
  claimed.moves_complete = question.all_moves || winning.empty();
  const auto has_value = [&](const auto& position, int value) {
    return value_of(position) == value;
  };
  return write_strategy(game, subject, root, claimed, has_value, budget, bytes, first_p);
}

/// Certifies `root`, the subject's position. The values come from a tablebase if a small one will
/// do, and otherwise from search; the certificate is the same. Throws Stopped.
template <Rules G>
Certificate certify(const G& game, const Subject& subject, const typename G::Position& root,
                    Question question, const Budget& budget) {
  const std::uint64_t half = budget.working_memory() / 2;
  Budget solving = budget;
  solving.memory -= half;
  if constexpr (CubeGame<G>) {
    // Past this size a search may well find a small winning move sooner.
    constexpr std::uint64_t kLargestTable = 6 * kGiB;
    if (const auto table = SolvedTable::solve(table_of(game, subject.n, root), question.nim,
                                              solving, std::min(half, kLargestTable))) {
      const auto value_of = [&](GapSet position) {
        return position.is_gap(kLastMoveOfMisere) ? table->nim(position) : 0;
      };
      const auto first_p = [&](std::span<const GapSet> options) -> std::optional<GapSet> {
        // The last move of misère leaves the table, and is then the only option.
        if (options.size() == 1 && value_of(options[0]) == 0) return options[0];
        return table->first_p(options);
      };
      return certify_from(value_of, game, subject, root, question, budget,
                          budget.working_memory() - table->bytes, first_p);
    }
  }
  if constexpr (Game<G>) {
    ParallelSearch<G> search(game, root, solving);
    const auto has_value = [&](const typename G::Position& position, int value) {
      return question.nim ? search.nim(position) == value : search.is_p(position);
    };
    return write_strategy(game, subject, root, search.solve(root, question), has_value, budget,
                          half);
  } else {
    PlainSearch<G> plain(game, solving);
    const auto value_of = [&](const auto& position) { return plain.nim(position); };
    return certify_from(value_of, game, subject, root, question, budget, half);
  }
}

}  // namespace sylver
