// The GameModel of any Game that is constructed from n.
//
// A game that has a tablebase also takes changed rules, which Ruled plays, and an n up to
// kLongestN, which LongRuled plays. Otherwise the game plays itself, since it has a faster search.
#pragma once

#include <stdexcept>

#include "sylver/games/replay.hpp"
#include "sylver/proof/certify.hpp"
#include "sylver/search/parallel_search.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/tablebase/size_estimate.hpp"

namespace sylver {

template <Game Own>
class ModelOf final : public GameModel {
 public:
  explicit ModelOf(Variant variant = {})
      : GameModel({Own::kName, Own::kSummary, NestedGame<Own> && variant.is_nested(), CubeGame<Own>,
                   search_reach(), variant.text(), CubeGame<Own> ? kLongestN : kLargestN}),
        variant_(std::move(variant)) {}

  [[nodiscard]] std::shared_ptr<const GameModel> under(const Variant& variant) const override {
    if (CubeGame<Own> || variant.text().empty()) return std::make_shared<ModelOf>(variant);
    throw BadInput(fmt::format("the rules of {} cannot be changed", Own::kName));
  }

  [[nodiscard]] MoveRules rules(int n) const override {
    MoveRules rules = variant_.at(n);
    if constexpr (CubeGame<Own>) {
      if (Own::kNStaysAGap && std::ranges::count(rules.forbidden, n) == 0)
        rules.forbidden.push_back(n);
    }
    return rules;
  }

  void check(int n, Moves moves) const override {
    at(n, moves, [](const auto& /*game*/, const auto& /*root*/) {});
  }

  [[nodiscard]] std::vector<int> in_play(int n, Moves moves) const override {
    return at(n, moves, [n](const auto& game, const auto& root) {
      return moves_that(n, [&](int x) { return game.is_legal(root, x); });
    });
  }

  [[nodiscard]] std::vector<int> option_moves(int n, Moves moves) const override {
    return at(n, moves, [n](const auto& game, const auto& root) {
      if constexpr (requires { game.is_option(root, n); })
        return moves_that(n, [&](int x) { return game.is_option(root, x); });
      std::vector<int> options;
      for (const auto& option : options_of(game, root)) options.push_back(option.move);
      std::erase(options, kLastMoveOfMisere);
      return options;
    });
  }

  [[nodiscard]] SearchEstimate estimate(Method method, int n, Moves moves,
                                        Question question) const override {
    return at(n, moves, [&]<class G>(const G& game, const auto& root) -> SearchEstimate {
      const double positions = count_estimate(game, root, n);
      if (method == Method::kPlain)
        return {positions * PlainSearch<G>::kBytesPerPosition, positions * kPlainSeconds};
      if constexpr (Game<G>) {
        const double bytes = positions * ParallelSearch<G>::bytes_per_position(game, root);
        const double seconds = positions * kSearchSeconds;
        // Stopping at a winning move spares most positions, and many of the rest may be evicted.
        return {bytes / (question.nim ? 1 : 6), seconds / (question.nim ? 1 : 3)};
      }
      return {};
    });
  }

  void search(Method method, std::span<const int> ns, Moves moves, Question question,
              const Budget& budget,
              const std::function<void(int n, Answer)>& solved) const override {
    while (!ns.empty()) {
      const std::size_t small = std::ranges::upper_bound(ns, kLargestN) - ns.begin();
      const std::span<const int> together = ns.first(traits().nested && small > 0 ? small : 1);
      at(together.back(), moves, [&]<class G>(const G& game, const auto& largest) {
        const auto root = [&](int n) { return position(make<G>(n), n, moves); };
        if (method == Method::kPlain || !Game<G>) {
          PlainSearch<G> plain(game, budget);
          for (const int n : together) solved(n, without_last_move(plain.solve(root(n))));
        } else if constexpr (Game<G>) {
          ParallelSearch<G> parallel(game, largest, budget);
          for (const int n : together)
            solved(n, without_last_move(parallel.solve(root(n), question)));
        }
      });
      ns = ns.subspan(together.size());
    }
  }

