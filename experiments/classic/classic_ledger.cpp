#include "experiments/classic/classic_ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "experiments/classic/classic_output.hpp"
#include "sylver/games/classic.hpp"

namespace sylver::cli {
namespace {

Json classic_job(const ClassicSpec& spec) {
  return {{"game", Classic::kName}, {"method", name_of(spec.options.method)}};
}

Json classic_row_json(const ClassicRow& row, bool nim, bool all_moves) {
  const Solution& solution = row.answer.solution;
  return {{"position", row.position},
          {"nim_asked", nim},
          {"all_asked", all_moves},
          {"settled", row.settled},
          {"outcome", name_of(solution.outcome)},
          {"nim", solution.nim ? Json(*solution.nim) : Json()},
          {"winning_moves", solution.winning_moves},
          {"moves_complete", solution.moves_complete},
          {"method", solution.method},
          {"reason", solution.reason},
          {"double_checked", row.answer.double_checked},
          {"seconds", rounded_seconds(row.seconds + row.earlier_seconds)}};
}

ClassicRow classic_row_from(const Json& json) {
  ClassicRow row{json.at("position")};
  Solution& solution = row.answer.solution;
  for (const Outcome outcome : {Outcome::kP, Outcome::kN}) {
    if (json.at("outcome") == name_of(outcome)) solution.outcome = outcome;
  }
  if (!json.at("nim").is_null()) solution.nim = json.at("nim").get<int>();
  solution.winning_moves = json.at("winning_moves").get<std::vector<int>>();
  solution.moves_complete = json.at("moves_complete");
  solution.method = json.at("method");
  solution.reason = json.at("reason");
  row.answer.double_checked = json.value("double_checked", false);
  row.settled = json.at("settled");
  row.earlier_seconds = json.at("seconds");
  return row;
}

}  // namespace

ClassicLedger::ClassicLedger(const std::filesystem::path& stem, const ClassicSpec& spec,
                             PositionList& list)
    : spec_(spec),
      list_(list),
      files_(stem, [this](const Manifest& found) { return take_rows(found); }) {
  std::set<Key> asked;
  for (const ClassicRow& row : list.rows) {
    if (row.limit.empty()) asked.insert(key_of(row));
  }
  hides_rows_ = std::any_of(earlier_.begin(), earlier_.end(),
                            [&](const auto& entry) { return !asked.contains(entry.first); });
  repeating_ = files_.finished_quickly() && !hides_rows_ && asked.size() == earlier_.size();
  for (ClassicRow& row : list.rows) {
    const auto found = earlier_.find(key_of(row));
    if (!repeating_ && row.limit.empty() && found != earlier_.end()) row = found->second;
    if (spec.options.double_check && row.limit.empty()) row.settled &= row.answer.double_checked;
  }
}

bool ClassicLedger::take_rows(const Manifest& manifest) {
  if (manifest.at("job") != classic_job(spec_)) return false;
  std::map<Key, ClassicRow> rows;
  for (const Json& json : manifest.at("rows")) {
    ClassicRow row = classic_row_from(json);
    const Key key = {row.position, json.at("nim_asked"), json.at("all_asked")};
    rows[key] = std::move(row);
  }
  earlier_ = std::move(rows);
  return true;
}

void ClassicLedger::begin_run(const Settings& settings, const Budget& budget, Console& console) {
  files_.set_aside_obstacles(console);
  if (hides_rows_) files_.warn_of_hidden_rows(console);
  Manifest& manifest = files_.manifest();
  const auto is_kept = [](const ClassicRow& row) { return row.settled && row.limit.empty(); };
  if (repeating_) {
    manifest = Manifest();
  } else if (const auto kept = std::count_if(list_.rows.begin(), list_.rows.end(), is_kept)) {
    console.info(
        fmt::format("keeping {} finished rows from {}", kept, files_.manifest_path().string()));
  }
  manifest["job"] = classic_job(spec_);
  manifest.begin_run(settings, budget);
}

void ClassicLedger::save(bool finished) {
  if (repeating_ && !finished) return;
  std::map<Key, const ClassicRow*> rows;
  for (const auto& [key, row] : earlier_) rows[key] = &row;
  for (const ClassicRow& row : list_.rows) {
    if (!row.limit.empty() || (row.seconds == 0 && !row.settled)) continue;
    const ClassicRow*& kept = rows[key_of(row)];
    if (kept != nullptr)
      require_agreement(kept->answer.solution, row.answer.solution, row.position);
    if (kept == nullptr || row.settled || !kept->settled) kept = &row;
  }
  Json& list = files_.manifest()["rows"] = Json::array();
  for (const auto& [key, row] : rows) {
    list.push_back(classic_row_json(*row, std::get<1>(key), std::get<2>(key)));
  }
  files_.write(csv_grid(list_).csv(), finished);
}

}  // namespace sylver::cli
