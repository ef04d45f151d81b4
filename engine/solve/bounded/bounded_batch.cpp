// The rows of a job on {2..n}: how they are stored, shown and solved.
#include <algorithm>

#include "sylver/core/infer.hpp"
#include "sylver/solve/bounded/bounded_game.hpp"
#include "sylver/solve/bounded/sweep.hpp"

namespace sylver {
namespace {

/// A dry run lists at most this many tables.
constexpr std::size_t kLongestPreview = 400;

/// Lists the rows in which the moves cannot be played. If that is all of them it lists none, so
/// that validate() refuses the sweep.
std::vector<int> rows_without_position(const SweepSpec& spec) {
  std::vector<int> ns;
  for (const int n : spec.ns()) {
    try {
      spec.game->check(n, spec.moves_at(n));
    } catch (const BadInput& fault) {
      if (fault.option == "forbid") throw;
      ns.push_back(n);
    }
  }
  return ns.size() == spec.ns().size() ? std::vector<int>() : ns;
}

class BoundedBatch final : public RecordBatch {
 public:
  BoundedBatch(std::shared_ptr<const GameModel> game, const JobSpec& job)
      : game_(std::move(game)), spec_(sweep_of(*game_, job)), step_(job.n->step) {
    if (job.lone && spec_.first != spec_.last) {
      throw BadInput("`n`: solve takes one n; use table for a range");
    }
    const std::vector<int> unplayable = rows_without_position(spec_);
    spec_.left_out.insert(spec_.left_out.end(), unplayable.begin(), unplayable.end());
    sort_distinct(spec_.left_out);
    if (const std::vector<int> ns = spec_.ns(); !ns.empty())
      std::tie(spec_.first, spec_.last) = std::pair(ns.front(), ns.back());
    validate(spec_);
    for (const int n : spec_.ns()) {
      records.push_back(
          {{n, widened(spec_.moves_at(n))}, {n <= spec_.nim_to, spec_.all_moves}, {}, {n}});
    }
    traits = {with_rules(fmt::format("{} {} {} {} {} {}", spec_.first, spec_.last, spec_.nim_to,
                                     spec_.all_moves, name_of(spec_.method), moves_text(",")),
                         rules()),
              job.lone};
    if (unplayable.empty()) return;
    traits.remarks = {fmt::format("n = {} is left out, since {} cannot be played there",
                                  format_runs(unplayable), moves_text(" "))};
  }

  void describe(Manifest& manifest) const override {
    manifest["job"] = {{"game", name()},
                       {"moves", spec_.family ? Json(moves_text(" ")) : Json(spec_.moves)},
                       {"method", name_of(spec_.method)}};
    if (!rules().empty()) manifest["job"]["rules"] = rules();
    manifest["range"] = {{"first", spec_.first},
                         {"last", spec_.last},
                         {"nim_to", std::min(spec_.nim_to, spec_.last)}};
    if (step_ != 1) manifest["range"]["step"] = step_;
  }

  [[nodiscard]] bool is_same_job(const Json& stored, const Json& own) const override {
    // "auto" is the same job as the method that it stands for.
    Json alias = own;
    if (spec_.method_for(spec_.last) == Method::kTablebase) {
      alias["method"] = name_of(spec_.method == Method::kAuto ? Method::kTablebase : Method::kAuto);
    }
    return stored == own || stored == alias;
  }

  /// A row gains its nim-value in place, so the question is no part of its key.
  [[nodiscard]] Key key(const Record& record) const override {
    return {record.position.n, {}, false, false};
  }
  [[nodiscard]] std::string label(const Record& record) const override {
    return fmt::format("n = {}", *record.position.n);
  }
  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view /*csv*/) const override {
    std::vector<Record> rows = read_rows(manifest);
    if (std::ranges::all_of(rows, [](const Record& row) { return row.position.n.has_value(); }))
      return rows;
    throw DamagedFile("the manifest has a row without n");
  }
  void write(std::span<const Record* const> all, Manifest& manifest) const override {
    const auto twice = [&](Evidence Answer::*part) {
      std::vector<int> ns;
      for (const Record* record : all) {
        if ((record->answer.*part).double_checked()) ns.push_back(*record->position.n);
      }
      return format_runs(ns);
    };
    manifest["double_checked"] = {{"winners", twice(&Answer::evidence)},
                                  {"nim", twice(&Answer::nim_evidence)}};
    Json& rows = manifest["rows"] = Json::array();
    for (const Record* record : all) rows.push_back(row_by_n(*record));
  }

  void take(Record& own, const Record& other) const override {
    // Only a computation may end a dispute, since any table may hold a copy of the wrong value.
    if (own.answer.disputed) return;
    if (!other.answer.disputed) {
      merge_findings(own.answer, other.answer, label(own));
      own.answer.left.open.clear();
      take_parts(own, other.parts);
      // A row of a sweep has all its winning moves, or one.
      if (!own.answer.moves_complete) own.answer.cut_to({.nim = true, .all_moves = false});
    } else if (!own.answer.overall().double_checked()) {
      own.answer = {.disputed = true};
      own.parts.clear();
    }
    own.settled = own.answer.known();
    own.question.nim |= other.question.nim;
  }

