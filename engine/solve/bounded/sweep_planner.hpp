// Which table a sweep builds next.
//
// A long table is approached by a ladder of smaller ones, each about a quarter of the next, so
// that an interrupted run leaves rows. Rows that no full table reaches are left to the openings,
// in ascending order, but for those that a smaller one answers. Of all that could be done, the
// cheapest goes first. Under a time limit, a long second computation waits for the new rows, and an
// opening that does not fit is offered too, for SplitPlanner to take apart.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sylver/solve/bounded/known_parts.hpp"
#include "sylver/solve/bounded/table_costs.hpp"
#include "sylver/tablebase/kernel/planes.hpp"

namespace sylver {

class SweepPlanner {
 public:
  /// A table that takes less is not worth a ladder, nor other tables that might spare it.
  static constexpr double kLongSeconds = 30;

  SweepPlanner(const SweepSpec& spec, const Budget& budget, TableCosts& costs,
               const std::map<int, KnownParts>& parts)
      : spec_(spec), budget_(budget), costs_(costs), parts_(parts) {}

  /// Throws TooLarge if some row needs a table that cannot fit, unless the sweep has a time limit
  /// or openings to fall back on.
  void require_room(const Rows& rows) {
    if (budget_.deadline) return;
    for (const Track& track : full_tracks(rows)) {
      if (spec_.openings && !track.kind.nim) continue;
      // In strict Knock Out the last row but one can be the largest.
      const std::size_t top = spec_.is_nested() ? 1 : 2;
      for (std::size_t i = 1; i <= std::min(top, track.ns.size()); ++i) {
        const TableStep step = step_at(track, track.ns[track.ns.size() - i], rows);
        if (plan(step)) continue;
        try {
          std::ignore = TableTask(spec_, step).plan(budget_);
        } catch (const TooLarge& error) {
          const std::size_t fitting = count_within(track, rows, kForever);
          const char* advice = step.n > kLargestN ? "But " : "Raise `memory`, or ";
          throw TooLarge(fmt::format(
              "{}. {}with `time` the sweep does what it can{}", error.what(),
              fitting == 0 ? advice : fmt::format("n = {} fits; ", track.ns[fitting - 1]),
              cost_of_split(step)));
        }
      }
    }
  }

  /// Gives nothing when all that can be done is done.
  std::optional<TableStep> next(const Rows& rows, std::optional<double> seconds_left) {
    const double time_left = std::max(0.0, seconds_left.value_or(kForever));
    std::optional<Choice> best;
    too_long_.reset();
    const std::vector<Track> full = full_tracks(rows);
    for (const Track& track : full) consider(track, 1, rows, time_left, best);

    if (!best || best->overruns || best->cost > kLongSeconds) {
      for (const auto& [kind, ns] : check_tracks(rows)) {
        // One check at the end covers all rows, so it waits for the tables that can still finish.
        if (count_within(full[kind.nim ? 1 : 0], rows, time_left) > 0) continue;
        consider({kind, ns}, kCheckWeight, rows, time_left, best);
      }
    }
    if (largest_opening() > 1 && (!best || best->overruns || best->cost > kInstantSeconds)) {
      const std::size_t reached =
          spec_.all_moves ? count_within(full[0], rows, time_left * kTopRungShare) : 0;
      for (const auto& [kind, ns] :
           opening_tracks(rows, reached == 0 ? 0 : full[0].ns[reached - 1]))
        consider_opening({kind, ns}, rows, time_left, best);
    }
    return best ? std::optional(best->step) : std::nullopt;
  }

  /// Says what the next full table needs, if room ends the full tables before the time does.
  std::string lack_of_room(const Rows& rows, double time_left) {
    const Track full = full_tracks(rows).front();
    const std::size_t fitting = count_within(full, rows, kForever);
    if (fitting == full.ns.size() || full.ns[fitting] > kLargestN ||
        count_within(full, rows, time_left) < fitting)
      return "";
    try {
      std::ignore = TableTask(spec_, step_at(full, full.ns[fitting], rows)).plan(budget_);
    } catch (const TooLarge& error) {
      return error.what();
    }
    return "";
  }

