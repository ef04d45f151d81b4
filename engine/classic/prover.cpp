#include "sylver/classic/prover.hpp"

namespace sylver {
namespace {

/// The size of an analysis includes its key and its open moves.
constexpr std::uint64_t kBytesPerAnalysis = 768;

/// Moves that can only be refuted, and only for the report, get a sixteenth of the effort.
constexpr int kReportLag = 4;

/// Effort grows with the move in each residue class, so the list of moves stops this far, for each
/// level, past the last one that was within reach.
constexpr int kMovesAhead = 4;

std::size_t size_behind(const Analysis& analysis) {
  return analysis.behind ? analysis.behind->size() : 0;
}

}  // namespace

/// An attempt is one level's work on one position.
class Prover::Attempt {
 public:
  Attempt(Prover& prover, const Monoid& position, Analysis& analysis, Aim aim,
          std::span<const Refutation> known = {})
      : prover_(prover), position_(position), analysis_(analysis), aim_(aim), known_(known) {}

  void run() {
    if (level_ == kFirstLevel) apply_theorems();
    if (done() || analysis_.at_bound ||
        prover_.methods_.try_table(position_, aim_, level_, analysis_))
      return finish();

    const std::optional<int> start = prover_.methods_.automaton_start(position_);
    try_moves_below(start.value_or(Monoid::kLargestGenerator));
    if (start && !done() && odd_moves_lose_below(*start)) run_automaton();
    // While the automaton is too large, search goes on alone.
    if (start && !analysis_.odd_moves) try_moves_below(Monoid::kLargestGenerator);
    finish();
  }

 private:
  [[nodiscard]] bool done() const {
    return analysis_.outcome == Outcome::kP ||
           (!analysis_.winning.empty() && aim_ != Aim::kRootWithAllMoves);
  }

  void finish() {
    analysis_.level = level_;
    if (analysis_.winning.empty() && is_complete(position_, analysis_)) {
      analysis_.outcome = Outcome::kP;
    }
    if (aim_ != Aim::kOption) return;
    analysis_.refuted = {};
    if (done()) analysis_.open = {};
  }

  void apply_theorems() {
    if (const std::optional<Theorem> theorem = p_by_theorem(position_)) {
      analysis_.outcome = Outcome::kP;
      analysis_.refuting = *theorem;
    } else if (const std::optional<int> prime = hutchings_prime(position_)) {
      if (analysis_.winning.empty()) add_winner(*prime, Theorem::kHutchings);
    } else if (const std::optional<Theorem> shortness = as_short(position_)) {
      analysis_.refuting |= *shortness;
    }
  }

  void add_winner(int move, const Evidence& evidence) {
    analysis_.outcome = Outcome::kN;
    analysis_.winning.push_back(move);
    analysis_.evidence |= evidence;
  }

  void add_loser(const Refutation& refutation) {
    analysis_.refuting |= refutation.evidence;
    if (aim_ != Aim::kOption) analysis_.refuted.push_back(refutation);
  }

  void try_moves_below(int bound) {
    std::vector<Analysis::OpenMove>& open = analysis_.open;
    for (std::size_t i = 0; !done() && (i < open.size() || list_next_move(bound));) {
      if (open[i].move >= bound) return;
      if (try_move(open[i])) {
        open.erase(open.begin() + static_cast<std::ptrdiff_t>(i));
      } else {
        ++i;
      }
    }
  }

  bool list_next_move(int bound) {
    const std::int64_t last =
        std::min<std::int64_t>({bound - 1, analysis_.largest_tried + (kMovesAhead * level_),
                                last_candidate(position_, analysis_).value_or(bound)});
    for (; analysis_.next <= last; ++analysis_.next) {
      const int move = analysis_.next;
      if (position_.contains(move) || loses_at_sight(move)) continue;
      const Monoid after = position_.with(move);
      if (const std::optional<Theorem> theorem = n_as_ender(after)) {
        add_loser({move, std::nullopt, *theorem});
      } else if (const auto lost = std::ranges::lower_bound(known_, move, {}, &Refutation::move);
                 lost != known_.end() && lost->move == move) {
        add_loser(*lost);
        analysis_.largest_tried = std::max(analysis_.largest_tried, move);
      } else {
        analysis_.open.push_back({move, level_of(after)});
        ++analysis_.next;
        return true;
      }
    }
    return false;
  }

  bool loses_at_sight(int move) {
    const std::optional<Evidence> why = loses_untried(position_, analysis_, move);
    if (why) analysis_.refuting |= *why;
    return why.has_value();
  }

  /// Returns whether the move is decided.
  bool try_move(Analysis::OpenMove& open) {
    prover_.budget_.stop_if_spent();
    if (!analysis_.winning.empty() && loses_at_sight(open.move)) return true;
    const bool in_reach = open.level <= level_;
    if (in_reach) analysis_.largest_tried = std::max(analysis_.largest_tried, open.move);
    if (!in_reach && aim_ == Aim::kOption) return false;

    const Monoid after = position_.with(open.move);
    if (after.finite()) return in_reach && search(after, open);
    const bool matters =
        may_be_proved_p(after) || may_be_proved_p(position_) || aim_ == Aim::kRootWithAllMoves;
    const Analysis* option = nullptr;
    // With a bound, an option of gcd 2 or 3 may be provisionally P, and its table is soon in reach.
    const bool is_bounded = aim_ != Aim::kOption && prover_.methods_.options().bound_for(after);
    if ((in_reach && matters) || is_bounded) {
      option = prover_.decide(after, level_);
    } else if (aim_ != Aim::kOption) {
      option = prover_.decide(after, std::max(kFirstLevel, level_ - kReportLag));
    }
    if (option == nullptr) return false;
    option->outcome == Outcome::kP ? add_winner(open.move, option->refuting)
                                   : add_loser({open.move, option->winning[0], option->evidence});
    return true;
  }

