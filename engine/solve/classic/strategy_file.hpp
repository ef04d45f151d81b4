// The reply to each move of a P-position of Conway's game, for others to replay.
#pragma once

#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/turns.hpp"

namespace sylver {

struct StrategyFile {
  std::string text;  ///< It is a CSV, under a few lines of comment.
  bool complete = true;
};

/// Says why the moves that a strategy does not list lose.
inline std::string about_the_rest(const Monoid& position, std::int64_t last) {
  if (position.finite()) return "Every move but 1 is listed.";
  if (const auto theorem = p_by_theorem(position)) {
    return fmt::format("The moves that are not listed lose by {}.", Evidence(*theorem).names());
  }
  if (as_short(position))
    return "The moves that are not listed leave an ender, by the Quiet End theorem.";
  return fmt::format("The odd moves above {} lose by the periodicity theorem.", last);
}

/// Computes what the spec's book lacks. Throws BadInput if the position is N, and Stopped if it
/// stays unknown.
inline StrategyFile strategy_file(const Monoid& position, const ClassicSpec& spec,
                                  const Budget& budget) {
  // If no theorem limits the moves that need a reply, the file lists at least those up to this.
  constexpr std::int64_t kLeastListed = 30;
  std::vector<Record> rows = {
      classic_record_of(position.generators(), spec.question, Method::kAuto)};
  run_classic_sweep(rows, spec, budget);
  const Answer root = rows.front().answer;
  if (!root.known())
    throw Stopped(in_braces(position) + " is unknown: " + root.reason(), root.stop_reason);
  if (root.outcome == Outcome::kN)
    throw BadInput(in_braces(position) + " is not P: " + root.reason());

  const std::int64_t last =
      position.finite()
          ? position.frobenius()
          : last_candidate(position, {}).value_or(std::max(3 * position.frobenius(), kLeastListed));
  constexpr std::int64_t kMostInStrategy = 20'000;
  if (last > kMostInStrategy)
    throw TooLarge(fmt::format("a strategy lists moves up to {}", kMostInStrategy));
  std::vector<int> moves;
  rows.clear();
  for (int move = 2; move <= last; ++move) {
    if (position.contains(move) || (!position.finite() && loses_untried(position, {}, move)))
      continue;
    moves.push_back(move);
    rows.push_back(
        classic_record_of(position.with(move).generators(), spec.question, Method::kAuto));
  }
  run_classic_sweep(rows, spec, budget);

  StrategyFile file;
  DataTable table{{"move", "reply", "position", "outcome", "method", "game"}};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Answer& answer = rows[i].answer;
    if (answer.outcome == Outcome::kP) {
      throw CheckFailed(fmt::format("{} is P by {}, but so is its option {}, by {}",
                                    in_braces(position), root.method(), moves[i], answer.method()));
    }
    const Monoid option = position.with(moves[i]);
    const int reply = answer.winning_moves.empty() ? 0 : static_cast<int>(answer.winning_moves[0]);
    file.complete &= reply != 0;
    table.rows.push_back({moves[i], reply == 0 ? Cell() : reply,
                          (reply == 0 ? option : option.with(reply)).generators(),
                          name_of(reply == 0 ? answer.outcome : Outcome::kP), answer.method(),
                          Classic::kName});
  }
  add_assumptions(table, rows, &Record::answer);
  std::string assumed = assuming(root.premises(), kAllPremises);
  std::ranges::replace(assumed, '\n', ' ');
  file.text = fmt::format(
      "# {} is P ({}){}{}. Each row has a move, its reply, and the position after both.\n# {}\n{}",
      in_braces(position), root.method(), assumed.empty() ? "" : ", ", assumed,
      about_the_rest(position, last), table.csv());
  return file;
}

}  // namespace sylver