  /// Lists the unknown rows up to kLargestN whose next opening neither fits nor can be split.
  std::vector<int> stuck_rows(const Rows& rows) {
    std::vector<int> stuck;
    for (const auto& [kind, ns] : opening_tracks(rows, 0)) {
      const Track track{kind, {ns.begin(), std::ranges::upper_bound(ns, kLargestN)}};
      const auto fitting = static_cast<std::ptrdiff_t>(count_within(track, rows, kForever));
      const auto can_be_split = [&](int n) {
        return costs_.splitting({n, track.kind.moves}).has_value();
      };
      stuck.insert(stuck.end(),
                   std::partition_point(track.ns.begin() + fitting, track.ns.end(), can_be_split),
                   track.ns.end());
    }
    std::ranges::sort(stuck);
    return stuck;
  }

  /// A table that the last next() passed over, since it could be neither finished nor saved.
  [[nodiscard]] const std::optional<TableStep>& too_long() const { return too_long_; }

  /// Whether the step's answer for n belongs in that row. A row takes its openings in ascending
  /// order only, so that its lone winning move is the least.
  [[nodiscard]] bool concerns(const TableStep& step, int n, const Answer& row) const {
    if (step.is_whole()) return true;
    if (step.check) return row.winning_moves == widened(step.moves);
    return !row.known() && step.moves == std::vector{next_opening(n, row)};
  }

  /// Raises a row's bound past the openings that smaller ones have answered.
  void pass_answered(int n, Answer& row) const {
    while (!row.left.refuted.empty()) {
      const int opening = option_after(n, row.left.refuted_to);
      if (opening == 0 || !row.left.refutes(opening) || opening > largest_opening()) return;
      row.left.refuted_to = opening;
    }
  }

  /// The least option of row n that is not refuted, or 0.
  [[nodiscard]] int next_opening(int n, const Answer& row) const {
    int opening = option_after(n, row.left.refuted_to);
    while (opening != 0 && row.left.refutes(opening)) opening = option_after(n, opening);
    return opening;
  }

  /// Lists the tables whose second computation would check a known row, by their moves. If its
  /// parts do not show all that it rests on, that is the table of its winning move, or the whole.
  [[nodiscard]] std::vector<std::vector<int>> unchecked_tables(int n, const Answer& row) const {
    std::vector<std::vector<int>> tables;
    if (const auto parts = parts_.find(n); parts != parts_.end()) {
      const KnownParts::Proof proof = parts->second.proof(row);
      for (const Part* part : proof.parts) {
        if (!proof.is_whole || part->table.empty() || part->answer.evidence.double_checked())
          continue;
        // A follower that the check of its table has missed gets a table of its own.
        const Part* table = parts->second.part_at(parts->second.after(part->table));
        const bool is_missed = table != nullptr && table->answer.evidence.double_checked();
        tables.push_back(is_missed ? part->moves : part->table);
      }
    }
    sort_distinct(tables);
    if (!tables.empty()) return tables;
    return {row.moves_complete ? std::vector<int>() : std::vector{narrowed(row.winning_moves)[0]}};
  }

  /// A table on planes has left the row without a nim-value.
  void note_too_high(int n) { too_high_.insert(n); }

  /// Lists the steps that would compute those tables again.
  [[nodiscard]] std::vector<TableStep> checks_of(int n, const Rows& rows) const {
    std::vector<TableStep> steps;
    for (std::vector<int>& moves : unchecked_tables(n, rows.at(n)))
      steps.push_back(step_at({{.moves = std::move(moves), .check = true}}, n, rows));
    return steps;
  }

 private:
  static constexpr double kForever = std::numeric_limits<double>::max();
  /// A table that takes less is not worth planning openings for.
  static constexpr double kInstantSeconds = 0.05;
  /// An opening decides few rows and a second computation none, so their time counts for more.
  static constexpr double kOpeningWeight = 32;
  static constexpr double kCheckWeight = 8;
  /// About a third of the larger n are won by an opening up to here.
  static constexpr int kUsualOpenings = 13;
  /// Each rung of a ladder takes at least this many times as long as the one below it.
  static constexpr double kRungRatio = 3.5;
  /// The top rung may take this share of the time left. The rungs below it sum to the rest, since
  /// 1 - 1 / kRungRatio is about 0.7.
  static constexpr double kTopRungShare = 0.7;
  /// A table that takes at most this share of the time left loses little if it is cut short.
  static constexpr double kShortShare = 1.0 / 16;
  /// Where each n has a table of its own, this many rows in turn must fail to fit before a sweep
  /// gives up, since odd and even n differ in size.
  static constexpr std::size_t kMostRowsTried = 4;

