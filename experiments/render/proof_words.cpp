#include "experiments/render/proof_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sylver/core/answer.hpp"
#include "sylver/core/units.hpp"
#include "sylver/proof/checker/text.hpp"
#include "sylver/results/grid.hpp"
#include "sylver/results/manifest.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/text/variant.hpp"

namespace sylver::cli {
namespace {

/// In classic, A is the player to move.
char mover_in(const checker::Proved& proved) {
  return proved.game == "classic" || proved.position.size() % 2 == 0 ? 'A' : 'B';
}
char opponent_of(char player) { return player == 'A' ? 'B' : 'A'; }
char winner_in(const checker::Proved& proved) {
  return proved.is_p ? opponent_of(mover_in(proved)) : mover_in(proved);
}

std::string rules_of(const checker::Proved& proved) {
  std::vector<std::string> parts;
  if (proved.misere) parts.emplace_back("misere");
  if (proved.allowed) parts.push_back("allowed:" + format_runs(widened(*proved.allowed), ","));
  if (!proved.forbidden.empty())
    parts.push_back("forbid:" + format_runs(widened(proved.forbidden), ","));
  return spaced(parts);
}

/// What a theorem step says of the moves that the strategy does not list; empty for other lines.
std::string step_in_words(const checker::Line& step) {
  if (step.words == "hutchings") return "every move loses, by Hutchings' theorem";
  if (step.words == "pairing") {
    return "answer each move with its mate among (2, 3), (4, 6), (4j + 1, 4j + 3) and (8k + 2, 8k "
           "+ 6)";
  }
  if (step.words == "quiet-end")
    return "every other move leaves an ender, by the Quiet End theorem";
  if (step.words != "periodicity") return "";
  return fmt::format("from {} on, the answers to odd moves repeat with period {}", step.numbers[0],
                     step.numbers[1]);
}

class StrategyWriter {
 public:
  StrategyWriter(std::string_view text, const checker::Proved& proved,
                 const std::vector<checker::Answer>& answers)
      : proved_(proved) {
    checker::Reader reader(text);
    for (checker::Line line = reader.next(); !line.words.empty(); line = reader.next()) {
      if (line.words == "value") line.numbers.erase(line.numbers.begin());
      if (const std::string step = step_in_words(line); !step.empty()) {
        const auto first = line.numbers.begin() + (line.words == "periodicity" ? 2 : 0);
        steps_[Monoid({first, line.numbers.end()}).generators()] = step;
      }
      lines_[line.number] = std::move(line);
    }
    for (const checker::Answer& answer : answers)
      answers_[answer.line].emplace(answer.move, answer);
  }

