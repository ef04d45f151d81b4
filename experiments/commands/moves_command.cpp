#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/support/workspace.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/explorer.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kMostOptionsByDefault = 1000;
constexpr std::size_t kMostOfEndlessOptions = 30;
/// Each option takes room for its line of play, its answer, its row and the row's text.
constexpr std::size_t kBytesPerOption = 1024;

}  // namespace

Result moves_command(Options& options, Console& console) {
  use_own_book(options.spec);
  Workspace work(options, console, "moves");
  const std::size_t most = std::min<std::size_t>(options.limit.value_or(0), Family::kMostMembers);
  const std::size_t room = work.set_aside(most * kBytesPerOption) / kBytesPerOption;
  const auto explorer = options.spec.game->explorer(options.spec, work.budget);
  const bool finite = explorer->is_finite({});
  const std::size_t usual = finite ? kMostOptionsByDefault : kMostOfEndlessOptions;
  const MoveList listed = explorer->options({}, options.limit ? most : usual);
  if (listed.moves.size() > std::max(room, usual))
    throw TooLarge(fmt::format("`memory` has room for {} options; lower `limit`", room));
  std::vector<Line> lines;
  for (const Number move : listed.moves) lines.push_back({move});

  console.begin_task("the options of " + explorer->name());
  const bool nim = !options.outcomes;
  std::vector<Answer> found(lines.size());
  try {
    found = explorer->appraise(lines, {nim, true});
  } catch (const TooLarge& error) {
    throw TooLarge(error.what() + std::string(nim ? "; --outcomes needs less" : ""));
  } catch (const Stopped& stop) {
    console.warn(fmt::format("stopped: {}", stop.what()));
  }

  DataTable table{{"move", "outcome", "nim", "replies", "replies_complete", "method", "position"}};
  bool all_known = true;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Answer& after = found[i];
    all_known &= after.covers({finite && nim, finite});
    table.rows.push_back({listed.moves[i], name_of(after.outcome), nim ? after.nim : std::nullopt,
                          after.winning_moves, after.moves_complete, after.method(),
                          explorer->identity(lines[i])});
  }
  table = naming_game(std::move(table), options.spec);
  add_assumptions(table, found);
  Result result{std::move(table), all_known ? kAnswered : kUnknown};
  if (listed.more) {
    result.warnings = {fmt::format("the list stops at {} of {} options; --limit gives more",
                                   lines.size(), finite ? "the" : "infinitely many")};
  }
  return result;
}

}  // namespace sylver::cli
