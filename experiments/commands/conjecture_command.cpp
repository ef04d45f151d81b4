#include "experiments/commands/commands.hpp"
#include "experiments/options/config.hpp"
#include "experiments/report/source_table.hpp"

namespace sylver::cli {

Result conjecture_command(Options& options, Console& console) {
  std::vector<Claim> claims;
  ResultTable table;
  for (const std::filesystem::path path : options.words) {
    if (lowered(path.extension().string()) == ".toml") {
      std::ranges::copy(read_config(path).claims, std::back_inserter(claims));
    } else {
      SourceTable(path, console, "", options.contents)
          .add_to(table, "claims need one row for each n");
    }
  }
  if (table.empty()) throw BadInput("name a table, such as results/simplified.csv");
  claims.insert(claims.end(), options.claims.begin(), options.claims.end());

  const GameKind* stated = options.spec.game;
  std::string game = game_of(table, stated != nullptr ? stated->name : "");
  if (game.empty()) {
    game = "simplified";
    console.warn("the table names no game, so it is taken as simplified; --game says otherwise");
  }
  return {judge(std::move(table), game, claims)};
}

}  // namespace sylver::cli
