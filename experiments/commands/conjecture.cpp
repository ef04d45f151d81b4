#include "experiments/claims/verdicts.hpp"
#include "experiments/commands/commands.hpp"
#include "experiments/options/config.hpp"
#include "experiments/report/source_table.hpp"
#include "experiments/support/console.hpp"

namespace sylver::cli {
namespace {

class ConjectureCommand final : public Command {
  Flags flags() override { return with_shared("game", {claim_flag(claims_), json_flag(json_)}); }

  ExitStatus run() override {
    std::vector<Claim> claims;
    std::vector<std::string> files;
    for (const std::filesystem::path path : words) {
      if (lowered(path.extension().string()) == ".toml") {
        const std::vector<Claim> stated = read_config(path).claims;
        claims.insert(claims.end(), stated.begin(), stated.end());
      } else {
        files.push_back(path);
      }
    }
    ResultTable table = read_tables_by_n(files, "claims need one row for each n");
    if (table.empty()) throw BadInput("name a table, such as results/simplified.csv");
    claims.insert(claims.end(), claims_.begin(), claims_.end());

    std::string game = game_of(table, spec.game != nullptr ? spec.game->name : "");
    if (game.empty()) {
      game = "simplified";
      Console(true, limits.host)
          .warn("the table names no game, so it is taken as simplified; --game says otherwise");
    }
    const Verdicts verdicts = judge(std::move(table), game, claims);
    json_ ? show_json(verdicts.json(game)) : show(verdicts.text());
    return kAnswered;
  }

  std::vector<Claim> claims_;
  bool json_ = false;
};

}  // namespace

OwnedCommand conjecture_command() {
  return make_command<ConjectureCommand>(
      {"conjecture", "CSV... [CONFIG]",
       "Test the known conjectures, and claims of your own, against tables",
       "  sylver conjecture results/simplified.csv results/openings.csv\n"
       "  sylver conjecture results/simplified.csv --claim 'for n = 1 mod 4 and n > 53: A "
       "wins'\n"});
}

}  // namespace sylver::cli
