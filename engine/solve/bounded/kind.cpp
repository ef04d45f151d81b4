// The games on {2..n}, as a GameKind.
#include <algorithm>
#include <climits>
#include <list>
#include <nlohmann/json.hpp>

#include "sylver/solve/bounded/manifest_rows.hpp"
#include "sylver/solve/bounded/plan.hpp"
#include "sylver/solve/bounded/position.hpp"
#include "sylver/solve/explorer.hpp"
#include "sylver/solve/record_batch.hpp"

namespace sylver {
namespace {

/// A dry run lists at most this many tables.
constexpr std::size_t kLongestPreview = 400;

/// A position may be written as all the generators of its semigroup. Those above n are no moves.
std::vector<int> moves_of(const GameModel& game, const JobSpec& spec) {
  if (spec.family) return spec.family->at({spec.one_n()}, spec.gaps);
  std::vector<int> moves = numbers_of(spec);
  if (!spec.gaps && (!spec.n || spec.n->first != spec.n->last)) return moves;
  const int n = spec.one_n();
  const auto is_above = [n](int x) { return x > n; };
  if (!game.traits().has_tablebase || std::ranges::none_of(moves, is_above)) return moves;
  if (std::ranges::max(moves) <= (2 * n) + 1 && Monoid(moves).finite() &&
      Monoid(moves).frobenius() <= n) {
    std::erase_if(moves, is_above);
  } else if (spec.gaps) {
    throw BadInput(fmt::format("the gaps have to be in 1..{}", n), "gaps");
  }
  return moves;
}

/// The rows in which the moves cannot be played. If that is all of them, the sweep is refused.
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

SweepSpec sweep_of(const GameModel& game, const JobSpec& spec) {
  if (!spec.n) throw BadInput("n is not set; give `n` 12 or `n` 2..60, say");
  if (spec.n->step < 1) throw BadInput("the step of `n` must be positive", "n");
  const bool moves_vary = spec.family && !spec.gaps;
  SweepSpec sweep{.game = &game,
                  .first = checked_n(spec.n->first, game.traits().largest_n),
                  .last = checked_n(spec.n->last, game.traits().largest_n),
                  .moves = moves_vary ? std::vector<int>() : moves_of(game, spec),
                  .nim_to = spec.nim_to.value_or(spec.nim ? std::max(kLargestN, spec.n->last) : 0),
                  .all_moves = spec.all || !spec.lone,
                  .method = spec.method,
                  .table = {&kernel_named(spec.kernel), spec.window},
                  .table_to = spec.table_to,
                  .openings = spec.openings,
                  .double_check = spec.double_check,
                  .family = moves_vary ? spec.family : std::nullopt};
  for (int n = sweep.first; n <= sweep.last; ++n) {
    if ((n - sweep.first) % spec.n->step != 0) sweep.left_out.push_back(n);
  }
  return sweep;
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
    return fmt::format("n = {}", record.position.n);
  }
  [[nodiscard]] std::vector<Record> read(const Manifest& manifest,
                                         std::string_view /*csv*/) const override {
    return read_rows_by_n(manifest);
  }
  void write(std::span<const Record* const> all, Manifest& manifest) const override {
    write_rows_by_n(all, manifest);
  }

  void merge(Record& own, const Record& other) const override {
    Row row = Row::of(own.answer);
    const Row taken = Row::of(other.answer);
    // Only a computation may end a dispute, since any table may hold a copy of the wrong value.
    if (row.disputed) return;
    const bool is_twice = row.moves.double_checked && (!row.solution.nim || row.nim.double_checked);
    if (taken.disputed && !is_twice) row = {.disputed = true};
    // A row first takes the values, as computed once. Only values that it has take a second mark.
    for (int time = 0; time < 2 && !taken.disputed; ++time) row.merge(own.position.n, taken);
    own.answer = row.answer();
    own.settled = row.known();
    own.question.nim |= other.question.nim;
  }

  [[nodiscard]] Grid grid(std::span<const Record> shown) const override {
    const bool has_moves = spec_.family || !spec_.moves.empty();
    Grid grid =
        first_columns(name(), shown, std::vector<std::string>(has_moves ? 1 : 0, "position"));
    for (std::size_t i = 0; has_moves && i < shown.size(); ++i)
      grid.rows[i].push_back(spaced(shown[i].position.numbers));
    grid.add_rules(rules());
    return grid;
  }

  void check_fit(const Budget& budget) const override {
    // A lone position that is too large for a table may still have a quick winning move.
    if (!traits.lone) const Sweep fits(spec_, budget, known_rows());
  }

