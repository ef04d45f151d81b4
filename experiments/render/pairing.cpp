#include "experiments/render/pairing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "sylver/core/errors.hpp"

namespace sylver::cli {
namespace {

/// The answers in one position, by move.
using AnswerMap = std::map<int, checker::Answer>;

/// Turns answers round, so that as many as possible are mutual.
///
/// If y answers x, then x answers y and leaves the same position. For otherwise x would be a sum
/// after y, so y alone would lead from one P-position to another.
void make_mutual(AnswerMap& answers) {
  AnswerMap single = answers;
  while (!single.empty()) {
    std::map<int, int> suitors;
    for (const auto& [move, answer] : single) ++suitors[answer.reply];
    // A move that answers no other can pair only with its own answer, so that pair costs nothing.
    // If there is no such move, the answers form cycles, in which any pair will do.
    const auto has_one_choice = [&](const auto& one) { return !suitors.contains(one.first); };
    const auto found = std::ranges::find_if(single, has_one_choice);
    const checker::Answer taken = (found != single.end() ? found : single.begin())->second;
    single.erase(taken.move);
    if (single.erase(taken.reply) != 0)
      answers[taken.reply] = {taken.line, taken.reply, taken.move, taken.next_line};
  }
}

/// The strategy, by the lines of the certificate.
class AnswersByLine {
 public:
  void add(const checker::Answer& answer) { answers_[answer.line].emplace(answer.move, answer); }

  AnswerMap& at(std::size_t line) { return answers_[line]; }

  /// The lines that play reaches, in the order in which a reader of the table meets them.
  std::vector<std::size_t> pair_from(std::size_t first) {
    std::vector<std::size_t> lines = {first};
    for (std::size_t done = 0; done < lines.size(); ++done) {
      AnswerMap& answers = at(lines[done]);
      if (answers.size() > kMostNumbersInPlay) {
        throw BadInput(fmt::format(
            "--format: a position has {} numbers in play, and a pairing table shows up to {}",
            answers.size(), kMostNumbersInPlay));
      }
      make_mutual(answers);
      for (const auto& [move, answer] : answers) {
        if (answer.reply != 0 && std::ranges::count(lines, answer.next_line) == 0)
          lines.push_back(answer.next_line);
      }
    }
    return lines;
  }

  /// Whether the position on `line` has the pair (2, 3), and only that leads to the one on `end`.
  bool ends_by_2_and_3(std::size_t line, std::size_t end) {
    std::map<int, int> to_end;
    for (const auto& [move, answer] : at(line)) {
      if (answer.next_line == end) to_end[move] = answer.reply;
    }
    return to_end == std::map<int, int>{{2, 3}, {3, 2}};
  }

 private:
  std::map<std::size_t, AnswerMap> answers_;
};

/// If naming 2 and 3 is the one way that play ends, makes that end the last line and says so.
bool put_end_last(std::vector<std::size_t>& lines, AnswersByLine& strategy) {
  const auto end =
      std::ranges::find_if(lines, [&](auto line) { return strategy.at(line).empty(); });
  if (end == lines.begin() || end == lines.end()) return false;
  const auto fits = [&](auto line) { return line == *end || strategy.ends_by_2_and_3(line, *end); };
  if (!std::ranges::all_of(lines, fits)) return false;
  std::rotate(end, end + 1, lines.end());
  return true;
}

Pairing::Position numbered_replies(const AnswerMap& answers,
                                   const std::vector<std::size_t>& lines) {
  Pairing::Position replies;
  for (const auto& [move, answer] : answers) {
    if (answer.reply == 0) {
      replies.push_back({move, 0, 0, false});
      continue;
    }
    const std::size_t next = std::ranges::find(lines, answer.next_line) - lines.begin() + 1;
    replies.push_back({move, answer.reply, next, answers.at(answer.reply).reply == move});
  }
  return replies;
}

}  // namespace

Pairing pairing_of(const Certificate& certificate) {
  if (certificate.entries > kMostPairingPositions) {
    throw BadInput(
        fmt::format("--format: the strategy has {} positions, and a pairing table shows up to {}",
                    certificate.entries, kMostPairingPositions));
  }
  AnswersByLine strategy;
  checker::Options options;
  options.on_answer = [&](const checker::Answer& answer) { strategy.add(answer); };
  Pairing pairing;
  try {
    pairing.proved = checker::check(certificate.text, options);
  } catch (const checker::Rejected& fault) {
    throw CheckFailed(fmt::format("the checker rejects the new certificate, at {}", fault.what()));
  }
  if (!pairing.proved.theorems.empty()) {
    throw BadInput(fmt::format(
        "--format: the strategy rests on a theorem ({}), so no table lists all its answers; try "
        "--explain",
        fmt::join(pairing.proved.theorems, ", ")));
  }
  std::size_t first = pairing.proved.root_line;
  if (!pairing.proved.is_p) {
    const checker::Answer opening = strategy.at(0).at(0);
    if (opening.reply == 0)
      throw BadInput("--format: the player to move has no move and wins, so there is no strategy");
    pairing.opening = opening.reply;
    first = opening.next_line;
  }
  std::vector<std::size_t> lines = strategy.pair_from(first);
  pairing.ends_by_2_and_3 = put_end_last(lines, strategy);
  for (const std::size_t line : lines)
    pairing.positions.push_back(numbered_replies(strategy.at(line), lines));
  return pairing;
}

}  // namespace sylver::cli
