#include "sylver/proof/certify_classic.hpp"

#include <fmt/format.h>

#include <set>

#include "sylver/games/classic.hpp"
#include "sylver/proof/checker/checker.hpp"
#include "sylver/proof/hypotheses.hpp"
#include "sylver/proof/small_classic.hpp"
#include "sylver/proof/strategy.hpp"

namespace sylver {
namespace {

/// An entry takes this much for a monoid's two arrays, its place in the strategy, its duties and
/// its line.
constexpr std::size_t kClassicEntryBytes = 1024;
/// An entry of SmallClassic has no arrays.
constexpr std::size_t kSmallEntryBytes = 320;

/// Raises the odd members by an even number. Sums of two of them must not matter.
Monoid with_odd_raised(const Monoid& position, int rise) {
  std::vector<int> numbers = position.generators();
  for (int& x : numbers) x += x % 2 * rise;
  return Monoid(std::move(numbers));
}

class ClassicCertifier {
 public:
  ClassicCertifier(Portfolio& methods, Prover& prover, const Budget& budget,
                   std::uint64_t most_bytes)
      : methods_(methods),
        finite_(methods.search()),
        prover_(prover),
        budget_(budget),
        most_bytes_(most_bytes) {}

  Certificate run(const Monoid& root, const Answer& claimed) {
    if (root.finite()) {
      cover_gaps(root);
      return finish(root, claimed);
    }
    cover_generators(root);
    if (claimed.outcome == Outcome::kP) {
      require_p(root);
    } else {
      const std::vector<int> winning = narrowed(claimed.winning_moves);
      for (const int move : winning) require_p(root.with(move));
      if (claimed.moves_complete) add_step(root, winning);
    }
    return finish(root, claimed);
  }

  /// Certifies the provisional outcome of an undecided root.
  Certificate run_provisional(const Monoid& root, const Answer& solved, const OpenPositions& open) {
    const Provisional& provisional = solved.provisional;
    Provisionals provisionals(open, provisional.searched_to.value_or(kEndless));
    Answer claimed{.outcome = provisional.outcome};
    if (provisional.move) claimed.winning_moves = {*provisional.move};
    cover_generators(root);
    require_provisional_p(provisional.move ? root.with(*provisional.move) : root, open,
                          provisionals);
    if (hypotheses_.contains(root.generators()))
      throw TooLarge("a certificate would have just that as its hypothesis");
    for (const std::vector<int>& position : hypotheses_)
      writer_.add_step_line("hypothesis", position);

    Certificate certificate = finish(root, claimed);
    certificate.claimed = solved;
    certificate.left_out = "it assumes that " + hypotheses_in_words(hypotheses_);
    return certificate;
  }

 private:
  Certificate finish(const Monoid& root, const Answer& claimed) {
    if (bound_ <= SmallClassic::kLargestGap) {
      gather<SmallClassic>(root, claimed, SmallClassic::position_of, SmallClassic::monoid_of,
                           kSmallEntryBytes);
    } else {
      gather<Classic>(root, claimed, std::identity(), std::identity(), kClassicEntryBytes);
    }
    return writer_.finish({Classic::kName, bound_, root.generators()}, claimed);
  }

  /// Writes the finite entries. They are the same in either form of the game.
  template <Rules G>
  void gather(const Monoid& root, const Answer& claimed, const auto& position_of,
              const auto& monoid_of, std::size_t entry_bytes) {
    const auto has_value = [&](const typename G::Position& position, int value) {
      const Monoid& monoid = monoid_of(position);
      return claimed.nim > 0 ? finite_.nim(monoid) == value : finite_.is_p(monoid);
    };
    Strategy<G> strategy(G(), has_value, budget_, most_bytes_, entry_bytes);
    if (root.finite()) require_claims(strategy, G(), position_of(root), claimed);
    for (const auto& [position, outcome] : needed_) {
      outcome == Outcome::kP ? strategy.require(position_of(position), 0)
                             : strategy.refute(position_of(position));
    }
    strategy.complete([&](const typename G::Position& position, int value) {
      const Monoid& monoid = monoid_of(position);
      cover_gaps(monoid);
      writer_.add_entry(value, monoid.generators());
    });
  }

