#include "experiments/render/proof_words.hpp"

#include "sylver/proof/checker/text.hpp"
#include "sylver/proof/hypotheses.hpp"
#include "sylver/proof/pairing.hpp"
#include "sylver/results/data_table.hpp"
#include "sylver/results/record.hpp"
#include "sylver/semigroup/monoid.hpp"
#include "sylver/text/variant.hpp"

namespace sylver::cli {
namespace {

/// In classic, A is the player to move.
char winner_in(const checker::Proved& proved) {
  return winner_of(proved.is_p ? Outcome::kP : Outcome::kN,
                   proved.game == "classic" ? 0 : proved.position.size());
}

std::string rules_of(const checker::Proved& proved) {
  std::vector<std::string> parts;
  if (proved.misere) parts.emplace_back("misere");
  if (proved.allowed) parts.push_back("allowed:" + format_runs(widened(*proved.allowed), ","));
  if (!proved.forbidden.empty())
    parts.push_back("forbid:" + format_runs(widened(proved.forbidden), ","));
  return spaced(parts);
}

/// Tells what a theorem step says of the moves that the strategy does not list. Any other line
/// gives nothing.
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

class StrategyWriter : CheckedStrategy {
 public:
  StrategyWriter(std::string_view text, const checker::Options& options)
      : CheckedStrategy(text, options) {
    checker::Reader reader(text);
    for (checker::Line line = reader.next(); !line.words.empty(); line = reader.next()) {
      if (line.words == "value") line.numbers.erase(line.numbers.begin());
      if (const std::string step = step_in_words(line); !step.empty()) {
        const auto first = line.numbers.begin() + (line.words == "periodicity" ? 2 : 0);
        steps_[Monoid({first, line.numbers.end()}).generators()] = step;
      }
      lines_[line.number] = std::move(line);
    }
  }

  std::string write() {
    const char winner = winner_in(proved);
    const char loser = winner == 'A' ? 'B' : 'A';
    std::string text;
    if (proved.is_p) {
      text = fmt::format("{} has to move in position {}.\n", loser, number_of(proved.root_line));
    } else if (answers.contains(0)) {
      const checker::Answer& opening = answers[0].begin()->second;
      if (opening.reply == 0) return fmt::format("{} has no move, and wins.\n", winner);
      text = fmt::format("{} names {}, which leaves position {}.\n", winner, opening.reply,
                         number_of(opening.next_line));
    } else {
      return "The certificate names no winning move.\n";
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows as its positions are described
    for (std::size_t done = 0; done < order_.size(); ++done) text += describe(order_[done], loser);
    return text;
  }

 private:
  std::size_t number_of(std::size_t line) {
    if (std::ranges::count(order_, line) == 0) order_.push_back(line);
    return std::ranges::find(order_, line) - order_.begin() + 1;
  }

  std::string describe(std::size_t line, char loser) {
    const std::vector<int>& named = lines_[line].numbers;
    std::string text = fmt::format("\nPosition {}, {}:\n", number_of(line),
                                   named.empty() ? "the start" : "as after " + in_braces(named));
    for (const auto& [move, answer] : answers[line]) {
      text += fmt::format("  if {} names {}, ", loser, move);
      if (answer.reply == 0) {
        text += proved.misere ? "no move is left, which wins\n"
                              : "that leaves an ender, which is won\n";
      } else if (lines_[answer.next_line].words == "repeating") {
        text += fmt::format("name {}, which leaves a shift of {}\n", answer.reply,
                            in_braces(lines_[answer.next_line].numbers));
      } else {
        text += fmt::format("name {} (position {})\n", answer.reply, number_of(answer.next_line));
      }
    }
    const std::vector<int> generators = Monoid(named).generators();
    if (proved.hypotheses.contains(generators))
      return text + "  it is P by hypothesis, and the certificate has no strategy for it\n";
    const auto step = steps_.find(generators);
    if (step != steps_.end()) return text + "  " + step->second + "\n";
    if (!answers[line].empty()) return text;
    const char* end = proved.game.starts_with("knockout") ? "has to make n a sum" : "has no move";
    return text + fmt::format("  {} {}, and loses\n", loser,
                              proved.game == "classic" ? "has to name 1" : end);
  }

  std::map<std::size_t, checker::Line> lines_;
  std::map<std::vector<int>, std::string> steps_;
  std::vector<std::size_t> order_;  ///< These lines have been given a number.
};

Json claims_json(const checker::Proved& proved) {
  return {{"outcome", proved.is_p ? "P" : "N"},
          {"winner", std::string(1, winner_in(proved))},
          {"nim", or_null(proved.nim)},
          {"winning_moves", proved.winning_moves},
          {"moves_complete", proved.moves_complete}};
}

/// Moves the claims under a key of their own, so that a program that knows nothing of hypotheses
/// finds nothing proved.
void make_conditional(Json& json, const checker::Proved& proved) {
  json.update({{"verified", false},
               {"outcome", "unknown"},
               {"winner", "unknown"},
               {"nim", nullptr},
               {"winning_moves", Json::array()},
               {"moves_complete", false},
               {"reason", "the certificate assumes that " + hypotheses_in_words(proved.hypotheses)},
               {"hypotheses", proved.hypotheses},
               {"conditional", claims_json(proved)}});
}

std::string check_in_words(const Proof& proof, const checker::Proved& proved) {
  const bool conditional = !proved.hypotheses.empty();
  const std::string verdict = conditional ? ": conditional\n" : ": verified\n";
  return fmt::format(
      "{}{}\n{}Checked: {} position{}{}{}.\n", proof.is_new ? "" : proof.file + verdict,
      claims_in_words(proved),
      conditional ? "That condition is assumed and not proved, so the outcome stays unknown.\n"
                  : "",
      proved.entries, proved.entries == 1 ? "" : "s",
      proved.theorems.empty() ? ", and no theorem is used" : ", and the hypotheses of ",
      fmt::join(proved.theorems, ", "));
}

}  // namespace

std::string claims_in_words(const checker::Proved& proved) {
  const std::string start = proved.hypotheses.empty()
                                ? "In"
                                : "If " + hypotheses_in_words(proved.hypotheses) + ", then in";
  std::string text = proved.game == "classic"
                         ? fmt::format("{} classic {}, the player to move {}", start,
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
  if (proof.proved) paragraphs.push_back(check_in_words(proof, *proof.proved));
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
               {"position", proved.position}};
  json.update(claims_json(proved));
  json.update({{"entries", proved.entries}, {"theorems", proved.theorems}});
  if (!proved.hypotheses.empty()) make_conditional(json, proved);
  if (const std::string rules = rules_of(proved); !rules.empty()) json["rules"] = rules;
  return json;
}

std::string strategy_in_words(std::string_view certificate, const checker::Options& options) {
  return StrategyWriter(certificate, options).write();
}

}  // namespace sylver::cli
