// The GameModel of any Game that is constructed from n, or from n and the rules of another model.
#pragma once

#include <stdexcept>

#include "sylver/games/replay.hpp"
#include "sylver/proof/certify.hpp"
#include "sylver/search/parallel_search.hpp"
#include "sylver/search/plain_search.hpp"
#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/tablebase/size_estimate.hpp"

namespace sylver {

template <Rules G>
class ModelOf final : public GameModel {
 public:
  ModelOf()
      : GameModel({G::kName, G::kSummary, NestedGame<G>, CubeGame<G>, search_reach()}),
        make_([](int n) { return G(n); }) {}
  /// As a part of `whole`.
  ModelOf(const GameModel& whole, std::function<G(int n)> make)
      : GameModel(whole.traits()), whole_(&whole), make_(std::move(make)) {}

  void check(int n, Moves moves) const override { std::ignore = position(n, moves); }

  [[nodiscard]] std::vector<int> in_play(int n, Moves moves) const override {
    const Position root = position(n, moves);
    return moves_that(n, [&, game = make_(n)](int x) { return game.is_legal(root, x); });
  }

  [[nodiscard]] std::vector<int> option_moves(int n, Moves moves) const override {
    const G game = make_(n);
    const Position root = position(n, moves);
    if constexpr (requires { game.is_option(root, n); })
      return moves_that(n, [&](int x) { return game.is_option(root, x); });
    std::vector<int> options;
    for (const Option<G>& option : options_of(game, root)) options.push_back(option.move);
    std::erase(options, kLastMoveOfMisere);
    return options;
  }

  [[nodiscard]] SearchEstimate estimate(Method method, int n, Moves moves,
                                        Question question) const override {
    const Position root = position(n, moves);
    const double positions = count_estimate(root, n);
    if (method == Method::kPlain) {
      return {positions * PlainSearch<G>::kBytesPerPosition, positions * kPlainSeconds};
    }
    if constexpr (Game<G>) {
      const double bytes = positions * ParallelSearch<G>::bytes_per_position(make_(n), root);
      const double seconds = positions * kSearchSeconds;
      // Stopping at a winning move spares most positions, and many of the rest may be evicted.
      return question.nim ? SearchEstimate{bytes, seconds} : SearchEstimate{bytes / 6, seconds / 3};
    }
    return {};
  }

  void search(Method method, std::span<const int> ns, Moves moves, Question question,
              const Budget& budget,
              const std::function<void(int n, Answer)>& solved) const override {
    while (!ns.empty()) {
      const std::span<const int> together = traits().nested && Game<G> ? ns : ns.first(1);
      const int largest = together.back();
      if (method == Method::kPlain || !Game<G>) {
        PlainSearch<G> plain(make_(largest), budget);
        for (const int n : together) solved(n, without_last_move(plain.solve(position(n, moves))));
      } else if constexpr (Game<G>) {
        ParallelSearch<G> parallel(make_(largest), position(largest, moves), budget);
        for (const int n : together)
          solved(n, without_last_move(parallel.solve(position(n, moves), question)));
      }
      ns = ns.subspan(together.size());
    }
  }

  [[nodiscard]] Certificate prove(int n, Moves moves, Question question,
                                  const Budget& budget) const override {
    const Position root = position(n, moves);
    if constexpr (requires { moves_to(root, n); }) {
      return certify(make_(n), {traits().name, n, moves, variant(n)}, root, question, budget);
    }
    throw BadInput(fmt::format("there are no certificates for {}", G::kName));
  }

  [[nodiscard]] Answer by_theorem(int n, Moves moves) const override {
    if constexpr (SolvedGame<G>) {
      const G game(n);
      const Position root = position(n, moves);
      std::vector<int> winning;
      game.for_each_option(root, [&](int move, const Position& after) {
        if (game.nim_by_theorem(after) == 0) winning.push_back(move);
      });
      return Answer::of(winning, game.nim_by_theorem(root), G::kTheorem,
                        game.explain_theorem(root));
    }
    throw std::logic_error("this game has no theorem");
  }

  [[nodiscard]] TableSpec table(int n, Moves moves) const override {
    if constexpr (CubeGame<G>) return table_of(make_(n), n, position(n, moves));
    throw std::logic_error("this game has no tablebase");
  }

  [[nodiscard]] std::vector<GapOption> options(int n, GapSet from) const override {
    std::vector<GapOption> options;
    if constexpr (CubeGame<G>) {
      make_(n).for_each_option(from, [&](int move, GapSet after) {
        if (move != kLastMoveOfMisere) options.push_back({move, after});
      });
    }
    return options;
  }

 private:
  using Position = typename G::Position;

  /// The time that one thread takes for a position, roughly.
  static constexpr double kPlainSeconds = 2e-6;
  static constexpr double kSearchSeconds = 0.6e-6;

  static constexpr std::optional<int> search_reach() {
    if constexpr (SolvedGame<G>) return G::kSearchReach;
    return std::nullopt;
  }

  static std::vector<int> moves_that(int n, const auto& passes) {
    std::vector<int> moves;
    for (int x = 2; x <= n; ++x) {
      if (passes(x)) moves.push_back(x);
    }
    return moves;
  }

  /// The rules, if they are not the game's own.
  [[nodiscard]] MoveRules variant(int n) const {
    return traits().rules.empty() ? MoveRules() : whole_->rules(n);
  }

  [[nodiscard]] Position position(int n, Moves moves) const {
    return replay(make_(checked_n(n, traits().largest_n)), n, moves, variant(n).forbidden);
  }

  /// 0 for a game that gives no way to tell.
  [[nodiscard]] double count_estimate(const Position& root, int n) const {
    if constexpr (CubeGame<G>) {
      return estimate_size(table_of(make_(n), n, root))[0].blocks();
    } else if constexpr (requires { G::underlying_gaps(root); }) {
      return estimate_size({n, G::underlying_gaps(root), true})[0].blocks();
    }
    return 0;
  }

  const GameModel* whole_ = this;
  std::function<G(int n)> make_;
};

}  // namespace sylver