  /// Leaves a finite position to the strategy.
  void need(const Monoid& position, Outcome outcome) {
    if (seen_.insert(position.generators()).second) needed_.emplace_back(position, outcome);
  }

  void cover(std::int64_t number, const Monoid& position) {
    if (number > checker::kLargestBound) {
      throw TooLarge(
          fmt::format("the step at {} cannot be checked: it needs the numbers up to {}, "
                      "and a certificate holds those up to {}",
                      in_braces(position), number, checker::kLargestBound));
    }
    bound_ = std::max(bound_, static_cast<int>(number));
  }
  void cover_generators(const Monoid& position) {
    if (position.gcd() != 0) cover(position.generators().back(), position);
  }
  /// Raises the bound, since the checker has to see a full run of members past the last gap.
  void cover_gaps(const Monoid& position) {
    cover((position.gcd() * std::max<std::int64_t>(position.frobenius(), 0)) +
              position.generators()[0],
          position);
  }

  void require_p(const Monoid& position) {
    if (position.finite()) {
      cover_gaps(position);
      return need(position, Outcome::kP);
    }
    if (!seen_.insert(position.generators()).second) return;
    writer_.add_entry(0, position.generators());
    if (const std::optional<Theorem> theorem = p_by_theorem(position)) {
      cover_generators(position);
      writer_.add_step_line(theorem == Theorem::kPairing ? "pairing" : "hutchings",
                            position.generators());
    } else {
      add_step(position, {});
    }
  }

  /// The position becomes a hypothesis, unless a theorem rules out all its late moves.
  void require_provisional_p(const Monoid& position, const OpenPositions& open,
                             Provisionals& provisionals) {
    if (!seen_.insert(position.generators()).second) return;
    const OpenPosition& own = open.at(position.generators());
    if (own.tried_to != kEndless) {
      cover_generators(position);
      hypotheses_.insert(position.generators());
      return;
    }
    for (const int move : own.options) {
      const Monoid option = position.with(move);
      require_provisional_p(option.with(provisionals.assumed(option).move.value()), open,
                            provisionals);
    }
    writer_.add_entry(0, position.generators());
    add_step(position, {}, own.options);
  }

  /// Shows that the position is N.
  void refute(const Monoid& position) {
    cover_generators(position);
    if (position.finite()) {
      cover_gaps(position);
      if (!n_as_ender(position)) need(position, Outcome::kN);
      return;
    }
    const Analysis* known = prover_.find(position);
    Analysis fresh;
    if (known == nullptr) prover_.analyse(position, false, fresh);
    const std::vector<int> winning = (known != nullptr ? *known : fresh).winning;
    if (winning.empty()) throw OutOfMemory();
    require_p(position.with(winning.front()));
  }

  /// Shows that no move but the `winning` ones wins. The `answered` ones have their replies
  /// already.
  void add_step(const Monoid& position, const std::vector<int>& winning,
                const std::vector<int>& answered = {}) {
    cover_gaps(position);
    const int g = position.gcd();
    const bool quiet = as_short(position) == Theorem::kQuietEnd;
    int last_coprime = static_cast<int>(position.frobenius());
    if (quiet) {
      writer_.add_step_line("quiet-end", position.generators());
    } else {
      last_coprime = add_periodicity(position, winning) - 2;
    }
    for (int move = 2; move <= std::max<std::int64_t>(g * position.frobenius(), last_coprime);
         ++move) {
      budget_.stop_if_spent();
      const bool ruled_out = move > last_coprime || (quiet && position.contains(move * g));
      if (position.contains(move) || (move % g != 0 && ruled_out) ||
          std::ranges::binary_search(winning, move) || std::ranges::binary_search(answered, move)) {
        continue;
      }
      // A winning move answers every move that it makes a sum.
      const auto answers = [&](int won) { return position.with(won).contains(move); };
      std::ranges::any_of(winning, answers) ? cover(move, position) : refute(position.with(move));
    }
  }

