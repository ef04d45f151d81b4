// One game between two people, or a person and the engine.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <string>

#include "experiments/support/dialogue.hpp"
#include "sylver/core/units.hpp"
#include "sylver/solve/euclid/sheet.hpp"
#include "sylver/solve/explorer.hpp"
#include "sylver/text/values.hpp"

namespace sylver::cli {

struct Seating {
  /// 0 if the engine moves first and 1 if second; nothing for two people.
  std::optional<std::size_t> engine;
  double seconds = 3;  ///< For a move or a hint.
};

class Match {
 public:
  Match(Explorer& explorer, Seating seating, Dialogue dialogue)
      : explorer_(explorer), seating_(seating), dialogue_(std::move(dialogue)) {}

  /// The winner, A or B; nothing if the game was given up.
  std::optional<char> play() {
    dialogue_.say(
        fmt::format("Playing {}. {} moves first. {}", explorer_.name(), player(0), kInstructions));
    show_position();
    for (Turn turn = Turn::kPlayed; turn != Turn::kLost;) {
      if (!explorer_.options(line_, 0).more) {
        dialogue_.say(fmt::format("{} {}.", player(line_.size()), explorer_.plight(line_)));
        break;
      }
      if (seating_.engine == line_.size() % 2) {
        engine_turn();
      } else if (turn = person_turn(); turn == Turn::kQuit) {
        dialogue_.say("The game ends unfinished.");
        return std::nullopt;
      }
    }
    const std::size_t winner = line_.size() + (explorer_.is_misere() ? 0 : 1);
    std::string_view comment;
    if (seating_.engine) comment = seating_.engine == winner % 2 ? " You lose." : " You win!";
    dialogue_.say(fmt::format("{} wins.{}", letter(winner), comment));
    return letter(winner);
  }

 private:
  static constexpr std::string_view kInstructions = "Type a number, hint, undo or quit.";
  static constexpr std::size_t kMostInPlayShown = kLargestN;
  static constexpr std::size_t kMostWithoutRuns = 12;

  enum class Turn : std::uint8_t { kPlayed, kLost, kQuit };

  [[nodiscard]] char letter(std::size_t turn) const {
    return (explorer_.moves_before() + turn) % 2 == 0 ? 'A' : 'B';
  }

  [[nodiscard]] std::string player(std::size_t turn) const {
    if (!seating_.engine) return {letter(turn)};
    return fmt::format("{} ({})", letter(turn), seating_.engine == turn % 2 ? "the engine" : "you");
  }

  void show_position() const {
    if (const std::string state = explorer_.state(line_); !state.empty())
      dialogue_.say("  " + state);
    const MoveList list =
        explorer_.in_play(line_, explorer_.is_finite(line_) ? kMostInPlayShown : 20);
    const std::string numbers = list.moves.size() <= kMostWithoutRuns
                                    ? fmt::format("{}", fmt::join(list.moves, " "))
                                    : format_runs(list.moves);
    dialogue_.say(fmt::format("  in play: {}{}", numbers.empty() ? "nothing" : numbers,
                              list.more ? " and more" : ""));
  }

  void move(Number move, std::string_view remark = "") {
    dialogue_.say(fmt::format("{} plays {}{}.", player(line_.size()), move, remark));
    line_.push_back(move);
    show_position();
  }

  static std::string_view caveat(const Answer& found) {
    return found.assumed() ? ", by a fact that is assumed" : "";
  }

  void engine_turn() {
    const Answer found = explorer_.glance(line_, seating_.seconds);
    if (!found.winning_moves.empty()) return move(found.winning_moves.front(), caveat(found));
    move(stalling_move(), found.outcome == Outcome::kP
                              ? ""
                              : "; it is guessing, since it cannot solve this position in time");
  }

  Turn person_turn() {
    while (true) {
      const std::optional<std::string> reply = dialogue_.ask(player(line_.size()) + "> ", false);
      if (wants_to_quit(reply)) return Turn::kQuit;
      const std::string word = lowered(*reply);
      if (word == "hint" || word == "h") {
        hint();
      } else if (word == "undo" || word == "u") {
        if (undo()) return Turn::kPlayed;
      } else if (word.empty() || word == "help" || word == "?") {
        dialogue_.say(kInstructions);
      } else if (const std::optional<Turn> turn = attempt(*reply)) {
        return *turn;
      }
    }
  }

  /// Nothing if the move is illegal.
  std::optional<Turn> attempt(const std::string& reply) {
    Number number = 0;
    try {
      number = parse_integer(reply, -Sheet::kLargestNumber, Sheet::kLargestNumber);
    } catch (const BadInput&) {
      dialogue_.say(fmt::format("{} is not a move. {}", in_quotes(reply), kInstructions));
      return std::nullopt;
    }
    const Ruling ruling = explorer_.rule_on(line_, number);
    if (ruling.kind == Ruling::kIllegal) {
      dialogue_.say(fmt::format("You cannot play {}: {}.", number, ruling.why));
      return std::nullopt;
    }
    if (ruling.kind == Ruling::kLosesAtOnce) {
      dialogue_.say(fmt::format("{} plays {}: {}.", player(line_.size()), number, ruling.why));
      return Turn::kLost;
    }
    move(number);
    return Turn::kPlayed;
  }

  void hint() {
    const Answer found = explorer_.glance(line_, seating_.seconds);
    if (!found.winning_moves.empty()) {
      dialogue_.say(fmt::format("Hint: {} wins{}.", found.winning_moves.front(), caveat(found)));
    } else if (found.outcome == Outcome::kP) {
      dialogue_.say(fmt::format("Hint: every move loses against best play{}; try {}.",
                                caveat(found), stalling_move()));
    } else {
      dialogue_.say(fmt::format("Hint: {}, so the engine is guessing; try {}.",
                                found.outcome == Outcome::kN
                                    ? "some move wins, but none was found in time"
                                    : "this position cannot be solved in time",
                                stalling_move()));
    }
  }

  /// Goes back to the last choice that a person made.
  bool undo() {
    const std::size_t moves = seating_.engine ? 2 : 1;
    if (line_.size() < moves) {
      dialogue_.say("There is nothing to undo.");
      return false;
    }
    dialogue_.say(fmt::format("Took back {}.", fmt::join(std::span(line_).last(moves), " and ")));
    line_.resize(line_.size() - moves);
    show_position();
    return true;
  }

  /// A large move takes few numbers out of play, and so leaves the most room for a mistake.
  Number stalling_move() {
    return explorer_.options(line_, explorer_.is_finite(line_) ? 1000 : 20).moves.back();
  }

  Explorer& explorer_;
  Seating seating_;
  Dialogue dialogue_;
  Line line_;
};

}  // namespace sylver::cli
