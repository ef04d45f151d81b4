#include "experiments/report/figures.hpp"

#include <fmt/format.h>

#include <climits>
#include <cmath>
#include <numeric>

#include "experiments/report/canvas.hpp"
#include "sylver/core/units.hpp"

namespace sylver::cli {
namespace {

using namespace colour;
using Figures = std::vector<Figure>;

Figure finish(const Canvas& canvas, std::string name, std::string title, std::string_view subject,
              std::string caption) {
  std::string svg = canvas.svg(fmt::format("{}: {}", subject, title));
  return {std::move(name), std::move(title), std::move(caption), std::move(svg)};
}

/// Gives the colour of a row's mark, which is its own unless the row is assumed.
std::string_view colour_of(const TableRow& row, std::string_view own) {
  return row.answer.assumed() ? kPurple : own;
}

/// A saved figure has no caption, so the drawing itself says which rows are assumed.
Canvas& with_assumed(Canvas& canvas, const ResultTable& table, std::string_view key = "n") {
  constexpr std::size_t kLongestList = 24;
  std::vector<int> assumed;
  for (const auto& [n, row] : table) {
    if (row.answer.assumed() && row.answer.known()) assumed.push_back(n);
  }
  if (assumed.empty()) return canvas;
  const std::string list = fmt::format("{} = {}", key, format_runs(assumed));
  canvas.footnote(
      kPurple, "rests on assumed facts: " +
                   (list.size() <= kLongestList ? list : fmt::format("{} rows", assumed.size())));
  return canvas;
}

std::string_view winner_colour(std::optional<char> winner) {
  if (!winner) return "white";
  return winner == 'A' ? kPaleBlue : kOrange;
}

std::string_view parity_colour(int n) { return n % 2 == 0 ? kBlue : kOrange; }

/// The lines of cells have an even length, so that each column holds one parity.
void add_winners(const ResultTable& table, std::string_view subject, bool bounded,
                 Figures& figures) {
  constexpr int kColumns = 12;
  constexpr int kMostLines = 20;
  constexpr Point kCell = {Canvas::kWidth / kColumns, 30};
  if (std::ranges::none_of(table, [](auto& row) { return row.second.answer.known(); })) return;
  const int first = table.begin()->first / kColumns * kColumns;
  const int needed = ((table.rbegin()->first - first) / kColumns) + 1;
  const int lines = std::min(needed, kMostLines);
  Canvas canvas(Canvas::kLegendHeight + (lines * kCell.y) + 2,
                {{kPaleBlue, "A wins"}, {kOrange, "B wins"}, {"white", "unknown", kGrey}});
  int last = first;
  for (const auto& [n, row] : table) {
    const int line = (n - first) / kColumns;
    if (line >= lines) break;
    const Point corner = {(n % kColumns * kCell.x) + 1, Canvas::kLegendHeight + (line * kCell.y)};
    canvas.box(corner, {kCell.x - 3, kCell.y - 3}, winner_colour(row.winner()),
               row.answer.known() ? kNone : kGrey);
    if (row.answer.known() && row.answer.assumed()) canvas.box(corner, {kCell.x - 3, 5}, kPurple);
    canvas.text({corner.x + (kCell.x / 2) - 1.5, corner.y + 18.5}, std::to_string(n));
    last = n;
  }
  figures.push_back(
      finish(with_assumed(canvas, table), "winners", "Winners by n", subject,
             fmt::format("Each cell is one n{}. A column holds one residue mod 12.{}",
                         needed > lines ? fmt::format(", up to {}", last) : "",
                         bounded ? "" : " A is the player to move in its position.")));
}

void add_nim_values(const ResultTable& table, std::string_view subject, Figures& figures) {
  std::map<int, int> values;
  int highest = 1;
  for (const auto& [n, row] : table) {
    if (row.answer.nim) highest = std::max(highest, values[n] = *row.answer.nim);
  }
  if (values.empty()) return;
  Canvas canvas(300, {{kBlue, "even n"}, {kOrange, "odd n"}});
  canvas.axes(Axis::of_integers("n", values.begin()->first, values.rbegin()->first),
              Axis::of_integers("nim-value", 0, highest));
  const double radius = std::clamp(canvas.unit().x / 2, 1.2, 4.0);
  for (const auto& [n, nim] : values)
    canvas.dot(canvas.at(n, nim), radius, colour_of(table.at(n), parity_colour(n)));
  figures.push_back(finish(with_assumed(canvas, table), "nim", "Nim-values by n", subject,
                           "The player to move loses exactly where the value is 0."));
}

/// Draws a bar for each row in which no move wins. It reaches `top`, or else n.
void draw_rows_without_moves(Canvas& canvas, const ResultTable& table, std::optional<int> top) {
  for (const auto& [n, row] : table) {
    if (!row.answer.winning_moves.empty() || !row.answer.moves_complete) continue;
    const double height = top.value_or(n);
    canvas.box(canvas.at(n - 0.4, height + 0.5),
               {0.8 * canvas.unit().x, (height + 1) * canvas.unit().y}, colour_of(row, kPaleGrey));
  }
}

void draw_guide(Canvas& canvas, int first, int last, double slope, std::string_view label) {
  const Point end = canvas.at(last, last * slope);
  canvas.line({canvas.at(first, first * slope), end}, kGrey, true);
  canvas.text({end.x - 22, end.y + (20 * slope) - 12}, label, "end");
}

void add_move_map(const ResultTable& table, std::string_view subject, bool bounded,
                  Figures& figures) {
  int highest = 0;
  int last = 0;
  for (const auto& [n, row] : table) {
    if (!row.says_moves()) continue;
    last = n;
    for (const int move : narrowed(row.answer.winning_moves)) highest = std::max(highest, move);
  }
  if (highest == 0) return;
  const int first = table.begin()->first;
  if (bounded) highest = std::max(highest, last);
  Canvas canvas(460, {{kBlue, "even n"},
                      {kOrange, "odd n"},
                      {"white", "may be more", kInk},
                      {kPaleGrey, "no move wins"}});
  canvas.axes(Axis::of_integers("n", first, last), Axis::of_integers("winning move", 0, highest));
  draw_rows_without_moves(canvas, table, bounded ? std::nullopt : std::optional(highest));
  if (bounded) {
    draw_guide(canvas, first, last, 1, "n");
    draw_guide(canvas, first, last, 0.5, "n/2");
  }
  const Point unit = canvas.unit();
  const double radius = std::clamp(0.48 * (bounded ? std::min(unit.x, unit.y) : unit.x), 1.2, 5.0);
  for (const auto& [n, row] : table) {
    const bool is_whole = row.answer.moves_complete;
    const std::string_view colour = colour_of(row, parity_colour(n));
    for (const int move : narrowed(row.answer.winning_moves))
      canvas.dot(canvas.at(n, move), radius, is_whole ? colour : "white",
                 is_whole ? kNone : colour);
  }
  figures.push_back(
      finish(with_assumed(canvas, table), "moves", "Map of winning moves", subject,
             "A dot for each winning move. A hollow one is in a row that may have more."));
}

/// The scale is logarithmic, with a tick at each power of `base`.
Canvas cost_plot(const Costs::Series& series, std::string name, double base,
                 std::string (*in_words)(double)) {
  std::vector<Point> points;
  for (const auto& [key, cost] : series)
    points.push_back({1.0 * key.second, std::log(cost) / std::log(base)});
  const auto [left, right] = std::ranges::minmax_element(points, {}, &Point::x);
  const auto [low, high] = std::ranges::minmax_element(points, {}, &Point::y);
  Axis y{std::move(name), std::floor(low->y), std::floor(high->y) + 1};
  for (auto power = static_cast<int>(y.least); power <= y.most; ++power) {
    y.ticks.push_back({1.0 * power, in_words(std::pow(base, power))});
  }
  Canvas canvas(300, {{kBlue, "winners"}, {kOrange, "nim-values"}});
  canvas.axes(Axis::of_integers("n", static_cast<int>(left->x), static_cast<int>(right->x)), y);
  for (Point& point : points) point = canvas.at(point.x, point.y);
  const auto middle =
      points.begin() + std::distance(series.begin(), series.lower_bound({true, INT_MIN}));
  canvas.line({points.begin(), middle}, kBlue);
  canvas.line({middle, points.end()}, kOrange);
  for (auto at = points.begin(); at != points.end(); ++at) {
    canvas.dot(*at, 3, at < middle ? kBlue : kOrange);
  }
  return canvas;
}

}  // namespace

Figures figures_by_n(const ResultTable& table, const Costs& costs, std::string_view subject,
                     bool bounded) {
  Figures figures;
  add_winners(table, subject, bounded, figures);
  add_nim_values(table, subject, figures);
  add_move_map(table, subject, bounded, figures);
  if (!costs.seconds.empty()) {
    const auto in_seconds = [](double seconds) { return fmt::format("{:g}", seconds); };
    figures.push_back(finish(cost_plot(costs.seconds, "seconds", 10, in_seconds), "time",
                             "Time against n", subject,
                             "For each table in the manifests, on a logarithmic scale."));
  }
  if (!costs.bytes.empty()) {
    figures.push_back(finish(
        cost_plot(costs.bytes, "memory", 32, format_bytes), "memory", "Memory against n", subject,
        "The most that each table's cubes took at once. It levels off at the cap."));
  }
  return figures;
}

Figures figures_of_campaign(const ResultTable& replies, std::string_view subject) {
  const int last = replies.rbegin()->first;
  const auto answer_in = [](const TableRow& row) {
    return row.answer.winning_moves.empty() ? 0 : narrowed(row.answer.winning_moves).front();
  };
  int highest = last;
  for (const auto& [reply, row] : replies) highest = std::max(highest, answer_in(row));
  Canvas canvas(
      460,
      {{kBlue, "finite pair"}, {kOrange, "infinite pair"}, {kPaleGrey, "open"}, {kInk, "wins"}});
  canvas.axes(Axis::of_integers("reply", 0, last), Axis::of_integers("answer", 0, highest));
  for (const auto& [reply, row] : replies) {
    if (row.answer.outcome == Outcome::kN) continue;
    canvas.box(canvas.at(reply - 0.4, highest + 0.5),
               {0.8 * canvas.unit().x, (highest + 1) * canvas.unit().y},
               row.answer.known() ? colour_of(row, kInk) : kPaleGrey);
  }
  canvas.line({canvas.at(0, 0), canvas.at(last, last)}, kGrey, true);
  for (const auto& [reply, row] : replies) {
    Number gcd = answer_in(row);
    if (gcd == 0) continue;
    for (const Number x : row.position) gcd = std::gcd(gcd, x);
    canvas.dot(canvas.at(reply, answer_in(row)), 3.5, colour_of(row, gcd == 1 ? kBlue : kOrange));
  }
  return {finish(with_assumed(canvas, replies, "reply"), "pairs", "Replies and their answers",
                 subject,
                 "Each dot leaves a P-position. A pair of replies that answer each other is "
                 "mirrored in the diagonal.")};
}

Figures figures_of_sheets(const PositionResults& sheets) {
  constexpr int kLargestShown = 200;
  std::map<std::pair<int, int>, std::string_view> colours;
  bool has_assumed = false;
  int least = kLargestShown;
  int most = 0;
  for (const auto& [sheet, row] : sheets) {
    if (sheet.empty() || sheet.size() > 2 || sheet.back() > kLargestShown) continue;
    const auto m = static_cast<int>(sheet.front());
    const auto n = static_cast<int>(sheet.back());
    colours[{m, n}] = colours[{n, m}] = colour_of(row, winner_colour(completed(row).winner()));
    has_assumed |= row.answer.assumed();
    least = std::min(least, m);
    most = std::max(most, n);
  }
  if (colours.empty()) return {};
  Canvas canvas(492, {{kPaleBlue, "A wins"}, {kOrange, "B wins"}});
  canvas.axes(Axis::of_integers("one number", least, most),
              Axis::of_integers("the other number", least, most));
  const Point size = {0.92 * canvas.unit().x, 0.92 * canvas.unit().y};
  for (const auto& [pair, fill] : colours) {
    canvas.box(canvas.at(pair.first - 0.46, pair.second + 0.46), size, fill);
  }
  if (has_assumed) canvas.footnote(kPurple, "rests on assumed facts");
  return {finish(canvas, "grid", "The winner for each pair of numbers", "euclid",
                 "By the gcd argument, A wins when the larger of two different numbers, divided "
                 "by their gcd, is odd.")};
}

}  // namespace sylver::cli
