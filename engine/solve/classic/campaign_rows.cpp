#include "sylver/solve/classic/campaign_rows.hpp"

#include <nlohmann/json.hpp>
#include <numeric>

#include "sylver/classic/analysis.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/sweep.hpp"

namespace sylver {
namespace {

/// Where the candidates have no end, a row lists those up to here, or up to its last coprime one.
constexpr std::int64_t kCandidatesListedTo = 200;
constexpr std::int64_t kLargestCandidate = 5000;
constexpr std::size_t kCandidatesShown = 24;

int rank_of_trust(std::string_view trust) {
  return static_cast<int>(std::string_view("assumed once twice certified").find(trust));
}

std::string candidates_cell(const Answer::Partial& partial) {
  const auto shown = std::span(partial.open).first(std::min(partial.open.size(), kCandidatesShown));
  const bool has_more = shown.size() < partial.open.size() || partial.unexamined_from;
  return spaced(shown) + (has_more ? (shown.empty() ? "..." : " ...") : "");
}

}  // namespace

std::vector<Record> replies_to(int opening, Range replies) {
  std::vector<Record> rows;
  for (int reply = replies.first; reply <= replies.last; reply += replies.step) {
    if (reply < 2) continue;
    const Monoid position({opening, reply});
    if (reply % opening == 0 || (position.finite() && n_as_ender(position))) continue;
    rows.push_back({{0, widened(position.generators())}, {false, false}, {}, {reply}});
  }
  return rows;
}

void start_row(Record& reply) {
  Answer& answer = reply.answer;
  reply.settled = answer.known();
  if (answer.known() || answer.partial.has_candidates()) return;
  const Monoid position(generators_of(reply));
  const std::optional<std::int64_t> last = last_candidate(position, {});
  const auto bound = static_cast<int>(std::min(
      last.value_or(std::max(position.frobenius(), kCandidatesListedTo)), kLargestCandidate));
  for (int move = 2; move <= bound; ++move) {
    if (position.contains(move) || loses_untried(position, {}, move)) continue;
    if (!n_as_ender(position.with(move))) answer.partial.open.push_back(move);
  }
  if (last != bound) answer.partial.unexamined_from = bound + 1;
}

bool look_up_answer(Book& book, Record& reply) {
  const std::optional<Fact> fact = book.recall(Monoid(generators_of(reply)), {false, false});
  if (!fact) return reply.settled;
  Answer found = Answer::of(fact->solution);
  require_agreement(reply.answer, found, in_braces(fact->position));
  found.reason = fact->trust();
  const bool names_move = found.moves_complete || !found.winning_moves.empty();
  if (names_move &&
      (!reply.settled || rank_of_trust(found.reason) > rank_of_trust(reply.answer.reason))) {
    reply.answer = std::move(found);
    reply.settled = true;
  }
  return reply.settled;
}

void look_up_candidates(Book& book, Record& reply) {
  const Monoid position(generators_of(reply));
  std::erase_if(reply.answer.partial.open, [&](int move) {
    const std::optional<Fact> fact = book.recall(position.with(move), {false, false});
    const bool loses = fact && fact->solution.outcome == Outcome::kN;
    if (loses && fact->assumed()) mark_assumed(reply.answer.method);
    return loses;
  });
}

Json candidates_json(const Answer::Partial& partial) {
  return {{"candidates", partial.open}, {"unexamined_from", or_null(partial.unexamined_from)}};
}

void read_candidates(const Json& row, Answer::Partial& partial) {
  partial.open = row.at("candidates").get<std::vector<int>>();
  if (!row.at("unexamined_from").is_null()) partial.unexamined_from = row.at("unexamined_from");
}

void CampaignFormat::describe(Manifest& manifest) const {
  manifest["job"] = {{"game", Classic::kName}, {"campaign", opening_}};
}

std::string CampaignFormat::label(const Record& record) const {
  return in_braces(generators_of(record));
}

std::vector<Record> CampaignFormat::read(const Manifest& manifest, std::string_view /*csv*/) const {
  std::vector<Record> stored;
  for (const Json& row : manifest.at("rows")) {
    Record& record = stored.emplace_back(Record{{0, row.at("position")}, {false, false}});
    Answer& answer = record.answer;
    record.settled = row.contains("winning_moves");
    if (record.settled) {
      answer = Answer::of(Solution::of(row.at("winning_moves"), {}, "", row.at("checked")));
      answer.moves_complete = answer.winning_moves.empty();
    } else {
      read_candidates(row, answer.partial);
    }
    answer.method = row.at("method");
  }
  return stored;
}

void CampaignFormat::write(std::span<const Record* const> all, Manifest& manifest) const {
  Json& rows = manifest["rows"] = Json::array();
  for (const Record* record : all) {
    const Answer& answer = record->answer;
    Json row = {{"position", record->position.numbers}, {"method", answer.method}};
    row.update(answer.known()
                   ? Json{{"winning_moves", answer.winning_moves}, {"checked", answer.reason}}
                   : candidates_json(answer.partial));
    rows.push_back(std::move(row));
  }
}

Grid CampaignFormat::grid(std::span<const Record> shown) const {
  Grid grid = first_columns(Classic::kName, shown,
                            {"position", "outcome", "reply", "answer", "witness", "checked",
                             "candidates_left", "candidates"});
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Answer& answer = shown[i].answer;
    const Monoid position(generators_of(shown[i]));
    const bool is_n = answer.outcome == Outcome::kN;
    const Monoid witness =
        is_n ? position.with(static_cast<int>(answer.winning_moves[0])) : position;
    const std::string left =
        answer.partial.unexamined_from ? "infinite" : cell_of(std::ssize(answer.partial.open));
    grid.rows[i].insert(grid.rows[i].end(),
                        {spaced(position.generators()), std::string(name_of(answer.outcome)),
                         cell_of(shown[i].member.n),
                         is_n ? spaced(answer.winning_moves) : (answer.known() ? "none" : "open"),
                         answer.known() ? spaced(witness.generators()) : "", answer.reason,
                         answer.known() ? "" : left, candidates_cell(answer.partial)});
  }
  return grid;
}

}  // namespace sylver
