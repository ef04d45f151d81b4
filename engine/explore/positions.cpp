#include "sylver/explore/positions.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <unordered_map>

#include "sylver/explore/kept_tablebase.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/tablebase/solved_table.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {
namespace {

/// Element k marks the lanes of a word in which k of its six dimensions are gaps.
constexpr auto kLanesByGaps = [] {
  std::array<Word, kWordDimensions + 1> lanes{};
  for (int lane = 0; lane < kWordBits; ++lane) lanes[popcount(Word(lane))] |= bit(lane);
  return lanes;
}();

/// Returns the least table that holds every position that the filter accepts, if any does.
std::optional<TableSpec> least_table(TableSpec table, const PositionFilter& filter) {
  const auto& frobenius = filter[kFrobeniusOf];
  const auto& multiplicity = filter[kMultiplicityOf];
  // Where only some numbers are allowed, a narrower root would bring positions that no play
  // reaches.
  if (~table.rules().allowed != 0) return table;
  if (frobenius) table.root = table.root.cut_at(std::clamp(frobenius->most, 1, kLargestN));
  if (const auto& genus = filter[kGenusOf]) {
    // At least half the numbers up to the Frobenius number are gaps.
    table.root = table.root.cut_at((2 * std::clamp(genus->most, 1, (kLargestN + 1) / 2)) - 1);
  }
  if (multiplicity && multiplicity->least == multiplicity->most && multiplicity->least > 1 &&
      table.root.is_gap(multiplicity->least)) {
    table.root = table.root.with(multiplicity->least);
  }
  if (!table.holds(table.root)) return std::nullopt;
  return table.tightened();
}

/// A source of cubes: `show` passes them to a query's visitor, from a new table or a kept one.
struct Cubes {
  bool misere;
  std::function<void(const TableQuery&)> show;
};

Cubes solving(const TableSpec& whole, const PositionFilter& filter, const TableOptions& options,
              const Budget& budget) {
  return {whole.variant.misere, [&, table = least_table(whole, filter)](const TableQuery& query) {
            if (!table) return;
            TableOptions fitted = options;
            if (options.window) fitted.window = std::min(*options.window, table->widest_window());
            solve_table(*table, query, fitted, budget);
          }};
}

Cubes replaying(const Tablebase& table, const PositionFilter& filter) {
  if (filter[kNimOf] && !table.spec().nim) throw BadInput("the table was solved without `nim`");
  return {table.spec().rules.misere,
          [&table](const TableQuery& query) { table.solved().replay(query); }};
}

/// Calls `visit(cube, index, lanes, value)` so that each position is in `lanes` once. `value` has
/// its outcome and nim-value, which the filter accepts.
template <class Visit>
void for_each_word(const Cubes& cubes, const PositionFilter& filter, const Budget& budget,
                   const Visit& visit) {
  const auto& nim = filter[kNimOf];
  int last_found = -1;
  Word words_seen = 0;
  TableQuery query;
  query.visit = [&](int pass, const CubeView& cube) {
    const Invariants valued = {std::min(pass, 1), nim ? pass : -1};
    const Invariants others = {1, -1};
    const bool wants_valued = filter.accepts(valued, kMultiplicityOf);
    const bool wants_others = !nim && filter.accepts(others, kMultiplicityOf);
    for (Word index = 0; index < cube.words(); ++index) {
      if (++words_seen % 1024 == 0) budget.stop_if_spent();
      const Word lanes = cube.valued(index);
      if (lanes != 0) last_found = pass;
      if (wants_valued) visit(cube, index, lanes, valued);
      if (wants_others) visit(cube, index, cube.positions(index) & ~lanes, others);
    }
  };
  const bool only_p = filter[kOutcomeOf] && filter[kOutcomeOf]->most == 0;
  if (nim && nim->most > 0 && !only_p) {
    // If no position has a value, none has a higher one; but misère may lack the value 0.
    query.wants_pass = [&](int pass) {
      return pass <= nim->most && (last_found == pass - 1 || (pass == 1 && cubes.misere));
    };
  }
  cubes.show(query);
}

Invariants invariants_of(GapSet position, Invariants value) {
  value[kMultiplicityOf] = position.multiplicity();
  value[kGenusOf] = position.genus();
  value[kFrobeniusOf] = position.frobenius_number();
  return value;
}

bool needs_algebra(const PositionFilter& filter) {
  return filter[kTypeOf] || filter[kEmbeddingDimensionOf] || filter[kSymmetryOf];
}

/// Adds the type, embedding dimension and symmetry, which take far longer than the other
/// invariants.
Invariants with_algebra(GapSet position, Invariants value) {
  const std::vector<int> generators = minimal_generators(position);
  // The type counts the gaps that become members on adding any generator.
  Wide pseudo_frobenius = position.gaps();
  for (const int x : generators)
    pseudo_frobenius &= x > kLargestN ? ~Wide{0} : ~(position.gaps() >> x);
  value[kTypeOf] = popcount(pseudo_frobenius);
  value[kEmbeddingDimensionOf] = static_cast<int>(generators.size());
  const int excess = (2 * position.genus()) - position.frobenius_number();
  value[kSymmetryOf] = excess <= 2 ? excess : 0;
  return value;
}

/// Clears the invariants that are not in `by`.
Invariants group_of(const Invariants& invariants, const std::vector<Invariant>& by) {
  Invariants group{};
  for (const Invariant which : by) group[which] = invariants[which];
  return group;
}

using Counts = std::unordered_map<Invariants, std::uint64_t, boost::hash<Invariants>>;

/// Counts as many lanes of a word at once as it can.
struct WordCounter {
  const PositionFilter& filter;
  const std::vector<Invariant>& by;
  bool genus_matters;
  bool ends_matter;
  Counts& counts;