  /// Writes the step, and returns its start. From there on, the odd moves are answered by the
  /// P-positions of one period and their shifts.
  int add_periodicity(const Monoid& position, const std::vector<int>& winning) {
    const int span = (2 * std::max(static_cast<int>(position.frobenius()), 0)) + 2;
    const auto odd =
        std::find_if(winning.rbegin(), winning.rend(), [](int x) { return x % 2 == 1; });
    // An odd winning move makes every large enough move a sum, and so answers it.
    int start = odd == winning.rend() ? 0 : *odd + span;
    int length = 2;
    if (odd == winning.rend()) {
      const OddMoves moves = methods_.odd_moves(position).value();
      length = moves.period;
      start = moves.last - length;
    }
    const std::int64_t horizon = start + (2 * span) + (2 * std::int64_t{length});
    cover(horizon + span + position.generators()[0], position);

    std::vector<Monoid> repeating;
    std::set<std::vector<int>> listed;
    const auto answer = [&](const Monoid& lost) {
      const Monoid p = first_p_option(lost);
      const int past = least_prime_to(p, 2) - start;
      if (past < 0) return require_p(p);
      const Monoid shifted = with_odd_raised(p, (past % length) - past);
      if (listed.insert(shifted.generators()).second) repeating.push_back(shifted);
    };
    for (int move = start; move < horizon; move += 2) answer(position.with(move));
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (std::size_t i = 0; i < repeating.size(); ++i) {
      for (int rise = 0; least_prime_to(repeating[i], 2) + rise < horizon; rise += length) {
        Classic::for_each_option(with_odd_raised(repeating[i], rise),
                                 [&](int, const Monoid& after) { answer(after); });
      }
    }

    writer_.add_step_line(fmt::format("periodicity {} {}", start, length), position.generators());
    for (const std::vector<int>& numbers : listed) writer_.add_step_line("repeating", numbers);
    return start;
  }

  /// Odd replies come first. Where a small one wins, the automaton has not followed the even ones,
  /// and they may have another period.
  Monoid first_p_option(const Monoid& position) {
    for (const int first : {3, 2}) {
      for (int reply = first; reply <= position.frobenius(); reply += 2) {
        if (position.contains(reply)) continue;
        if (Monoid after = position.with(reply); finite_.is_p(after)) return after;
      }
    }
    throw CheckFailed("the automaton and search disagree on " + in_braces(position));
  }

  Portfolio& methods_;
  FiniteSolver& finite_;
  Prover& prover_;
  const Budget& budget_;
  std::uint64_t most_bytes_;
  std::vector<std::pair<Monoid, Outcome>> needed_;
  CertificateWriter writer_;
  std::set<std::vector<int>> seen_;  ///< These positions have been written, or are needed.
  std::set<std::vector<int>> hypotheses_;
  int bound_ = 2;
};

}  // namespace

Certificate certify_classic(const Monoid& position, Answer solved, Portfolio& methods,
                            Prover& prover, const Budget& budget, std::uint64_t most_bytes,
                            const OpenPositions& open) {
  if (!solved.known()) {
    return ClassicCertifier(methods, prover, budget, most_bytes)
        .run_provisional(position, solved, open);
  }
  std::string left_out;
  if (!position.finite() && solved.outcome == Outcome::kN) {
    const bool has_step = position.gcd() == 2 || (position.gcd() == 3 && as_short(position));
    if (solved.moves_complete && !has_step) {
      solved.moves_complete = false;
      left_out = fmt::format("that no other move wins cannot be checked when the gcd is {}",
                             position.gcd());
    }
    if (std::exchange(solved.nim, std::nullopt)) {
      left_out += left_out.empty() ? "" : "; ";
      left_out += "the nim-value of an infinite N-position cannot be checked";
    }
  }
  Certificate certificate =
      ClassicCertifier(methods, prover, budget, most_bytes).run(position, solved);
  certificate.left_out = left_out;
  return certificate;
}

}  // namespace sylver
