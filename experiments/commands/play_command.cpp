#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "experiments/commands/commands.hpp"
#include "sylver/play/advice.hpp"
#include "sylver/play/board.hpp"
#include "sylver/play/review.hpp"
#include "sylver/solve/euclid/sheet.hpp"

namespace sylver::cli {
namespace {

/// The person has asked to stop, or the input has ended.
struct Quit {};

std::optional<std::string> next_line() {
  constexpr std::size_t kLongestLine = 200;
  int c = std::getchar();
  if (c == EOF) return std::nullopt;
  std::string line;
  for (; c != EOF && c != '\n'; c = std::getchar()) {
    // Zeros and the byte order mark come with a file of moves that an editor has saved.
    if (line.size() < kLongestLine && c != 0) line += static_cast<char>(c);
    if (line == "\xEF\xBB\xBF" || line == "\xFF\xFE" || line == "\xFE\xFF") line.clear();
  }
  return std::string(trimmed(line));
}

/// Gives the reply, trimmed, or throws Quit. A secret one is not shown as it is typed.
std::string ask(std::string_view prompt, bool secret = false) {
  termios shown{};
  const bool on_terminal = tcgetattr(STDIN_FILENO, &shown) == 0;
  if (on_terminal && secret) {
    termios hidden = shown;
    hidden.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
  }
  print(prompt);
  const std::optional<std::string> line = next_line();
  if (on_terminal && secret) tcsetattr(STDIN_FILENO, TCSANOW, &shown);
  if (!on_terminal || secret || !line) print("\n");
  const std::string word = lowered(line.value_or("quit"));
  if (word == "quit" || word == "q" || word == "exit") throw Quit();
  return *line;
}

void say(std::string_view line) { print(std::string(line) + "\n"); }

/// This is 0 if the engine moves first, 1 if it moves second, and nothing if two people play.
using EngineSeat = std::optional<std::size_t>;

constexpr int kPencilLimit = 50;

Number pick_number(std::mt19937_64& random) {
  return 1 + static_cast<Number>(random() % kPencilLimit);
}

Number secret_of(Text name, bool is_hidden) {
  while (true) {
    const std::string prompt =
        fmt::format("{}: choose a secret number in 1..{}> ", name, kPencilLimit);
    try {
      return parse_integer(ask(prompt, is_hidden), 1, kPencilLimit);
    } catch (const BadInput& error) {
      say(fmt::format("That will not do: {}.", error.what()));
    }
  }
}

/// Opens Euclid's game: each player chooses a secret number, and a coin decides who starts.
std::vector<Number> open_with_pencil(EngineSeat& engine, bool starter_is_set,
                                     std::mt19937_64& random) {
  const auto names = engine ? std::array{"You", "The engine"} : std::array{"Player 1", "Player 2"};
  const Number first = secret_of(names[0], !engine);
  const Number second = engine ? pick_number(random) : secret_of(names[1], true);
  say(fmt::format("{} chose {}. {} chose {}.", names[0], first, names[1], second));
  if (!starter_is_set) {
    const std::size_t starter = random() % 2;
    say(fmt::format("{} won the coin toss, and will start as A.", names[starter]));
    if (engine) engine = 1 - starter;
  }
  return {first, second};
}

/// Opens Euclid's game: the program picks the numbers, and the person decides who starts.
std::vector<Number> open_for_practice(EngineSeat& engine, bool starter_is_set,
                                      std::mt19937_64& random) {
  Sheet sheet({pick_number(random), pick_number(random)});
  while (sheet.moves_left() == 0) sheet = Sheet({pick_number(random), pick_number(random)});
  say(fmt::format("The numbers are {} and {}.", sheet.numbers()[0], sheet.largest()));
  while (engine && !starter_is_set) {
    const std::string word = lowered(ask("Do you want to start? (yes or no) "));
    const bool starts = word == "yes" || word == "y" || word == "me" || word == "first";
    starter_is_set = starts || word == "no" || word == "n" || word == "engine" || word == "second";
    engine = starts ? 1 : 0;
  }
  return sheet.numbers();
}

/// One game at the terminal, between two people, or a person and the engine.
class TerminalGame {
 public:
  TerminalGame(Explorer& explorer, EngineSeat engine, const Opponent& opponent)
      : explorer_(explorer), engine_(engine), opponent_(opponent) {}

  void play() {
    say(fmt::format("Playing {}. {} moves first. {}", explorer_.name(), player(0), kInstructions));
    show_position();
    while (!match_.is_over()) engine_ == turn() % 2 ? engine_turn() : answer_person();
    if (!match_.blunder()) say(fmt::format("{} {}.", player(turn()), explorer_.plight(line())));
    if (!match_.moves().empty()) show_review();
    std::string_view comment;
    if (engine_) comment = engine_ == match_.winner() % 2 ? " You lose." : " You win!";
    say(fmt::format("{} wins.{}", match_.letter(match_.winner()), comment));
  }

