#include "experiments/classic/classic_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "sylver/games/classic.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kTextWidth = 100;
constexpr std::size_t kLabelWidth = 15;
constexpr std::int64_t kMostGapsShown = 60;

std::string spaced(const std::vector<int>& numbers) {
  return fmt::format("{}", fmt::join(numbers, " "));
}

/// A is the player to move.
std::string_view winner_word(Outcome outcome) {
  if (outcome == Outcome::kUnknown) return "unknown";
  return outcome == Outcome::kN ? "A" : "B";
}

/// Breaks at spaces, and indents the later lines to follow the label.
std::string labelled(std::string_view label, std::string_view text) {
  std::string lines;
  for (; !text.empty(); label = "") {
    std::size_t end = text.size();
    if (end > kTextWidth - kLabelWidth)
      end = std::min(text.rfind(' ', kTextWidth - kLabelWidth), end);
    lines += fmt::format("{:{}}{}\n", label, kLabelWidth, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string describe_gaps(const Monoid& position) {
  if (!position.finite()) return "infinitely many";
  std::string text =
      fmt::format("genus {}, Frobenius number {}", position.genus(), position.frobenius());
  if (position.genus() > kMostGapsShown) return text;
  std::vector<int> gaps;
  for (int x = 1; x <= position.frobenius(); ++x) {
    if (!position.contains(x)) gaps.push_back(x);
  }
  return fmt::format("{} ({})", format_runs(gaps), text);
}

std::string describe_refuted(const std::vector<Refutation>& refuted) {
  std::vector<std::string> answered;
  std::vector<int> others;
  for (const Refutation& refutation : refuted) {
    refutation.reply == 0
        ? others.push_back(refutation.move)
        : answered.push_back(fmt::format("{}->{}", refutation.move, refutation.reply));
  }
  return labelled("answered", fmt::format("{}", fmt::join(answered, " "))) +
         labelled("also losing",
                  others.size() <= kMostGapsShown
                      ? spaced(others)
                      : fmt::format("{} moves up to {}", others.size(), others.back()));
}

}  // namespace

std::string text_or_empty(std::optional<int> number) {
  return number ? std::to_string(*number) : "";
}

std::optional<Monoid> monoid_of(const ClassicRow& row) {
  if (!row.limit.empty() && row.position.empty()) return std::nullopt;
  try {
    return Monoid(row.position);
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

std::string position_cell(const ClassicRow& row, const PositionList::Origin& origin) {
  if (!origin.text.empty()) return origin.text;
  return row.position.empty() ? "{}" : spaced(row.position);
}

std::string answer_text(const ClassicRow& row, Question question) {
  const Monoid position(row.position);
  const Solution& solution = row.answer.solution;
  std::string text = labelled(
      "position", fmt::format("classic {}{}", in_braces(position),
                              position.gcd() > 1 ? fmt::format(", gcd {}", position.gcd()) : ""));
  text += labelled("gaps", describe_gaps(position));
  text +=
      labelled("outcome", solution.outcome == Outcome::kUnknown
                              ? "unknown"
                              : fmt::format("{}: the player to move {}", name_of(solution.outcome),
                                            solution.outcome == Outcome::kN ? "wins" : "loses"));
  if (question.nim)
    text += labelled("nim-value", solution.nim ? std::to_string(*solution.nim) : "unknown");
  if (solution.moves_complete || solution.winning_moves.empty()) {
    text += labelled("winning moves", spaced(solution.winning_moves));
  } else if (question.all_moves) {
    text += labelled("winning moves", spaced(solution.winning_moves) + " (perhaps more)");
  } else {
    text += labelled("winning move",
                     fmt::format("{} ({}--all looks for all)", solution.winning_moves[0],
                                 position.finite() ? "the least; " : ""));
  }
  return text + labelled("reason", solution.reason) + describe_refuted(row.answer.refuted);
}

std::string answer_json(const ClassicRow& row) {
  using Object = nlohmann::ordered_json;
  const Solution& solution = row.answer.solution;
  const std::optional<Monoid> position = monoid_of(row);
  const bool finite = position && position->finite();
  const auto or_null = [](std::optional<int> number) {
    return number ? Object(*number) : Object();
  };
  Object json = {{"game", Classic::kName},
                 {"generators", position ? Object(row.position) : Object()},
                 {"gcd", position ? Object(position->gcd()) : Object()},
                 {"frobenius", finite ? Object(position->frobenius()) : Object()},
                 {"genus", finite ? Object(position->genus()) : Object()},
                 {"outcome", name_of(solution.outcome)},
                 {"winner", winner_word(solution.outcome)},
                 {"nim", or_null(solution.nim)},
                 {"winning_moves", solution.winning_moves},
                 {"moves_complete", solution.moves_complete},
                 {"method", solution.method},
                 {"reason", solution.reason}};
  if (!row.answer.open.empty() || row.answer.unexamined_from) {
    Object& refuted = json["refuted"] = Object::array();
    for (const auto& [move, reply, theorems] : row.answer.refuted) {
      refuted.push_back({{"move", move},
                         {"reply", reply == 0 ? Object() : Object(reply)},
                         {"method", theorems.method()}});
    }
    json["open_moves"] = row.answer.open;
    json["unexamined_from"] = or_null(row.answer.unexamined_from);
  }
  return json.dump() + "\n";
}

Grid csv_grid(const PositionList& list) {
  Grid grid{{"game", "n", "winner", "nim", "winning_moves", "moves_complete", "method", "position",
             "outcome", "gcd", "frobenius", "genus", "reason"}};
  if (list.origins.front().m) grid.header.emplace_back("m");
  for (std::size_t i = 0; i < list.rows.size(); ++i) {
    const Solution& solution = list.rows[i].answer.solution;
    const PositionList::Origin& origin = list.origins[i];
    const std::optional<Monoid> position = monoid_of(list.rows[i]);
    const bool finite = position && position->finite();
    grid.rows.push_back({std::string(Classic::kName), text_or_empty(origin.n),
                         std::string(winner_word(solution.outcome)), text_or_empty(solution.nim),
                         spaced(solution.winning_moves), solution.moves_complete ? "true" : "false",
                         solution.method, position_cell(list.rows[i], origin),
                         std::string(name_of(solution.outcome)),
                         position ? std::to_string(position->gcd()) : "",
                         finite ? std::to_string(position->frobenius()) : "",
                         finite ? std::to_string(position->genus()) : "", solution.reason});
    if (origin.m) grid.rows.back().push_back(std::to_string(*origin.m));
  }
  return grid;
}

Grid readable_grid(const PositionList& list) {
  Grid grid{{"n", "m", "position", "outcome", "nim", "winning moves", "method"}};
  for (std::size_t i = 0; i < list.rows.size(); ++i) {
    const ClassicRow& row = list.rows[i];
    const Solution& solution = row.answer.solution;
    const PositionList::Origin& origin = list.origins[i];
    grid.rows.push_back({text_or_empty(origin.n), text_or_empty(origin.m),
                         origin.text.empty() ? in_braces(row.position) : origin.text,
                         std::string(name_of(solution.outcome)), text_or_empty(solution.nim),
                         spaced(solution.winning_moves),
                         solution.method.empty() ? row.answer.obstacle : solution.method});
  }
  return grid;
}

}  // namespace sylver::cli
