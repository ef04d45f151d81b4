#include "experiments/sweep/row_record.hpp"

#include <nlohmann/json.hpp>

namespace sylver::cli {
namespace {

Json row_json(int n, const Row& row) {
  const Solution& solution = row.solution;
  Json json = {{"n", n}, {"outcome", name_of(solution.outcome)}};
  if (row.known()) {
    json.update({{"winning_moves", solution.winning_moves},
                 {"moves_complete", solution.moves_complete},
                 {"method", solution.method},
                 {"window", row.moves.window},
                 {"double_checked", row.moves.double_checked}});
  }
  if (solution.nim) {
    json.update({{"nim", *solution.nim},
                 {"nim_window", row.nim.window},
                 {"nim_double_checked", row.nim.double_checked}});
  }
  if (!solution.moves_complete) json["refuted_to"] = row.refuted_to;
  return json;
}

Row row_from(const Json& json) {
  Row row;
  row.refuted_to = json.value("refuted_to", 1);
  if (json.at("outcome") == name_of(Outcome::kUnknown)) return row;
  row.solution = Solution::of(json.at("winning_moves"), std::nullopt, json.at("method"), "");
  row.solution.moves_complete = json.at("moves_complete") || row.solution.winning_moves.empty();
  row.moves = {json.at("window"), json.at("double_checked")};
  if (json.contains("nim")) {
    row.solution.nim = json.at("nim").get<int>();
    row.nim = {json.at("nim_window"), json.at("nim_double_checked")};
  }
  return row;
}

/// The n whose winner, or nim-value, was computed twice, as in "2..60 63".
std::string double_checked(const Rows& rows, Provenance Row::*part) {
  std::vector<int> ns;
  for (const auto& [n, row] : rows) {
    if ((row.*part).double_checked) ns.push_back(n);
  }
  return format_runs(ns);
}

}  // namespace

Json job_of(const SweepSpec& spec) {
  return {
      {"game", spec.game->traits().name}, {"moves", spec.moves}, {"method", name_of(spec.method)}};
}

Json range_of(const SweepSpec& spec) {
  return {{"first", spec.first}, {"last", spec.last}, {"nim_to", std::min(spec.nim_to, spec.last)}};
}

bool is_job_of(const Json& job, const SweepSpec& spec) {
  // "auto" is the same job as the method that it stands for.
  SweepSpec alias = spec;
  if (spec.game->traits().has_tablebase && spec.method_for(spec.last) == Method::kTablebase) {
    alias.method = spec.method == Method::kAuto ? Method::kTablebase : Method::kAuto;
  }
  return job == job_of(spec) || job == job_of(alias);
}

Json step_json(const StepReport& step) {
  Json json = {{"task", step.task},
               {"method", name_of(step.method)},
               {"n", step.n},
               {"seconds", rounded_seconds(step.seconds)}};
  if (const auto& table = step.answers) {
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

void record_rows(const Rows& rows, Manifest& manifest) {
  manifest["double_checked"] = {{"winners", double_checked(rows, &Row::moves)},
                                {"nim", double_checked(rows, &Row::nim)}};
  Json& list = manifest["rows"] = Json::array();
  for (const auto& [n, row] : rows) list.push_back(row_json(n, row));
}

Rows recorded_rows(const Manifest& manifest) {
  Rows rows;
  for (const Json& row : manifest.at("rows")) rows[row.at("n")] = row_from(row);
  return rows;
}

}  // namespace sylver::cli
