#include "sylver/solve/bounded/open_work.hpp"

#include <climits>
#include <cmath>
#include <deque>
#include <set>

#include "sylver/solve/bounded/split_planner.hpp"
#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver {
namespace {

/// A row is not split into its moves if its whole table takes no more memory than this.
constexpr double kCommonMemory = 16 * kGiB;
/// Every table up to this n takes about a second, or less.
constexpr int kInstantN = 60;
/// This stands for the whole table among the moves.
constexpr int kNoMove = 0;

/// One table answers the rows below its own too. A task takes in further rows until that doubles
/// its time, which after the move m grows as n^(m-1).
bool is_one_task(int move, int first, int last) {
  if (first <= kLargestN && last > kLargestN) return false;
  const int power = std::min(move == kNoMove ? INT_MAX : move - 1, first / 3);
  return last <= kInstantN || std::pow(1.0 * last / first, power) <= 2;
}

class WorkList {
 public:
  WorkList(const JobSpec& spec, Budget budget)
      : game_(find_game(spec.game->name)->under(spec.rules)), budget_(std::move(budget)) {}

  void add(const Record& row) {
    const int n = *row.position.n;
    const std::vector<int> start = narrowed(row.position.numbers);
    const std::vector<int>& open = row.answer.left.open;
    rows_[n] = &row;
    if (is_best_whole(n, start, open.size())) return add_task(kNoMove, start, n);
    for (const int move : open) {
      if (n > kLargestN && move > kunz::kLargestModulus) return void(out_of_reach_.insert(n));
      std::vector<int> moves = start;
      moves.push_back(move);
      add_task(move, moves, n);
    }
  }

  OpenWork cheapest(std::size_t most) {
    OpenWork work;
    while (work.tasks.size() < most) {
      std::deque<OpenTask>* track = cheapest_track();
      if (track == nullptr) break;
      work.tasks.push_back(std::move(track->front()));
      track->pop_front();
    }
    for (const auto& [n, opening] : too_large_) {
      // The openings that fit go first, since they may make the split needless.
      const auto holds_row = [row = n](const OpenTask& task) {
        return task.n.first <= row && row <= task.n.last;
      };
      if (std::ranges::any_of(work.tasks, holds_row))
        out_of_reach_.erase(n);
      else if (work.tasks.size() < most)
        add_parts(*rows_.at(n), opening, work.tasks);
    }
    std::ranges::stable_sort(work.tasks, {}, seconds_of);
    work.costlier = work.tasks.size() - std::min(work.tasks.size(), most);
    work.tasks.resize(work.tasks.size() - work.costlier);
    for (const auto& [move, track] : tracks_) work.costlier += track.size();
    work.out_of_reach.assign(out_of_reach_.begin(), out_of_reach_.end());
    return work;
  }

 private:
  static double seconds_of(const OpenTask& task) { return task.plan ? task.plan->seconds : 0; }

  /// Gives nothing if the table does not fit.
  [[nodiscard]] std::optional<TablePlan> plan_of(const std::vector<int>& moves, Range n) const {
    const SweepSpec spec{.game = game_.get(), .first = n.first, .last = n.last, .moves = moves};
    try {
      return TableTask(spec, {.n = n.last}).plan(budget_);
    } catch (const TooLarge&) {
      return std::nullopt;
    }
  }

  /// Adds the tables that the split of a row's opening needs next.
  void add_parts(const Record& row, int opening, std::vector<OpenTask>& tasks) {
    const int n = *row.position.n;
    const SweepSpec spec{
        .game = game_.get(), .first = n, .last = n, .moves = narrowed(row.position.numbers)};
    TableCosts costs(spec, budget_);
    if (!costs.splitting({n, {opening}})) return;
    KnownParts parts(game_->table(n, spec.moves));
    for (const Part& part : row.parts) parts.add(part);
    for (const TableStep& step :
         SplitPlanner(costs, budget_, n, row.answer, parts).all_left({opening})) {
      OpenTask& task = tasks.emplace_back(OpenTask{spec.moves, {n, n}, costs.plan(step)});
      task.moves.insert(task.moves.end(), step.moves.begin(), step.moves.end());
    }
    out_of_reach_.erase(n);
  }

  bool is_best_whole(int n, const std::vector<int>& start, std::size_t open_moves) {
    // Past kLargestN, a further move hardly shrinks the table after a small one.
    if (!game_->traits().has_tablebase || open_moves == 0 || (n > kLargestN && !start.empty()))
      return true;
    if (n > kLargestN || misses_ > 1 || 2 * open_moves <= game_->option_moves(n, start).size())
      return false;
    if (n <= kInstantN && budget_.memory >= kGiB) return true;
    const std::optional<TablePlan> whole = plan_of(start, {n, n});
    const bool fits = whole && whole->memory <= kCommonMemory;
    misses_ = fits ? 0 : misses_ + 1;
    return fits;
  }

  void add_task(int move, const std::vector<int>& moves, int n) {
    std::deque<OpenTask>& track = tracks_[move];
    const int least = moves.empty() ? kNoMove : std::ranges::min(moves);
    if (game_->traits().nested && !track.empty() && track.back().moves == moves &&
        is_one_task(least, track.back().n.first, n)) {
      track.back().n.last = n;
    } else {
      track.push_back({moves, {n, n}});
    }
  }

  /// Plans the track's first task, and drops those that do not fit.
  void plan_front(int move, std::deque<OpenTask>& track) {
    while (!track.empty() && !track.front().plan && game_->traits().has_tablebase) {
      OpenTask& task = track.front();
      task.plan = plan_of(task.moves, task.n);
      if (task.plan) return;
      const int n = task.n.last;
      out_of_reach_.insert(n);
      if (move != kNoMove && n <= kLargestN)
        too_large_[n] = std::min(too_large_.try_emplace(n, move).first->second, move);
      // The smaller rows of the task may still fit.
      task.n.last = std::prev(rows_.upper_bound(std::max(n - 1, task.n.first)))->first;
      if (task.n.last == n) track.pop_front();
    }
  }

  /// A plan takes some milliseconds. So a task waits unplanned behind one whose move and n are both
  /// no larger, since that is taken to be cheaper.
  std::deque<OpenTask>* cheapest_track() {
    std::deque<OpenTask>* best = nullptr;
    int least_n = INT_MAX;
    for (auto& [move, track] : tracks_) {
      if (track.empty() || (track.front().n.last >= least_n && !track.front().plan)) continue;
      plan_front(move, track);
      if (track.empty()) continue;
      if (move != kNoMove) least_n = std::min(least_n, track.front().n.last);
      if (best == nullptr || seconds_of(track.front()) < seconds_of(best->front())) best = &track;
    }
    return best;
  }

  std::shared_ptr<const GameModel> game_;
  Budget budget_;
  /// Each move has its tasks, in the order of n.
  std::map<int, std::deque<OpenTask>> tracks_;
  std::map<int, const Record*> rows_;
  std::set<int> out_of_reach_;
  /// The least opening of each n whose table does not fit.
  std::map<int, int> too_large_;
  /// So many whole tables in turn were too large. Odd and even n differ in size, so it takes two to
  /// rule out the later ones.
  int misses_ = 0;
};

}  // namespace

OpenWork open_work(const JobSpec& spec, std::span<const Record> rows, std::size_t most,
                   const Budget& budget) {
  WorkList list(spec, budget);
  for (const Record& row : rows) {
    if (!row.answer.covers({.all_moves = spec.all})) list.add(row);
  }
  return list.cheapest(most);
}

}  // namespace sylver
