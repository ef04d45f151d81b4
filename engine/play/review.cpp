#include "sylver/play/review.hpp"

#include "sylver/play/words.hpp"

namespace sylver {
namespace {

constexpr int kFailuresBorne = 2;
constexpr double kMomentSeconds = 0.05;

/// Gives an answer for the position before each move, and for the last. It goes backwards, since
/// positions get harder that way.
std::vector<Answer> answers_along(const Match& match, double seconds) {
  std::vector<Answer> answers(match.line().size() + 1);
  int failures = 0;
  for (Line line = match.line();; line.pop_back()) {
    answers[line.size()] = match.explorer().glance(
        line, failures < kFailuresBorne ? seconds : std::min(seconds, kMomentSeconds));
    failures += answers[line.size()].known() ? 0 : 1;
    if (line.empty()) break;
  }
  // After a move that loses at once, the other player has won.
  if (match.blunder()) answers.emplace_back().outcome = Outcome::kN;
  return answers;
}

ReviewedMove judged(Number move, const Answer& before, const Answer& after) {
  const bool is_listed = std::ranges::binary_search(before.winning_moves, move);
  const bool wins = is_listed || after.outcome == Outcome::kP;
  const bool loses = after.outcome == Outcome::kN || before.outcome == Outcome::kP ||
                     (before.moves_complete && !is_listed);
  if (wins && loses)
    throw CheckFailed(fmt::format("two computations of the move {} disagree", move));

  const std::string caveat = caveat_of(before.assumed() ? before : after);
  if (wins) return {move, ReviewedMove::kKeepsTheWin, {}, fmt::format("A winning move{}.", caveat)};
  if (before.outcome == Outcome::kP) {
    return {move,
            ReviewedMove::kLostAnyway,
            {},
            fmt::format("Every move loses here against best play{}.", caveat)};
  }
  if (!loses) return {move, ReviewedMove::kUndecided, {}, "The move could not be judged in time."};
  if (!before.known()) {
    return {move,
            ReviewedMove::kUndecided,
            {},
            fmt::format("It loses{}; whether another move wins was not found in time.", caveat)};
  }
  const std::string better =
      before.winning_moves.empty() ? "another move" : in_a_sentence(before.winning_moves, "or");
  return {move, ReviewedMove::kThrowsItAway, before.winning_moves,
          fmt::format("It throws away a win: {} would have won{}.", better, caveat)};
}

std::string summary_of(const Review& review, const Match& match) {
  if (review.moves.empty()) return "No move has been made.";
  const auto count = [&](ReviewedMove::Verdict verdict) {
    return std::ranges::count(review.moves, verdict, &ReviewedMove::verdict);
  };
  const auto undecided = count(ReviewedMove::kUndecided);
  const std::string doubt =
      undecided == 0 ? "" : fmt::format(" {} of the moves could not be judged in time.", undecided);
  if (const auto turn = review.turning_point) {
    const ReviewedMove& one = review.moves[*turn];
    const auto mistakes = count(ReviewedMove::kThrowsItAway);
    return fmt::format(
        "The game turned {}at move {}, where {} played {}, but {} would have won.{}",
        mistakes > 1 ? fmt::format("{} times, the last time ", mistakes) : "", *turn + 1,
        match.letter(*turn), one.move,
        one.would_have_won.empty() ? "another move" : in_a_sentence(one.would_have_won, "or"),
        doubt);
  }
  if (undecided > 0) return "No mistake was found." + doubt;
  const bool starter_wins = review.moves.front().verdict == ReviewedMove::kKeepsTheWin;
  return fmt::format("{} had a won game from the start, and made no mistake.",
                     match.letter(starter_wins ? 0 : 1));
}

}  // namespace

Review review_of(const Match& match, double seconds) {
  const std::vector<Answer> answers = answers_along(match, seconds);
  Review review;
  for (const Number move : match.moves()) {
    const std::size_t turn = review.moves.size();
    review.moves.push_back(judged(move, answers[turn], answers[turn + 1]));
    if (review.moves.back().verdict == ReviewedMove::kThrowsItAway) review.turning_point = turn;
  }
  review.summary = summary_of(review, match);
  return review;
}

}  // namespace sylver
