#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/support/workspace.hpp"
#include "sylver/explore/infinite_positions.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"
#include "sylver/solve/subgame.hpp"

namespace sylver::cli {
namespace {

std::string heading_for(Invariant which) {
  std::string heading(kInvariantNames[which]);
  std::ranges::replace(heading, '-', '_');
  return heading;
}

/// Here an outcome may also be -1, for unknown.
Cell cell_for(Invariant which, int value) {
  if (which == kOutcomeOf) return name_of(static_cast<Outcome>(value + 1));
  if (which == kSymmetryOf) return kSymmetryNames[value];
  return which == kNimOf && value < 0 ? Cell() : value;
}

/// A bare count stays one number, for scripts to read.
DataTable counts_of_game(const Options& options, const PositionCounts& counts) {
  const DataTable table = counts_table(options.positions.by, counts);
  return options.positions.by.empty() ? table : naming_game(table, options.spec);
}

// A root of gcd 1 has a table, whose positions are listed as it is solved.

struct FiniteListing {
  const Options& options;
  Console& console;
  TableSpec table;
  Workspace work{options, console, "positions"};
  TableOptions how = {&kernel_named(options.spec.kernel), options.spec.window};
  std::function<std::vector<int>(GapSet)> winning_moves;  ///< It is null unless they are asked for.