  [[nodiscard]] std::string plan(const Budget& budget) const override {
    const Rows known = known_rows();
    Rows expected;
    const auto steps = Sweep(spec_, budget, known).preview(kLongestPreview, expected);
    return describe_plan(steps, known, expected, budget);
  }

  JobReport solve(const Budget& budget, const JobObserver& observer) override {
    if (traits.lone) return solve_lone(budget, observer);
    Sweep sweep(spec_, budget, known_rows());
    const auto take_rows = [&] {
      for (Record& record : records) {
        record.answer = sweep.rows().at(record.position.n).answer();
        record.settled = record.answer.known();
      }
    };
    const auto publish = [&] {
      take_rows();
      observer.on_rows();
    };
    JobReport report;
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

  [[nodiscard]] Rows known_rows() const {
    Rows rows;
    for (const Record& record : records) rows[record.position.n] = Row::of(record.answer);
    return rows;
  }

  JobReport solve_lone(const Budget& budget, const JobObserver& observer) {
    const SolvedPosition solved = solve_position(spec_, budget, observer);
    Answer& answer = records.front().answer = solved.answer();
    if (solved.stop) answer.stop(*solved.stop);
    JobReport report{.finished = !solved.stop, .answered = solved.shortfall.empty()};
    if (!report.answered && answer.known()) report.shortfall = {solved.shortfall};
    return report;
  }

  std::shared_ptr<const GameModel> game_;
  SweepSpec spec_;
  int step_;
};

class BoundedKind final : public GameKind {
 public:
  explicit BoundedKind(const GameModel& game)
      : GameKind(game.traits().name, game.traits().summary, Rows::kByN,
                 kTables | kDoubleCheck | kCertificates |
                     (game.traits().has_tablebase ? kGaps | kRules : 0)),
        game_(game) {}

  [[nodiscard]] Range n_range() const override { return {2, game_.traits().largest_n}; }

  void read_position(std::string_view text, JobSpec& spec) const override {
    const BarePosition bare = bare_position(text);
    spec.gaps |= bare.by_gaps;
    spec.numbers.reset();
    spec.family.reset();
    if (bare.numbers.find_first_of("nN") == kNowhere) {
      spec.numbers = identify(bare.numbers);
    } else if (spec.family.emplace(bare.numbers).uses('m')) {
      throw BadInput("a move may be a term in n, but not in m");
    }
  }
  void read_words(std::string_view text, JobSpec& spec) const override {
    if (!spec.n) {
      throw BadInput("n is not set; numbers after the game are moves, and n goes after `n`");
    }
    prefixing("a move: ", [&] { read_position(text, spec); });
  }
  [[nodiscard]] std::vector<Number> identify(std::string_view text) const override {
    return parse_numbers(text, INT_MAX);
  }

  [[nodiscard]] std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const override {
    return std::make_unique<BoundedBatch>(game_.under(spec.rules), spec);
  }
  [[nodiscard]] std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                   const Budget& budget) const override {
    return explore(game_.under(spec.rules), spec.one_n(), moves_of(game_, spec), budget);
  }
  [[nodiscard]] Subgame subgame(const JobSpec& spec) const override {
    if (!game_.traits().has_tablebase) return GameKind::subgame(spec);
    return {game_.under(spec.rules)->table(spec.one_n(), moves_of(game_, spec))};
  }

  [[nodiscard]] Certificate prove(const JobSpec& spec, const Budget& budget) const override {
    const auto game = game_.under(spec.rules);
    const SweepSpec sweep = sweep_of(*game, spec);
    if (sweep.first != sweep.last) throw BadInput("`n`: prove takes one n");
    validate(sweep);
    const Question question = {spec.nim, spec.all};
    const std::vector<int> moves = sweep.moves_at(sweep.first);
    // If one move is enough, a small one may win, and the subgame after it is small.
    const double needed = 2 * game->estimate(Method::kSearch, sweep.first, moves, question).bytes;
    if ((spec.nim || spec.all) && needed > static_cast<double>(budget.memory)) {
      throw TooLarge(
          fmt::format("a certificate for n = {} needs about {} of memory, and {} is allowed",
                      sweep.first, format_bytes(needed), format_bytes(budget.memory)));
    }
    return game->prove(sweep.first, moves, question, budget);
  }

 private:
  const GameModel& game_;
};

}  // namespace

std::vector<const GameKind*> bounded_kinds() {
  static std::list<BoundedKind> kinds;
  std::vector<const GameKind*> all;
  for (const GameModel* game : all_games()) all.push_back(&kinds.emplace_back(*game));
  return all;
}

}  // namespace sylver
