// Conway's game, as a GameKind.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "sylver/classic/explain.hpp"
#include "sylver/classic/shifts/shift_solver.hpp"
#include "sylver/games/classic.hpp"
#include "sylver/solve/classic/campaign_rows.hpp"
#include "sylver/solve/classic/plan.hpp"
#include "sylver/solve/classic/position_list.hpp"
#include "sylver/solve/explorer.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostRowsNamed = 8;

void write_partial(const Answer::Partial& partial, Json& row) {
  if (!partial.has_candidates()) return;
  write_refuted(partial, row);
  row.update(candidates_json(partial));
}

Answer::Partial read_partial(const Json& row, const Record& record) {
  Answer::Partial partial;
  if (!row.contains("refuted")) {
    // Older manifests have only the words.
    if (const std::optional<Monoid> position = monoid_of(record)) {
      for (const int move : moves_refuted_in(record.answer.reason, *position))
        partial.refuted.push_back({move});
    }
    return partial;
  }
  read_refuted(row, partial);
  read_candidates(row, partial);
  return partial;
}

Json classic_row(const Record& record) {
  const Answer& answer = record.answer;
  Json row = {{"position", record.position.numbers},
              {"nim_asked", record.question.nim},
              {"all_asked", record.question.all_moves},
              {"settled", record.settled},
              {"outcome", name_of(answer.outcome)},
              {"nim", or_null(answer.nim)},
              {"winning_moves", answer.winning_moves},
              {"moves_complete", answer.moves_complete},
              {"method", answer.method},
              {"reason", answer.reason},
              {"double_checked", answer.moves_from.double_checked},
              {"seconds", rounded_seconds(record.seconds + record.earlier_seconds)}};
  if (!answer.known()) write_partial(answer.partial, row);
  return row;
}

Record classic_record(const Json& row) {
  Record record{{0, row.at("position")}, {row.at("nim_asked"), row.at("all_asked")}};
  Answer& answer = record.answer;
  for (const Outcome outcome : {Outcome::kP, Outcome::kN}) {
    if (row.at("outcome") == name_of(outcome)) answer.outcome = outcome;
  }
  if (!row.at("nim").is_null()) answer.nim = row.at("nim").get<int>();
  answer.winning_moves = row.at("winning_moves").get<std::vector<Number>>();
  answer.moves_complete = row.at("moves_complete");
  answer.method = row.at("method");
  answer.reason = row.at("reason");
  answer.moves_from.double_checked = row.value("double_checked", false);
  record.settled = row.at("settled");
  record.earlier_seconds = row.at("seconds");
  if (!answer.known() && !answer.assumed()) answer.partial = read_partial(row, record);
  return record;
}

class ClassicBatch final : public RecordBatch {
 public:
  explicit ClassicBatch(const JobSpec& spec)
      : spec_{{spec.nim, spec.all},
              {spec.method, spec.kernel, spec.double_check},
              spec.time_each,
              spec.book.value_or("")} {
    if (spec.lone && spec.n) throw BadInput("`n`: classic has no n; use table to sweep a family");
    records = positions_of(spec, traits.remarks);
    traits.lone = spec.lone && spec.file.empty();
    if (traits.lone && records.front().refused) throw TooLarge(records.front().answer.reason);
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

  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view /*csv*/) const override {
    std::vector<Record> stored;
    for (const Json& row : manifest.at("rows")) stored.push_back(classic_record(row));
    return stored;
  }
  void write(std::span<const Record* const> all, Manifest& manifest) const override {
    Json& rows = manifest["rows"] = Json::array();
    for (const Record* record : all) {
      // A row that has had no turn has nothing to keep.
      if (record->settled || !record->answer.reason.empty()) rows.push_back(classic_row(*record));
    }
  }

  [[nodiscard]] Grid grid(std::span<const Record> shown) const override {
    Grid grid = first_columns(Classic::kName, shown,
                              {"position", "outcome", "gcd", "frobenius", "genus", "reason"});
    if (shown.front().member.m) grid.header.emplace_back("m");
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const Record& record = shown[i];
      const std::optional<Monoid> position = monoid_of(record);
      const bool finite = position && position->finite();
      std::vector<std::string>& cells = grid.rows[i];
      cells.insert(cells.end(), {position_cell(record), std::string(name_of(record.answer.outcome)),
                                 position ? cell_of(position->gcd()) : "",
                                 finite ? cell_of(position->frobenius()) : "",
                                 finite ? cell_of(position->genus()) : "", record.answer.reason});
      if (record.member.m) cells.push_back(cell_of(record.member.m));
    }
    return grid;
  }

  [[nodiscard]] std::uint64_t bytes_per_record() const override { return 4 * kKiB; }

  [[nodiscard]] std::string plan(const Budget& budget) const override {
    require_forced_table(budget);
    return plan_grid(records, spec_, budget).aligned();
  }

  JobReport solve(const Budget& budget, const JobObserver& observer) override {
    require_forced_table(budget);
    for (Record& record : records) record.settled &= record.refused || is_checked_enough(record);
    observer.on_rows();
    JobReport report{run_classic_sweep(records, spec_, budget, observer)};

    std::vector<std::string> undone;
    bool timed_out = false;
    for (const Record& record : records) {
      timed_out |= !record.settled && !is_final(record.answer.stop_reason);
      if (is_checked_enough(record) && record.answer.covers(record.question)) continue;
      undone.push_back(label(record));
    }
    report.answered = undone.empty();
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
    return record.answer.moves_from.double_checked || !spec_.options.double_check;
  }

  /// In a list, a table that does not fit costs only its own row.
  void require_forced_table(const Budget& budget) const {
    if (!traits.lone || spec_.options.method != Method::kShifts) return;
    ClassicSolver(budget, spec_.options).tables()->require_fit(*monoid_of(records.front()));
  }

  ClassicSpec spec_;
};

