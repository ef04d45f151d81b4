#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "experiments/commands/commands.hpp"
#include "experiments/commands/position_query.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/solve/subgame.hpp"

namespace sylver::cli {
namespace {

/// How each position is written.
struct Listing {
  bool for_gap;
  WinningMoves winning_moves;  ///< Null unless they are asked for.
  std::string rules;
  std::vector<Invariant> more;  ///< The columns that are there only if they are asked for.

  [[nodiscard]] std::string head() const {
    if (for_gap) return "LoadPackage(\"numericalsgps\");;\npositions := [\n";
    std::string text = "position,outcome,nim,multiplicity,genus,frobenius";
    for (const Invariant which : more) text.append(",").append(kInvariantNames[which]);
    std::ranges::replace(text, '-', '_');
    return text + (winning_moves ? ",winning_moves" : "") + (rules.empty() ? "\n" : ",rules\n");
  }

  void add(GapSet position, const Invariants& of, std::string& text) const {
    const std::vector<int> generators = minimal_generators(position);
    const char outcome = "PN"[of[kOutcomeOf]];
    const std::string nim = of[kNimOf] < 0 ? "" : std::to_string(of[kNimOf]);
    const std::string moves = winning_moves ? spaced(winning_moves(position)) : "";
    const auto out = std::back_inserter(text);
    if (for_gap) {
      fmt::format_to(out, "  NumericalSemigroup({}),  # {}{}{}{}{}\n", fmt::join(generators, ","),
                     outcome, nim.empty() ? "" : ", nim-value ", nim,
                     moves.empty() ? "" : ", won by ", moves);
      return;
    }
    fmt::format_to(out, "{},{},{},{},{},{}", fmt::join(generators, " "), outcome, nim,
                   of[kMultiplicityOf], of[kGenusOf], of[kFrobeniusOf]);
    for (const Invariant which : more) text += "," + cell_for(which, of[which]);
    if (winning_moves) text += "," + moves;
    text += rules.empty() ? "\n" : ",\"" + rules + "\"\n";
  }
};

void print_positions(const TableSpec& table, const PositionFilter& filter,
                     const TableOptions& options, const Budget& budget, const Listing& listing,
                     const SharedOptions& command) {
  // Nothing is printed before the table has been planned, and so may still be refused.
  std::string text = listing.head();
  const auto add = [&](GapSet position, const Invariants& of) {
    listing.add(position, of, text);
    if (text.size() < 64 * kKiB) return;
    command.show(text);
    text.clear();
  };
  try {
    list_positions(table, filter, options, budget, add);
  } catch (const Stopped& stop) {
    command.show(text);
    throw Stopped(fmt::format("{}; the list is incomplete", stop.what()), stop.reason);
  }
  command.show(text + (listing.for_gap ? "];;\n" : ""));
}

class PositionsCommand final : public Command {
  Flags flags() override {
    Flags own = query_.filter_flags();
    own.insert(
        own.end(),
        {needing(GameKind::kLists,
                 switch_flag("double-check", "classic, gcd above 1: compute everything twice",
                             spec.double_check)),
         needing(
             GameKind::kLists,
             integer_flag("bound", "B", "classic, gcd above 1: only those with generators up to B",
                          query_.bound, 2, 10'000)),
         switch_flag("count", "Only count them", query_.count), query_.by_flag(),
         choice_flag("format", "FORMAT", "csv (the default) or gap", format_, {"csv", "gap"})});
    return with_shared(
        "n gaps book double-check threads memory time time-each scratch window kernel quiet", own);
  }

  ExitStatus run() override {
    const bool for_gap = format_.value_or(0) == 1;
    query_.count |= !query_.by.empty();
    if (for_gap && query_.count) throw BadInput("--format: counts are written only as CSV");
    const auto [table, infinite_root] = spec.game->subgame(spec);
    if (!table) {
      if (for_gap) throw BadInput("--format: GAP takes only positions of gcd 1");
      if (query_.won_by) throw BadInput("--winning-moves: a range applies only to a root of gcd 1");
      use_own_book();
      return list_infinite_positions(infinite_root, query_, *this);
    }
    for (const Text flag : {"bound", "double-check", "time-each"}) {
      if (value_of(flag) == nullptr) continue;
      throw BadInput(fmt::format("--{}: applies only to a root whose gcd is not 1", flag));
    }

    Exploration exploration(*this, "positions");
    // --nim takes the number after it, which may have been meant as a move.
    if (const std::string* nim = value_of("nim"); nim != nullptr && *nim != "true") {
      exploration.console.info(fmt::format("only the positions of nim-value {}", *nim));
    }
    if (query_.count || !stdout_is_terminal()) exploration.console.begin_task("positions");
    const TableOptions options = {&kernel_named(spec.kernel), spec.window};
    Listing listing{for_gap, nullptr, spec.rules.text()};
    for (const Invariant which : {kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
      if (query_.filter[which]) listing.more.push_back(which);
    }
    if (query_.won_by || (query_.winning_moves && !query_.count)) {
      const std::uint64_t room = exploration.set_aside(exploration.budget.memory);
      listing.winning_moves = winning_moves_in(*table, exploration.budget, room);
    }
    if (query_.won_by) {
      exploration.console.info(
          fmt::format("only the positions won by {}", *value_of("winning-moves")));
      query_.select_by(listing.winning_moves);
    }
    if (query_.count) {
      const auto counts =
          count_positions(*table, query_.filter, query_.by, options, exploration.budget);
      exploration.console.end_task();
      show(counts_grid(query_.by, counts));
    } else {
      print_positions(*table, query_.filter, options, exploration.budget, listing, *this);
    }
    return kAnswered;
  }

  PositionQuery query_;
  std::optional<std::size_t> format_;
};

}  // namespace

OwnedCommand positions_command() {
  return make_command<PositionsCommand>(
      {"positions", "GAME [MOVE...]",
       "List or count a position and all that follow it, by outcome, nim-value and invariants",
       "  sylver positions simplified --n 13 --outcome P\n"
       "  sylver positions simplified --n 50 --outcome P --by frobenius\n"
       "  sylver positions classic 5 7 --nim 2 --format gap\n"
       "  sylver positions classic 16 26 --outcome P      (the even positions above it)\n"
       "  sylver positions classic 12 --bound 30\n"});
}

}  // namespace sylver::cli
