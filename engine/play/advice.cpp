#include "sylver/play/advice.hpp"

#include <cctype>
#include <random>

#include "sylver/core/checksum.hpp"
#include "sylver/play/board.hpp"
#include "sylver/play/words.hpp"

namespace sylver {
namespace {

/// A level looks for the best move on this share of its turns, and always once few options are
/// left.
struct Habit {
  unsigned percent;
  std::size_t endgame;
};
constexpr std::array<Habit, kLevelNames.size()> kHabits = {{{0, 0}, {40, 4}, {80, 10}, {100, 0}}};

constexpr std::size_t kMostAnswersTold = 12;
constexpr double kSecondsForAnswers = 1;

std::vector<Number> options_to_weigh(const Explorer& explorer, const Line& line) {
  return explorer.options(line, explorer.is_finite(line) ? 1000 : 20).moves;
}

/// A large move takes few numbers out of play, and so leaves the most room for a mistake.
Number stalling_move(const Explorer& explorer, const Line& line) {
  return options_to_weigh(explorer, line).back();
}

/// Whether a theorem says that all games from here have one length, so that no choice matters.
bool is_foregone(const Answer& found) {
  return found.evidence.theorems.has(Theorem::kIrreducible) ||
         found.evidence.theorems.has(Theorem::kGcd);
}

/// Gives the sentence, after a space, that names the theorems behind the answer, if there are any.
std::string theorem_sentence(const Answer& found) {
  std::string words = found.reason();
  if (found.evidence.theorems == Theorems() || words.empty()) return {};
  if (words.starts_with("theorem")) words.insert(0, "by a ");
  words.front() = static_cast<char>(std::toupper(words.front()));
  return " " + words + ".";
}

/// Lists the winning answers to the first moves of a P-position, as far as they are quickly found.
std::string answers_in(Explorer& explorer, const Line& line, double seconds) {
  const auto start = Clock::now();
  const MoveList options = explorer.options(line, kMostAnswersTold);
  std::vector<std::string> answers;
  for (const Number move : options.moves) {
    const double left = std::min(seconds, kSecondsForAnswers) - seconds_since(start);
    const Answer found = left > 0 ? explorer.glance(followed_by(line, move), left) : Answer();
    if (found.wins_without_move) {
      answers.push_back(fmt::format("{} by having no move", move));
    } else if (!found.winning_moves.empty()) {
      answers.push_back(fmt::format("{} by {}", move, found.winning_moves.front()));
    }
  }
  if (answers.empty()) return {};
  const bool is_all = !options.more && answers.size() == options.moves.size();
  return fmt::format(": {}{}", fmt::join(answers, ", "), is_all ? "" : ", and so on");
}

std::string why_it_wins(Explorer& explorer, const Line& line, const Answer& found, double seconds) {
  const Number move = found.winning_moves.front();
  const Line after = followed_by(line, move);
  if (is_foregone(found))
    return " So does any other move that does not lose at once." + theorem_sentence(found);
  std::string words;
  if (const std::string effect = effect_of(explorer, line, move); !effect.empty())
    words = " It " + effect + ".";
  if (!explorer.options(after, 0).more)
    return fmt::format("{} Then your opponent {}.", words, explorer.plight(after));
  return fmt::format("{} Then you can answer every move{}.{}", words,
                     answers_in(explorer, after, seconds), theorem_sentence(found));
}

}  // namespace

Level level_named(std::string_view name) {
  return static_cast<Level>(parse_choice(name, "level", kLevelNames));
}

ChosenMove Opponent::choose(Explorer& explorer, const Line& line) const {
  std::mt19937_64 random(checksum(std::span(line), seed));
  const Habit habit = kHabits.at(static_cast<std::size_t>(level));
  const std::vector<Number> options = options_to_weigh(explorer, line);
  if (random() % 100 >= habit.percent && options.size() > habit.endgame) {
    // Small numbers end a game quickly, and seldom well. Only a careless player names them blindly.
    const std::size_t skipped = level == Level::kCareless ? 0 : options.size() / 3;
    return {options[skipped + (random() % (options.size() - skipped))]};
  }
  const Answer found = explorer.glance(line, seconds);
  if (!found.winning_moves.empty()) return {found.winning_moves.front(), false, caveat_of(found)};
  if (found.outcome == Outcome::kP) return {stalling_move(explorer, line)};
  return {stalling_move(explorer, line), true,
          "; it is guessing, since it cannot solve this position in time"};
}

Hint hint_for(Explorer& explorer, const Line& line, double seconds) {
  const Answer found = explorer.glance(line, seconds);
  const std::string caveat = caveat_of(found);
  if (!found.winning_moves.empty()) {
    const Number move = found.winning_moves.front();
    return {Hint::kWins, move,
            fmt::format("{} wins{}.{}", move, caveat, why_it_wins(explorer, line, found, seconds))};
  }
  const Number move = stalling_move(explorer, line);
  if (found.outcome != Outcome::kP) {
    return {Hint::kGuess, move,
            fmt::format("{}, so the engine is guessing. Try {}.",
                        found.outcome == Outcome::kN ? "Some move wins, but none was found in time"
                                                     : "This position cannot be solved in time",
                        move)};
  }
  if (is_foregone(found))
    return {Hint::kLosesAnyway, move, "Every move loses." + theorem_sentence(found)};
  return {
      Hint::kLosesAnyway, move,
      fmt::format("Every move loses against best play{}. Your opponent can answer each{}.{} Try "
                  "{}, and hope for a mistake.",
                  caveat, answers_in(explorer, line, seconds), theorem_sentence(found), move)};
}

}  // namespace sylver
