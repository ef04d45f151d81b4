#include "experiments/claims/verdicts.hpp"

#include <numeric>

#include "experiments/render/answers.hpp"
#include "sylver/core/units.hpp"

namespace sylver::cli {
namespace {

struct KnownClaim {
  const char *game, *text, *title;
  const char* proof = "";
};

constexpr const char* kByIrreducibles =
    "every game has floor((n-1)/2) moves, since it ends at an irreducible semigroup";

constexpr KnownClaim kKnownClaims[] = {
    {"simplified", "A wins iff n is even", "The talk's conjecture"},
    {"simplified", "for n even: A wins", "Its even half"},
    {"simplified", "for n odd: B wins", "Its odd half"},
    {"simplified", "not (winner = B and winner[n+1] = B)", "Never two B's in a row",
     "if B wins n, then A wins n + 1 by naming n + 1"},
    {"simplified", "not (winner = A and winner[n+1] = A)", "Never two A's in a row"},
    {"simplified", "for n even: some move = n", "Naming n wins for even n"},
    {"simplified", "nim = 0 implies nim[n+2] = 0", "The talk's suggested step"},
    {"simplified", "for n odd: all moves < n/2", "Odd n are won only by small openings"},
    {"simplified", "for n even: some move > n/2", "Even n are won by a large opening"},
    {"knockout", "A wins iff n mod 4 in {0, 3}", "The winner follows n mod 4", kByIrreducibles},
    {"knockout", "nim <= 1", "Every nim-value is 0 or 1", kByIrreducibles},
    {"knockout-strict", "for n odd: some move = 2", "Naming 2 wins for odd n",
     "after 2, every odd number up to n makes n a sum"},
    {"knockout-strict", "B wins iff n in {2, 6, 30, 44}", "B wins only four n"},
};

/// Gives the step of a table that has only every so many n, as `--n 5..401:2` makes it.
int step_of(const ResultTable& table) {
  int step = 0;
  for (const auto& [n, row] : table) step = std::gcd(step, n - table.begin()->first);
  return table.size() < 3 ? 1 : step;
}

/// Whether the claim may be about an n between the two, counting down from `above` in such steps.
bool misses_rows(const Claim& claim, const ResultTable& table, int below, int above, int step = 1) {
  constexpr int kWidestHole = 1000;
  if ((above - below) / step > kWidestHole) return true;
  for (int n = above - step; n > below; n -= step) {
    if (claim.is_about(table, n).value_or(true)) return true;
  }
  return false;
}

ClaimVerdict verdict_on(const Claim& claim, const ResultTable& table, int step) {
  ClaimVerdict verdict{claim};
  bool broken = false;
  bool late_start = false;
  bool skips = false;
  int previous = 1;
  for (const auto& [n, row] : table) {
    const int below = std::exchange(previous, n);
    const bool hole = misses_rows(claim, table, below, n);
    late_start |= hole && !verdict.from;
    broken |= verdict.from && misses_rows(claim, table, below, n, step);
    skips |= hole && verdict.from;
    const std::optional<bool> about = claim.is_about(table, n);
    if (about == false) continue;
    const std::optional<bool> holds = about ? claim.holds_at(table, n) : std::nullopt;
    // A statement can be true of a row of which nothing is known, and that is no evidence.
    if (holds == false) {
      verdict.counterexamples.push_back(n);
    } else if (holds && row.answer.known()) {
      verdict.supporting.push_back(n);
      verdict.from_the_start |= !verdict.from && verdict.undecided.empty() && !late_start;
      verdict.from = verdict.from.value_or(n);
      if (!broken) verdict.up_to = n;
      if (!broken && skips) verdict.step = step;
    } else {
      verdict.undecided.push_back(n);
      broken |= verdict.from.has_value();
    }
  }
  if (!verdict.counterexamples.empty()) verdict.from = verdict.up_to = std::nullopt;
  return verdict;
}

/// Finds the shortest period that fills the last half of the known rows and shows at least three
/// times.
std::optional<Repetition> repetition_in(const std::map<int, int>& values, bool may_rise) {
  constexpr int kLongestPeriod = 500;
  constexpr int kFewestPairs = 8;
  for (int period = 1; period <= kLongestPeriod; ++period) {
    Repetition found{values.begin()->first, period, 0, 0};
    int rows = 0;
    for (auto at = values.rbegin(); at != values.rend(); ++at, ++rows) {
      const auto earlier = values.find(at->first - period);
      if (earlier == values.end()) continue;
      const int rise = at->second - earlier->second;
      if (found.pairs == 0 && may_rise) found.rise = rise;
      if (rise != found.rise) break;
      found.from = earlier->first;
      ++found.pairs;
    }
    const int span = values.rbegin()->first - found.from + 1;
    // Across a hole there may be pairs at only a few places in the period, which proves little.
    if (found.pairs >= kFewestPairs && span >= 3 * period && 2 * rows >= std::ssize(values) &&
        3 * found.pairs >= rows) {
      return found;
    }
  }
  return std::nullopt;
}

std::string in_steps_of(int step) { return step > 1 ? fmt::format(" in steps of {}", step) : ""; }

std::string repetition_in_words(std::string_view column, const Repetition& found, int step) {
  const std::string doubt =
      fmt::format("; but {} of the {} rows from there to n = {} are unknown", found.unknown,
                  ((found.last - found.from) / step) + 1, found.last);
  return fmt::format("{0}: {0}[n+{1}] = {0}[n]{2} from n = {3} on{6}, seen in {4} pairs of rows{5}",
                     column, found.period, found.rise == 0 ? "" : fmt::format(" + {}", found.rise),
                     found.from, found.pairs, found.unknown == 0 ? "" : doubt, in_steps_of(step));
}

std::string shortened(const std::vector<int>& ns) {
  constexpr std::size_t kMostShown = 200;
  if (ns.size() <= kMostShown) return format_runs(ns);
  return fmt::format("{} ... ({} rows in all; --json lists them)",
                     format_runs(std::vector(ns.begin(), ns.begin() + kMostShown)), ns.size());
}

/// Writes a run of every second number as a range with a step, as in "84 98..130:2".
std::string undecided_in_words(const std::vector<int>& ns) {
  constexpr std::size_t kMostParts = 24;
  constexpr std::size_t kShortestRun = 4;
  std::vector<std::string> parts;
  std::size_t first = 0;
  for (std::size_t last = 0; first < ns.size() && parts.size() < kMostParts; first = ++last) {
    const int step = first + 1 < ns.size() ? std::min(ns[first + 1] - ns[first], 2) : 1;
    while (last + 1 < ns.size() && ns[last + 1] == ns[last] + step) ++last;
    if (last + 1 < first + kShortestRun) last = first;
    parts.push_back(first == last
                        ? std::to_string(ns[first])
                        : fmt::format("{}..{}{}", ns[first], ns[last], step == 1 ? "" : ":2"));
  }
  if (first < ns.size())
    parts.push_back(fmt::format("... ({} rows in all; --json lists them)", ns.size()));
  return spaced(parts);
}

/// Gives the proof if the claim is one of the game's theorems, in the same words.
std::string proof_of(const Claim& claim, std::string_view game) {
  const auto* known = std::ranges::find_if(kKnownClaims, [&](const KnownClaim& one) {
    return one.game == game && words_of(lowered(one.text)) == words_of(lowered(claim.text));
  });
  return known == std::end(kKnownClaims) ? "" : known->proof;
}

/// Says what the rows show.
std::string finding_of(const ClaimVerdict& verdict) {
  const std::vector<int>& against = verdict.counterexamples;
  if (!against.empty()) {
    return fmt::format("false: first at n = {}{}", against.front(),
                       against.size() == 1 ? ", the only one in the table"
                                           : "; all in the table: " + shortened(against));
  }
  if (!verdict.up_to) return "untested: no row decides it";
  const auto later =
      verdict.supporting.end() - std::ranges::upper_bound(verdict.supporting, *verdict.up_to);
  const bool says_from = !verdict.from_the_start || verdict.step > 1;
  return fmt::format(
      "holds for n {}up to {}{}{}", says_from ? fmt::format("from {} ", *verdict.from) : "",
      *verdict.up_to, in_steps_of(verdict.step),
      later == 0 ? "" : fmt::format(", and in {} later row{}", later, later == 1 ? "" : "s"));
}

}  // namespace

std::string in_words(const ClaimVerdict& verdict) {
  std::string finding = finding_of(verdict);
  const bool is_false = !verdict.counterexamples.empty();
  if (!verdict.proof.empty()) {
    if (is_false) return finding + "; but this is a theorem, so the table is wrong";
    return fmt::format("a theorem: {}{}", verdict.proof, verdict.up_to ? "; the table agrees" : "");
  }
  if (is_false || !verdict.up_to || verdict.undecided.empty()) return finding;
  return fmt::format("{}; undecided at n = {}", finding, undecided_in_words(verdict.undecided));
}

Verdicts judge(ResultTable table, std::string_view game, const std::vector<Claim>& own_claims,
               bool only_own) {
  const bool from_start = std::ranges::none_of(table, [](const auto& entry) {
    return !entry.second.position.empty() || !entry.second.game.rules.empty();
  });
  std::map<int, int> winners;
  std::map<int, int> nims;
  Verdicts verdicts{.game = std::string(game), .step = step_of(table), .only_own = only_own};
  verdicts.assumptions = assumptions_in(table);
  for (auto& [n, row] : table) {
    row = completed(std::move(row));
    verdicts.assumed += row.answer.assumed() ? 1 : 0;
    if (row.answer.known()) winners[n] = row.winner() == 'A' ? 1 : 0;
    if (row.answer.nim) nims[n] = *row.answer.nim;
  }

  for (const KnownClaim& known : kKnownClaims) {
    if (from_start && !only_own && known.game == game)
      verdicts.claims.push_back(verdict_on(Claim(known.text, known.title), table, verdicts.step));
  }
  for (const Claim& claim : own_claims)
    verdicts.claims.push_back(verdict_on(claim, table, verdicts.step));
  for (ClaimVerdict& verdict : verdicts.claims)
    verdict.proof = from_start ? proof_of(verdict.claim, game) : "";
  for (const auto& [column, values] : {std::pair("winner", &winners), {"nim", &nims}}) {
    if (values->empty()) continue;
    auto& found =
        verdicts.periodicity.emplace_back(column, repetition_in(*values, values == &nims)).second;
    if (!found) continue;
    found->last = table.rbegin()->first;
    found->unknown = ((found->last - found->from) / verdicts.step) + 1 -
                     static_cast<int>(std::distance(values->find(found->from), values->end()));
  }
  return verdicts;
}

std::vector<std::string> Verdicts::periodicity_in_words() const {
  std::vector<std::string> lines;
  for (const auto& [column, found] : periodicity)
    lines.push_back(found ? repetition_in_words(column, *found, step) : column + ": none seen");
  return lines;
}

std::string Verdicts::text() const {
  std::string text;
  for (const ClaimVerdict& verdict : claims) {
    const std::string& title = verdict.claim.title;
    text += fmt::format("{}{}{}\n    {}\n", title, title.empty() ? "" : ": ", verdict.claim.text,
                        in_words(verdict));
  }
  if (!periodicity.empty() && !only_own)
    text +=
        fmt::format("Eventual periodicity\n    {}\n", fmt::join(periodicity_in_words(), "\n    "));
  if (assumed == 0) return text;
  return fmt::format("{}The table has {}{}.\n", text, assumed_note(assumed),
                     after_comma(assumptions));
}

Json Verdicts::json() const {
  Json json = {{"game", game}, {"claims", Json::array()}, {"periodicity", Json::object()}};
  for (const ClaimVerdict& verdict : claims) {
    const std::vector<int>& against = verdict.counterexamples;
    const char* unrefuted = verdict.up_to ? "holds" : "untested";
    json["claims"].push_back(
        {{"title", verdict.claim.title},
         {"claim", verdict.claim.text},
         {"verdict", against.empty() ? unrefuted : "false"},
         {"holds_from", or_null(verdict.from)},
         {"holds_up_to", or_null(verdict.up_to)},
         {"first_counterexample", against.empty() ? Json() : Json(against.front())},
         {"counterexamples", against},
         {"supporting_rows", verdict.supporting.size()},
         {"undecided", verdict.undecided}});
    if (!verdict.proof.empty()) json["claims"].back()["theorem"] = verdict.proof;
    if (verdict.step > 1 && verdict.up_to)
      json["claims"].back()["holds_in_steps_of"] = verdict.step;
  }
  for (const auto& [column, found] : periodicity) {
    Json& entry = json["periodicity"][column];
    if (!found) continue;
    entry = {{"from", found->from},
             {"period", found->period},
             {"rise", found->rise},
             {"pairs", found->pairs},
             {"unknown_rows", found->unknown}};
  }
  if (assumed > 0) json["assumed_rows"] = assumed;
  for (const Premise& premise : assumptions) json["assumptions"].push_back(assuming({&premise, 1}));
  return json;
}

}  // namespace sylver::cli
