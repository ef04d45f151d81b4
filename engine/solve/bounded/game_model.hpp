// A game on {2..n} chosen at run time, with the solvers that apply to it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sylver/core/answer.hpp"
#include "sylver/core/budget.hpp"
#include "sylver/proof/certificate.hpp"
#include "sylver/tablebase/table_spec.hpp"
#include "sylver/text/variant.hpp"

namespace sylver {

using Moves = std::span<const int>;

struct SearchEstimate {
  double bytes = 0;    ///< The search needs at least this much.
  double seconds = 0;  ///< One thread takes this long.
};

/// Each function is about the position after `moves` in the game on {2..n}.
class GameModel {
 public:
  struct Traits {
    std::string_view name;
    std::string_view summary;
    bool nested = false;
    bool has_tablebase = false;
    std::optional<int> search_reach;  ///< A theorem answers the n above this, if it is set.
    std::string rules;                ///< As Variant::text() gives them.
    int largest_n = kLargestN;
  };

  struct GapOption {
    int move;
    GapSet position;
  };

  explicit GameModel(Traits traits) : traits_(std::move(traits)) {}
  virtual ~GameModel() = default;

  [[nodiscard]] const Traits& traits() const { return traits_; }

  /// Gives the same game under other rules. Throws BadInput if its rules cannot be changed.
  [[nodiscard]] virtual std::shared_ptr<const GameModel> under(const Variant& variant) const = 0;
  /// Throws BadInput if the changes to the rules do not fit n.
  [[nodiscard]] virtual MoveRules rules(int n) const = 0;

  /// Throws BadInput, with the reason, unless every move is an option in its turn.
  virtual void check(int n, Moves moves) const = 0;

  /// Whether the moves, and then the further ones, are each an option in their turn.
  [[nodiscard]] bool can_play(int n, std::vector<int> moves,
                              const std::vector<int>& further = {}) const {
    moves.insert(moves.end(), further.begin(), further.end());
    try {
      check(n, moves);
      return true;
    } catch (const BadInput&) {
      return false;
    }
  }

  /// Lists the legal moves, with those that lose at once.
  [[nodiscard]] virtual std::vector<int> in_play(int n, Moves moves) const = 0;

  [[nodiscard]] virtual std::vector<int> option_moves(int n, Moves moves) const = 0;

  /// The method is the plain or the parallel search.
  [[nodiscard]] virtual SearchEstimate estimate(Method method, int n, Moves moves,
                                                Question question) const = 0;

  /// Searches the ascending `ns`, on one table if the game is nested.
  virtual void search(Method method, std::span<const int> ns, Moves moves, Question question,
                      const Budget& budget,
                      const std::function<void(int n, Answer)>& solved) const = 0;

  /// Throws Stopped, or BadInput if the checker does not know the game.
  [[nodiscard]] virtual Certificate prove(int n, Moves moves, Question question,
                                          const Budget& budget) const = 0;

  /// The game has to have a `search_reach`.
  [[nodiscard]] virtual Answer by_theorem(int n, Moves moves) const = 0;

  /// These two need `has_tablebase`. The options come from the game's own rules, so that they can
  /// check the table.
  [[nodiscard]] virtual TableSpec table(int n, Moves moves) const = 0;
  [[nodiscard]] virtual std::vector<GapOption> options(int n, GapSet position) const = 0;

 private:
  Traits traits_;
};

std::span<const GameModel* const> all_games();

/// Gives null if there is no such game.
const GameModel* find_game(std::string_view name);

}  // namespace sylver
