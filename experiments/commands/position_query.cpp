#include "experiments/commands/position_query.hpp"

#include <algorithm>

#include "experiments/render/answers.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/explore/infinite_positions.hpp"

namespace sylver::cli {
namespace {

using ListedRows = std::vector<InfinitePositions::Row>;

void refuse_finite_options(const PositionQuery& asked) {
  for (const Invariant which :
       {kNimOf, kGenusOf, kFrobeniusOf, kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    const bool groups = std::ranges::count(asked.by, which) != 0;
    if (!groups && !asked.filter[which]) continue;
    throw BadInput(fmt::format("--{}{}: applies only to a root of gcd 1", groups ? "by " : "",
                               kInvariantNames[which]));
  }
}

int least_member(const Monoid& position) {
  return position.generators().empty() ? 0 : position.generators().front();
}

Invariants known_invariants(const InfinitePositions::Row& row) {
  Invariants invariants{};
  invariants[kOutcomeOf] = static_cast<int>(row.answer.outcome) - static_cast<int>(Outcome::kP);
  invariants[kMultiplicityOf] = least_member(row.position);
  return invariants;
}

Grid rows_grid(const ListedRows& rows) {
  Grid grid{{"position", "outcome", "nim", "multiplicity", "genus", "frobenius", "gcd", "method",
             "moves_complete", "winning_moves"}};
  for (const auto& [position, answer] : rows) {
    grid.rows.push_back({position.gcd() == 0 ? "{}" : spaced(position.generators()),
                         std::string(name_of(answer.outcome)), "", cell_of(least_member(position)),
                         "", "", cell_of(position.gcd()), answer.method(),
                         answer.moves_complete ? "true" : "false", spaced(answer.winning_moves)});
  }
  return grid;
}

Grid counted(const ListedRows& rows, const std::vector<Invariant>& by) {
  std::map<std::vector<int>, std::uint64_t> counts;
  for (const InfinitePositions::Row& row : rows) {
    std::vector<int> values;
    for (const Invariant which : by) values.push_back(known_invariants(row)[which]);
    ++counts[values];
  }
  return counts_grid(by, counts);
}

Flag bounds_flag(PositionQuery& query, Invariant which, Text help) {
  const bool is_switch = which == kNimOf || which >= kTypeOf;
  return {kInvariantNames[which], is_switch ? Kind::kSwitchOrText : Kind::kIntegerOrText,
          is_switch ? "[RANGE]" : "RANGE", help, [&query, which](Text text) {
            const Range any = {0, kLargestN + 1};
            const Range range = text == "true" ? any : parse_range(text, any);
            query.filter[which] = {range.first, range.last};
          }};
}

void set_outcome(PositionQuery& query, Text text) {
  const auto outcome = static_cast<int>(parse_choice(text, "outcome", std::vector<Text>{"p", "n"}));
  query.filter[kOutcomeOf] = {outcome, outcome};
}

void set_symmetry(PositionQuery& query, Text text) {
  std::vector<Text> names(kSymmetryNames.begin(), kSymmetryNames.end());
  names.emplace_back("irreducible");
  auto& bounds = query.filter[kSymmetryOf] = PositionFilter::Bounds{0, 2};
  if (text == "true") return;
  const auto kind = static_cast<int>(parse_choice(text, "symmetry", names));
  bounds = {kind < std::ssize(kSymmetryNames) ? kind : 1, std::min(kind, 2)};
}

void set_groups(std::vector<Invariant>& by, Text text) {
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(",;", at), text.size());
    const auto which = static_cast<Invariant>(
        parse_choice(text.substr(at, end - at), "grouping", kInvariantNames));
    if (std::ranges::count(by, which) == 0) by.push_back(which);
    at = end + 1;
  }
}

}  // namespace

