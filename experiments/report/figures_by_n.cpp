#include "experiments/report/figures.hpp"

namespace sylver::cli {
namespace {

constexpr Mark kCellOfA = {Mark::kSquare, colour::kPaleBlue};
constexpr Mark kCellOfB = {Mark::kCircle, colour::kInk};
constexpr Mark kCellOfNeither = {Mark::kSquare, "white", colour::kPaleGrey};

Mark parity_mark(int n) { return n % 2 == 0 ? kFirstMark : kSecondMark; }

void draw_winner(Canvas& canvas, Point centre, Point size, int n, const TableRow& row) {
  const std::optional<char> winner = row.winner();
  const Point corner = {centre.x - (size.x / 2), centre.y - (size.y / 2)};
  std::string_view ink = winner ? colour::kInk : colour::kGrey;
  if (winner == 'B') {
    // A long number needs the whole cell.
    n < 1000 ? canvas.mark(centre, 0.54 * size.y, kCellOfB)
             : canvas.box(corner, size, colour::kInk);
    ink = "white";
  } else {
    const Mark& look = winner ? kCellOfA : kCellOfNeither;
    canvas.box(corner, size, look.fill, look.stroke);
  }
  if (winner && row.answer.assumed()) canvas.mark({corner.x + 4, corner.y + 4}, 4, kAssumedMark);
  canvas.text({centre.x, centre.y + 5}, std::to_string(n), "middle", ink);
}

/// Plots a value for each of some rows, on a canvas whose legend starts with the two parities.
void plot_values(Canvas& canvas, const ResultTable& table, const std::map<int, int>& values,
                 std::string name) {
  int highest = 1;
  for (const auto& [n, value] : values) highest = std::max(highest, value);
  canvas.axes(Axis::of_integers("n", values.begin()->first, values.rbegin()->first),
              Axis::of_integers(std::move(name), 0, highest));
  const double radius = std::clamp(0.6 * canvas.unit().x, 1.2, 4.0);
  for (const auto& [n, value] : values)
    canvas.mark(canvas.at(n, value), radius, mark_of(table.at(n), parity_mark(n)));
}

/// Gives the last n of the map of moves. Single openings may reach a hundred times as far as the
/// whole rows do, and would squeeze those into a corner.
int last_on_map(const ResultTable& table) {
  int whole = 0;
  for (auto row = table.begin(); row != table.end() && row->second.answer.moves_complete; ++row)
    whole = row->first;
  constexpr int kShortestMap = 100;
  int last = 0;
  for (const auto& [n, row] : table) {
    if (whole > 0 && n > std::max(whole + (whole / 4), kShortestMap)) break;
    if (row.says_moves()) last = n;
  }
  return last;
}

/// Draws a bar for each row in which no move wins. It reaches `top`, or else n.
void draw_rows_without_moves(Canvas& canvas, const ResultTable& table, std::optional<int> top) {
  for (const auto& [n, row] : table) {
    if (!row.answer.winning_moves.empty() || !row.answer.moves_complete) continue;
    const double height = top.value_or(n);
    canvas.box(canvas.at(n - 0.4, height + 0.5),
               {0.8 * canvas.unit().x, (height + 1) * canvas.unit().y}, colour::kPaleGrey);
    if (row.answer.assumed()) canvas.mark(canvas.at(n, height), 4, kAssumedMark);
  }
}

void draw_guide(Canvas& canvas, int first, int last, double slope, std::string_view label) {
  const Point end = canvas.at(last, last * slope);
  canvas.line({canvas.at(first, first * slope), end}, colour::kGrey, true);
  canvas.text({end.x - 22, end.y + (20 * slope) - 12}, label, "end");
}

}  // namespace

/// The lines of cells have an even length, so that each column holds one parity.
MaybeFigure winners_figure(const ResultTable& table, std::string_view subject, bool bounded) {
  constexpr int kColumns = 12;
  constexpr int kMostLines = 20;
  constexpr Point kCell = {Canvas::kWidth / kColumns, 30};
  if (std::ranges::none_of(table, [](auto& row) { return row.second.answer.known(); })) return {};
  const int first = table.begin()->first / kColumns * kColumns;
  const int needed = ((table.rbegin()->first - first) / kColumns) + 1;
  const int lines = std::min(needed, kMostLines);
  Canvas canvas(Canvas::kLegendHeight + (lines * kCell.y) + 2,
                {{kCellOfA, "A wins"}, {kCellOfB, "B wins"}, {kCellOfNeither, "unknown"}});
  int last = first;
  for (const auto& [n, row] : table) {
    const int line = (n - first) / kColumns;
    if (line >= lines) break;
    const Point centre = {((n % kColumns) + 0.5) * kCell.x,
                          Canvas::kLegendHeight + ((line + 0.5) * kCell.y)};
    draw_winner(canvas, centre, {kCell.x - 3, kCell.y - 3}, n, row);
    last = n;
  }
  return figure_of(with_assumed(canvas, table), subject,
                   {"winners", "Winners by n",
                    fmt::format("Each cell is one n{}. A column holds one residue mod 12.{}",
                                needed > lines ? fmt::format(", up to {}", last) : "",
                                bounded ? "" : " A is the player to move in its position.")});
}

MaybeFigure nim_figure(const ResultTable& table, std::string_view subject) {
  std::map<int, int> values;
  for (const auto& [n, row] : table) {
    if (row.answer.nim) values[n] = *row.answer.nim;
  }
  if (values.empty()) return {};
  Canvas canvas(300, {{kFirstMark, "even n"}, {kSecondMark, "odd n"}});
  plot_values(canvas, table, values, "nim-value");
  return figure_of(
      with_assumed(canvas, table), subject,
      {"nim", "Nim-values by n", "The player to move loses exactly where the value is 0."});
}

MaybeFigure count_figure(const ResultTable& table, std::string_view subject,
                         const std::optional<OpeningStatistics>& statistics) {
  std::map<int, int> counts;
  bool from_start = true;
  for (const auto& [n, row] : table) {
    if (const std::optional<int> count = row.count()) counts[n] = *count;
    from_start &= row.position.empty();
  }
  if (std::ranges::none_of(counts, [](auto& row) { return row.second > 0; })) return {};
  const std::string_view moves = from_start ? "openings" : "moves";
  Canvas canvas(300, {{kFirstMark, "even n"}, {kSecondMark, "odd n"}});
  plot_values(canvas, table, counts, fmt::format("winning {}", moves));
  std::string caption = fmt::format("Only the rows whose winning {} are all known.", moves);
  if (statistics) {
    for (const int parity : {0, 1}) {
      const double mean = *statistics->mean(parity);
      canvas.line({canvas.at(statistics->first(), mean), canvas.at(statistics->last(), mean)},
                  parity_mark(parity).fill, true);
    }
    caption += fmt::format(
        " The dashed lines are the means from n = {} on: {:.2f} for even n, and {:.2f} for odd n.",
        statistics->first(), *statistics->mean(0), *statistics->mean(1));
  }
  return figure_of(with_assumed(canvas, table), subject,
                   {"count", fmt::format("Number of winning {}", moves), caption});
}

MaybeFigure moves_figure(const ResultTable& table, std::string_view subject, bool bounded) {
  const int first = table.begin()->first;
  const int last = last_on_map(table);
  const ResultTable shown(table.begin(), table.upper_bound(last));
  int highest = 0;
  for (const auto& [n, row] : shown) {
    for (const int move : narrowed(row.answer.winning_moves)) highest = std::max(highest, move);
  }
  if (highest == 0) return {};
  // The line of the move n is drawn only if the moves come anywhere near it.
  const bool has_guides = bounded && 4 * highest >= last;
  if (has_guides) highest = std::max(highest, last);
  Canvas canvas(460, {{kFirstMark, "even n"},
                      {kSecondMark, "odd n"},
                      {{Mark::kCircle, "white", colour::kInk}, "may be more"},
                      {{Mark::kBar, colour::kPaleGrey, colour::kPaleGrey}, "no move wins"}});
  canvas.axes(Axis::of_integers("n", first, last), Axis::of_integers("winning move", 0, highest));
  draw_rows_without_moves(canvas, shown, has_guides ? std::nullopt : std::optional(highest));
  if (has_guides) {
    draw_guide(canvas, first, last, 1, "n");
    draw_guide(canvas, first, last, 0.5, "n/2");
  }
  const Point unit = canvas.unit();
  const double radius = std::clamp(0.55 * (bounded ? std::min(unit.x, unit.y) : unit.x), 1.2, 5.0);
  for (const auto& [n, row] : shown) {
    const Mark mark = mark_of(row, parity_mark(n));
    for (const int move : narrowed(row.answer.winning_moves))
      canvas.mark(canvas.at(n, move), radius, row.answer.moves_complete ? mark : mark.hollow());
  }
  return figure_of(with_assumed(canvas, shown), subject,
                   {"moves", "Map of winning moves",
                    fmt::format("A mark for each winning move, up to n = {}. A hollow one is in a "
                                "row that may have more.",
                                last)});
}

}  // namespace sylver::cli
