#include "sylver/solve/classic/campaign_rows.hpp"

#include <nlohmann/json.hpp>
#include <numeric>

#include "sylver/classic/analysis.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/turns.hpp"

namespace sylver {
namespace {

/// Where the candidates have no end, a row lists those up to here, or up to its last coprime one.
constexpr std::int64_t kCandidatesListedTo = 200;
constexpr std::int64_t kLargestCandidate = 5000;
constexpr std::size_t kCandidatesShown = 24;

Cell candidates_cell(const MovesLeft& left) {
  std::vector<int> shown = left.open;
  shown.resize(std::min(shown.size(), kCandidatesShown));
  const bool has_more = shown.size() < left.open.size() || left.unexamined_from;
  return {shown, has_more ? "..." : ""};
}

}  // namespace

std::vector<Record> replies_to(int opening, Range replies) {
  std::vector<Record> rows;
  for (int reply = replies.first; reply <= replies.last; reply += replies.step) {
    if (reply < 2) continue;
    const Monoid position({opening, reply});
    if (reply % opening == 0 || (position.finite() && n_as_ender(position))) continue;
    rows.push_back({{{}, widened(position.generators())}, {false, false}, {}, {reply}});
  }
  return rows;
}

void list_candidates(Record& reply, std::int64_t most, const GoesOn& goes_on) {
  MovesLeft& left = reply.answer.left;
  reply.settled = reply.answer.known();
  if (reply.settled) return;
  if (!left.has_candidates()) left.unexamined_from = 2;
  if (!left.unexamined_from) return;
  const Monoid position(generators_of(reply));
  const std::optional<std::int64_t> last = last_candidate(position, {});
  const std::int64_t bound =
      std::min({last.value_or(std::max(position.frobenius(), kCandidatesListedTo)),
                kLargestCandidate, most});
  int& move = *left.unexamined_from;
  for (; move <= bound && goes_on(); ++move) {
    if (position.contains(move) || loses_untried(position, {}, move)) continue;
    if (!n_as_ender(position.with(move))) left.open.push_back(move);
  }
  if (last && move > *last) left.unexamined_from.reset();
}

bool look_up_answer(Book& book, Record& reply) {
  const std::optional<Fact> fact = book.recall(Monoid(generators_of(reply)), {false, false});
  if (!fact) return reply.settled;
  require_agreement(reply.answer, fact->answer, in_braces(fact->position));
  const bool names_move = fact->answer.moves_complete || !fact->answer.winning_moves.empty();
  if (names_move && (!reply.settled || fact->trust() > reply.answer.evidence.trust)) {
    reply.answer = fact->answer;
    reply.answer.argument = name_of(fact->trust());
    reply.settled = true;
  }
  return reply.settled;
}

void look_up_candidates(Book& book, Record& reply, const GoesOn& goes_on) {
  const Monoid position(generators_of(reply));
  std::erase_if(reply.answer.left.open, [&](int move) {
    const auto fact = goes_on() ? book.recall(position.with(move), {false, false}) : std::nullopt;
    const bool loses = fact && fact->answer.outcome == Outcome::kN;
    if (loses) reply.answer.evidence.rest_on(fact->answer.evidence);
    return loses;
  });
}

void CampaignFormat::describe(Manifest& manifest) const {
  manifest["job"] = {{"game", Classic::kName}, {"campaign", opening_}};
}

std::string CampaignFormat::label(const Record& record) const {
  return in_braces(generators_of(record));
}

void CampaignFormat::write(std::span<const Record* const> all, Manifest& manifest) const {
  Json& rows = manifest["rows"] = Json::array();
  for (const Record* record : all) rows.push_back(row_of_campaign(*record));
}

DataTable CampaignFormat::table(std::span<const Record> shown) const {
  DataTable table = first_columns(Classic::kName, shown,
                                  {"position", "outcome", "reply", "answer", "witness", "checked",
                                   "candidates_left", "candidates"});
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Answer& answer = shown[i].answer;
    const Monoid position(generators_of(shown[i]));
    const bool is_n = answer.outcome == Outcome::kN;
    const Monoid witness =
        is_n ? position.with(static_cast<int>(answer.winning_moves[0])) : position;
    Cell left = answer.left.open.size();
    if (answer.left.unexamined_from) left = last_candidate(position, {}) ? "unknown" : "infinite";
    const Cell verdict = is_n ? Cell(answer.winning_moves[0]) : (answer.known() ? "none" : "open");
    table.rows[i].insert(table.rows[i].end(),
                         {position.generators(), name_of(answer.outcome), shown[i].member.n,
                          verdict, answer.known() ? witness.generators() : std::vector<int>(),
                          answer.known() ? name_of(answer.evidence.trust) : "",
                          answer.known() ? Cell() : left, candidates_cell(answer.left)});
  }
  return table;
}

}  // namespace sylver
