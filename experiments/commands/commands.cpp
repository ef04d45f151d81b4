#include "experiments/commands/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "experiments/render/manual.hpp"

namespace sylver::cli {

std::vector<OwnedCommand> all_commands() {
  std::vector<OwnedCommand> commands;
  for (const auto make :
       {table_command, sweep_command, solve_command, conjecture_command, compare_command,
        prove_command, verify_command, moves_command, positions_command, tree_command, play_command,
        book_command, report_command, export_command, bench_command}) {
    commands.push_back(make());
  }
  return commands;
}

OwnedCommand command_named(Text name) {
  if (name.starts_with('-')) {
    throw BadInput(fmt::format("the command comes before {}: {}", in_quotes(name),
                               fmt::join(command_names(), ", ")));
  }
  return std::move(all_commands()[parse_choice(name, "command", command_names())]);
}

const std::string* Command::value_of(Text name) const {
  for (const auto& [flag, text] : values) {
    if (flag == name) return &text;
  }
  return nullptr;
}

void Command::set_values(const Flags& to) const {
  for (const auto& value : values) {
    prefixing(fmt::format("--{}: ", value.first),
              [&] { std::ranges::find(to, value.first, &Flag::name)->set(value.second); });
  }
}

void Command::read_arguments() {
  if (!usage.takes_game()) return set_values(flags());
  if (words.empty()) throw BadInput(fmt::format("name a game: {}", fmt::join(game_names(), ", ")));
  spec.game = &kind_named(words.front());
  set_values(flags());
  if (words.size() == 1) return;
  if (spec.has_position()) throw BadInput("give the moves after the game or in --moves, not both");
  spec.game->read_words(fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " ")), spec);
}

}  // namespace sylver::cli
