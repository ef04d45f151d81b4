#include "experiments/report/findings.hpp"

#include <set>
#include <utility>

#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

using Sentences = std::vector<std::string>;
using RowTest = std::function<bool(const TableRow&)>;

constexpr std::size_t kLongestListed = 24;
constexpr std::size_t kFewListed = 8;

constexpr std::array<Definition, 8> kDefinitions = {{
    {"simplified",
     "A move names a number of {2, ..., n} that is not a sum. Whoever has no move loses."},
    {"knockout",
     "A move names a number of {2, ..., n} that has not been named, even if it is a sum. Whoever "
     "makes n a sum loses."},
    {"knockout-strict",
     "A move names a number of {2, ..., n} that is not a sum. Whoever makes n a sum loses."},
    {"classic",
     "This is Conway's Sylver Coinage. A move names a positive integer that is not a sum. Whoever "
     "must name 1 loses. A position is written as its minimal generators, and is finite if their "
     "gcd is 1."},
    {"euclid",
     "A sheet starts with some numbers. A move writes a positive difference of two of them that is "
     "not there yet. Whoever has no move loses."},
    {"misere", "Whoever has no move wins."},
    {"allowed", "Only the numbers that are listed may be named."},
    {"forbid", "No move may make one of the numbers that are listed a sum."},
}};

