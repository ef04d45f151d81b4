// What a sweep on {2..n} is asked to do, and the rows that it fills.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sylver/results/record.hpp"
#include "sylver/solve/bounded/game_model.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver {

struct SweepSpec {
  const GameModel* game = nullptr;
  int first = 2;
  int last = 2;
  std::vector<int> moves;  ///< Played before the position of each row.
  int nim_to = 0;          ///< The rows up to this n get nim-values.
  bool all_moves = true;   ///< Otherwise the least winning move is enough.
  Method method = Method::kAuto;
  TableOptions table;
  std::optional<int> table_to;  ///< Later rows are left to the openings.
  std::optional<int> openings;  ///< The largest opening to try.
  bool double_check = false;
  /// The n that get no row, ascending: a step skips them, or the moves cannot be played there.
  std::vector<int> left_out;
  std::optional<Family> family;  ///< Moves that are terms in n, in place of `moves`.
  /// A table of more positions does not fit, so that tests can split a game that a search can
  /// check.
  std::optional<double> most_positions;

  [[nodiscard]] std::vector<int> ns() const;
  [[nodiscard]] std::vector<int> moves_at(int n) const { return family ? family->at({n}) : moves; }
  /// Whether one table for the largest n answers all.
  [[nodiscard]] bool is_nested() const { return game->traits().nested && !family; }
  /// Never kAuto. It does not depend on the budget, so neither does a finished table.
  [[nodiscard]] Method method_for(int n) const;
};

/// Throws BadInput if the spec's parts do not go together, or a move is illegal.
void validate(const SweepSpec& spec);

/// The key is n.
using Rows = std::map<int, Answer>;
using PartsOfRows = std::map<int, std::vector<Part>>;

}  // namespace sylver