  [[nodiscard]] DataTable table(std::span<const Record> shown) const override {
    const bool has_moves = spec_.family || !spec_.moves.empty();
    DataTable table =
        first_columns(name(), shown, std::vector<std::string>(has_moves ? 1 : 0, "position"));
    for (std::size_t i = 0; has_moves && i < shown.size(); ++i)
      table.rows[i].emplace_back(shown[i].position.numbers);
    if (!rules().empty()) table.add_column("rules", rules());
    return table;
  }

  void check_fit(const Budget& budget) const override {
    // A lone position that is too large for a table may still have a quick winning move.
    if (!traits.lone) const Sweep fits(spec_, budget, known_rows(), known_parts());
  }

  [[nodiscard]] std::string plan(const Budget& budget) const override {
    const Rows known = known_rows();
    Rows expected;
    Sweep sweep(spec_, budget, known, known_parts());
    const auto steps = sweep.preview(kLongestPreview, expected);
    std::string text = describe_plan(steps, known, expected, budget) + sweep.forecast(steps);
    for (const std::string& obstacle : sweep.obstacles(expected))
      text += fmt::format("Limit: {}.\n", obstacle);
    return text;
  }

  JobReport solve(const Budget& budget, const JobObserver& observer) override {
    if (traits.lone) return solve_lone(budget, observer);
    Sweep sweep(spec_, budget, known_rows(), known_parts());
    const auto take_rows = [&] {
      for (Record& record : records) {
        record.answer = sweep.rows().at(*record.position.n);
        record.parts = sweep.parts_of(*record.position.n);
        record.settled = record.answer.known();
      }
    };
    const auto publish = [&] {
      take_rows();
      observer.on_rows();
    };
    JobReport report;
    for (const std::string& obstacle : sweep.obstacles(sweep.rows())) observer.on_info(obstacle);
    try {
      publish();
      sweep.run({observer.on_start, observer.on_finish, publish});
      take_rows();
    } catch (const Stopped& stop) {
      report = {.finished = false, .stop_message = stop.what()};
      take_rows();
      for (Record& record : records) {
        if (!record.answer.covers(record.question)) record.answer.stop(stop);
      }
    } catch (...) {
      take_rows();
      throw;
    }
    if (const std::string missing = sweep.shortfall(); !missing.empty()) {
      report.answered = false;
      report.shortfall = {fmt::format(
          "{}: {}", report.finished ? "with the memory, disk and openings allowed" : "left undone",
          missing)};
      // A run that is stopped has no time left for more plans, and has said this at its start.
      if (report.finished)
        std::ranges::move(sweep.obstacles(sweep.rows()), std::back_inserter(report.shortfall));
    }
    return report;
  }

 private:
  [[nodiscard]] std::string_view name() const { return spec_.game->traits().name; }
  [[nodiscard]] const std::string& rules() const { return spec_.game->traits().rules; }
  [[nodiscard]] std::string moves_text(std::string_view between) const {
    return spec_.family
               ? lowered(fmt::format("{}", fmt::join(parts_of(spec_.family->text()), between)))
               : fmt::format("{}", fmt::join(spec_.moves, between));
  }

  void take_parts(Record& own, const std::vector<Part>& others) const {
    const int n = *own.position.n;
    if (others.empty() || !has_use_for_parts(*game_, n, {})) return;
    KnownParts parts(game_->table(n, spec_.moves_at(n)));
    for (const Part& part : own.parts) parts.add(part);
    for (const Part& part : others) parts.add(part);
    own.parts = parts.all();
  }

  [[nodiscard]] Rows known_rows() const {
    Rows rows;
    for (const Record& record : records) {
      Answer& row = rows[*record.position.n] = record.answer;
      row.stop(Stopped("", StopReason::kNone));  // That was the end of an earlier run.
    }
    return rows;
  }

  [[nodiscard]] PartsOfRows known_parts() const {
    PartsOfRows parts;
    for (const Record& record : records) parts[*record.position.n] = record.parts;
    return parts;
  }

  JobReport solve_lone(const Budget& budget, const JobObserver& observer) {
    std::string shortfall;
    Record& record = records[0];
    record.answer = known_rows().at(spec_.first);
    const Answer& answer = record.answer =
        solve_position(spec_, budget, observer, shortfall, &record);
    JobReport report{.finished = !answer.stopped(), .answered = shortfall.empty()};
    if (!report.answered && answer.known()) report.shortfall = {shortfall};
    return report;
  }

  std::shared_ptr<const GameModel> game_;
  SweepSpec spec_;
  int step_;
};

}  // namespace

std::unique_ptr<RecordBatch> bounded_batch(std::shared_ptr<const GameModel> game,
                                           const JobSpec& spec) {
  return std::make_unique<BoundedBatch>(std::move(game), spec);
}

}  // namespace sylver
