#include "sylver/solve/bounded/known_parts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/container/static_vector.hpp>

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
    const Answer before = own.answer;
    merge(own.answer, part.answer, label);
    credit(own.sources, before, own.answer, part.sources);
    if (is_check && was_complete) own.answer.evidence.trust = Trust::kTwice;
  } else if (is_new || part.answer.known()) {
    require_agreement(own.answer, part.answer, label);
    own = part;
  }
  if (own.answer.known() && !was_complete) spread(position, place->second);
}

/// Notes the P-positions that the part names, and holds all that it says against the others.
void KnownParts::spread(GapSet position, std::size_t place) {
  const Part& part = parts_[place];
  const auto note = [&](GapSet found, bool is_p) {
    if (is_p ? is_listed_as_n(found) || has_p_option(found) : is_known_p(found)) {
      throw CheckFailed(fmt::format("the table for n = {} after {} contradicts an earlier one", n_,
                                    fmt::join(part.moves, " ")));
    }
    if (!is_p) return;
    std::size_t& shown_by = p_positions_.try_emplace(found, place).first->second;
    if (parts_[shown_by].table.empty() && (found == position || !part.table.empty()))
      shown_by = place;
  };
  note(position, part.answer.outcome == Outcome::kP);
  rules_.for_each_option(position, [&](int move, GapSet option) {
    const bool wins = std::ranges::binary_search(part.answer.winning_moves, move);
    if (!wins && !part.answer.moves_complete) return;
    note(option, wins);
    if (part.table.empty()) return;
    Rate& rate = rates_[kind_of(option)];
    rate = {rate.p_positions + (wins ? 1 : 0), rate.positions + 1};
  });
}

// Storing each N-position would take several times the memory of the parts. But a position's
// parents are easily found, since each lacks one of its generators.
const Part* KnownParts::listed_by(GapSet position) const {
  const Part* first = part_at(position);
  if (first != nullptr && (first->table.empty() || !first->answer.known())) first = nullptr;
  boost::container::static_vector<int, kLargestN> moves;
  for (GapSet made = root_; made != position; made = made.with(moves.back()))
    moves.push_back(lsb(made.gaps() & ~position.gaps()));
  for (const int last : moves) {
    GapSet parent = root_;
    for (const int move : moves) parent = move == last ? parent : parent.with(move);
    const Part* part = part_at(parent);
    if (part != nullptr && !part->table.empty() && part->answer.moves_complete &&
        (first == nullptr || part < first) &&
        !std::ranges::binary_search(part->answer.winning_moves, last))
      first = part;
  }
  return first;
}

bool KnownParts::is_listed_as_n(GapSet position) const {
  const Part* own = part_at(position);
  const Part* lister = listed_by(position);
  return (own != nullptr && own->answer.outcome == Outcome::kN) ||
         (lister != nullptr && lister != own);
}

const Part* KnownParts::part_at(GapSet position) const {
  const auto place = places_.find(position);
  return place == places_.end() ? nullptr : &parts_[place->second];
}

bool KnownParts::has_p_option(GapSet position) const {
  bool is_won = false;
  rules_.for_each_option(position, [&](int, GapSet option) { is_won |= is_known_p(option); });
  return is_won;
}

Outcome KnownParts::outcome(GapSet position) const {
  if (is_known_p(position)) return Outcome::kP;
  return is_listed_as_n(position) || has_p_option(position) ? Outcome::kN : Outcome::kUnknown;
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
  if (is_known_p(position)) return 1;
  if (is_listed_as_n(position)) return 0;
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
    if (is_listed_as_n(option)) refuted_lose *= loses;
  });
  const double usual = usual_chance(position);
  if (all_lose == 1 || usual == 0) return usual;
  return usual / (usual + ((1 - usual) * (refuted_lose - all_lose) / (1 - all_lose)));
}

Trust KnownParts::trace(GapSet position, Proof& proof, ByPosition<Trust>& seen) const {
  if (const auto earlier = seen.find(position); earlier != seen.end()) return earlier->second;
  const bool is_p = is_known_p(position);
  const Part* table = is_p ? &parts_[p_positions_.at(position)] : listed_by(position);
  if (table != nullptr && !table->table.empty()) {
    proof.parts.push_back(table);
    return seen[position] = table->answer.evidence.trust;
  }
  const Part* own = part_at(position);
  if (own != nullptr && own->answer.known()) proof.parts.push_back(own);
  if (own != nullptr && own->answer.wins_without_move) return Trust::kCertified;
  return seen[position] = trace_options(position, is_p, proof, seen);
}

Trust KnownParts::trace_options(GapSet position, bool is_p, Proof& proof,
                                ByPosition<Trust>& seen) const {
  // Of several winning moves, the one that was found first stays the proof.
  std::optional<GapSet> won;
  Trust trust = Trust::kCertified;
  rules_.for_each_option(position, [&](int, GapSet option) {
    if (is_p) {
      trust = std::min(trust, trace(option, proof, seen));
    } else if (is_known_p(option) && (!won || p_positions_.at(option) < p_positions_.at(*won))) {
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

KnownParts::Proof KnownParts::proof(GapSet position) const {
  Proof proof;
  ByPosition<Trust> seen;
  proof.trust = trace(position, proof, seen);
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
