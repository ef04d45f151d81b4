#include "sylver/proof/pairing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sylver/proof/hypotheses.hpp"

namespace sylver {
namespace {

/// Turns answers round, so that as many as possible are mutual.
///
/// If y answers x, then x answers y and leaves the same position. For otherwise x would be a sum
/// after y, so y alone would lead from one P-position to another.
void make_mutual(CheckedStrategy::Answers& answers) {
  CheckedStrategy::Answers single = answers;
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

std::string_view text_to_pair(const Certificate& certificate) {
  if (certificate.entries <= Pairing::kMostPositions) return certificate.text;
  throw BadInput(fmt::format("the strategy has {} positions, and a pairing table shows up to {}",
                             certificate.entries, Pairing::kMostPositions));
}

}  // namespace

CheckedStrategy::CheckedStrategy(std::string_view certificate, checker::Options options) {
  options.threads = 1;
  options.on_answer = [&](const checker::Answer& one) { answers[one.line].emplace(one.move, one); };
  proved = checker::check(certificate, options);
}

Pairing::Pairing(const Certificate& certificate, std::size_t most_in_play)
    : CheckedStrategy(text_to_pair(certificate), {}) {
  if (!proved.hypotheses.empty()) {
    throw BadInput(fmt::format(
        "the strategy assumes that {}, so no table lists all its answers; try `explain`",
        hypotheses_in_words(proved.hypotheses)));
  }
  if (!proved.theorems.empty()) {
    throw BadInput(fmt::format(
        "the strategy rests on a theorem ({}), so no table lists all its answers; try `explain`",
        fmt::join(proved.theorems, ", ")));
  }
  if (!proved.is_p) opening = answers.at(0).at(0).reply;
  if (!proved.is_p && opening == 0)
    throw BadInput("the player to move has no move and wins, so there is no strategy");
  lines = {proved.is_p ? proved.root_line : answers.at(0).at(0).next_line};
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows as its positions are paired
  for (std::size_t done = 0; done < lines.size(); ++done)
    pair_up(answers[lines[done]], most_in_play);
  put_end_last();
}

void Pairing::pair_up(Answers& position, std::size_t most_in_play) {
  if (position.size() > most_in_play) {
    throw BadInput(
        fmt::format("a position has {} numbers in play, and a pairing table shows up to {}",
                    position.size(), most_in_play));
  }
  make_mutual(position);
  for (const auto& [move, answer] : position) {
    if (answer.reply != 0 && std::ranges::count(lines, answer.next_line) == 0)
      lines.push_back(answer.next_line);
  }
}

void Pairing::put_end_last() {
  const auto end = std::ranges::find_if(lines, [&](auto line) { return answers[line].empty(); });
  if (end == lines.begin() || end == lines.end()) return;
  ends_by_2_and_3 = std::ranges::all_of(lines, [&](std::size_t line) {
    std::map<int, int> to_end;
    for (const auto& [move, answer] : answers[line]) {
      if (answer.next_line == *end) to_end[move] = answer.reply;
    }
    return line == *end || to_end == std::map<int, int>{{2, 3}, {3, 2}};
  });
  if (ends_by_2_and_3) std::rotate(end, end + 1, lines.end());
}

std::ptrdiff_t Pairing::next(const checker::Answer& answer) const {
  return std::ranges::find(lines, answer.next_line) - lines.begin() + 1;
}

bool Pairing::is_one_way(const checker::Answer& answer) const {
  return answer.reply != 0 && answers.at(answer.line).at(answer.reply).reply != answer.move;
}

bool Pairing::has_one_way_answer() const {
  return std::ranges::any_of(lines, [&](std::size_t line) {
    return std::ranges::any_of(answers.at(line), [&](auto& one) { return is_one_way(one.second); });
  });
}

}  // namespace sylver
