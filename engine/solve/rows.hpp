// The rows of a sweep: one for each n, with what is known of it and how.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sylver/solve/game_model.hpp"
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

  [[nodiscard]] std::vector<int> ns() const;
  [[nodiscard]] std::vector<int> moves_at(int n) const { return family ? family->at({n}) : moves; }
  /// Whether one table for the largest n answers all.
  [[nodiscard]] bool is_nested() const { return game->traits().nested && !family; }
  /// Never kAuto. It does not depend on the budget, so neither does a finished table.
  [[nodiscard]] Method method_for(int n) const;
};

/// Throws BadInput if the spec has no game, its parts do not go together, or a move is
/// illegal.
void validate(const SweepSpec& spec);

struct Row {
  Solution solution;
  int refuted_to = 1;  ///< No move up to this one wins.
  Provenance moves;
  Provenance nim;
  bool disputed = false;  ///< As in Answer.
  /// While the winner is unknown, the moves that a smaller opening answers, in ascending order.
  std::vector<Answer::Partial::LosingMove> refuted;

  [[nodiscard]] bool known() const { return solution.outcome != Outcome::kUnknown; }
  [[nodiscard]] bool is_answered(int move) const;
  [[nodiscard]] Answer answer() const;
  static Row of(const Answer& answer);

  /// Adds what another computation of row n found. Throws CheckFailed if the two disagree.
  void merge(int n, const Row& other);
};

/// What it says of a row that this opening wins, or that it and all smaller ones lose.
/// If one of its winning `replies` is larger, then that loses as an opening, since this one answers
/// it.
Row row_after(int opening, bool wins, const std::vector<int>& replies = {});

/// By n.
using Rows = std::map<int, Row>;

}  // namespace sylver