  std::string write() {
    const char winner = winner_in(proved_);
    std::string text;
    if (proved_.is_p) {
      text = fmt::format("{} has to move in position {}.\n", opponent_of(winner),
                         number_of(proved_.root_line));
    } else if (answers_.contains(0)) {
      const checker::Answer& opening = answers_[0].begin()->second;
      if (opening.reply == 0) return fmt::format("{} has no move, and wins.\n", winner);
      text = fmt::format("{} names {}, which leaves position {}.\n", winner, opening.reply,
                         number_of(opening.next_line));
    } else {
      return "The certificate names no winning move.\n";
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as its positions are described
    for (std::size_t done = 0; done < order_.size(); ++done)
      text += describe(order_[done], opponent_of(winner));
    return text;
  }

 private:
  std::size_t number_of(std::size_t line) {
    const auto [at, added] = numbers_.try_emplace(line, order_.size() + 1);
    if (added) order_.push_back(line);
    return at->second;
  }

  std::string describe(std::size_t line, char loser) {
    const std::vector<int>& named = lines_[line].numbers;
    std::string text = fmt::format("\nPosition {}, {}:\n", number_of(line),
                                   named.empty() ? "the start" : "as after " + in_braces(named));
    for (const auto& [move, answer] : answers_[line]) {
      text += fmt::format("  if {} names {}, ", loser, move);
      if (answer.reply == 0) {
        text += proved_.misere ? "no move is left, which wins\n"
                               : "that leaves an ender, which is won\n";
      } else if (lines_[answer.next_line].words == "repeating") {
        text += fmt::format("name {}, which leaves a shift of {}\n", answer.reply,
                            in_braces(lines_[answer.next_line].numbers));
      } else {
        text += fmt::format("name {} (position {})\n", answer.reply, number_of(answer.next_line));
      }
    }
    const auto step = steps_.find(Monoid(named).generators());
    if (step != steps_.end()) return text + "  " + step->second + "\n";
    if (!answers_[line].empty()) return text;
    const char* end = proved_.game.starts_with("knockout") ? "has to make n a sum" : "has no move";
    return text + fmt::format("  {} {}, and loses\n", loser,
                              proved_.game == "classic" ? "has to name 1" : end);
  }

  const checker::Proved& proved_;
  std::map<std::size_t, checker::Line> lines_;
  std::map<std::vector<int>, std::string> steps_;
  std::map<std::size_t, std::map<int, checker::Answer>> answers_;
  std::map<std::size_t, std::size_t> numbers_;
  std::vector<std::size_t> order_;
};

}  // namespace

std::string claims_in_words(const checker::Proved& proved) {
  std::string text = proved.game == "classic"
                         ? fmt::format("In classic {}, the player to move {}",
                                       in_braces(proved.position), proved.is_p ? "loses" : "wins")
                         : fmt::format("In {} on {{2..{}}}{}{}, {} wins",
                                       with_rules(proved.game, rules_of(proved)), proved.bound,
                                       proved.position.empty() ? "" : " after ",
                                       fmt::join(proved.position, " "), winner_in(proved));
  if (!proved.winning_moves.empty()) {
    text += fmt::format(" by naming {}{}", fmt::join(proved.winning_moves, " or "),
                        proved.moves_complete ? ", and by nothing else" : "");
  }
  return text + (proved.nim ? fmt::format(". The nim-value is {}.", *proved.nim) : ".");
}

std::vector<std::string> proof_in_words(const Proof& proof) {
  if (!proof.rejection.empty())
    return {fmt::format("{}: rejected: {}\n", proof.file, proof.rejection)};
  std::vector<std::string> paragraphs;
  if (const auto& proved = proof.proved) {
    paragraphs.push_back(fmt::format(
        "{}{}\nChecked: {} position{}{}{}.\n", proof.is_new ? "" : proof.file + ": verified\n",
        claims_in_words(*proved), proved->entries, proved->entries == 1 ? "" : "s",
        proved->theorems.empty() ? ", and no theorem is used" : ", and the hypotheses of ",
        fmt::join(proved->theorems, ", ")));
  }
  if (const auto& saved = proof.saved) {
    const std::string unchecked =
        fmt::format(" Its {} positions have not been checked; run sylver verify.", proof.entries);
    paragraphs.push_back(fmt::format(
        "Wrote {}: {}{}.{}\n", saved->on_standard_output ? "the certificate" : proof.file,
        format_bytes(saved->bytes), saved->compressed ? ", compressed with zstd" : "",
        proof.proved ? "" : unchecked));
  }
  if (!proof.strategy.empty()) paragraphs.push_back("\n" + proof.strategy);
  return paragraphs;
}

Json proof_json(const Proof& proof) {
  if (!proof.proved)
    return {{"file", proof.file}, {"verified", false}, {"reason", proof.rejection}};
  const checker::Proved& proved = *proof.proved;
  Json json = {{"file", proof.file},
               {"verified", true},
               {"game", proved.game},
               {"n", proved.game == "classic" ? Json() : Json(proved.bound)},
               {"position", proved.position},
               {"outcome", proved.is_p ? "P" : "N"},
               {"winner", std::string(1, winner_in(proved))},
               {"nim", or_null(proved.nim)},
               {"winning_moves", proved.winning_moves},
               {"moves_complete", proved.moves_complete},
               {"entries", proved.entries},
               {"theorems", proved.theorems}};
  if (const std::string rules = rules_of(proved); !rules.empty()) json["rules"] = rules;
  return json;
}

std::string strategy_in_words(std::string_view text, const checker::Proved& proved,
                              const std::vector<checker::Answer>& answers) {
  return StrategyWriter(text, proved, answers).write();
}

}  // namespace sylver::cli