 private:
  static constexpr std::string_view kInstructions = "Type a number, hint, undo, review or quit.";
  static constexpr std::size_t kMostInPlayShown = kLargestN;
  static constexpr std::size_t kMostWithoutRuns = 12;

  [[nodiscard]] const Line& line() const { return match_.line(); }
  [[nodiscard]] std::size_t turn() const { return line().size(); }

  [[nodiscard]] std::string player(std::size_t at) const {
    if (!engine_) return {match_.letter(at)};
    return fmt::format("{} ({})", match_.letter(at), engine_ == at % 2 ? "the engine" : "you");
  }

  void show_position() const {
    if (const std::string state = explorer_.state(line()); !state.empty()) say("  " + state);
    const MoveList list =
        explorer_.in_play(line(), explorer_.is_finite(line()) ? kMostInPlayShown : 20);
    const std::string numbers =
        list.moves.size() <= kMostWithoutRuns ? spaced(list.moves) : format_runs(list.moves);
    say(fmt::format("  in play: {}{}", numbers.empty() ? "nothing" : numbers,
                    list.more ? " and more" : ""));
  }

  void show_review() {
    const Review review = review_of(match_, opponent_.seconds);
    say("Review: " + review.summary);
    for (std::size_t i = 0; i < review.moves.size(); ++i) {
      const ReviewedMove& one = review.moves[i];
      say(fmt::format("  {}. {} played {}. {}", i + 1, match_.letter(i), one.move, one.comment));
    }
  }

  void move(Number move, std::string_view remark = "") {
    say(fmt::format("{} plays {}{}.", player(turn()), move, remark));
    if (const std::string effect = effect_of(explorer_, line(), move); !effect.empty())
      say("  it " + effect);
    match_.play(move);
    show_position();
  }

  void engine_turn() {
    const ChosenMove chosen = opponent_.choose(explorer_, line());
    move(chosen.move, chosen.caveat);
  }

  void answer_person() {
    const std::string reply = ask(player(turn()) + "> ");
    const std::string word = lowered(reply);
    if (word == "hint" || word == "h")
      return say("Hint: " + hint_for(explorer_, line(), opponent_.seconds).reason);
    if (word == "undo" || word == "u") return undo();
    if (word == "review" || word == "r") return show_review();
    if (word.empty() || word == "help" || word == "?") return say(kInstructions);
    Number number = 0;
    try {
      number = parse_integer(reply, -Sheet::kLargestNumber, Sheet::kLargestNumber);
    } catch (const BadInput&) {
      return say(fmt::format("{} is not a move. {}", in_quotes(reply), kInstructions));
    }
    const Ruling ruling = explorer_.rule_on(line(), number);
    if (ruling.kind == Ruling::kIllegal)
      return say(fmt::format("You cannot play {}: {}.", number, ruling.why));
    if (ruling.kind == Ruling::kOption) return move(number);
    say(fmt::format("{} plays {}: {}.", player(turn()), number, ruling.why));
    match_.play(number);
  }

  /// Goes back to the last choice that a person made.
  void undo() {
    const std::size_t moves = engine_ ? 2 : 1;
    if (turn() < moves) return say("There is nothing to undo.");
    say(fmt::format("Took back {}.", fmt::join(std::span(line()).last(moves), " and ")));
    match_.take_back(moves);
    show_position();
  }

  Explorer& explorer_;
  Match match_{explorer_};
  EngineSeat engine_;
  Opponent opponent_;
};

}  // namespace

Result play_command(Options& options, Console& console) {
  JobSpec& spec = options.spec;
  const auto& [seconds, against, first, level, start, seed] = options.play;
  const bool two_people = against == "person" || against == "human";
  const bool engine_first = first == "engine" || first == "computer";
  if (two_people && engine_first) throw BadInput("--first: the engine is not playing");
  if (two_people && !level.empty()) throw BadInput("--level: the engine is not playing");
  if (!start.empty() && spec.numbers)
    throw BadInput("--start: it chooses the numbers, so name none");
  EngineSeat engine;
  if (!two_people) engine = engine_first ? 0 : 1;
  std::mt19937_64 random(seed.value_or(std::random_device()()));
  try {
    if (spec.game->has(GameKind::kChosenStart) && !spec.has_position() && !spec.n) {
      const auto open = start == "practice" ? open_for_practice : open_with_pencil;
      spec.numbers = open(engine, !first.empty(), random);
    }
    use_own_book(spec);
    Budget budget = options.limits.budget();
    budget.on_note = [&](const std::string& note) { console.warn(note); };
    const Opponent opponent{level.empty() ? Level::kPerfect : level_named(level),
                            seconds.value_or(3), random()};
    TerminalGame(*spec.game->explorer(spec, budget), engine, opponent).play();
  } catch (const Quit&) {
    say("The game ends unfinished.");
  }
  return {};
}

}  // namespace sylver::cli
