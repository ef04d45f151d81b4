#include "sylver/solve/bounded/open_work.hpp"

#include <climits>
#include <cmath>
#include <deque>
#include <set>

#include "sylver/solve/bounded/table_step.hpp"
#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver {
namespace {

/// The plans are for a machine that is not at hand, so no memory limits them.
constexpr std::uint64_t kAmpleMemory = kGiB << 30;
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
  WorkList(const JobSpec& spec, int threads)
      : game_(find_game(spec.game->name)->under(spec.rules)),
        budget_{.threads = threads, .memory = kAmpleMemory} {}

  void add(const Record& row) {
    const int n = *row.position.n;
    const std::vector<int> start = narrowed(row.position.numbers);
    const std::vector<int>& open = row.answer.left.open;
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
    std::ranges::stable_sort(work.tasks, {}, seconds_of);
    for (const auto& [move, track] : tracks_) work.costlier += track.size();
    work.out_of_reach.assign(out_of_reach_.begin(), out_of_reach_.end());
    return work;
  }

 private:
  static double seconds_of(const OpenTask& task) { return task.plan ? task.plan->seconds : 0; }

  /// Gives nothing if the table is past a limit.
  [[nodiscard]] std::optional<TablePlan> plan_of(const std::vector<int>& moves, Range n) const {
    const SweepSpec spec{.game = game_.get(), .first = n.first, .last = n.last, .moves = moves};
    try {
      return TableTask(spec, {.n = n.last}).plan(budget_);
    } catch (const TooLarge&) {
      return std::nullopt;
    }
  }

  bool is_best_whole(int n, const std::vector<int>& start, std::size_t open_moves) {
    // Past kLargestN, a further move hardly shrinks the table after a small one.
    if (!game_->traits().has_tablebase || open_moves == 0 || (n > kLargestN && !start.empty()))
      return true;
    if (n > kLargestN || misses_ > 1 || 2 * open_moves <= game_->option_moves(n, start).size())
      return false;
    if (n <= kInstantN) return true;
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

  /// Plans the track's first task, and drops those that are past a limit.
  void plan_front(std::deque<OpenTask>& track) {
    while (!track.empty() && !track.front().plan && game_->traits().has_tablebase) {
      OpenTask& task = track.front();
      task.plan = plan_of(task.moves, task.n);
      if (task.plan) return;
      out_of_reach_.insert(task.n.last);
      track.pop_front();
    }
  }

  /// A plan takes some milliseconds. So a task waits unplanned behind one whose move and n are both
  /// no larger, since that is taken to be cheaper.
  std::deque<OpenTask>* cheapest_track() {
    std::deque<OpenTask>* best = nullptr;
    int least_n = INT_MAX;
    for (auto& [move, track] : tracks_) {
      if (track.empty() || (track.front().n.last >= least_n && !track.front().plan)) continue;
      plan_front(track);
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
  std::set<int> out_of_reach_;
  /// So many whole tables in turn were too large. Odd and even n differ in size, so it takes two to
  /// rule out the later ones.
  int misses_ = 0;
};

}  // namespace

OpenWork open_work(const JobSpec& spec, std::span<const Record> rows, std::size_t most,
                   int threads) {
  WorkList list(spec, threads);
  for (const Record& row : rows) {
    if (!row.answer.covers({.all_moves = spec.all})) list.add(row);
  }
  return list.cheapest(most);
}

}  // namespace sylver