  void list(const PositionVisitor& visit) {
    // A progress bar would be drawn among the rows.
    if (!stdout_is_terminal()) console.begin_task("positions");
    try {
      list_positions(table, options.positions.filter, how, work.budget, visit);
    } catch (const Stopped& stop) {
      throw Stopped(fmt::format("{}; the list is incomplete", stop.what()), stop.reason);
    }
  }
};

RowStream as_rows(const std::shared_ptr<FiniteListing>& listing) {
  std::vector<Invariant> shown = {kOutcomeOf, kNimOf, kMultiplicityOf, kGenusOf, kFrobeniusOf};
  for (const Invariant which : {kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    if (listing->options.positions.filter[which]) shown.push_back(which);
  }
  const DataTable game = naming_game({{}, {Cells()}}, listing->options.spec);
  RowStream rows{{"position"}};
  for (const Invariant which : shown) rows.header.push_back(heading_for(which));
  if (listing->winning_moves) rows.header.emplace_back("winning_moves");
  rows.header.insert(rows.header.end(), game.header.begin(), game.header.end());
  rows.each_row = [listing, shown, last = game.rows[0]](const RowStream::Sink& put) {
    listing->list([&](GapSet position, const Invariants& of) {
      Cells row;
      row.reserve(shown.size() + last.size() + 2);
      row.emplace_back(minimal_generators(position));
      for (const Invariant which : shown) row.push_back(cell_for(which, of[which]));
      if (listing->winning_moves) row.emplace_back(listing->winning_moves(position));
      row.insert(row.end(), last.begin(), last.end());
      put(std::move(row));
    });
  };
  return rows;
}

Document as_gap(const std::shared_ptr<FiniteListing>& listing) {
  return {[listing](const Document::Writer& write) {
    const JobSpec& spec = listing->options.spec;
    write(fmt::format("# game: {}\nLoadPackage(\"numericalsgps\");;\npositions := [\n",
                      with_rules(spec.game->name, spec.rules.text())));
    listing->list([&](GapSet position, const Invariants& of) {
      const std::string nim = of[kNimOf] < 0 ? "" : fmt::format(", nim-value {}", of[kNimOf]);
      const auto& moves_of = listing->winning_moves;
      const std::string moves = moves_of ? spaced(moves_of(position)) : "";
      write(fmt::format("  NumericalSemigroup({}),  # {}{}{}{}\n",
                        fmt::join(minimal_generators(position), ","), "PN"[of[kOutcomeOf]], nim,
                        moves.empty() ? "" : ", won by ", moves));
    });
    write("];;\n");
  }};
}

Result finite_positions(const TableSpec& table, Options& options, Console& console) {
  const Written& given = options.given;
  for (const char* flag : {"bound", "double-check", "time-each", "search-to"}) {
    if (given.contains(flag))
      throw BadInput(fmt::format("--{}: applies only to a root whose gcd is not 1", flag));
  }
  PositionQuery& query = options.positions;
  const std::shared_ptr<FiniteListing> listing(new FiniteListing{options, console, table});
  Workspace& work = listing->work;
  // --nim takes the number after it, which may have been meant as a move.
  if (query.filter[kNimOf] && given.at("nim") != "true")
    console.info("only the positions of nim-value " + given.at("nim"));
  console.begin_task("positions");
  if (query.won_by || (query.winning_moves && !query.count)) {
    const std::uint64_t room = work.set_aside(work.budget.memory);
    listing->winning_moves = winning_moves_in(table, work.budget, room);
  }
  if (query.won_by) console.info("only the positions won by " + given.at("winning-moves"));
  query.select_by(listing->winning_moves);
  if (!query.count)
    return options.format == "gap" ? Result{as_gap(listing)} : Result{as_rows(listing)};
  return {counts_of_game(
      options, count_positions(table, query.filter, query.by, listing->how, work.budget))};
}

// A root of classic whose gcd is not 1 has infinite positions above it.

void refuse_finite_options(const Options& options) {
  const PositionQuery& query = options.positions;
  if (options.format == "gap") throw BadInput("--format: GAP takes only positions of gcd 1");
  if (query.won_by) throw BadInput("--winning-moves: a range applies only to a root of gcd 1");
  for (const Invariant which :
       {kNimOf, kGenusOf, kFrobeniusOf, kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    const bool groups = std::ranges::count(query.by, which) != 0;
    if (!groups && !query.filter[which]) continue;
    throw BadInput(fmt::format("--{}{}: applies only to a root of gcd 1", groups ? "by " : "",
                               kInvariantNames[which]));
  }
  if (options.spec.time_each && !query.bound)
    throw BadInput("--time-each: needs --bound; use --time");
}

DataTable infinite_table(const InfinitePositions& found, const Options& options) {
  const PositionQuery& query = options.positions;
  DataTable table{{"position", "outcome", "nim", "multiplicity", "genus", "frobenius", "gcd",
                   "method", "moves_complete", "winning_moves"}};
  PositionCounts counts;
  std::vector<std::reference_wrapper<const Answer>> listed;
  for (const auto& [position, answer] : found.rows) {
    const bool is_start = position.generators().empty();
    Invariants of{};
    of[kOutcomeOf] = static_cast<int>(answer.outcome) - 1;
    of[kMultiplicityOf] = is_start ? 0 : position.generators().front();
    if (!query.filter.accepts(of)) continue;
    std::vector<int> group;
    for (const Invariant which : query.by) group.push_back(of[which]);
    ++counts[group];
    if (query.count) continue;
    listed.emplace_back(answer);
    table.rows.push_back({Cell(position.generators(), is_start ? "{}" : ""),
                          name_of(answer.outcome), Cell(), of[kMultiplicityOf], Cell(), Cell(),
                          position.gcd(), answer.method(), answer.moves_complete,
                          answer.winning_moves});
  }
  if (query.count) return counts_of_game(options, counts);
  table = naming_game(std::move(table), options.spec);
  if (options.spec.search_to) add_provisional(table, listed, std::identity());
  add_assumptions(table, listed);
  return table;
}

Result infinite_positions(const Monoid& root, Options& options, Console& console) {
  refuse_finite_options(options);
  JobSpec& spec = options.spec;
  use_own_book(spec);
  const std::optional<int> bound = options.positions.bound;
  const auto& outcomes = options.positions.filter[kOutcomeOf];
  const bool all_moves = !options.positions.count && !(outcomes && outcomes->most == 0);
  Workspace work(options, console,
                 fmt::format("positions {} {} {}", in_braces(root), bound.value_or(0), all_moves));
  console.begin_task("positions");
  const InfinitePositions found = solve_infinite_positions(
      root, bound,
      {{false, all_moves},
       {.kernel = spec.kernel, .double_check = spec.double_check, .search_to = spec.search_to},
       spec.time_each,
       *spec.book},
      work.budget);

  Result result{infinite_table(found, options)};
  const auto answer = &InfinitePositions::Row::answer;
  if (const auto assumed = std::ranges::count_if(found.rows, &Answer::assumed, answer)) {
    Evidence all;
    for (const auto& row : found.rows) all.rest_on(row.answer.overall());
    result.warnings.push_back(fmt::format("{}, {}", assumed_note(assumed), assuming(all.premises)));
  }
  if (bound)
    result.warnings.push_back(
        fmt::format("the list is complete only for generators up to {}", *bound));
  if (found.stop_message.empty()) return result;
  const auto unknown = std::ranges::count_if(found.rows, std::not_fn(&Answer::known), answer);
  const std::string left =
      unknown > 0 ? fmt::format("{} of the {} positions are unknown{}", unknown, found.rows.size(),
                                outcomes ? ", and are left out" : "")
                  : fmt::format("every outcome is known, but a list of moves{} is unfinished",
                                spec.double_check ? " or a check" : "");
  result.warnings.push_back(fmt::format(
      "{}; {}{}", found.stop_message, left,
      found.final
          ? ""
          : (found.at_bound ? "; --search-to takes it further" : "; --time gives it longer")));
  result.status = kUnknown;
  return result;
}

}  // namespace

DataTable counts_table(const std::vector<Invariant>& by, const PositionCounts& counts) {
  DataTable table;
  for (const Invariant which : by) table.header.push_back(heading_for(which));
  table.header.emplace_back("count");
  for (const auto& [values, count] : counts) {
    Cells& cells = table.rows.emplace_back();
    for (std::size_t i = 0; i < by.size(); ++i) cells.push_back(cell_for(by[i], values[i]));
    cells.emplace_back(count);
  }
  if (counts.empty() && by.empty()) table.rows.push_back({Cell(0)});
  return table;
}

Result positions_command(Options& options, Console& console) {
  options.positions.count |= !options.positions.by.empty();
  if (options.format == "gap" && options.positions.count)
    throw BadInput("--format: counts are written only as CSV");
  const auto [table, infinite_root] = options.spec.game->subgame(options.spec);
  return table ? finite_positions(*table, options, console)
               : infinite_positions(infinite_root, options, console);
}

}  // namespace sylver::cli
