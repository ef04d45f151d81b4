#include "sylver/tablebase/solved_table.hpp"

#include <fmt/format.h>

#include "sylver/tablebase/tablebase.hpp"

namespace sylver {

SolvedTable::SolvedTable(const TableSpec& table, const TablePlan& plan, bool nim)
    : rules_(table.rules()), blocks_(table, plan.window) {
  constexpr double kBytesPerBlock = 80;
  constexpr double kLikelyPlanes = 5;
  // A plane doubles as it grows.
  const double estimate =
      (plan.blocks * kBytesPerBlock) + (plan.cube_bytes * (1 + (nim ? kLikelyPlanes : 2)));
  bytes = static_cast<std::uint64_t>(estimate);
}

std::optional<SolvedTable> SolvedTable::solve(const TableSpec& table, bool nim,
                                              const Budget& budget, std::uint64_t most_bytes) {
  TableQuery query{{table.root}};
  if (nim) query.nim_wanted = {0};
  query.visit = [](int, const CubeView&) {};
  TablePlan plan;
  try {
    plan = plan_table(table, query, {}, budget);
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  SolvedTable solved(table, plan, nim);
  if (solved.bytes > most_bytes) return std::nullopt;
  query.visit = [&solved](int pass, const CubeView& cube) { solved.keep(pass, cube); };
  solve_table(table, query, {.window = plan.window}, budget);
  return solved;
}

SolvedTable SolvedTable::solve_whole(const TableSpec& table, bool nim, const TableOptions& options,
                                     Budget budget) {
  TableQuery query;
  query.visit = [](int, const CubeView&) {};
  if (nim) query.wants_pass = [](int) { return true; };
  const TablePlan plan = plan_table(table, query, options, budget);
  SolvedTable solved(table, plan, nim);
  if (solved.bytes >= budget.working_memory()) {
    throw TooLarge(fmt::format("keeping this table takes about {} of `memory`, and {} is allowed",
                               format_bytes(solved.bytes), format_bytes(budget.memory)));
  }
  budget.memory -= solved.bytes;
  query.visit = [&solved](int pass, const CubeView& cube) { solved.keep(pass, cube); };
  if (nim) query.wants_pass = [&solved](int) { return solved.valued_ < solved.positions; };
  TableOptions planned = options;
  planned.window = plan.window;
  try {
    solve_table(table, query, planned, budget);
  } catch (const TooLarge& error) {
    throw TooLarge(
        fmt::format("beside the {} that are kept, {}", format_bytes(solved.bytes), error.what()));
  }
  return solved;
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

const SolvedTable::Cube& SolvedTable::cube_of(GapSet position) const {
  return cubes_.at(position.cut_at(blocks_.below()));
}

Word SolvedTable::place_of(GapSet position, const Cube& cube) const {
  return (cube.first_word * kWordBits) + pext(blocks_.free(~position.gaps()), cube.free);
}

void SolvedTable::prefetch(Word place) const {
  for (const std::vector<Word>& plane : planes_) __builtin_prefetch(&plane[place / kWordBits]);
}

int SolvedTable::code_at(Word place) const {
  int code = 0;
  for (std::size_t bit = 0; bit < planes_.size(); ++bit)
    code |= static_cast<int>(has_bit(planes_[bit].data(), place)) << bit;
  return code;
}

Word SolvedTable::lanes_with(int value, std::size_t word) const {
  const Word code = static_cast<Word>(value) + 1;
  Word lanes = msb(code) < std::ssize(planes_) ? ~Word{0} : 0;
  for (int plane = 0; plane < std::ssize(planes_); ++plane)
    lanes &= has(code, plane) ? planes_[plane][word] : ~planes_[plane][word];
  return lanes;
}

std::optional<int> SolvedTable::nim(GapSet position) const {
  const int code = code_at(place_of(position, cube_of(position)));
  return code == 0 ? std::nullopt : std::optional(code - 1);
}

std::optional<GapSet> SolvedTable::first_p(std::span<const GapSet> some) const {
  boost::container::static_vector<const Cube*, kLargestN> cubes;
  for (const GapSet position : some) cubes.push_back(&cube_of(position));
  boost::container::static_vector<Word, kLargestN> places;
  for (std::size_t i = 0; i < some.size(); ++i) {
    places.push_back(place_of(some[i], *cubes[i]));
    prefetch(places[i]);
  }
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
    const Word place = place_of(after, move > blocks_.below() ? own : cube_of(after));
    prefetch(place);
    places.emplace_back(move, place);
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
    for (const auto& [below, cube] : cubes_) {
      lanes.resize(cube_words(popcount(cube.free)));
      for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i] = lanes_with(pass, cube.first_word + i);
      const Wide members = blocks_.members(blocks_.key(~below.gaps()));
      query.visit(pass, {~members, blocks_.below(), blocks_.shape(members), lanes.data()});
    }
  }
}

}  // namespace sylver
