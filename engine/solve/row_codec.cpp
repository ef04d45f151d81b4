#include "sylver/solve/row_codec.hpp"

#include <cmath>
#include <sstream>

#include "sylver/classic/analysis.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"
#include "sylver/solve/source_codec.hpp"
#include "sylver/text/values.hpp"

namespace sylver {
namespace {

/// Each losing move is a triple of the move, its reply or 0, and the method.
Json refuted_json(const MovesLeft& left) {
  Json all = Json::array();
  for (const auto& [move, reply, evidence] : left.refuted)
    all.push_back({move, reply.value_or(0), evidence.method()});
  return all;
}

void write_candidates(const MovesLeft& left, Json& row) {
  row["candidates"] = left.open;
  row["unexamined_from"] = or_null(left.unexamined_from);
}

void write_provisional(const Answer& answer, Json& row) {
  if (answer.known() || answer.provisional.hangs_on.empty()) return;
  row.update(provisional_json(answer.provisional));
  if (answer.provisional.borrowed) row["provisional_borrowed"] = true;
}

/// A row stores its provisional outcome by itself, so that a later step can replace it.
std::string stored_reason(Answer answer) {
  answer.provisional = {};
  return answer.reason();
}

/// The rows write a number that is not there as null, as 0, or not at all.
std::optional<int> positive(const Json& number) {
  return number.is_null() || number == 0 ? std::nullopt : std::optional(number.get<int>());
}

Evidence read_evidence(const Json& row, const std::string& prefix) {
  Evidence evidence = Evidence::of_method(row.value("method", ""));
  evidence.window = positive(row.value(prefix + "window", Json()));
  if (evidence.assumed()) return evidence;
  for (const Trust trust : {Trust::kTwice, Trust::kCertified}) {
    if (row.value("checked", "") == name_of(trust)) evidence.trust = trust;
  }
  if (row.value(prefix + "double_checked", false)) evidence.trust = Trust::kTwice;
  return evidence;
}

MovesLeft read_moves_left(const Json& row) {
  MovesLeft left{.refuted_to = row.value("refuted_to", 1),
                 .open = row.value("candidates", std::vector<int>()),
                 .unexamined_from = positive(row.value("unexamined_from", Json()))};
  for (const Json& lost : row.value("refuted", Json::array())) {
    left.refuted.push_back(
        {lost.at(0), positive(lost.at(1)), Evidence::of_method(lost.at(2).get<std::string>())});
  }
  return left;
}

Provisional read_provisional(const Json& row) {
  Provisional provisional = {.move = positive(row.value("provisional_move", Json())),
                             .searched_to = positive(row.value("searched_to", Json())),
                             .hangs_on = row.value("hangs_on", std::vector<std::vector<int>>()),
                             .evidence = Evidence::of_method(row.value("provisional_method", "")),
                             .borrowed = row.value("provisional_borrowed", false)};
  for (const Outcome outcome : {Outcome::kP, Outcome::kN}) {
    if (row.value("provisional", "") == name_of(outcome)) provisional.outcome = outcome;
  }
  if (row.value("provisional_checked", "") == name_of(Trust::kTwice))
    provisional.evidence.trust = Trust::kTwice;
  const bool is_whole = provisional.searched_to && !provisional.hangs_on.empty();
  return is_whole == provisional.exists() ? provisional : Provisional();
}

/// The first manifests have their refutations only in words: every move below a listed one loses.
void migrate_refutations(const std::string& list, const Monoid& position, MovesLeft& left) {
  // A shift table also lists open even moves above the odd ones that it has not met.
  const std::size_t others = list.find("from ");
  int unexamined = Monoid::kLargestGenerator;
  if (others != kNowhere) std::istringstream(list.substr(list.find(' ', others))) >> unexamined;
  std::istringstream numbers(list);
  for (int move = 2, open = 0; numbers >> open; move = open + 1) {
    for (; move < std::min(open, unexamined); ++move) {
      if (!position.contains(move) && !loses_untried(position, {}, move))
        left.refuted.push_back({move});
    }
  }
}

/// Takes the list of moves out of an unknown row's reason, so that a later step can shorten it.
void read_reason(const Json& row, Record& record) {
  constexpr std::string_view kBeforeList = "one by one; the moves that remain are ";
  Answer& answer = record.answer;
  const std::string reason = answer.argument = row.value("reason", row.value("checked", ""));
  const std::size_t at = reason.find(kBeforeList);
  if (answer.known() || at == kNowhere) return;
  const std::size_t start = at + kBeforeList.size();
  const std::string list = reason.substr(start, reason.find(';', start) - start);
  if (!row.contains("refuted"))
    return migrate_refutations(list, Monoid(narrowed(record.position.numbers)), answer.left);

  const std::size_t clause = reason.rfind(';', at);
  answer.argument.resize(clause == kNowhere ? 0 : clause);
  answer.lists_moves_left = true;
  answer.postscript = reason.substr(start + list.size());
  if (list.find(" to ") != kNowhere)
    std::istringstream(list.substr(list.rfind(' '))) >> answer.left.last_candidate.emplace();
}

Record read_row(const Json& row) {
  Record record{{positive(row.value("n", Json())), row.value("position", std::vector<Number>())},
                {row.value("nim_asked", false), row.value("all_asked", row.contains("n"))}};
  Answer& answer = record.answer;
  answer.winning_moves = row.value("winning_moves", std::vector<Number>());
  // A campaign stores no outcome, and has winning moves only in the rows that are answered.
  const Outcome implied = answer.winning_moves.empty() ? Outcome::kP : Outcome::kN;
  const std::string_view usual =
      name_of(row.contains("winning_moves") ? implied : Outcome::kUnknown);
  for (const Outcome outcome : {Outcome::kP, Outcome::kN}) {
    if (row.value("outcome", std::string(usual)) == name_of(outcome)) answer.outcome = outcome;
  }
  answer.moves_complete = answer.outcome == Outcome::kP || row.value("moves_complete", false);
  if (record.position.n && answer.outcome == Outcome::kN && implied == Outcome::kP)
    answer.win_without_move();
  if (const Json nim = row.value("nim", Json()); !nim.is_null()) answer.nim = nim.get<int>();

  answer.evidence = read_evidence(row, "");
  answer.nim_evidence = read_evidence(row, record.position.n ? "nim_" : "");
  // The plain search and the theorem give nim-values on {2..n} without being asked.
  const bool is_unasked =
      answer.evidence.methods.has(Method::kPlain) || answer.evidence.theorems != Theorems();
  record.question.nim |=
      record.position.n && answer.nim && (answer.nim_evidence.window || !is_unasked);

  answer.left = read_moves_left(row);
  answer.provisional = read_provisional(row);
  answer.disputed = row.value("disputed", false);
  read_reason(row, record);
  record.settled = row.value("settled", answer.known());
  record.earlier_seconds = row.value("seconds", 0.0);
  return record;
}

/// Adds to `row` what it has to say of a position on {2..n}.
Json with_answer(Json row, const Answer& answer) {
  row["outcome"] = name_of(answer.outcome);
  if (answer.known()) {
    row.update({{"winning_moves", answer.winning_moves},
                {"moves_complete", answer.moves_complete},
                {"method", answer.method()},
                {"window", answer.evidence.window.value_or(0)},
                {"double_checked", answer.evidence.double_checked()}});
  }
  if (answer.nim) {
    row.update({{"nim", *answer.nim},
                {"nim_window", answer.nim_evidence.window.value_or(0)},
                {"nim_double_checked", answer.nim_evidence.double_checked()}});
  }
  return row;
}

Json part_json(const Part& part) {
  Json json = with_answer({{"moves", part.moves}}, part.answer);
  if (part.table != part.moves) json["table"] = part.table;
  return with_sources(std::move(json), part.sources);
}

std::vector<Part> read_parts(const Json& row, const SourceReader& reader) {
  std::vector<Part> parts;
  const auto needed = row.value("rests_on", std::vector<std::vector<int>>());
  for (Json json : row.value("parts", Json::array())) {
    json["n"] = row.at("n");
    const Record read = read_row(json);
    Part& part = parts.emplace_back(Part{json.at("moves"), read.answer});
    part.table = json.value("table", part.moves);
    part.needed = std::ranges::binary_search(needed, part.table);
    part.sources = reader.sources_of(json, read);
  }
  return parts;
}

}  // namespace

Json row_by_n(const Record& record) {
  const Answer& answer = record.answer;
  Json row = with_answer({{"n", or_null(record.position.n)}}, answer);
  if (!answer.moves_complete) row["refuted_to"] = answer.left.refuted_to;
  if (!answer.left.refuted.empty()) row["refuted"] = refuted_json(answer.left);
  if (answer.disputed) row["disputed"] = true;
  row = with_sources(std::move(row), record.sources);
  if (const auto tables = tables_needed(record.parts); !tables.empty()) row["rests_on"] = tables;
  for (const Part& part : record.parts) row["parts"].push_back(part_json(part));
  return row;
}

Json row_by_position(const Record& record) {
  const Answer& answer = record.answer;
  Json row = {{"position", record.position.numbers},
              {"nim_asked", record.question.nim},
              {"all_asked", record.question.all_moves},
              {"settled", record.settled},
              {"outcome", name_of(answer.outcome)},
              {"nim", or_null(answer.nim)},
              {"winning_moves", answer.winning_moves},
              {"moves_complete", answer.moves_complete},
              {"method", answer.method()},
              {"reason", stored_reason(answer)},
              {"double_checked", answer.evidence.double_checked()},
              {"seconds", rounded_seconds(record.seconds + record.earlier_seconds)}};
  if (!answer.known() && answer.left.has_candidates()) {
    row["refuted"] = refuted_json(answer.left);
    write_candidates(answer.left, row);
  }
  write_provisional(answer, row);
  return with_sources(std::move(row), record.sources);
}

Json row_of_campaign(const Record& record) {
  const Answer& answer = record.answer;
  Json row = {{"position", record.position.numbers}, {"method", answer.method()}};
  if (answer.known()) {
    row["winning_moves"] = answer.winning_moves;
    row["checked"] = name_of(answer.evidence.trust);
  } else {
    write_candidates(answer.left, row);
    write_provisional(answer, row);
  }
  return with_sources(std::move(row), record.sources);
}

std::vector<Record> read_rows(const Manifest& manifest) {
  std::vector<Record> records;
  const SourceReader reader(manifest);
  for (const Json& row : manifest.at("rows")) {
    Record& record = records.emplace_back(read_row(row));
    record.sources = reader.sources_of(row, record);
    record.parts = read_parts(row, reader);
  }
  return records;
}

Json step_json(const StepReport& step) {
  Json json = {{"task", step.task},
               {"method", name_of(step.method)},
               {"n", step.n},
               {"seconds", rounded_seconds(step.seconds)}};
  if (step.answers && step.answers->plan.storage == Storage::kKunz) {
    json["kunz_positions"] = std::llround(step.answers->plan.positions);
  } else if (const auto& table = step.answers) {
    json.update({{"window", table->plan.window},
                 {"passes", table->passes},
                 {"blocks", table->blocks},
                 {"cube_bytes", table->cube_bytes},
                 {"peak_cube_memory_bytes", table->store.peak_memory}});
    if (table->store.written_bytes != 0) {
      json["scratch_written_bytes"] = table->store.written_bytes;
      json["peak_scratch_bytes"] = table->store.peak_disk;
    }
    if (table->plan.ranks > 1) {
      json.update({{"ranks", table->plan.ranks},
                   {"read_bytes", table->work.read_bytes},
                   {"remote_bytes", table->work.remote_bytes},
                   {"fetched_bytes", table->work.fetched_bytes},
                   {"peak_rank_memory_bytes", table->work.peak_rank_memory}});
    }
    if (table->resumed) json["resumed"] = true;
  }
  if (step.sampled != 0) json["recurrence_held_at"] = step.sampled;
  return json;
}

}  // namespace sylver
