#include "sylver/tablebase/solved_table.hpp"

#include <fmt/format.h>

#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

SolvedTable::SolvedTable(const TableSpec& table, const TablePlan& plan, bool nim)
    : rules_(table.rules()), blocks_(table, plan.window) {
  constexpr double kBytesPerBlock = 80;
  constexpr double kLikelyPlanes = 5;
  // A plane doubles as it grows.
  bytes = static_cast<std::uint64_t>((plan.blocks * kBytesPerBlock) +
                                     (plan.cube_bytes * (1 + (nim ? kLikelyPlanes : 2))));
}

std::optional<SolvedTable> SolvedTable::solve(const TableSpec& table, bool nim,
                                              const Budget& budget, std::uint64_t most_bytes) {
  std::optional<SolvedTable> solved;
  TableQuery query{{table.root}};
  if (nim) query.nim_wanted = {0};
  query.visit = [&](int pass, const CubeView& cube) { solved->keep(pass, cube); };
  try {
    solved = SolvedTable(table, plan_table(table, query, {}, budget), nim);
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  if (solved->bytes > most_bytes) return std::nullopt;
  solve_table(table, query, {.window = table.n - solved->blocks_.below()}, budget);
  return solved;
}

SolvedTable SolvedTable::solve_whole(const TableSpec& table, bool nim, TableOptions options,
                                     Budget budget) {
  std::optional<SolvedTable> solved;
  TableQuery query;
  query.visit = [&](int pass, const CubeView& cube) { solved->keep(pass, cube); };
  if (nim) query.wants_pass = [&](int) { return solved->valued_ < solved->positions; };
  const TablePlan plan = plan_table(table, query, options, budget);
  solved = SolvedTable(table, plan, nim);
  const std::string kept = format_bytes(solved->bytes);
  if (solved->bytes >= budget.working_memory()) {
    throw TooLarge(fmt::format("keeping this table takes about {} of `memory`, and {} is allowed",
                               kept, format_bytes(budget.memory)));
  }
  budget.memory -= solved->bytes;
  options.window = plan.window;
  try {
    solve_table(table, query, options, budget);
  } catch (const TooLarge& error) {
    throw TooLarge(fmt::format("beside the {} that are kept, {}", kept, error.what()));
  }
  return std::move(*solved);
}

void SolvedTable::keep(int pass, const CubeView& cube) {
  const GapSet below = cube.position(0, 0).cut_at(blocks_.below());
  const auto [at, is_new] = cubes_.try_emplace(
      below, Cube{words_, blocks_.free(blocks_.members(blocks_.key(~below.gaps())))});
  if (is_new) words_ += cube.words();
  const Word code = static_cast<Word>(pass) + 1;
  if (std::ssize(planes_) <= msb(code)) planes_.emplace_back();
  planes_.back().resize(words_);
  for (Word i = 0; i < cube.words(); ++i) {
    if (is_new) positions += popcount(cube.positions(i));
    const Word lanes = cube.valued(i);
    valued_ += popcount(lanes);
    for (const int plane : Elements(code)) planes_[plane][at->second.first_word + i] |= lanes;
  }
}

Word SolvedTable::place_of(GapSet position, const Cube& cube) const {
  const Word place = (cube.first_word * kWordBits) + blocks_.lane(position, cube.free);
  for (const std::vector<Word>& plane : planes_) __builtin_prefetch(&plane[place / kWordBits]);
  return place;
}

int SolvedTable::code_at(Word place) const {
  int code = 0;
  for (std::size_t bit = 0; bit < planes_.size(); ++bit)
    code |= static_cast<int>(has_bit(planes_[bit].data(), place)) << bit;
  return code;
}

std::optional<int> SolvedTable::nim(GapSet position) const {
  const int code = code_at(place_of(position, cube_of(position)));
  return code == 0 ? std::nullopt : std::optional(code - 1);
}

std::optional<GapSet> SolvedTable::first_p(std::span<const GapSet> some) const {
  boost::container::static_vector<const Cube*, kLargestN> cubes;
  for (const GapSet position : some) cubes.push_back(&cube_of(position));
  boost::container::static_vector<Word, kLargestN> places;
  for (std::size_t i = 0; i < some.size(); ++i) places.push_back(place_of(some[i], *cubes[i]));
  for (std::size_t i = 0; i < some.size(); ++i) {
    if (code_at(places[i]) == 1) return some[i];
  }
  return std::nullopt;
}

std::vector<int> SolvedTable::winning_moves(GapSet position) const {
  // The options lie far apart, so all are asked for before the first is read.
  boost::container::static_vector<std::pair<int, Word>, kLargestN> places;
  const Cube& own = cube_of(position);
  rules_.for_each_option(position, [&](int move, GapSet after) {
    places.emplace_back(move, place_of(after, move > blocks_.below() ? own : cube_of(after)));
  });
  std::vector<int> moves;
  for (const auto& [move, place] : places) {
    if (code_at(place) == 1) moves.push_back(move);
  }
  return moves;
}

void SolvedTable::replay(const TableQuery& query) const {
  std::vector<Word> lanes;
  for (int pass = 0; pass == 0 || (query.wants_pass && query.wants_pass(pass)); ++pass) {
    const Word code = static_cast<Word>(pass) + 1;
    for (const auto& [below, cube] : cubes_) {
      lanes.assign(cube_words(popcount(cube.free)), msb(code) < std::ssize(planes_) ? ~Word{0} : 0);
      for (int plane = 0; plane < std::ssize(planes_); ++plane) {
        for (std::size_t i = 0; i < lanes.size(); ++i)
          lanes[i] &= planes_[plane][cube.first_word + i] ^ (has(code, plane) ? 0 : ~Word{0});
      }
      const Wide members = blocks_.members(blocks_.key(~below.gaps()));
      query.visit(pass, {~members, blocks_.below(), blocks_.shape(members), lanes.data()});
    }
  }
}

}  // namespace sylver
