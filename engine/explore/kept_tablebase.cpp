#include "sylver/explore/kept_tablebase.hpp"

#include <fmt/format.h>

#include "sylver/solve/subgame.hpp"
#include "sylver/tablebase/solved_table.hpp"

namespace sylver {
namespace {

TableSpec table_at(const JobSpec& spec) {
  if (spec.game == nullptr) throw BadInput("no game is set");
  if (!spec.game->has(GameKind::kRules) && !spec.rules.text().empty())
    throw BadInput(fmt::format("{} takes no `misere`, `allowed` or `forbid`", spec.game->name));
  const Subgame subgame = spec.game->subgame(spec);
  if (subgame.table) return *subgame.table;
  if (subgame.infinite_root.gcd() == 0) throw BadInput("name a position, such as 5 7");
  throw BadInput(fmt::format("a tablebase holds only finite positions, and {} has the gcd {}",
                             in_braces(subgame.infinite_root), subgame.infinite_root.gcd()));
}

}  // namespace

Tablebase::Tablebase(JobSpec spec, const Budget& budget)
    : spec_(std::move(spec)), table_(table_at(spec_)), rules_(table_.rules()) {
  const TableSpec least = table_.tightened();
  TableOptions options = {&kernel_named(spec_.kernel), spec_.window};
  if (options.window) options.window = std::min(*options.window, least.widest_window());
  solved_ =
      std::make_shared<SolvedTable>(SolvedTable::solve_whole(least, spec_.nim, options, budget));
}

/// Returns nothing unless each move is an option in its turn, in a game on {2..n}.
std::optional<GapSet> Tablebase::played(const std::vector<Number>& moves) const {
  if (!n()) return std::nullopt;
  GapSet position = GapSet::ordinary(table_.n);
  for (const Number move : moves) {
    if (move < 0 || move > table_.n || !has(rules_.in_play(position), static_cast<int>(move)))
      return std::nullopt;
    position = position.with(static_cast<int>(move));
  }
  return rules_.admits(position) ? std::optional(position) : std::nullopt;
}

GapSet Tablebase::position(const std::vector<Number>& numbers) const {
  std::optional<GapSet> found = played(numbers);
  // The game reads every other way to write a position, and says what is wrong with a bad one.
  if (!found) {
    found =
        table_at({.game = spec_.game, .n = spec_.n, .numbers = numbers, .rules = spec_.rules}).root;
  }
  if (table_.holds(*found)) return *found;
  throw BadInput(fmt::format("the position {} does not follow the root of the table, {}",
                             in_braces(narrowed(numbers)),
                             in_braces(minimal_generators(table_.root))));
}

Record Tablebase::solve(std::vector<Number> numbers) const {
  const GapSet at = position(numbers);
  if (!n()) {
    numbers = widened(minimal_generators(at));
  } else {
    std::erase_if(numbers, [this](Number x) { return x > table_.n; });
  }
  const std::optional<int> nim = solved_->nim(at);
  Answer answer{nim == 0 ? Outcome::kP : Outcome::kN, spec_.nim ? nim : std::nullopt};
  if (nim != 0) answer.winning_moves = widened(winning_moves(at));
  answer.moves_complete = true;
  answer.wins_without_move = nim != 0 && answer.winning_moves.empty();
  answer.evidence = Method::kTablebase;
  return {{n(), std::move(numbers)}, {spec_.nim, true}, std::move(answer)};
}

std::vector<int> Tablebase::in_play(GapSet position) const {
  std::vector<int> moves;
  moves.reserve(position.genus());
  for (const int move : Elements(rules_.in_play(position))) moves.push_back(move);
  return moves;
}

std::vector<int> Tablebase::options(GapSet position) const {
  std::vector<int> moves;
  rules_.for_each_option(position, [&](int move, GapSet) { moves.push_back(move); });
  return moves;
}

std::vector<int> Tablebase::winning_moves(GapSet position) const {
  return solved_->winning_moves(position);
}

std::uint64_t Tablebase::size() const { return solved_->positions; }

}  // namespace sylver
