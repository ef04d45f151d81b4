// The rows of a list of positions of Conway's game: how they are stored, shown, planned and solved.

#include "sylver/classic/shifts/shift_solver.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/assumptions.hpp"
#include "sylver/solve/classic/classic_game.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/solve/classic/provisional_columns.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostRowsNamed = 8;
/// A plan takes from 10 ms to half a second, so a long list gets fewer and rougher ones.
constexpr std::size_t kMostFinePlans = 4;
constexpr std::size_t kMostPlans = 500;

std::string search_cell(const Record& row, const std::optional<Monoid>& position) {
  if (row.settled) return row.refused ? row.answer.reason() : "none: it is settled";
  const int level = position->finite() ? level_of(*position) : kOutOfReach;
  return level == kOutOfReach ? "cannot be told" : format_count(std::ldexp(1, level));
}

std::vector<std::string> table_cells(const shifts::Plan& plan, const Budget& budget,
                                     std::uint64_t bytes) {
  std::string time = format_seconds(plan.seconds);
  try {
    shifts::require_fit(plan, budget, bytes);
  } catch (const TooLarge&) {
    time = "does not fit";
  }
  const auto own = static_cast<double>(Budget::own_memory(budget.threads));
  return {in_braces(plan.root), format_count(plan.shapes) + (plan.root.gcd() == 3 ? " pairs" : ""),
          format_bytes(plan.memory + own), plan.disk > 0 ? format_bytes(plan.disk) : "none", time};
}

class ClassicBatch final : public RecordBatch {
 public:
  explicit ClassicBatch(const JobSpec& spec)
      : spec_{{spec.nim, spec.all},
              {.method = spec.method,
               .kernel = spec.kernel,
               .double_check = spec.double_check,
               .search_to = spec.search_to},
              spec.time_each,
              spec.book.value_or("")} {
    if (spec.focus) throw BadInput("`focus` needs a `campaign`", "focus");
    if (spec.lone && spec.n) throw BadInput("`n`: classic has no n; use table to sweep a family");
    records = positions_of(spec, traits.remarks);
    traits.lone = spec.lone && !spec.has_list();
    if (traits.lone && records.front().refused) throw TooLarge(records.front().answer.reason());
    if (!spec.n || spec.m) {
      traits.why_not_by_n = "a claim needs one row for each n, as a family in n alone has";
    }
    traits.identity = fmt::format("{} {} {}", spec.nim, spec.all, name_of(spec.method));
    for (const Record& record : records) traits.identity += in_braces(generators_of(record));
  }

  void describe(Manifest& manifest) const override {
    manifest["job"] = {{"game", Classic::kName}, {"method", name_of(spec_.options.method)}};
  }
  [[nodiscard]] std::string label(const Record& record) const override {
    const bool is_lost = record.refused && record.position.numbers.empty();
    return is_lost ? "one past a limit" : in_braces(generators_of(record));
  }

  void write(std::span<const Record* const> all, Manifest& manifest) const override {
    Json& rows = manifest["rows"] = Json::array();
    for (const Record* record : all) {
      // A row that has had no turn has nothing to keep.
      if (record->settled || !record->answer.reason().empty())
        rows.push_back(with_assumptions(row_by_position(*record), record->answer));
    }
  }

