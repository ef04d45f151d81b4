#include "sylver/solve/rows.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sylver {
namespace {
using LosingMove = Answer::Partial::LosingMove;
}  // namespace

void validate(const SweepSpec& spec) {
  if (spec.game == nullptr) {
    throw BadInput("the sweep has no game; find_game() gives none for a name that it does not know",
                   "game");
  }
  spec.table.check();
  const GameModel::Traits& game = spec.game->traits();
  if (spec.first < 2 || spec.first > spec.last || spec.last > game.largest_n) {
    throw BadInput(fmt::format("n must run upwards within 2..{}", game.largest_n));
  }
  if (spec.last > kLargestN && (spec.method == Method::kSearch || spec.table.window)) {
    throw BadInput(fmt::format("`method` search and `window` take n up to {}", kLargestN),
                   spec.table.window ? "window" : "method");
  }
  if ((spec.method == Method::kTablebase && !game.has_tablebase) ||
      (spec.method == Method::kTheorem && !game.search_reach) || spec.method == Method::kShifts) {
    throw BadInput(fmt::format("{} has no {}; use `method` auto", game.name, name_of(spec.method)),
                   "method");
  }
  if (const auto window = spec.table.window; window && (*window < 1 || *window > spec.last / 2)) {
    throw BadInput(fmt::format("the window for n = {} must be from 1 to {}, not {}", spec.last,
                               spec.last / 2, *window),
                   "window");
  }
  if ((spec.table_to || spec.openings) && spec.method_for(spec.last) != Method::kTablebase) {
    throw BadInput("`table_to` and `openings` need the tablebase",
                   spec.table_to ? "table-to" : "openings");
  }
  if (spec.table_to && *spec.table_to < std::min(spec.nim_to, spec.last)) {
    throw BadInput(
        fmt::format("nim-values need the full table; add `nim_to` {} or less", *spec.table_to),
        "table-to");
  }
  for (const int n : spec.ns()) {
    const std::string row = spec.first == spec.last ? "" : fmt::format("for n = {}, ", n);
    std::ignore = spec.game->rules(n);
    blaming("moves", [&] { prefixing(row, [&] { spec.game->check(n, spec.moves_at(n)); }); });
  }
}

std::vector<int> SweepSpec::ns() const {
  std::vector<int> all;
  for (int n = first; n <= last; ++n) {
    if (!std::ranges::binary_search(left_out, n)) all.push_back(n);
  }
  return all;
}

Method SweepSpec::method_for(int n) const {
  if (method != Method::kAuto) return method;
  if (game->traits().has_tablebase) return Method::kTablebase;
  return n <= game->traits().search_reach.value_or(n) ? Method::kSearch : Method::kTheorem;
}

Answer Row::answer() const {
  Answer answer = Answer::of(solution);
  answer.moves_from = moves;
  answer.nim_from = nim;
  answer.partial.refuted_to = refuted_to;
  answer.partial.refuted = refuted;
  answer.partial.disputed = disputed;
  return answer;
}

Row Row::of(const Answer& answer) {
  return {{answer.outcome, answer.nim, narrowed(answer.winning_moves), answer.moves_complete,
           answer.method, answer.reason, answer.wins_without_move},
          answer.partial.refuted_to,
          answer.moves_from,
          answer.nim_from,
          answer.partial.disputed,
          answer.partial.refuted};
}

bool Row::is_answered(int move) const {
  return std::ranges::binary_search(refuted, move, {}, &LosingMove::move);
}

Row row_after(int opening, bool wins, const std::vector<int>& replies) {
  if (!wins) {
    Row row{.refuted_to = opening};
    for (const int reply : replies) {
      if (reply > opening)
        row.refuted.push_back({reply, opening, std::string(name_of(Method::kTablebase))});
    }
    return row;
  }
  return {{Outcome::kN,
           std::nullopt,
           {opening},
           false,
           "openings",
           fmt::format("tablebase of every position after {}", opening)}};
}

void Row::merge(int n, const Row& other) {
  require_agreement(answer(), other.answer(), fmt::format("n = {}", n));
  const Solution& found = other.solution;
  refuted_to = std::max(refuted_to, other.refuted_to);
  disputed &= !other.known();
  if (other.known() && (!known() || (found.moves_complete && !solution.moves_complete))) {
    const std::optional<int> kept = solution.nim;
    solution = found;
    solution.nim = kept;
    moves = {other.moves.window, false};
  } else if (other.known() && found.moves_complete == solution.moves_complete) {
    moves.double_checked |= other.moves.double_checked;
  }
  if (found.nim && !solution.nim) {
    solution.nim = found.nim;
    nim = {other.nim.window, false};
  } else if (found.nim) {
    nim.double_checked |= other.nim.double_checked;
  }
  for (const LosingMove& lost : other.refuted) {
    if (!is_answered(lost.move))
      refuted.insert(std::ranges::upper_bound(refuted, lost.move, {}, &LosingMove::move), lost);
  }
  if (known()) refuted.clear();
}

}  // namespace sylver