  /// A table that takes no longer is built at once, with no ladder below it.
  static double short_seconds(double time_left) {
    return std::min(kLongSeconds, time_left * kShortShare);
  }

  const std::optional<TablePlan>& plan(const TableStep& step) { return costs_.plan(step); }
  double seconds(const TableStep& step) { return costs_.seconds(step); }

  /// Rows that one kind of table would advance, ascending.
  struct Track {
    TableStep kind;
    std::vector<int> ns;
  };
  using Tracks = std::map<TableStep, std::vector<int>>;

  struct Choice {
    TableStep step;
    bool overruns;  ///< It cannot finish in time, so it comes after all that can.
    bool waits;     ///< It adds no row, so it comes after all that do and can finish.
    double cost;
  };

  /// Returns whether the track has a table that fits.
  bool consider(const Track& track, double weight, const Rows& rows, double time_left,
                std::optional<Choice>& best) {
    const std::optional<TableStep> step = next_rung(track, rows, time_left);
    if (!step) return false;
    const double time = seconds(*step);
    const bool overruns = time > time_left && !costs_.has_checkpoint(*step);
    if (costs_.would_be_lost(*step, time_left)) {
      if (!too_long_ || time < seconds(*too_long_)) too_long_ = step;
      return true;
    }
    // A short table of nim-values gives the winners too, so it goes before theirs.
    const bool quick_nim = step->nim && time < short_seconds(time_left);
    const double cost = quick_nim ? 0 : time * weight;
    const bool waits = step->check && budget_.deadline && time > short_seconds(time_left);
    offer({*step, overruns, waits, cost}, best);
    return true;
  }

  void consider_opening(const Track& track, const Rows& rows, double time_left,
                        std::optional<Choice>& best) {
    // A nested table that fits holds the first row, so that need not be split.
    if (consider(track, kOpeningWeight, rows, time_left, best) && spec_.is_nested()) return;
    const TableStep step{track.ns.front(), track.kind.moves};
    if (!budget_.deadline || step.n > kLargestN || plan(step)) return;
    if (const std::optional<Splitting> split = costs_.splitting(step))
      offer({step, split->seconds > time_left, false, split->seconds * kOpeningWeight}, best);
  }

  static void offer(const Choice& choice, std::optional<Choice>& best) {
    const auto rank = [](const Choice& c) { return std::tie(c.overruns, c.waits, c.cost); };
    if (!best || rank(choice) < rank(*best)) best = choice;
  }

  std::string cost_of_split(const TableStep& step) {
    const std::optional<Splitting> split = costs_.splitting(step);
    if (!split) return "";
    return fmt::format(
        ". Splitting n = {} would find its winner in about {}, or sooner if a small move wins",
        step.n, format_seconds(split->seconds));
  }

  [[nodiscard]] std::vector<Track> full_tracks(const Rows& rows) const {
    Track winners;
    Track nim{{.nim = true}};
    for (const int n : spec_.ns()) {
      if (n > spec_.table_to.value_or(n)) break;
      const Answer& row = rows.at(n);
      if (spec_.all_moves ? !row.moves_complete : !row.known()) winners.ns.push_back(n);
      if (n <= spec_.nim_to && !row.nim) nim.ns.push_back(n);
    }
    return {winners, nim};
  }

  /// Gives the first of a row's checks that fits, or else the first.
  TableStep next_check(int n, const Rows& rows) {
    const std::vector<TableStep> steps = checks_of(n, rows);
    if (steps.size() == 1) return steps.front();
    const auto fits = [&](const TableStep& step) { return plan(step).has_value(); };
    const auto first = std::ranges::find_if(steps, fits);
    return first == steps.end() ? steps.front() : *first;
  }

  Tracks check_tracks(const Rows& rows) {
    Tracks by_kind;
    for (const int n : spec_.double_check ? spec_.ns() : std::vector<int>()) {
      const Answer& row = rows.at(n);
      if (row.known() && !row.evidence.double_checked())
        by_kind[{.moves = next_check(n, rows).moves, .check = true}].push_back(n);
      if (n <= spec_.nim_to && row.nim && !row.nim_evidence.double_checked()) {
        by_kind[{.nim = true, .check = true}].push_back(n);
      }
    }
    return by_kind;
  }

  [[nodiscard]] Tracks opening_tracks(const Rows& rows, int after_n) const {
    Tracks by_opening;
    for (const int n : spec_.ns()) {
      if (n <= after_n || rows.at(n).known()) continue;
      const int opening = next_opening(n, rows.at(n));
      if (opening != 0 && opening <= largest_opening())
        by_opening[{.moves = {opening}}].push_back(n);
    }
    return by_opening;
  }

