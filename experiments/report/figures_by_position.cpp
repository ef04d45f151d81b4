#include <cmath>
#include <numeric>

#include "experiments/report/figures.hpp"

namespace sylver::cli {
namespace {

constexpr Mark kOpenReply = {Mark::kBar, colour::kGrey};
constexpr Mark kWinningReply = {Mark::kSquare, colour::kInk};

/// Gives 0 if the reply has no answer.
int answer_to(const TableRow& reply) {
  return reply.answer.winning_moves.empty() ? 0 : narrowed(reply.answer.winning_moves).front();
}

double logarithm(int x) { return std::log10(std::max(x, 1)); }

/// The axis runs from 2 to `most`, with ticks at 2, 5, 10, 20 and so on.
Axis logarithmic_axis(std::string name, int most) {
  constexpr double kMargin = 0.08;
  Axis axis{std::move(name), logarithm(2) - kMargin, logarithm(std::max(most, 5)) + kMargin};
  // Past this, only the powers of ten have room for their labels.
  const bool is_long = most > 2000;
  for (std::int64_t power = 1; power <= std::max(most, 5); power *= 10) {
    for (const std::int64_t value : {2 * power, 5 * power, 10 * power}) {
      if (value <= std::max(most, 5) && (!is_long || value == 10 * power))
        axis.ticks.push_back({logarithm(static_cast<int>(value)), std::to_string(value)});
    }
  }
  return axis;
}

}  // namespace

/// Most answers are to small replies, and a few to very large ones, so the scales are logarithmic.
MaybeFigure campaign_figure(const ResultTable& replies, std::string_view subject) {
  const int last = replies.rbegin()->first;
  int highest = 2;
  for (const auto& [reply, row] : replies) highest = std::max(highest, answer_to(row));
  // The replies without an answer stand in a strip below the answers.
  Axis answers = logarithmic_axis("answer", highest);
  const double strip_height = 0.1 * (answers.most - answers.least);
  answers.least -= strip_height;
  const double strip = answers.least + (strip_height / 2);

  std::vector<Canvas::Key> legend = {
      {kFirstMark, "finite pair"}, {kSecondMark, "infinite pair"}, {kOpenReply, "open"}};
  const auto wins = [](const auto& entry) { return entry.second.answer.outcome == Outcome::kP; };
  if (std::ranges::any_of(replies, wins)) legend.push_back({kWinningReply, "wins"});
  Canvas canvas(340, legend);
  canvas.axes(logarithmic_axis("reply", last), answers);
  const double diagonal = logarithm(std::min(last, highest));
  canvas.line({canvas.at(logarithm(2), logarithm(2)), canvas.at(diagonal, diagonal)}, colour::kGrey,
              true);
  for (const auto& [reply, row] : replies) {
    const Point foot = canvas.at(logarithm(reply), strip);
    if (Number gcd = answer_to(row); gcd != 0) {
      for (const Number x : row.position) gcd = std::gcd(gcd, x);
      canvas.mark(canvas.at(logarithm(reply), logarithm(answer_to(row))), 3.5,
                  mark_of(row, gcd == 1 ? kFirstMark : kSecondMark));
    } else if (row.answer.outcome == Outcome::kP) {
      canvas.mark(foot, 4, mark_of(row, kWinningReply));
    } else if (!row.answer.known()) {
      canvas.line({{foot.x, foot.y - 5}, {foot.x, foot.y + 5}}, kOpenReply.fill);
    }
  }
  return figure_of(with_assumed(canvas, replies, "reply"), subject,
                   {"pairs", "Replies and their answers",
                    "Each pair leaves a P-position. The scales are logarithmic, and replies that "
                    "answer each other are mirrored in the dashed line."});
}

MaybeFigure sheets_figure(const PositionResults& sheets) {
  constexpr int kLargestShown = 200;
  constexpr Mark kSheetOfA = {Mark::kSquare, colour::kPaleBlue};
  constexpr Mark kSheetOfB = {Mark::kCircle, colour::kInk};
  std::map<std::pair<int, int>, Mark> marks;
  bool has_assumed = false;
  int least = kLargestShown;
  int most = 0;
  for (const auto& [sheet, row] : sheets) {
    const std::optional<char> winner = completed(row).winner();
    if (!winner || sheet.empty() || sheet.size() > 2 || sheet.back() > kLargestShown) continue;
    const auto m = static_cast<int>(sheet.front());
    const auto n = static_cast<int>(sheet.back());
    marks[{m, n}] = marks[{n, m}] = mark_of(row, winner == 'A' ? kSheetOfA : kSheetOfB);
    has_assumed |= row.answer.assumed();
    least = std::min(least, m);
    most = std::max(most, n);
  }
  if (marks.empty()) return {};
  Canvas canvas(492, {{kSheetOfA, "A wins"}, {kSheetOfB, "B wins"}});
  canvas.axes(Axis::of_integers("one number", least, most),
              Axis::of_integers("the other number", least, most));
  const double cell = std::min(canvas.unit().x, canvas.unit().y);
  for (const auto& [pair, mark] : marks)
    canvas.mark(canvas.at(pair.first, pair.second),
                (mark.shape == Mark::kSquare ? 0.46 : 0.36) * cell, mark);
  if (has_assumed) canvas.footnote({kAssumedMark, "rests on assumed facts"});
  return figure_of(canvas, "euclid",
                   {"grid", "The winner for each pair of numbers",
                    "By the gcd argument, A wins when the larger of two different numbers, divided "
                    "by their gcd, is odd."});
}

}  // namespace sylver::cli
