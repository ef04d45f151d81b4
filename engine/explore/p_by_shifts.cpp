#include "sylver/explore/p_by_shifts.hpp"

#include "sylver/classic/shifts/plan.hpp"
#include "sylver/classic/shifts/table.hpp"

namespace sylver {
namespace {

/// A lane that is not closed under addition generates the position of another lane.
bool is_position(const shifts::Atlas& atlas, const shifts::Lane& lane) {
  return atlas.lane_of(atlas.position_of(lane)) == lane;
}

void count_line(const shifts::Atlas& atlas, const thirds::BlockLines& lines, shifts::Lane lane,
                int shifts, CountsByShifts& counts) {
  const thirds::BlockMoves& moves = lines.moves;
  const thirds::Line& line = lines.line(lane.arm, lane.shift, moves.place_of(lane.shape));
  for (std::size_t bit = 0; bit < 8 * moves.stride() * line.rows; ++bit) {
    if (!thirds::bit_at(line.bytes.data(), bit)) continue;
    const auto [row, other] = moves.lane_at(bit);
    lane.other_shift = lane.shift + lane.arm + row;
    lane.other_shape = moves.shape_at(other);
    if (lane.other_shift >= shifts || !is_position(atlas, lane)) continue;
    ++counts[lane.arm == 0 ? std::pair(lane.shift, lane.other_shift)
                           : std::pair(lane.other_shift, lane.shift)];
  }
}

}  // namespace

CountsByShifts p_positions_by_shifts(const Monoid& block, int shifts, const Budget& budget) {
  CountsByShifts counts;
  std::unique_ptr<shifts::Table> table;
  shifts::TableSetup setup = {shifts::require_root(block, 3), {block.multiplicity()}};
  setup.on_lines = [&](shifts::Block solved, int shift, const thirds::BlockLines& lines) {
    const shifts::Atlas& atlas = table->atlas();
    // The root is the last block.
    if (solved + 1 != atlas.blocks()) return;
    for (const shifts::Shape shape : atlas.shapes_of(solved)) {
      for (const int arm : {0, 1})
        count_line(atlas, lines, {solved, shape, shift, arm}, shifts, counts);
    }
  };
  // The moves of this position keep the block at work up to the last shift, unless it finishes.
  const shifts::Goal goal = {block.with((3 * shifts) + 1).generators(), true};
  table = shifts::make_table(std::move(setup), {goal}, 1, budget, budget.working_memory());
  table->run([] { return false; }, shifts);
  return counts;
}

}  // namespace sylver