  [[nodiscard]] DataTable table(std::span<const Record> shown) const override {
    DataTable table = first_columns(Classic::kName, shown,
                                    {"position", "outcome", "gcd", "frobenius", "genus", "reason"});
    if (shown.front().member.m) table.header.emplace_back("m");
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const Record& record = shown[i];
      const std::optional<Monoid> position = monoid_of(record);
      const bool finite = position && position->finite();
      Cells& cells = table.rows[i];
      cells.insert(cells.end(),
                   {position_cell(record), name_of(record.answer.outcome),
                    position ? position->gcd() : Cell(), finite ? position->frobenius() : Cell(),
                    finite ? position->genus() : Cell(), record.answer.reason()});
      if (record.member.m) cells.emplace_back(record.member.m);
    }
    if (spec_.options.search_to) add_provisional(table, shown, &Record::answer);
    add_assumptions(table, shown, &Record::answer);
    return table;
  }

  [[nodiscard]] std::uint64_t bytes_per_record() const override { return 4 * kKiB; }

  [[nodiscard]] std::string plan(const Budget& budget) const override {
    require_forced_table(budget);
    DataTable grid{{"n", "m", "position", "gcd", "positions to search, very roughly", "method",
                    "root", "shapes", "memory", "disk", "time"}};
    ClassicSolver solver(budget, spec_.options);
    Portfolio& methods = solver.methods();
    const bool forced = shifts::is_table_method(spec_.options.method);
    const int samples =
        records.size() <= kMostFinePlans ? shifts::kFineSamples : shifts::kRoughSamples;
    for (std::size_t plans = 0; const Record& row : records) {
      const std::optional<Monoid> position = monoid_of(row);
      Cells& cells = grid.rows.emplace_back(
          Cells{row.member.n, row.member.m, position_cell(row), position ? position->gcd() : Cell(),
                forced && !row.settled ? "" : search_cell(row, position)});
      if (!row.settled && plans < kMostPlans &&
          methods.table_for(*position, spec_.question) != nullptr) {
        ++plans;
        const shifts::Plan plan =
            methods.shift_tables()->plan(methods.task_for(*position), samples);
        cells.emplace_back(fmt::format("{}{}", forced ? "" : "search, then ",
                                       name_of(shifts::kind_of(plan.root.gcd()).method)));
        std::ranges::move(table_cells(plan, budget, methods.shift_tables()->bytes()),
                          back_inserter(cells));
      }
      cells.resize(grid.header.size());
    }
    return grid.aligned();
  }

  JobReport solve(const Budget& budget, const JobObserver& observer) override {
    require_forced_table(budget);
    for (Record& record : records) record.settled &= record.refused || is_checked_enough(record);
    observer.on_rows();
    JobReport report{run_classic_sweep(records, spec_, budget, observer)};

    std::vector<std::string> undone;
    bool timed_out = false;
    std::size_t at_bound = 0;
    for (const Record& record : records) {
      timed_out |= !record.settled && !is_final(record.answer.stop_reason);
      if (is_checked_enough(record) && record.answer.covers(record.question)) continue;
      if (!record.refused &&
          spec_.options.is_searched_enough(Monoid(generators_of(record)), record.answer)) {
        ++at_bound;
      } else {
        undone.push_back(label(record));
      }
    }
    report.answered = undone.empty() && at_bound == 0;
    if (at_bound > 0 && !traits.lone) {
      report.shortfall.push_back(
          fmt::format("{} of {} rows have only a provisional outcome", at_bound, records.size()));
    }
    if (!undone.empty() && !traits.lone) {
      const std::size_t shown = std::min(undone.size(), kMostRowsNamed);
      report.shortfall.push_back(fmt::format(
          "{} of {} rows are left undone: {}{}", undone.size(), records.size(),
          fmt::join(std::span(undone).first(shown), ", "), shown < undone.size() ? ", ..." : ""));
    }
    if (timed_out && !budget.deadline && !spec_.seconds_each && !budget.interrupted()) {
      report.shortfall.push_back(
          fmt::format("a search that may never end stops after {} s; `time` gives it longer",
                      ClassicSpec::kOpenEndedSeconds));
    }
    return report;
  }

 private:
  [[nodiscard]] bool is_checked_enough(const Record& record) const {
    return record.answer.evidence.double_checked() || !spec_.options.double_check;
  }

  /// In a list, a table that does not fit costs only its own row.
  void require_forced_table(const Budget& budget) const {
    if (!traits.lone || !shifts::is_table_method(spec_.options.method)) return;
    const Monoid position(generators_of(records.front()));
    ClassicSolver solver(budget, spec_.options);
    std::ignore = solver.methods().table_for(position, spec_.question)->cost({position});
  }

  ClassicSpec spec_;
};

}  // namespace

std::unique_ptr<RecordBatch> classic_batch(const JobSpec& spec) {
  return std::make_unique<ClassicBatch>(spec);
}

}  // namespace sylver