/// Gives "3, 5 and 7". Past `most` items, it gives the first few and counts the rest.
template <class Item>
std::string listed(const std::vector<Item>& items, std::size_t most = kLongestListed) {
  const std::span<const Item> all = items;
  if (all.size() > most) {
    const std::size_t shown = std::min(most, kFewListed);
    return fmt::format("{} and {} more", fmt::join(all.first(shown), ", "), all.size() - shown);
  }
  if (all.size() == 1) return fmt::format("{}", all[0]);
  return fmt::format("{} and {}", fmt::join(all.first(all.size() - 1), ", "), all.back());
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::vector<int> ns_where(const ResultTable& rows, const RowTest& test) {
  std::vector<int> ns;
  for (const auto& [n, row] : rows) {
    if (test(row)) ns.push_back(n);
  }
  return ns;
}

bool is_decided(const TableRow& row) { return row.answer.known(); }

/// Gives a phrase such as "every n from 2 to 83, and 12 larger n up to 96".
std::string extent_of(const std::vector<int>& ns) {
  std::size_t run = 1;
  while (run < ns.size() && ns[run] == ns[run - 1] + 1) ++run;
  if (run < 3) {
    return ns.size() <= kFewListed
               ? "n = " + listed(ns)
               : fmt::format("{} values of n from {} to {}", ns.size(), ns.front(), ns.back());
  }
  std::string text = fmt::format("every n from {} to {}", ns.front(), ns[run - 1]);
  if (run == ns.size()) return text;
  if (run + 1 == ns.size()) return fmt::format("{}, and for {}", text, ns.back());
  return fmt::format("{}, and for {} larger n up to {}", text, ns.size() - run, ns.back());
}

void add_winners(const ResultTable& rows, Sentences& said) {
  const std::vector<int> decided = ns_where(rows, is_decided);
  if (decided.empty()) return said.push_back("No row is decided.");
  said.push_back(fmt::format("The winner is known for {}.", extent_of(decided)));
  const auto of_b = ns_where(rows, [](const TableRow& row) { return row.winner() == 'B'; });
  const auto of_a = ns_where(rows, [](const TableRow& row) { return row.winner() == 'A'; });
  const bool b_is_rarer = of_b.size() <= of_a.size();
  const std::vector<int>& rare = b_is_rarer ? of_b : of_a;
  const auto [one, other] = b_is_rarer ? std::pair('B', 'A') : std::pair('A', 'B');
  if (rare.empty()) {
    said.push_back(fmt::format("{} wins {}.", other, decided.size() == 1 ? "it" : "them all"));
  } else {
    said.push_back(fmt::format("Of those, {} wins {}n = {}, and {} wins the rest.", one,
                               rare.size() <= kLongestListed ? "exactly " : "", listed(rare),
                               other));
  }
}

/// The talk conjectures that A wins exactly the even n.
void add_conjecture(const ResultTable& rows, Sentences& said) {
  std::array<std::vector<int>, 2> against;
  std::size_t even_rows = 0;
  for (const auto& [n, row] : rows) {
    if (!row.answer.known()) continue;
    even_rows += n % 2 == 0 ? 1 : 0;
    if ((row.winner() == 'A') != (n % 2 == 0)) against[n % 2].push_back(n);
  }
  constexpr std::string_view kConjecture = "the talk's conjecture that A wins exactly the even n";
  if (!against[1].empty())
    said.push_back(fmt::format("Since A wins n = {}, {} is false.", against[1][0], kConjecture));
  if (!against[0].empty()) {
    said.push_back(fmt::format("Since B wins n = {}, {} is false for even n.", against[0][0],
                               against[1].empty() ? kConjecture : "it"));
  } else if (even_rows > 1 && against[1].empty()) {
    said.push_back(fmt::format("These rows agree with {}.", kConjecture));
  } else if (even_rows > 1) {
    said.push_back(fmt::format(
        "A wins all {} even n that are decided, so these rows leave its even half open.",
        even_rows));
  }
}

void add_theorems(const Verdicts& verdicts, Sentences& said) {
  std::map<std::string, Sentences> by_proof;
  for (const ClaimVerdict& verdict : verdicts.claims) {
    const std::string& title = verdict.claim.title;
    if (!verdict.proof.empty() && !title.empty() && verdict.counterexamples.empty())
      by_proof[verdict.proof].push_back(lowered(title.substr(0, 1)) + title.substr(1));
  }
  for (const auto& [proof, titles] : by_proof)
    said.push_back(fmt::format("Theorem: {} ({}).", fmt::join(titles, ", and "), proof));
}

void add_undecided(const Section& section, Sentences& said) {
  const std::vector<int> open = ns_where(section.rows, std::not_fn(is_decided));
  if (open.empty()) return;
  said.push_back(fmt::format("The rows leave n = {} undecided.", listed(open, kFewListed)));
  if (!section.is_of_starts()) return;
  // A reader must not take the later rows for a fair sample.
  const ResultTable later(section.rows.upper_bound(open[0]), section.rows.end());
  const auto is_complete = [](const TableRow& row) { return row.answer.moves_complete; };
  if (!ns_where(later, is_decided).empty() && ns_where(later, is_complete).empty()) {
    said.push_back(
        fmt::format("Past {}, each row was decided by finding a winning opening, which is far "
                    "easier than showing that B wins.",
                    open[0]));
  }
  const std::vector<int>& moves = section.rows.at(open[0]).answer.left.open;
  if (moves.empty()) return;
  said.push_back(
      fmt::format("At n = {}, every opening loses but perhaps {}.", open[0], listed(moves)));
}

void add_depth(const Section& section, Sentences& said) {
  const auto add = [&](std::string_view what, const RowTest& test) {
    if (const std::vector<int> ns = ns_where(section.rows, test); !ns.empty())
      said.push_back(fmt::format("{} for {}.", what, extent_of(ns)));
  };
  add(section.is_of_starts() ? "All winning openings are known" : "All winning moves are known",
      [](const TableRow& row) { return row.answer.moves_complete; });
  add("The nim-value is known", [](const TableRow& row) { return row.answer.nim.has_value(); });
  add("The winner was computed twice", [](const TableRow& row) {
    return row.answer.known() && row.answer.evidence.double_checked();
  });
  add("The winner comes from a theorem", [](const TableRow& row) {
    return row.answer.known() && row.answer.evidence.theorems != Theorems();
  });
}

/// A table after one fixed move decides that opening, often far past the whole rows.
void add_single_openings(const Section& section, Sentences& said) {
  std::map<Number, std::string> by_opening;
  for (const SourceTable* table : section.tables) {
    const ResultTable& rows = table->by_n;
    const std::vector<Number>& start = rows.begin()->second.position;
    const std::vector<int> decided = ns_where(rows, is_decided);
    if (start.size() != 1 || rows.rbegin()->second.position != start ||
        decided.size() <= kLongestListed)
      continue;
    const auto won = ns_where(rows, [](const TableRow& row) { return row.winner() == 'A'; });
    by_opening[start[0]] = fmt::format("The opening {} wins {} of its {} rows up to n = {}.",
                                       start[0], won.size(), decided.size(), decided.back());
  }
  for (const auto& [opening, sentence] : by_opening) said.push_back(sentence);
}

std::vector<Sentences> bounded_findings(const Section& section) {
  std::vector<Sentences> said(3);
  add_winners(section.rows, said[0]);
  if (section.is_of_starts() && section.game.name == "simplified" && section.game.rules.empty())
    add_conjecture(section.rows, said[0]);
  add_undecided(section, said[0]);
  add_theorems(section.verdicts, said[0]);
  add_depth(section, said[1]);
  if (section.is_of_starts()) add_single_openings(section, said[2]);
  return said;
}

/// A campaign's table does not name its opening, but a row with two generators shows it.
std::string opening_of(const ResultTable& replies) {
  for (const auto& [reply, row] : replies) {
    if (row.position.size() == 2)
      return fmt::format("the opening {}", row.position[row.position[0] == reply ? 1 : 0]);
  }
  return "the opening";
}

Sentences campaign_findings(const ResultTable& replies) {
  const auto with = [&](Outcome outcome) {
    return ns_where(replies, [=](const TableRow& row) { return row.answer.outcome == outcome; });
  };
  Sentences said = {
      fmt::format("A winning answer is known to {} of the table's {} to {}, which end at {}.",
                  with(Outcome::kN).size(), counted(replies.size(), "reply", "replies"),
                  opening_of(replies), replies.rbegin()->first)};
  const std::vector<int> winning = with(Outcome::kP);
  said.push_back(winning.empty()
                     ? "None of those replies is known to win."
                     : fmt::format("The opening loses, since the reply {} wins.", winning[0]));
  if (const std::vector<int> open = with(Outcome::kUnknown); !open.empty())
    said.push_back(fmt::format("Still open: {}.", listed(open, kFewListed)));
  return said;
}

Sentences position_findings(const PositionResults& rows) {
  std::map<Outcome, Sentences> by_outcome;
  for (const auto& [position, row] : rows)
    by_outcome[implied_outcome(row.answer)].push_back(label_of(position, false));
  Sentences shares;
  for (const Outcome outcome : {Outcome::kN, Outcome::kP, Outcome::kUnknown}) {
    const std::size_t count = by_outcome[outcome].size();
    if (count == 0) continue;
    shares.push_back(fmt::format("{} {} {}",
                                 count == rows.size() && count > 1 ? "all" : std::to_string(count),
                                 count == 1 ? "is" : "are", name_of(outcome)));
  }
  Sentences said = {fmt::format("Of the table's {}, {}.",
                                counted(rows.size(), "position", "positions"), listed(shares))};
  if (const Sentences& lost = by_outcome[Outcome::kP];
      !lost.empty() && lost.size() <= kLongestListed)
    said.push_back(fmt::format("The player to move loses {}.", listed(lost)));
  if (const Sentences& open = by_outcome[Outcome::kUnknown]; !open.empty())
    said.push_back(fmt::format("Still open: {}.", listed(open, kFewListed)));
  return said;
}

void add_assumed(const Section& section, Sentences& said) {
  for (const SourceTable* table : section.tables) {
    if (table->assumed == 0) continue;
    said.push_back(fmt::format("In {}, {} on facts that were imported and not checked{}.",
                               decode_text(table->name.string()),
                               counted(table->assumed, "row rests", "rows rest"),
                               after_comma(table->assumptions)));
  }
}

}  // namespace

