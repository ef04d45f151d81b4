#include "experiments/commands/commands.hpp"

namespace sylver::cli {

Result statistics_command(Options& options, Console& console) {
  OpeningStatistics::Keys by;
  for (const Text name : words_of(options.group_by, ",; ")) {
    const auto key = static_cast<OpeningKey>(
        prefixing("--by: ", [&] { return parse_choice(name, "grouping", kOpeningKeyNames); }));
    if (std::ranges::count(by, key) == 0) by.push_back(key);
  }
  const ResultTable table =
      rows_named(options, options.words, console, "statistics need one row for each n");
  const RowGame game = {game_or_simplified(options, table, console),
                        table.begin()->second.game.rules};
  return {OpeningStatistics(table, game, std::move(by))};
}

}  // namespace sylver::cli