  void operator()(const CubeView& cube, Word index, Word lanes, const Invariants& value) const {
    // The lanes `alike` agree in every invariant that is filtered or counted by.
    const auto add = [&](Word alike) {
      if (alike == 0) return;
      const Invariants invariants = invariants_of(cube.position(index, lsb(alike)), value);
      if (filter.accepts(invariants, kTypeOf)) counts[group_of(invariants, by)] += popcount(alike);
    };
    if (cube.takes_others() || (ends_matter && !cube.fixes_both_ends(index))) {
      for (const int lane : Elements(lanes)) add(bit(lane));
    } else if (genus_matters) {
      for (const Word same_genus : kLanesByGaps) add(lanes & same_genus);
    } else {
      add(lanes);
    }
  }
};

void list_in(const Cubes& cubes, const PositionFilter& filter, const Budget& budget,
             const PositionVisitor& visit) {
  const bool algebra = needs_algebra(filter);
  const auto list = [&](const CubeView& cube, Word index, Word lanes, const Invariants& value) {
    for (const int lane : Elements(lanes)) {
      const GapSet position = cube.position(index, lane);
      Invariants of = invariants_of(position, value);
      if (!filter.accepts(of, kTypeOf)) continue;
      if (algebra && !filter.accepts(of = with_algebra(position, of))) continue;
      if (!filter.also || filter.also(position)) visit(position, of);
    }
  };
  for_each_word(cubes, filter, budget, list);
}

bool matters(Invariant which, const PositionFilter& filter, const std::vector<Invariant>& by) {
  return filter[which] || std::ranges::count(by, which) > 0;
}

/// The costly invariants are computed only if they have bounds, so those in `by` get wide ones.
PositionFilter computing(const std::vector<Invariant>& by, PositionFilter filter) {
  for (const Invariant which : {kNimOf, kTypeOf, kEmbeddingDimensionOf, kSymmetryOf}) {
    if (matters(which, filter, by) && !filter[which]) filter[which] = {0, kLargestN + 1};
  }
  return filter;
}

PositionCounts count_in(const Cubes& cubes, const PositionFilter& filter,
                        const std::vector<Invariant>& by, const Budget& budget) {
  Counts counts;
  if (filter.also || needs_algebra(filter)) {
    list_in(cubes, filter, budget,
            [&](GapSet, const Invariants& of) { ++counts[group_of(of, by)]; });
  } else {
    const bool ends_matter =
        matters(kMultiplicityOf, filter, by) || matters(kFrobeniusOf, filter, by);
    for_each_word(cubes, filter, budget,
                  WordCounter{filter, by, matters(kGenusOf, filter, by), ends_matter, counts});
  }

  PositionCounts sorted;
  for (const auto& [group, positions] : counts) {
    std::vector<int> values;
    for (const Invariant which : by) values.push_back(group[which]);
    sorted[values] = positions;
  }
  return sorted;
}

}  // namespace

bool PositionFilter::accepts(const Invariants& invariants, std::size_t count) const {
  return std::equal(bounds.begin(), bounds.begin() + count, invariants.begin(),
                    [](const auto& range, int value) {
                      return !range || (value >= range->least && value <= range->most);
                    });
}

void list_positions(const TableSpec& table, const PositionFilter& filter,
                    const TableOptions& options, const Budget& budget,
                    const PositionVisitor& visit) {
  list_in(solving(table, filter, options, budget), filter, budget, visit);
}

void list_positions(const Tablebase& table, const PositionFilter& filter, const Budget& budget,
                    const PositionVisitor& visit) {
  list_in(replaying(table, filter), filter, budget, visit);
}

std::function<std::vector<int>(GapSet)> winning_moves_in(const TableSpec& table,
                                                         const Budget& budget,
                                                         std::uint64_t most_bytes) {
  std::optional<SolvedTable> solved =
      SolvedTable::solve(table.tightened(), false, budget, most_bytes);
  if (!solved)
    throw TooLarge("the winning moves need the whole table, for which `memory` is too small");
  return [kept = std::make_shared<SolvedTable>(std::move(*solved))](GapSet position) {
    return kept->winning_moves(position);
  };
}

PositionCounts count_positions(const TableSpec& table, PositionFilter filter,
                               const std::vector<Invariant>& by, const TableOptions& options,
                               const Budget& budget) {
  filter = computing(by, std::move(filter));
  return count_in(solving(table, filter, options, budget), filter, by, budget);
}

PositionCounts count_positions(const Tablebase& table, PositionFilter filter,
                               const std::vector<Invariant>& by, const Budget& budget) {
  filter = computing(by, std::move(filter));
  return count_in(replaying(table, filter), filter, by, budget);
}

}  // namespace sylver
