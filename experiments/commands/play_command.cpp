#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <random>

#include "experiments/commands/commands.hpp"
#include "experiments/support/match.hpp"

namespace sylver::cli {
namespace {

constexpr int kPencilLimit = 50;

/// Chooses the first numbers of Euclid's game. Each way of doing so gives nothing if a person
/// quits.
class EuclidOpening {
 public:
  EuclidOpening(Seating& seating, const Dialogue& dialogue, bool starter_is_set, std::uint64_t seed)
      : seating_(seating), dialogue_(dialogue), starter_is_set_(starter_is_set), random_(seed) {}

  /// Each player chooses a secret number, and a coin decides who starts.
  std::optional<std::vector<Number>> pencil() {
    const std::array<std::string_view, 2> names =
        seating_.engine ? std::array<std::string_view, 2>{"You", "The engine"}
                        : std::array<std::string_view, 2>{"Player 1", "Player 2"};
    const std::optional<Number> first = secret_of(names[0]);
    if (!first) return std::nullopt;
    const std::optional<Number> second = seating_.engine ? pick() : secret_of(names[1]);
    if (!second) return std::nullopt;
    dialogue_.say(fmt::format("{} chose {}. {} chose {}.", names[0], *first, names[1], *second));
    if (!starter_is_set_) {
      const std::size_t starter = random_() % 2;
      dialogue_.say(fmt::format("{} won the coin toss, and will start as A.", names[starter]));
      if (seating_.engine) seating_.engine = 1 - starter;
    }
    return std::vector{*first, *second};
  }

  /// The program picks the numbers, and the person decides who starts.
  std::optional<std::vector<Number>> practice() {
    Sheet sheet({pick(), pick()});
    while (sheet.moves_left() == 0) sheet = Sheet({pick(), pick()});
    dialogue_.say(fmt::format("The numbers are {} and {}.", sheet.numbers()[0], sheet.largest()));
    while (seating_.engine && !starter_is_set_) {
      const auto reply = dialogue_.ask("Do you want to start? (yes or no) ", false);
      if (wants_to_quit(reply)) return std::nullopt;
      const std::string word = lowered(*reply);
      const bool starts = word == "yes" || word == "y" || word == "me" || word == "first";
      starter_is_set_ =
          starts || word == "no" || word == "n" || word == "engine" || word == "second";
      seating_.engine = starts ? 1 : 0;
    }
    return sheet.numbers();
  }

 private:
  Number pick() { return 1 + static_cast<Number>(random_() % kPencilLimit); }

  std::optional<Number> secret_of(std::string_view name) {
    while (true) {
      const auto reply =
          dialogue_.ask(fmt::format("{}: choose a secret number in 1..{}> ", name, kPencilLimit),
                        !seating_.engine);
      if (wants_to_quit(reply)) return std::nullopt;
      try {
        return parse_integer(*reply, 1, kPencilLimit);
      } catch (const BadInput& error) {
        dialogue_.say(fmt::format("That will not do: {}.", error.what()));
      }
    }
  }

  Seating& seating_;
  const Dialogue& dialogue_;
  bool starter_is_set_;
  std::mt19937_64 random_;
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
  Seating seating;
  if (!two_people) seating.engine = engine_first ? 0 : 1;
  seating.seconds = seconds.value_or(seating.seconds);

  const Dialogue dialogue = terminal_dialogue();
  if (spec.game->has(GameKind::kChosenStart) && !spec.has_position() && !spec.n) {
    EuclidOpening opening(seating, dialogue, !first.empty(), seed.value_or(std::random_device()()));
    spec.numbers = start == "practice" ? opening.practice() : opening.pencil();
    if (!spec.numbers) return {"The game ends unfinished.\n"};
  }
  use_own_book(spec);
  Budget budget = options.limits.budget();
  budget.on_note = [&](const std::string& note) { console.warn(note); };
  Match(*spec.game->explorer(spec, budget), seating, dialogue).play();
  return {};
}

}  // namespace sylver::cli
