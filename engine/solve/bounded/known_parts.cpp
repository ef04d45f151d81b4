#include "sylver/solve/bounded/known_parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/core/infer.hpp"

namespace sylver {
namespace {

/// `sylver statistics` finds about these shares of P-positions among the openings of simplified.
/// They are for an even and an odd genus, first with a member up to n/3, and then without. They
/// only order the work.
constexpr std::array kUsualRates = {0.04, 0.04, 0.01, 0.13};
/// Under other rules nothing is known of the parity until the parts show it.
constexpr double kUnknownRate = 0.06;
/// Those rates count for as much as this many positions that are met.
constexpr double kWeightOfRates = 50;

}  // namespace

bool has_use_for_parts(const GameModel& game, int n, const Answer& row) {
  return game.traits().has_tablebase && n <= kLargestN &&
         (!row.moves_complete || row.evidence.methods.has(Method::kOpenings));
}

KnownParts::KnownParts(const TableSpec& row) : n_(row.n), root_(row.root), rules_(row.rules()) {
  const bool is_usual = row.variant == GapRules() && !row.n_stays_a_gap;
  for (std::size_t kind = 0; kind < rates_.size(); ++kind)
    rates_[kind] = {kWeightOfRates * (is_usual ? kUsualRates[kind] : kUnknownRate), kWeightOfRates};
}

GapSet KnownParts::after(Moves moves) const {
  GapSet position = root_;
  for (const int move : moves) {
    if (move < 2 || move > n_) throw DamagedFile(fmt::format("n = {} has no move {}", n_, move));
    position = position.with(move);
  }
  return position;
}

void KnownParts::add(const Part& part, bool is_check) {
  const GapSet position = after(part.moves);
  const auto [place, is_new] = places_.try_emplace(position, parts_.size());
  if (is_new) parts_.emplace_back();
  Part& own = parts_[place->second];
  const bool was_complete = own.answer.moves_complete;
  const bool was_computed = own.answer.known() && !own.table.empty();
  const std::string label = fmt::format("n = {} after {}", n_, fmt::join(part.moves, " "));
  if (was_computed || (own.answer.known() && part.table.empty())) {
    merge(own.answer, part.answer, label);
    if (is_check && was_complete) own.answer.evidence.trust = Trust::kTwice;
  } else if (is_new || part.answer.known()) {
    require_agreement(own.answer, part.answer, label);
    own = part;
  }
  if (own.answer.known() && !was_complete) spread(position, place->second);
}

void KnownParts::spread(GapSet position, std::size_t part) {
  const Answer& answer = parts_[part].answer;
  const bool is_computed = !parts_[part].table.empty();
  record(position, {answer.outcome == Outcome::kP, part});
  rules_.for_each_option(position, [&](int move, GapSet option) {
    const bool wins = std::ranges::binary_search(answer.winning_moves, move);
    if (!wins && !answer.moves_complete) return;
    // What a part has drawn from its options must not be taken for the proof of those.
    if (!is_computed && outcome(option) == (wins ? Outcome::kP : Outcome::kN)) return;
    if (is_computed && !verdicts_.contains(option)) {
      Rate& rate = rates_[kind_of(option)];
      rate = {rate.p_positions + (wins ? 1 : 0), rate.positions + 1};
    }
    record(option, {wins, part});
  });
}

void KnownParts::record(GapSet position, Verdict verdict) {
  const bool is_refuted = verdict.is_p && outcome(position) == Outcome::kN;
  Verdict& own = verdicts_.try_emplace(position, verdict).first->second;
  if (is_refuted || own.is_p != verdict.is_p) {
    throw CheckFailed(fmt::format("the table for n = {} after {} contradicts an earlier one", n_,
                                  fmt::join(parts_[verdict.part].moves, " ")));
  }
  if (is_hearsay(position, own)) own = verdict;
}

/// Whether the verdict is only implied by a part that was drawn from its options.
bool KnownParts::is_hearsay(GapSet position, Verdict verdict) const {
  const Part& part = parts_[verdict.part];
  return part.table.empty() && part_at(position) != &part;
}

const Part* KnownParts::part_at(GapSet position) const {
  const auto place = places_.find(position);
  return place == places_.end() ? nullptr : &parts_[place->second];
}

bool KnownParts::is_known_p(GapSet position) const {
  const auto verdict = verdicts_.find(position);
  return verdict != verdicts_.end() && verdict->second.is_p;
}

Outcome KnownParts::outcome(GapSet position) const {
  if (const auto verdict = verdicts_.find(position); verdict != verdicts_.end())
    return verdict->second.is_p ? Outcome::kP : Outcome::kN;
  bool is_won = false;
  rules_.for_each_option(position, [&](int, GapSet option) { is_won |= is_known_p(option); });
  return is_won ? Outcome::kN : Outcome::kUnknown;
}

Answer KnownParts::about(GapSet position) const {
  if (const Part* part = part_at(position); part != nullptr && part->answer.known())
    return part->answer;
  Answer answer{.outcome = outcome(position), .evidence = Method::kOpenings};
  rules_.for_each_option(position, [&](int move, GapSet option) {
    if (is_known_p(option)) answer.winning_moves.push_back(move);
  });
  return answer;
}

bool KnownParts::conclude(const std::vector<int>& moves) {
  const GapSet position = after(moves);
  if (outcome(position) != Outcome::kUnknown) return true;
  Answer refutations;
  std::vector<int> options;
  rules_.for_each_option(position, [&](int move, GapSet option) {
    options.push_back(move);
    if (outcome(option) == Outcome::kN) refutations.refute({move});
  });
  std::optional<Answer> whole = infer_from_all(refutations, options, rules_.misere);
  if (whole) add({moves, std::move(*whole)});
  return whole.has_value();
}

std::size_t KnownParts::kind_of(GapSet position) const {
  return (3 * position.multiplicity() > n_ ? 2 : 0) + (position.genus() % 2);
}

double KnownParts::usual_chance(GapSet position) const {
  if (const auto verdict = verdicts_.find(position); verdict != verdicts_.end())
    return verdict->second.is_p ? 1 : 0;
  const Rate& rate = rates_[kind_of(position)];
  return rate.p_positions / rate.positions;
}

// This is Bayes' rule. An N-position has a winning move, so each refuted move counts against it.
double KnownParts::chance(GapSet position) const {
  double refuted_lose = 1;
  double all_lose = 1;
  rules_.for_each_option(position, [&](int, GapSet option) {
    const Rate& rate = rates_[kind_of(option)];
    const double loses = 1 - (rate.p_positions / rate.positions);
    all_lose *= loses;
    if (verdicts_.contains(option)) refuted_lose *= loses;
  });
  const double usual = usual_chance(position);
  if (all_lose == 1 || usual == 0) return usual;
  return usual / (usual + ((1 - usual) * (refuted_lose - all_lose) / (1 - all_lose)));
}

Trust KnownParts::trace(GapSet position, Proof& proof, ByPosition<Trust>& seen) const {
  if (const auto earlier = seen.find(position); earlier != seen.end()) return earlier->second;
  const auto verdict = verdicts_.find(position);
  if (verdict == verdicts_.end() || is_hearsay(position, verdict->second))
    return seen[position] = trace_options(position, false, proof, seen);
  const Part& part = parts_[verdict->second.part];
  proof.parts.push_back(&part);
  if (!part.table.empty()) return seen[position] = part.answer.evidence.trust;
  if (part.answer.wins_without_move) return Trust::kCertified;
  return seen[position] = trace_options(position, verdict->second.is_p, proof, seen);
}

Trust KnownParts::trace_options(GapSet position, bool is_p, Proof& proof,
                                ByPosition<Trust>& seen) const {
  // Of several winning moves, the one that was found first stays the proof.
  std::optional<GapSet> won;
  Trust trust = Trust::kCertified;
  rules_.for_each_option(position, [&](int, GapSet option) {
    if (is_p) {
      trust = std::min(trust, trace(option, proof, seen));
    } else if (is_known_p(option) &&
               (!won || verdicts_.at(option).part < verdicts_.at(*won).part)) {
      won = option;
    }
  });
  if (is_p) return trust;
  proof.is_whole &= won.has_value();
  return won ? trace(*won, proof, seen) : Trust::kOnce;
}

KnownParts::Proof KnownParts::proof(const Answer& row) const {
  Proof proof{.is_whole = row.known()};
  ByPosition<Trust> seen;
  if (row.outcome == Outcome::kP) proof.trust = trace_options(root_, true, proof, seen);
  for (const int move : narrowed(row.winning_moves)) {
    const GapSet option = after({&move, 1});
    proof.is_whole &= is_known_p(option);
    if (is_known_p(option)) proof.trust = std::min(proof.trust, trace(option, proof, seen));
  }
  // The moves of a complete list are proved by the refutation of all others too.
  proof.is_whole &= row.outcome == Outcome::kP || !row.moves_complete;
  sort_distinct(proof.parts);
  return proof;
}

std::vector<Part> KnownParts::to_store(const Answer& row) const {
  const std::vector<const Part*> needed = proof(row).parts;
  std::vector<Part> stored;
  Proof unused;
  ByPosition<Trust> seen;
  for (const Part& part : parts_) {
    const bool is_needed = std::ranges::binary_search(needed, &part);
    const bool is_follower = !part.table.empty() && part.table.size() < part.moves.size();
    if (row.known() && !is_needed && is_follower) continue;
    Part& copy = stored.emplace_back(part);
    copy.needed = is_needed;
    if (part.table.empty())
      copy.answer.evidence.trust = std::min(trace(after(part.moves), unused, seen), Trust::kTwice);
  }
  return stored;
}

}  // namespace sylver
