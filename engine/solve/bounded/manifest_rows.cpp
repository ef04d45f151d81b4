#include "sylver/solve/bounded/manifest_rows.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace sylver {
namespace {

Json row_by_n(const Record& record) {
  const Answer& answer = record.answer;
  Json json = {{"n", record.position.n}, {"outcome", name_of(answer.outcome)}};
  if (answer.known()) {
    json.update({{"winning_moves", answer.winning_moves},
                 {"moves_complete", answer.moves_complete},
                 {"method", answer.method},
                 {"window", answer.moves_from.window},
                 {"double_checked", answer.moves_from.double_checked}});
  }
  if (answer.nim) {
    json.update({{"nim", *answer.nim},
                 {"nim_window", answer.nim_from.window},
                 {"nim_double_checked", answer.nim_from.double_checked}});
  }
  if (!answer.moves_complete) json["refuted_to"] = answer.partial.refuted_to;
  if (!answer.partial.refuted.empty()) write_refuted(answer.partial, json);
  if (answer.partial.disputed) json["disputed"] = true;
  return json;
}

Record record_by_n(const Json& json) {
  Record record{{json.at("n")}};
  Answer& answer = record.answer;
  record.settled = json.at("outcome") != name_of(Outcome::kUnknown);
  if (record.settled) {
    Solution solution = Solution::of(json.at("winning_moves"), {}, json.at("method"), "");
    if (json.at("outcome") != name_of(solution.outcome) && solution.winning_moves.empty())
      solution.win_without_move();
    answer = Answer::of(solution);
    answer.moves_complete = json.at("moves_complete") || answer.winning_moves.empty();
    answer.moves_from = {json.at("window"), json.at("double_checked")};
  }
  if (record.settled && json.contains("nim")) {
    answer.nim = json.at("nim").get<int>();
    answer.nim_from = {json.at("nim_window"), json.at("nim_double_checked")};
    // The plain search and the theorem give nim-values unasked.
    record.question.nim =
        answer.nim_from.window != 0 ||
        (answer.method != name_of(Method::kPlain) && !answer.method.starts_with("theorem"));
  }
  answer.partial.refuted_to = json.value("refuted_to", 1);
  if (json.contains("refuted")) read_refuted(json, answer.partial);
  answer.partial.disputed = json.value("disputed", false);
  return record;
}

}  // namespace

void add_step(const StepReport& step, Manifest& manifest) {
  Json json = {{"task", step.task},
               {"method", name_of(step.method)},
               {"n", step.n},
               {"seconds", rounded_seconds(step.seconds)}};
  if (step.answers && step.answers->plan.window == 0) {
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
  manifest.add_step(json);
}

void write_rows_by_n(std::span<const Record* const> records, Manifest& manifest) {
  const auto twice = [&](Provenance Answer::*part) {
    std::vector<int> ns;
    for (const Record* record : records) {
      if ((record->answer.*part).double_checked) ns.push_back(record->position.n);
    }
    return format_runs(ns);
  };
  manifest["double_checked"] = {{"winners", twice(&Answer::moves_from)},
                                {"nim", twice(&Answer::nim_from)}};
  Json& rows = manifest["rows"] = Json::array();
  for (const Record* record : records) rows.push_back(row_by_n(*record));
}

std::vector<Record> read_rows_by_n(const Manifest& manifest) {
  std::vector<Record> records;
  for (const Json& row : manifest.at("rows")) records.push_back(record_by_n(row));
  return records;
}

}  // namespace sylver