  [[nodiscard]] int largest_opening() const {
    if (spec_.openings) return *spec_.openings;
    if (budget_.deadline || !spec_.all_moves) return kLargestN;
    return spec_.table_to ? kUsualOpenings : 0;
  }

  /// The least option of row n above `move`, or 0.
  [[nodiscard]] int option_after(int n, int move) const {
    const auto [known, is_new] = next_options_.try_emplace({n, move});
    if (!is_new) return known->second;
    const std::vector<int> moves = spec_.game->option_moves(n, spec_.moves_at(n));
    const auto next = std::ranges::upper_bound(moves, move);
    return known->second = next == moves.end() ? 0 : *next;
  }

  [[nodiscard]] TableStep step_at(const Track& track, int n, const Rows& rows) const {
    TableStep step = track.kind;
    step.n = n;
    step.is_high = step.nim && (too_high_.contains(n) || rows.at(n).nim >= kPlaneValues);
    if (!step.check) return step;
    step.other_window = (step.nim ? rows.at(n).nim_evidence : rows.at(n).evidence).window;
    if (const auto parts = parts_.find(n); parts != parts_.end() && !step.is_whole()) {
      if (const Part* part = parts->second.part_at(parts->second.after(step.moves)))
        step.other_window = part->answer.evidence.window;
    }
    return step;
  }

  /// How many of the track's rows have a table that fits and takes at most `limit`.
  std::size_t count_within(const Track& track, const Rows& rows, double limit) {
    const auto within = [&](int n) { return seconds(step_at(track, n, rows)) <= limit; };
    if (track.ns.empty() || within(track.ns.back())) return track.ns.size();
    return std::partition_point(track.ns.begin(), track.ns.end() - 1, within) - track.ns.begin();
  }

  /// A Kunz table, or that of a small opening, grows slowly with n. So a rung may take little more
  /// than the table that has already been built.
  bool is_barely_further(const Track& track, const TableStep& rung, const Rows& rows) {
    const auto is_under_twice = [&](int n) {
      return seconds(rung) < 2 * seconds(step_at(track, n, rows));
    };
    if (const auto& planned = plan(rung); planned && planned->storage == Storage::kKunz)
      return is_under_twice(track.ns.front());
    if (rung.is_whole()) return false;
    int built = 0;
    for (const auto& [n, row] : rows) {
      if (n >= rung.least_n() && n < track.ns.front() && !row.known() &&
          row.left.refutes(rung.moves.front()))
        built = n;
    }
    return built != 0 && is_under_twice(built);
  }

  std::optional<TableStep> next_rung(const Track& track, const Rows& rows, double time_left) {
    const auto rung = [&](std::size_t count) { return step_at(track, track.ns[count - 1], rows); };
    if (track.ns.empty()) return std::nullopt;
    if (!spec_.is_nested()) {
      for (std::size_t count = 1; count <= std::min<std::size_t>(track.ns.size(), kMostRowsTried);
           ++count) {
        if (plan(rung(count))) return rung(count);
      }
      return std::nullopt;
    }
    for (std::size_t count = track.ns.size(); count > 0; --count) {
      if (costs_.has_checkpoint(rung(count)) && plan(rung(count))) return rung(count);
    }

    // Aim at the largest table that leaves time for its ladder. If there is none, the next run can
    // still use a checkpoint of the next rung.
    std::size_t count = count_within(track, rows, time_left * kTopRungShare);
    if (count == 0) count = std::min<std::size_t>(count_within(track, rows, time_left), 1);
    if (count == 0) count = count_within(track, rows, kForever);
    if (count == 0) return std::nullopt;
    while (!track.kind.check && seconds(rung(count)) > short_seconds(time_left)) {
      const std::size_t lower = count_within(track, rows, seconds(rung(count)) / kRungRatio);
      if (lower == 0 || lower >= count) break;
      if (is_barely_further(track, rung(lower), rows)) break;
      count = lower;
    }
    return rung(count);
  }

  const SweepSpec& spec_;
  const Budget& budget_;
  TableCosts& costs_;
  const std::map<int, KnownParts>& parts_;
  std::set<int> too_high_;
  std::optional<TableStep> too_long_;
  mutable std::map<std::pair<int, int>, int> next_options_;
};

}  // namespace sylver
