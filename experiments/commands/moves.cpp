#include <climits>

#include "experiments/commands/commands.hpp"
#include "experiments/support/exploration.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/solve/explorer.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kMostOptionsByDefault = 1000;
constexpr std::size_t kMostOfEndlessOptions = 30;
/// An option is a line, an answer, a row and its text.
constexpr std::size_t kBytesPerOption = 768;

std::vector<Answer> appraise_options(Explorer& explorer, const std::vector<Line>& lines, bool nim,
                                     Console& console) {
  try {
    return explorer.appraise(lines, {nim, true});
  } catch (const TooLarge& error) {
    throw TooLarge(error.what() + std::string(nim ? "; --outcomes needs less" : ""));
  } catch (const Stopped& stop) {
    console.warn(fmt::format("stopped: {}", stop.what()));
    return std::vector<Answer>(lines.size());
  }
}

class MovesCommand final : public Command {
  Flags flags() override {
    return with_shared(
        "n gaps book threads memory time time-each scratch quiet",
        {switch_flag("outcomes", "Leave out nim-values, which take far longer", outcomes_),
         integer_flag("limit", "N",
                      "The first N options only. Default: 30 if they have no end, or else 1000",
                      limit_, 1, INT_MAX)});
  }

  ExitStatus run() override {
    use_own_book();
    Exploration exploration(*this, "moves");
    Console& console = exploration.console;
    const std::size_t most = std::min<std::size_t>(limit_.value_or(0), Family::kMostMembers);
    const std::size_t room = exploration.set_aside(most * kBytesPerOption) / kBytesPerOption;
    const auto explorer = spec.game->explorer(spec, exploration.budget);
    const bool finite = explorer->is_finite({});
    const std::size_t usual = finite ? kMostOptionsByDefault : kMostOfEndlessOptions;
    const MoveList options = explorer->options({}, limit_ ? most : usual);
    if (options.moves.size() > std::max(room, usual)) {
      throw TooLarge(fmt::format("`memory` has room for {} options; lower `limit`", room));
    }
    std::vector<Line> lines;
    for (const Number move : options.moves) lines.push_back({move});

    console.begin_task("the options of " + explorer->name());
    const std::vector<Answer> found = appraise_options(*explorer, lines, !outcomes_, console);
    console.end_task();

    Grid grid{{"move", "outcome", "nim", "replies", "replies_complete", "method", "position"}};
    bool all_known = true;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Answer& after = found[i];
      const bool has_nim = after.nim && !outcomes_;
      all_known &= after.outcome != Outcome::kUnknown &&
                   (!finite || (after.moves_complete && (has_nim || outcomes_)));
      grid.rows.push_back({std::to_string(options.moves[i]), std::string(name_of(after.outcome)),
                           has_nim ? std::to_string(*after.nim) : "", spaced(after.winning_moves),
                           after.moves_complete ? "true" : "false", after.method(),
                           spaced(explorer->identity(lines[i]))});
    }
    grid.add_rules(spec.rules.text());
    show(grid);
    if (options.more) {
      console.warn(fmt::format("the list stops at {} of {} options; --limit gives more",
                               lines.size(), finite ? "the" : "infinitely many"));
    }
    return all_known ? kAnswered : kUnknown;
  }

  bool outcomes_ = false;
  std::optional<std::size_t> limit_;
};

}  // namespace

OwnedCommand moves_command() {
  return make_command<MovesCommand>(
      {"moves", "GAME [MOVE...]",
       "List a position's options, each with its outcome, nim-value and refuting replies",
       "  sylver moves simplified 5 --n 13\n"
       "  sylver moves classic 8 12 --limit 12\n"});
}

}  // namespace sylver::cli
