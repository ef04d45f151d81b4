// The picture of the P-positions in a block of gcd 3. It is computed, since no table holds them.
#include <boost/algorithm/string/split.hpp>

#include "experiments/report/figures.hpp"
#include "sylver/explore/p_by_shifts.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {
namespace {

constexpr int kShiftsDrawn = 120;
/// A block up to this genus takes at most a fraction of a second.
constexpr int kLargestGenusDrawn = 9;

/// Gives the small position of gcd 3 on which most rows hang, and of those the smallest.
std::optional<Monoid> block_to_draw(TableReader table) {
  const std::size_t column = std::ranges::find(table.header(), "hangs_on") - table.header().begin();
  if (column == table.header().size()) return std::nullopt;
  std::map<std::pair<std::int64_t, std::vector<int>>, int> rows;
  table.for_each_row([&] {
    if (table.cells()[column].empty()) return;
    std::vector<std::string> listed;
    boost::split(listed, table.cells()[column], [](char c) { return c == ';'; });
    for (const std::string& text : listed) {
      const Monoid open(parse_position(text));
      if (open.gcd() == 3 && open.genus() <= kLargestGenusDrawn)
        ++rows[{open.genus(), open.generators()}];
    }
  });
  if (rows.empty()) return std::nullopt;
  return Monoid(
      std::ranges::max_element(rows, {}, [](const auto& one) { return one.second; })->first.second);
}

}  // namespace

MaybeFigure band_figure(const TableReader& table) {
  const std::optional<Monoid> block = block_to_draw(table);
  if (!block) return {};
  constexpr Mark kOne = {Mark::kSquare, colour::kOrange};
  constexpr Mark kSeveral = {Mark::kSquare, colour::kInk};
  Canvas canvas(492, {{kOne, "one P-position"}, {kSeveral, "several"}});
  canvas.axes(Axis::of_integers("s, where 3s + 1 is the least of its class", 0, kShiftsDrawn),
              Axis::of_integers("t, where 3t + 2 is the least of its class", 0, kShiftsDrawn));
  constexpr double kHalf = kShiftsDrawn / 2.0;
  canvas.line({canvas.at(kHalf, kShiftsDrawn), canvas.at(0, 0), canvas.at(kShiftsDrawn, kHalf)},
              colour::kGrey, true);
  const double cell = std::min(canvas.unit().x, canvas.unit().y);
  for (const auto& [shifts, count] :
       p_positions_by_shifts(*block, kShiftsDrawn + 1, {.threads = 1})) {
    canvas.mark(canvas.at(shifts.first, shifts.second), (count == 1 ? 0.36 : 0.5) * cell,
                count == 1 ? kOne : kSeveral);
  }
  return figure_of(canvas, "classic " + in_braces(*block),
                   {"band", "The P-positions above " + in_braces(*block),
                    fmt::format("These are the finite P-positions whose multiples of 3 are those "
                                "of {}, on which rows of this table hang. "
                                "Every position lies between the dashed lines. A move prime to 3 "
                                "that won would be a point on one of them.",
                                in_braces(*block))});
}

}  // namespace sylver::cli