  [[nodiscard]] Certificate prove(int n, Moves moves, Question question,
                                  const Budget& budget) const override {
    return at(n, moves, [&](const auto& game, const auto& root) -> Certificate {
      if constexpr (requires { moves_to(root, n); })
        return certify(game, {Own::kName, n, moves, changed_rules(n)}, root, question, budget);
      throw BadInput(fmt::format("there are no certificates for {}", Own::kName));
    });
  }

  [[nodiscard]] Answer by_theorem(int n, Moves moves) const override {
    if constexpr (SolvedGame<Own>) {
      const Own game(n);
      const auto root = position(game, n, moves);
      std::vector<int> winning;
      game.for_each_option(root, [&](int move, const auto& after) {
        if (game.nim_by_theorem(after) == 0) winning.push_back(move);
      });
      return Answer::of(winning, game.nim_by_theorem(root), Own::kTheorem,
                        game.explain_theorem(root));
    }
    throw std::logic_error("this game has no theorem");
  }

  [[nodiscard]] TableSpec table(int n, Moves moves) const override {
    return at(checked_n(n), moves, [n]<class G>(const G& game, const auto& root) -> TableSpec {
      if constexpr (CubeGame<G>) return table_of(game, n, root);
      throw std::logic_error("this game has no tablebase");
    });
  }

  [[nodiscard]] std::vector<GapOption> options(int n, GapSet from) const override {
    std::vector<GapOption> options;
    at(checked_n(n), {}, [&]<class G>(const G& game, const auto& /*start*/) {
      if constexpr (CubeGame<G>) {
        game.for_each_option(from, [&](int move, GapSet after) {
          if (move != kLastMoveOfMisere) options.push_back({move, after});
        });
      }
    });
    return options;
  }

 private:
  /// These are the rough times that one thread takes for a position.
  static constexpr double kPlainSeconds = 2e-6;
  static constexpr double kSearchSeconds = 0.6e-6;

  static constexpr std::optional<int> search_reach() {
    if constexpr (SolvedGame<Own>) return Own::kSearchReach;
    return std::nullopt;
  }

  static std::vector<int> moves_that(int n, const auto& passes) {
    std::vector<int> moves;
    for (int x = 2; x <= n; ++x) {
      if (passes(x)) moves.push_back(x);
    }
    return moves;
  }

  /// Gives 0 for a game that has no way to tell.
  template <class G>
  static double count_estimate(const G& game, const typename G::Position& root, int n) {
    if constexpr (CubeGame<G>) {
      return estimate_size(table_of(game, n, root))[0].blocks();
    } else if constexpr (requires { G::underlying_gaps(root); }) {
      return estimate_size({n, G::underlying_gaps(root), true})[0].blocks();
    }
    return 0;
  }

  [[nodiscard]] MoveRules changed_rules(int n) const {
    return traits().rules.empty() ? MoveRules() : rules(n);
  }

  template <class G>
  [[nodiscard]] G make(int n) const {
    if constexpr (std::same_as<G, LongRuled>) {
      return {n, rules(n)};
    } else if constexpr (std::same_as<G, Ruled>) {
      return {n, rules(n).as_masks()};
    } else {
      return G(n);
    }
  }

  [[nodiscard]] auto position(const auto& game, int n, Moves moves) const {
    return replay(game, n, moves, changed_rules(n).forbidden);
  }

  /// Calls `action` with the class that plays {2..n}, and with its position after the moves.
  auto at(int n, Moves moves, const auto& action) const {
    const auto in = [&](const auto& game) { return action(game, position(game, n, moves)); };
    if constexpr (CubeGame<Own>) {
      if (checked_n(n, kLongestN) > kLargestN) return in(make<LongRuled>(n));
      if (!traits().rules.empty()) return in(make<Ruled>(n));
    }
    return in(make<Own>(checked_n(n)));
  }

  Variant variant_;
};

}  // namespace sylver