Flags PositionQuery::filter_flags() {
  return {
      {"outcome", Kind::kText, "P|N", "Only the positions with this outcome",
       [this](Text text) { set_outcome(*this, text); }},
      bounds_flag(*this, kNimOf, "Give nim-values; with a range such as 3 or 1..4, only those"),
      bounds_flag(*this, kMultiplicityOf, "Only those whose least member is in the range"),
      bounds_flag(*this, kGenusOf, "Only those with so many gaps, counting 1"),
      bounds_flag(*this, kFrobeniusOf, "Only those whose greatest gap is in the range"),
      bounds_flag(*this, kTypeOf, "Give the number of pseudo-Frobenius numbers; a range selects"),
      bounds_flag(*this, kEmbeddingDimensionOf,
                  "Give the number of minimal generators; a range selects"),
      {"symmetry", Kind::kSwitchOrText, "[KIND]",
       "Give the symmetry; symmetric, pseudo-symmetric, irreducible (either) or none selects",
       [this](Text text) { set_symmetry(*this, text); }},
      {"winning-moves", Kind::kSwitchOrText, "[RANGE]",
       "Give the winning moves; with a range, only the positions that a move in it wins",
       [this](Text text) {
         winning_moves = true;
         if (text != "true") won_by = parse_range(text);
       }}};
}

Flag PositionQuery::by_flag() {
  return {"by", Kind::kTexts, "LIST",
          "Count by any of the flags from outcome to symmetry, such as outcome,genus",
          [this](Text text) { set_groups(by, text); }};
}

void PositionQuery::select_by(WinningMoves moves_of) {
  if (!won_by) return;
  filter.also = [range = *won_by, moves_of = std::move(moves_of)](GapSet position) {
    return std::ranges::any_of(moves_of(position),
                               [range](int x) { return x >= range.first && x <= range.last; });
  };
}

std::string cell_for(Invariant which, int value) {
  if (which == kOutcomeOf)
    return std::string(name_of(static_cast<Outcome>(value + static_cast<int>(Outcome::kP))));
  return which == kSymmetryOf ? std::string(kSymmetryNames[value]) : cell_of(value);
}

Grid counts_grid(const std::vector<Invariant>& by,
                 const std::map<std::vector<int>, std::uint64_t>& counts) {
  Grid grid;
  for (const Invariant which : by)
    std::ranges::replace(grid.header.emplace_back(kInvariantNames[which]), '-', '_');
  grid.header.emplace_back("count");
  for (const auto& [values, count] : counts) {
    auto& cells = grid.rows.emplace_back();
    for (std::size_t i = 0; i < by.size(); ++i) cells.push_back(cell_for(by[i], values[i]));
    cells.push_back(std::to_string(count));
  }
  if (counts.empty() && by.empty()) grid.rows.push_back({"0"});
  return grid;
}

ExitStatus list_infinite_positions(const Monoid& root, const PositionQuery& asked,
                                   const SharedOptions& options) {
  const JobSpec& spec = options.spec;
  refuse_finite_options(asked);
  if (spec.time_each && !asked.bound) throw BadInput("--time-each: needs --bound; use --time");
  const auto& outcomes = asked.filter.bounds[kOutcomeOf];
  const bool only_p = outcomes && outcomes->most == 0;
  const InfiniteQuery query = {asked.bound,       !asked.count && !only_p, spec.kernel,
                               spec.double_check, spec.time_each,          spec.book.value_or("")};

  Exploration exploration(options, fmt::format("positions {} {} {}", in_braces(root),
                                               asked.bound.value_or(0), query.all_moves));
  Console& console = exploration.console;
  console.begin_task("positions");
  InfinitePositions found = solve_infinite_positions(root, query, exploration.budget);
  console.end_task();

  const std::size_t all = found.rows.size();
  const auto unknown =
      std::ranges::count_if(found.rows, [](const auto& row) { return !row.answer.known(); });
  const auto assumed =
      std::ranges::count_if(found.rows, [](const auto& row) { return row.answer.assumed(); });
  std::erase_if(found.rows,
                [&](const auto& row) { return !asked.filter.accepts(known_invariants(row)); });
  options.show(asked.count ? counted(found.rows, asked.by) : rows_grid(found.rows));

  if (assumed > 0) console.warn(assumed_note(assumed));
  if (asked.bound) {
    console.warn(fmt::format("the list is complete only for generators up to {}", *asked.bound));
  }
  if (found.stop_message.empty()) return kAnswered;
  const std::string left =
      unknown > 0 ? fmt::format("{} of the {} positions are unknown{}", unknown, all,
                                outcomes ? ", and are left out" : "")
                  : fmt::format("every outcome is known, but a list of moves{} is unfinished",
                                spec.double_check ? " or a check" : "");
  console.warn(fmt::format("{}; {}{}", found.stop_message, left,
                           found.final ? "" : "; --time gives it longer"));
  return kUnknown;
}

}  // namespace sylver::cli