  bool search(const Monoid& after, Analysis::OpenMove& open) {
    try {
      prover_.methods_.search().is_p(after) ? add_winner(open.move, Method::kSearch)
                                            : add_loser({open.move});
      return true;
    } catch (const OutOfMemory&) {
      prover_.memory_shortage_ = true;
      open.level = kOutOfReach;
      return false;
    }
  }

  [[nodiscard]] bool odd_moves_lose_below(int start) const {
    const auto is_odd = [&](int move) { return move % 2 == 1 && move < start; };
    return analysis_.next >= start && std::ranges::none_of(analysis_.winning, is_odd) &&
           std::ranges::none_of(analysis_.open,
                                [&](const Analysis::OpenMove& open) { return is_odd(open.move); });
  }

  void run_automaton() {
    if (analysis_.odd_moves && analysis_.odd_moves->complete) return;
    std::optional<OddMoves> odd;
    try {
      odd = prover_.methods_.odd_moves(position_, level_);
    } catch (const OutOfMemory&) {
      prover_.memory_shortage_ = true;
    }
    if (!odd) return;
    for (const int move : odd->winning) {
      if (!done() && std::ranges::count(analysis_.winning, move) == 0) {
        add_winner(move, Theorem::kPeriodicity);
      }
    }
    analysis_.odd_moves = std::move(odd);
    analysis_.refuting |= Theorem::kPeriodicity;
    std::erase_if(analysis_.open, [&](const auto& open) { return loses_at_sight(open.move); });
  }

  Prover& prover_;
  const Monoid& position_;
  Analysis& analysis_;
  Aim aim_;
  std::span<const Refutation> known_;
  int level_ = analysis_.level + 1;
};

const Analysis* Prover::decide(const Monoid& position, int level) {
  if (analyses_.size() * kBytesPerAnalysis > methods_.record_bytes()) throw OutOfMemory();
  Analysis& analysis = analyses_[position.generators()];
  while (analysis.outcome == Outcome::kUnknown && analysis.level < level) {
    const std::size_t before = size_behind(analysis);
    Attempt(*this, position, analysis, Aim::kOption).run();
    // What tables leave open is only for the report, and must not crowd out the proof.
    const std::size_t others = listed_behind_ - std::min(before, listed_behind_);
    const std::size_t most = methods_.record_bytes() / kBytesPerAnalysis;
    if (others + size_behind(analysis) > std::min(most, kMostOpenPositions))
      analysis.behind = nullptr;
    listed_behind_ = others + size_behind(analysis);
  }
  return analysis.outcome != Outcome::kUnknown && analysis.level <= level ? &analysis : nullptr;
}

void Prover::analyse(const Monoid& position, bool all_moves, Analysis& analysis,
                     std::span<const Refutation> known) {
  // Earlier positions must leave this one half the room.
  if (analyses_.size() * kBytesPerAnalysis > methods_.record_bytes() / 2) forget();
  const Aim aim = all_moves ? Aim::kRootWithAllMoves : Aim::kRoot;
  analysis.level = methods_.searched_to(methods_.task_for(position, {false, all_moves}))
                       .value_or(analysis.level);
  const auto answered = [&] {
    return analysis.outcome == Outcome::kP || analysis.at_bound ||
           (analysis.outcome == Outcome::kN && (!all_moves || is_complete(position, analysis)));
  };
  while (!answered() && analysis.level < kLastLevel)
    Attempt(*this, position, analysis, aim, known).run();
}

void Prover::list_open(const Monoid& position, const Analysis& analysis,
                       OpenPositions& listed) const {
  if (analysis.outcome != Outcome::kUnknown) return;
  if (analysis.behind) merge(listed, *analysis.behind);
  if (listed.contains(position.generators()) || listed.size() >= kMostOpenPositions) return;
  const OpenPosition own = listed[position.generators()] = as_open(position, analysis);
  for (const int move : own.options) {
    const Monoid option = position.with(move);
    if (const auto found = analyses_.find(option.generators()); found != analyses_.end())
      list_open(option, found->second, listed);
  }
}

OpenPositions Prover::open_behind(const Monoid& position, const Analysis& analysis) const {
  OpenPositions listed;
  list_open(position, analysis, listed);
  // Only the root's options are looked up in the book, yet a deeper line may lead to one of them.
  for (const Refutation& lost : analysis.refuted)
    listed.erase(position.with(lost.move).generators());
  return listed;
}

const Analysis* Prover::find(const Monoid& position) const {
  const auto found = analyses_.find(position.generators());
  return found != analyses_.end() && found->second.outcome != Outcome::kUnknown ? &found->second
                                                                                : nullptr;
}

}  // namespace sylver
