// What the solvers need to know about a game. docs/contributing.md shows how to add one.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/core/evidence.hpp"
#include "sylver/semigroup/gap_set.hpp"

namespace sylver {

/// A finite impartial game in which a move is a number and the player without an option loses.
/// An *option* is a legal move that does not lose at once.
template <class G>
concept Rules = std::regular<typename G::Position> &&
    requires(const G game, const typename G::Position position,
             void (*visit)(int, const typename G::Position&)) {
  { G::kName } -> std::convertible_to<std::string_view>;
  { G::kSummary } -> std::convertible_to<std::string_view>;
  { game.is_legal(position, 2) } -> std::same_as<bool>;
  { game.play(position, 2) } -> std::same_as<typename G::Position>;
  // Calls visit(move, position after it), in ascending order of the move.
  game.for_each_option(position, visit);
  { hash_value(position) } -> std::convertible_to<std::size_t>;
};

/// Rules with what the parallel search needs.
template <class G>
concept Game = Rules<G> &&
    requires(const G game, const typename G::Position position, const typename G::Keys keys) {
  { game.start() } -> std::same_as<typename G::Position>;
  // No position that follows has more options.
  { game.most_options(position) } -> std::same_as<int>;

  // Keys(root) gives each position that follows the root a std::array of words, in which only the
  // first bits() bits are used. Positions with one key must have one nim-value.
  requires std::constructible_from<typename G::Keys, typename G::Position>;
  { keys.bits() } -> std::same_as<int>;
  { keys(position)[0] } -> std::convertible_to<Word>;
};

/// How far list_replies may write past most_options.
inline constexpr int kReplySlack = 8;

/// A position is a semigroup and every gap but 1 is an option, so the order of moves is immaterial.
template <class G>
concept CoinageGame = Game<G> &&
    requires(const G game, typename G::Position position, std::span<const int> moves, int* list) {
  // list_replies(before, x, after, list) lists the options of `after`, the position after x, in any
  // order, and counts them. It may leave out those that make x a sum; with x = 0 it lists all.
  { game.list_replies(position, 2, position, list) } -> std::same_as<int>;
  // Plays each move on its own. One that is no gap changes nothing.
  game.play_each(position, moves, &position);
};

/// A position does not depend on n, so one table for the largest n answers all.
template <class G>
concept NestedGame = Game<G> && G::kNested;

/// The options follow from GapRules, so the tablebase applies. A game gives its rules(), or only
/// says by kNStaysAGap whether n is forbidden.
template <class G>
concept CubeGame = Game<G> && std::same_as<typename G::Position, GapSet> &&(
    requires { G::kNStaysAGap; } || requires(const G game) { game.rules(); });

/// A theorem gives every nim-value. It is used past n = kSearchReach, and named in the output.
template <class G>
concept SolvedGame = Game<G> && requires(const G game, const typename G::Position position) {
  { G::kTheorem } -> std::convertible_to<Theorem>;
  { G::kSearchReach } -> std::convertible_to<int>;
  { game.nim_by_theorem(position) } -> std::same_as<int>;
  { game.explain_theorem(position) } -> std::same_as<std::string>;
};

template <Rules G>
struct Option {
  int move;
  typename G::Position position;
};

template <Rules G>
std::vector<Option<G>> options_of(const G& game, const typename G::Position& position) {
  std::vector<Option<G>> options;
  game.for_each_option(position, [&](int move, const typename G::Position& after) {
    options.push_back({move, after});
  });
  return options;
}

}  // namespace sylver