std::vector<std::string> findings_of(const Section& section) {
  std::vector<Sentences> said;
  if (section.is_bounded()) {
    said = bounded_findings(section);
  } else if (section.is_campaign()) {
    said = {campaign_findings(section.rows)};
  } else if (const PositionResults& rows = section.tables.front()->by_position; !rows.empty()) {
    said = {position_findings(rows)};
  } else {
    add_winners(section.rows, said.emplace_back());
  }
  add_assumed(section, said[0]);
  std::vector<std::string> paragraphs;
  for (const Sentences& sentences : said) {
    if (!sentences.empty()) paragraphs.push_back(spaced(sentences));
  }
  return paragraphs;
}

std::string in_brief(ClaimVerdict verdict) {
  const std::vector<int>& against = verdict.counterexamples;
  if (!verdict.proof.empty() || against.size() == 1) return in_words(verdict);
  if (!against.empty()) {
    return fmt::format("false: first at n = {}, and then at {}", against[0],
                       listed(std::vector(against.begin() + 1, against.end()), kFewListed));
  }
  const std::vector<int> undecided = std::exchange(verdict.undecided, {});
  if (undecided.empty() || !verdict.up_to) return in_words(verdict);
  return fmt::format("{}; undecided at n = {}", in_words(verdict), listed(undecided, kFewListed));
}

std::vector<Definition> rules_of(const std::vector<Section>& sections) {
  std::set<std::string_view> terms;
  for (const Section& section : sections) {
    terms.insert(section.game.name);
    for (const std::string_view change : words_of(section.game.rules))
      terms.insert(change.substr(0, change.find(':')));
  }
  std::vector<Definition> used;
  std::ranges::copy_if(kDefinitions, std::back_inserter(used),
                       [&](const Definition& one) { return terms.contains(one.term); });
  return used;
}

}  // namespace sylver::cli
