#include "experiments/commands/commands.hpp"
#include "experiments/options/config.hpp"

namespace sylver::cli {

std::string game_or_simplified(const Options& options, const ResultTable& table, Console& console) {
  const GameKind* stated = options.spec.game;
  std::string game = game_of(table, stated != nullptr ? stated->name : "");
  if (game.empty()) {
    game = "simplified";
    console.warn("the table names no game, so it is taken as simplified; --game says otherwise");
  }
  return game;
}

Result conjecture_command(Options& options, Console& console) {
  std::vector<Claim> claims;
  std::vector<std::string> files;
  for (const std::filesystem::path path : options.words) {
    if (lowered(path.extension().string()) == ".toml") {
      std::ranges::copy(read_config(path).claims, std::back_inserter(claims));
    } else {
      files.push_back(path);
    }
  }
  // The claims of a config are about its own table, which may start after some moves.
  if (files.empty() && !options.words.empty())
    throw BadInput("name a table, such as results/simplified.csv");
  ResultTable table = rows_named(options, files, console, "claims need one row for each n");
  claims.insert(claims.end(), options.claims.begin(), options.claims.end());

  const std::string game = game_or_simplified(options, table, console);
  return {judge(std::move(table), game, claims, options.has_claim_flag())};
}

}  // namespace sylver::cli