/// The numbers of one position; none for the start.
std::vector<int> numbers_named(const JobSpec& spec) {
  if (spec.n) throw BadInput("`n`: classic has no n; name the numbers played, such as 4 5");
  if (!spec.family) return numbers_of(spec);
  if (spec.family->uses('n') || spec.family->uses('m')) {
    throw BadInput("name one position, such as 4 5; only table and sweep take a family");
  }
  return spec.family->at({}, spec.gaps);
}

class ClassicKind final : public GameKind {
 public:
  ClassicKind()
      : GameKind(Classic::kName, Classic::kSummary, Rows::kByGenerators,
                 kFamilies | kLists | kDoubleCheck | kCertificates | kGaps) {}

  /// The shift method needs other parts of AVX-512 than the cube method does.
  [[nodiscard]] std::string_view kernel(std::string_view wanted) const override {
    return shifts::kernel_named(wanted).name;
  }
  void read_position(std::string_view text, JobSpec& spec) const override {
    spec.family = Family(text);
  }
  [[nodiscard]] std::vector<Number> identify(std::string_view text) const override {
    return widened(Monoid(parse_position(text)).generators());
  }
  [[nodiscard]] std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const override {
    if (spec.campaign) return campaign_batch(spec);
    if (spec.focus) throw BadInput("`focus` needs a `campaign`", "focus");
    return std::make_unique<ClassicBatch>(spec);
  }

  [[nodiscard]] std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                   const Budget& budget) const override {
    Budget unsaved = budget;
    unsaved.scratch.clear();
    return explore_classic(numbers_named(spec), unsaved, spec.time_each, spec.book.value_or(""));
  }

  [[nodiscard]] Subgame subgame(const JobSpec& spec) const override {
    const Monoid root(numbers_named(spec));
    if (!root.finite()) return {std::nullopt, root};
    if (root.contains(1)) throw BadInput("1 is no move: whoever names it has lost");
    if (root.frobenius() > kLargestN) {
      throw TooLarge(
          fmt::format("with gcd 1, positions needs a Frobenius number up to {}; {} has {}",
                      kLargestN, in_braces(root), root.frobenius()));
    }
    return {TableSpec{kLargestN, gap_set_of(root)}};
  }

  [[nodiscard]] Certificate prove(const JobSpec& spec, const Budget& budget) const override {
    if (spec.n) throw BadInput("`n`: classic has no n");
    if (!spec.has_position()) throw BadInput("name a position, such as 9 10 12");
    std::vector<std::string> remarks;
    const Record record = positions_of(spec, remarks).front();
    if (record.refused) throw TooLarge(record.answer.reason);
    const Monoid position(generators_of(record));
    const Question question = record.question;

    Budget half = budget;
    half.memory -= budget.working_memory() / 2;
    // The strategy comes from search, so search names the move too.
    ClassicSolver solver(half, ClassicOptions{.tables = false});
    const bool limited =
        !budget.deadline && ClassicSolver::is_open_ended(position, question, Method::kAuto);
    const ClassicAnswer found = solver.solve(
        position, question, limited ? std::optional(ClassicSpec::kOpenEndedSeconds) : std::nullopt);
    if (found.solution.outcome == Outcome::kUnknown) {
      throw Stopped("nothing is proved: " + found.solution.reason, found.stop_reason);
    }
    try {
      Certificate certificate = solver.prove(position, found.solution, budget.working_memory() / 2);
      if (!answers(found.solution, question)) certificate.left_out = found.obstacle;
      return certificate;
    } catch (const TooLarge& limit) {
      throw Stopped(fmt::format("{} is {}, but {}", in_braces(position),
                                name_of(found.solution.outcome), limit.what()),
                    StopReason::kLimit);
    }
  }
};

}  // namespace

const GameKind& classic_kind() {
  static const ClassicKind kind;
  return kind;
}

}  // namespace sylver
