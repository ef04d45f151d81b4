#include "sylver/classic/explain.hpp"

namespace sylver {
namespace {

/// Tells what the theorems say of the moves that are coprime to the gcd, which may be nothing.
std::string about_coprime_moves(const Monoid& position, const Analysis& analysis) {
  const int g = position.gcd();
  if (const std::optional<Theorem> theorem = as_short(position)) {
    const std::string moves =
        (g & (g - 1)) == 0 ? "odd moves" : fmt::format("moves coprime to {}", g);
    if (theorem == Theorem::kHutchings) return "all " + moves + " lose by Hutchings' theorem";
    std::vector<int> reduced = position.generators();
    for (int& x : reduced) x /= g;
    return fmt::format(
        "it is {} times the quiet ender {}, so by the Quiet End theorem the {} above {} lose", g,
        in_braces(reduced), moves, position.frobenius());
  }
  if (!analysis.reason.empty()) return analysis.reason;
  const std::optional<OddMoves>& odd = analysis.odd_moves;
  if (!odd || !odd->winning.empty()) return "";
  if (odd->period == 0) return fmt::format("no odd move up to {} wins", odd->last);
  return fmt::format(
      "no odd move up to {} wins, and by the periodicity theorem no later one does, since the "
      "whole state of the automaton at {} is that at {}",
      odd->last, odd->last, odd->last - odd->period);
}

std::string leaves_p(int move, const Monoid& after) {
  return fmt::format("{} leaves {}, which is P", move, in_braces(after));
}

}  // namespace

std::string explain_deepest(const std::vector<std::vector<int>>& deepest) {
  constexpr std::size_t kMostNamed = 6;
  if (deepest.empty()) return "";
  std::vector<std::string> names;
  for (const auto& position : std::span(deepest).first(std::min(deepest.size(), kMostNamed)))
    names.push_back(in_braces(position));
  return fmt::format(
      "{}{} {}{}", Answer::kDeepestClause,
      deepest.size() == 1 ? "position behind them is" : "positions behind them are",
      fmt::join(names, ", "),
      deepest.size() > kMostNamed ? fmt::format(" and {} more", deepest.size() - kMostNamed) : "");
}

std::string explain_p(const Monoid& position, const Analysis& analysis) {
  if (!analysis.reason.empty()) return analysis.reason;
  if (const std::optional<Theorem> theorem = p_by_theorem(position)) {
    return theorem == Theorem::kPairing
               ? "by the pairing strategy, each move is answered by its mate among (2, 3), (4, 6), "
                 "(4j + 1, 4j + 3) and (8k + 2, 8k + 6)"
               : fmt::format("{} is a prime above 3, so by Hutchings' theorem every move loses",
                             position.gcd());
  }
  return about_coprime_moves(position, analysis) + "; each of the other moves has a winning reply";
}

std::string explain_win(int move, const Monoid& after, const std::string& why) {
  return leaves_p(move, after) + ": " + why;
}

std::string explain_win_by(int move, const Monoid& after, std::string_view method) {
  return fmt::format("{} by {}", leaves_p(move, after), method);
}

std::string explain(const Monoid& position, const Analysis& analysis, const Prover& prover) {
  if (analysis.outcome == Outcome::kP) return explain_p(position, analysis);
  if (analysis.outcome != Outcome::kN) return about_coprime_moves(position, analysis);
  if (!analysis.reason.empty()) return analysis.reason;
  const int move = analysis.winning.front();
  const Monoid after = position.with(move);
  if (after.finite()) {
    const bool by_automaton = analysis.odd_moves && !analysis.odd_moves->winning.empty();
    return explain_win_by(
        move, after,
        by_automaton ? "the automaton of the periodicity theorem" : "exhaustive search");
  }
  const Analysis* option = prover.find(after);
  return explain_win(move, after, explain_p(after, option != nullptr ? *option : analysis));
}

}  // namespace sylver
