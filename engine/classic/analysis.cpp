#include "sylver/classic/analysis.hpp"

#include <numeric>

namespace sylver {

std::optional<Evidence> loses_untried(const Monoid& position, const Analysis& analysis, int move) {
  const int g = position.gcd();
  if (std::gcd(move, g) == 1) {
    const std::optional<Theorem> theorem = as_short(position);
    if (theorem && position.contains(std::int64_t{move} * g)) return *theorem;
    const std::optional<OddMoves>& odd = analysis.odd_moves;
    if (odd && move >= periodicity_start(position) && (odd->complete || move <= odd->last)) {
      return Theorem::kPeriodicity;
    }
  }
  // A winning move that makes this one a sum also answers it.
  for (const int winner : analysis.winning) {
    if (position.with(winner).contains(move)) return Evidence();
  }
  return std::nullopt;
}

std::optional<std::int64_t> last_candidate(const Monoid& position, const Analysis& analysis) {
  std::vector<Monoid> won;
  for (const int winner : analysis.winning) won.push_back(position.with(winner));
  // The last multiple of `divisor` that some winning move leaves a gap.
  const auto last_gap = [&](int divisor) -> std::optional<std::int64_t> {
    for (const Monoid& after : won) {
      if (divisor % after.gcd() == 0) return after.gcd() * after.frobenius();
    }
    return std::nullopt;
  };

  const int g = position.gcd();
  std::int64_t last = g * position.frobenius();
  if (analysis.odd_moves && analysis.odd_moves->complete) {
    return std::max<std::int64_t>(last, periodicity_start(position) - 1);
  }
  if (const auto bound = last_gap(1)) return bound;
  if (!as_short(position)) return std::nullopt;
  // That leaves the moves that share a prime with g without being its multiples.
  last = std::max<std::int64_t>(last, g);
  for (int p = 2, rest = g; rest > 1; ++p) {
    if (p > rest / p) p = rest;
    if (rest % p != 0) continue;
    while (rest % p == 0) rest /= p;
    if (p == g) break;
    const auto bound = last_gap(p);
    if (!bound) return std::nullopt;
    last = std::max(last, *bound);
  }
  return last;
}

bool is_complete(const Monoid& position, const Analysis& analysis) {
  if (!analysis.open.empty()) return false;
  const std::optional<std::int64_t> last = last_candidate(position, analysis);
  return last && analysis.next > *last;
}

Answer answer_of(const Monoid& position, const Analysis& analysis, bool all_moves) {
  Answer answer{.outcome = analysis.outcome,
                .winning_moves = widened(analysis.winning),
                .evidence = analysis.evidence};
  std::ranges::sort(answer.winning_moves);
  if (answer.outcome == Outcome::kP) answer.nim = 0;
  answer.moves_complete = answer.outcome == Outcome::kP ||
                          (answer.known() && all_moves && is_complete(position, analysis));
  if (answer.outcome != Outcome::kN || answer.moves_complete) answer.evidence |= analysis.refuting;
  if (answer.moves_complete || (answer.known() && !all_moves)) return answer;

  MovesLeft& left = answer.left;
  for (const Analysis::OpenMove& open : analysis.open) left.open.push_back(open.move);
  for (const Refutation& lost : analysis.refuted) answer.refute(lost);
  left.last_candidate = last_candidate(position, analysis);
  if (analysis.next <= left.last_candidate.value_or(kEndless)) {
    left.unexamined_from =
        std::max(analysis.next, analysis.odd_moves ? analysis.odd_moves->last + 2 : 0);
  }
  return answer;
}

OpenPosition as_open(const Monoid& position, const Analysis& analysis) {
  const int g = position.gcd();
  OpenPosition open = {
      kEndless, {}, g <= 3 && analysis.next > g * position.frobenius(), analysis.refuting};
  if (const auto last = last_candidate(position, analysis); !last || analysis.next <= *last)
    open.tried_to = std::max(analysis.next - 1, analysis.odd_moves ? analysis.odd_moves->last : 0);
  for (const Analysis::OpenMove& move : analysis.open) {
    if (std::gcd(move.move, g) > 1) {
      open.options.push_back(move.move);
    } else {
      open.tried_to = std::min(open.tried_to, move.move - 1);
    }
  }
  return open;
}

bool may_be_proved_p(const Monoid& position) {
  return position.gcd() == 2 || (position.gcd() == 3 && as_short(position)) ||
         p_by_theorem(position);
}

}  // namespace sylver
