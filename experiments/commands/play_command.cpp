#include <termios.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "experiments/commands/commands.hpp"
#include "sylver/solve/euclid/sheet.hpp"
#include "sylver/solve/explorer.hpp"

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

/// One game between two people, or a person and the engine.
class Match {
 public:
  /// The engine thinks for `seconds` about a move or a hint.
  Match(Explorer& explorer, EngineSeat engine, double seconds)
      : explorer_(explorer), engine_(engine), seconds_(seconds) {}

  void play() {
    say(fmt::format("Playing {}. {} moves first. {}", explorer_.name(), player(0), kInstructions));
    show_position();
    while (!has_blundered_ && explorer_.options(line_, 0).more)
      engine_ == line_.size() % 2 ? engine_turn() : answer_person();
    if (!has_blundered_) say(fmt::format("{} {}.", player(line_.size()), explorer_.plight(line_)));
    const std::size_t winner = line_.size() + (explorer_.is_misere() ? 0 : 1);
    std::string_view comment;
    if (engine_) comment = engine_ == winner % 2 ? " You lose." : " You win!";
    say(fmt::format("{} wins.{}", letter(winner), comment));
  }

 private:
  static constexpr std::string_view kInstructions = "Type a number, hint, undo or quit.";
  static constexpr std::size_t kMostInPlayShown = kLargestN;
  static constexpr std::size_t kMostWithoutRuns = 12;

  [[nodiscard]] char letter(std::size_t turn) const {
    return (explorer_.moves_before() + turn) % 2 == 0 ? 'A' : 'B';
  }

  [[nodiscard]] std::string player(std::size_t turn) const {
    if (!engine_) return {letter(turn)};
    return fmt::format("{} ({})", letter(turn), engine_ == turn % 2 ? "the engine" : "you");
  }

  void show_position() const {
    if (const std::string state = explorer_.state(line_); !state.empty()) say("  " + state);
    const MoveList list =
        explorer_.in_play(line_, explorer_.is_finite(line_) ? kMostInPlayShown : 20);
    const std::string numbers =
        list.moves.size() <= kMostWithoutRuns ? spaced(list.moves) : format_runs(list.moves);
    say(fmt::format("  in play: {}{}", numbers.empty() ? "nothing" : numbers,
                    list.more ? " and more" : ""));
  }

  void move(Number move, std::string_view remark = "") {
    say(fmt::format("{} plays {}{}.", player(line_.size()), move, remark));
    line_.push_back(move);
    show_position();
  }

  static std::string caveat(const Answer& found) {
    return found.assumed() ? ", " + assuming(found.premises()) : "";
  }

  void engine_turn() {
    const Answer found = explorer_.glance(line_, seconds_);
    if (!found.winning_moves.empty()) return move(found.winning_moves.front(), caveat(found));
    move(stalling_move(), found.outcome == Outcome::kP
                              ? ""
                              : "; it is guessing, since it cannot solve this position in time");
  }

  void answer_person() {
    const std::string reply = ask(player(line_.size()) + "> ");
    const std::string word = lowered(reply);
    if (word == "hint" || word == "h") return hint();
    if (word == "undo" || word == "u") return undo();
    if (word.empty() || word == "help" || word == "?") return say(kInstructions);
    Number number = 0;
    try {
      number = parse_integer(reply, -Sheet::kLargestNumber, Sheet::kLargestNumber);
    } catch (const BadInput&) {
      return say(fmt::format("{} is not a move. {}", in_quotes(reply), kInstructions));
    }
    const Ruling ruling = explorer_.rule_on(line_, number);
    if (ruling.kind == Ruling::kIllegal)
      return say(fmt::format("You cannot play {}: {}.", number, ruling.why));
    has_blundered_ = ruling.kind == Ruling::kLosesAtOnce;
    if (!has_blundered_) return move(number);
    say(fmt::format("{} plays {}: {}.", player(line_.size()), number, ruling.why));
  }

  void hint() {
    const Answer found = explorer_.glance(line_, seconds_);
    if (!found.winning_moves.empty()) {
      say(fmt::format("Hint: {} wins{}.", found.winning_moves.front(), caveat(found)));
    } else if (found.outcome == Outcome::kP) {
      say(fmt::format("Hint: every move loses against best play{}; try {}.", caveat(found),
                      stalling_move()));
    } else {
      say(fmt::format("Hint: {}, so the engine is guessing; try {}.",
                      found.outcome == Outcome::kN ? "some move wins, but none was found in time"
                                                   : "this position cannot be solved in time",
                      stalling_move()));
    }
  }

  /// Goes back to the last choice that a person made.
  void undo() {
    const std::size_t moves = engine_ ? 2 : 1;
    if (line_.size() < moves) return say("There is nothing to undo.");
    say(fmt::format("Took back {}.", fmt::join(std::span(line_).last(moves), " and ")));
    line_.resize(line_.size() - moves);
    show_position();
  }

  /// A large move takes few numbers out of play, and so leaves the most room for a mistake.
  Number stalling_move() {
    return explorer_.options(line_, explorer_.is_finite(line_) ? 1000 : 20).moves.back();
  }

  Explorer& explorer_;
  EngineSeat engine_;
  double seconds_;
  Line line_;
  bool has_blundered_ = false;  ///< The person has made a move that loses at once.
};

}  // namespace

Result play_command(Options& options, Console& console) {
  JobSpec& spec = options.spec;
  const auto& [seconds, against, first, start, seed] = options.play;
  const bool two_people = against == "person" || against == "human";
  const bool engine_first = first == "engine" || first == "computer";
  if (two_people && engine_first) throw BadInput("--first: the engine is not playing");
  if (!start.empty() && spec.numbers)
    throw BadInput("--start: it chooses the numbers, so name none");
  EngineSeat engine;
  if (!two_people) engine = engine_first ? 0 : 1;
  try {
    if (spec.game->has(GameKind::kChosenStart) && !spec.has_position() && !spec.n) {
      std::mt19937_64 random(seed.value_or(std::random_device()()));
      const auto open = start == "practice" ? open_for_practice : open_with_pencil;
      spec.numbers = open(engine, !first.empty(), random);
    }
    use_own_book(spec);
    Budget budget = options.limits.budget();
    budget.on_note = [&](const std::string& note) { console.warn(note); };
    Match(*spec.game->explorer(spec, budget), engine, seconds.value_or(3)).play();
  } catch (const Quit&) {
    say("The game ends unfinished.");
  }
  return {};
}

}  // namespace sylver::cli
