#include "sylver/classic/shifts/table.hpp"

#include "sylver/platform/machine.hpp"

namespace sylver::shifts {
namespace {

/// A history opens with hashes of the rows of the last passes, as many as the states depend on.
/// They prove nothing. They put off a repeat until the lanes themselves repeat, which is at the
/// same pass for every modulus.
std::size_t passes_remembered(int frobenius) {
  return (frobenius + kLargestModulus + kPassShifts - 1) / kPassShifts;
}

}  // namespace

bool can_spill(const Budget& budget) {
  return !budget.scratch.empty() && !disk_of(budget.scratch).in_memory;
}

int threads_within(double bytes, double bytes_each, int threads) {
  return static_cast<int>(std::clamp<double>(bytes / 2 / bytes_each, 1, threads));
}

Table::Table(TableSetup setup, std::vector<Goal> goals, std::size_t required, const Budget& budget,
             std::uint64_t bytes)
    : setup_(std::move(setup)),
      budget_(budget),
      atlas_(setup_.root, setup_.layout, bytes, *workers_, budget),
      findings_(atlas_),
      blocks_(atlas_.blocks()),
      schedule_(atlas_.blocks()) {
  constexpr std::size_t kBlocksCounted = 64;  // One block is too little work for a task.
  std::vector<std::vector<Word>> masks(workers_->count());
  workers_->for_each(atlas_.blocks(), kBlocksCounted, budget_, [&](Block block, int worker) {
    masks[worker].resize(atlas_.mask_words());
    atlas_.mask_of(block, masks[worker]);
    for (const Word word : masks[worker]) blocks_[block].shapes += word == 0 ? 0 : popcount(word);
  });
  for (const BlockState& block : blocks_) all_shapes_ += block.shapes;

  std::optional<FileReader> saved = find_checkpoint(goals, required);
  goals_.emplace(std::move(goals), atlas_, findings_);
  share_memory(bytes);
  if (saved) restore(*saved);
}

void Table::share_memory(std::uint64_t bytes) {
  const int m = setup_.layout.modulus;
  fixed_bytes_ = (atlas_.shapes() * Atlas::bytes_per_shape(setup_.root, m)) +
                 (atlas_.blocks() * kBytesPerBlock);
  for (const Goal& goal : goals_->all())
    fixed_bytes_ += Goals::bytes_for(Monoid(goal.position).finite(), setup_.root);
  const auto each = static_cast<std::uint64_t>(
      BlockSolver::bytes(atlas_.shapes(), static_cast<int>(setup_.root.genus()), m));
  if (fixed_bytes_ + each > bytes) throw OutOfMemory();
  const int threads = threads_within(static_cast<double>(bytes - fixed_bytes_),
                                     static_cast<double>(each), workers_->count());
  if (threads < workers_->count()) workers_ = std::make_unique<Workers>(threads);

  // A block has at most its rows, two histories and a landmark.
  const std::uint64_t all_blobs = (all_shapes_ * (sizeof(Row) + (3 * m * history_entry_bytes(m)))) +
                                  (atlas_.blocks() * ((atlas_.mask_words() * sizeof(Row)) + 4096));
  store_.emplace(std::min(bytes - fixed_bytes_ - (threads * each), all_blobs),
                 can_spill(budget_) ? budget_.scratch : "");
}

TableWork Table::work() const { return {all_shapes_, rows_, fixed_bytes_ + store_->memory_used()}; }

void Table::run(const std::function<bool()>& enough) {
  std::vector<std::optional<BlockSolver>> solvers(workers_->count());
  while (true) {
    const auto start = Clock::now();
    const Goals::Demand demand = goals_->demand(from_);
    const std::vector<Block> blocks = plan_pass(demand);
    finished_ = rows_of_pass_ == 0 && demand.in_question.empty();
    if (finished_ || enough()) return;
    if (from_ >= kLastShift) {
      throw Stopped("the shift method has reached its largest odd move", StopReason::kLimit);
    }
    budget_.stop_if_spent();
    if (unsaved_seconds_ >= budget_.checkpoint_seconds) save();

    constexpr double kShortestTurn = 0.01;  // Even frequent checkpoints must leave time for work.
    const double interval = std::max(budget_.checkpoint_seconds - unsaved_seconds_, kShortestTurn);
    const auto due =
        budget_.scratch.empty() ? Clock::time_point::max() : Clock::now() + to_duration(interval);
    if (solve_blocks(blocks, demand, due, solvers)) {
      from_ += kPassShifts;
      rows_solved_ += rows_of_pass_;
      for (const Block block : demand.in_question) findings_.decide(block, from_);
    }
    unsaved_seconds_ += seconds_since(start);
  }
}

std::uint64_t Table::rows_bytes(Block block) const {
  return (atlas_.mask_words() + blocks_[block].shapes) * sizeof(Row);
}

std::vector<Block> Table::plan_pass(const Goals::Demand& demand) {
  std::vector<Block> waiting;
  std::vector<Block> last_reader(atlas_.blocks());
  rows_of_pass_ = rows_left_ = 0;
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    const bool needed = demand.shifts[block] > from_;
    const bool waits = needed && findings_[block].solved <= from_;
    schedule_[block].turn.store(waits ? Turn::kWaiting : Turn::kDone, std::memory_order_relaxed);
    schedule_[block].readers.store(0, std::memory_order_relaxed);
    if (!needed) blocks_[block].history = blocks_[block].landmark = nullptr;
    rows_of_pass_ += needed ? blocks_[block].shapes : 0;
    if (!waits) continue;
    waiting.push_back(block);
    rows_left_ += blocks_[block].shapes;
    atlas_.for_each_child(block, [&](int, Block child) {
      ++schedule_[child].readers;
      last_reader[child] = block;
    });
  }

  std::vector<std::uint64_t> freed(atlas_.blocks());
  std::uint64_t live = 0;
  std::uint64_t peak = 0;
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    if (schedule_[block].readers == 0) {
      blocks_[block].rows = nullptr;
    } else if (demand.shifts[block] > from_) {
      peak = std::max(peak, live += rows_bytes(block));
      freed[last_reader[block]] += rows_bytes(block);
    }
    live -= freed[block];
  }
  // An eighth more makes up for the holes between blobs.
  store_->reserve(peak + (peak / 8));
  return waiting;
}

/// Blocks start in order, so a block only ever waits for children that other threads are solving.
/// No exception may leave a task, since a block that is never started would be waited for for ever.
bool Table::solve_blocks(std::span<const Block> blocks, const Goals::Demand& demand,
                         Clock::time_point due, std::vector<std::optional<BlockSolver>>& solvers) {
  Progress unseen;
  Progress& progress = budget_.progress != nullptr ? *budget_.progress : unseen;
  progress.fraction = 0;
  progress.fraction_jumped = true;

  const auto is_done = [&](Block child) {
    schedule_[child].turn.wait(Turn::kWaiting);
    return schedule_[child].turn == Turn::kDone;
  };
  std::atomic<bool> stopping = false;
  std::exception_ptr failure;
  std::once_flag first_failure;
  workers_->for_each(blocks.size(), [&](std::size_t i, int worker) {
    const Block block = blocks[i];
    Turn turn = Turn::kSkipped;
    if (i > 0 && (budget_.spent() || Clock::now() >= due)) stopping = true;
    try {
      if (!stopping && atlas_.all_children(block, is_done)) {
        if (!solvers[worker]) solvers[worker].emplace(atlas_, *setup_.kernel);
        solve_block(block, std::min(demand.shifts[block], from_ + kPassShifts), *solvers[worker]);
        turn = Turn::kDone;
        const auto left = static_cast<double>(rows_left_ -= blocks_[block].shapes);
        progress.fraction = 1 - (left / static_cast<double>(rows_of_pass_));
      }
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      stopping = true;
    }
    schedule_[block].turn = turn;
    schedule_[block].turn.notify_all();
  });
  progress.fraction = 0;
  if (failure) std::rethrow_exception(failure);
  return rows_left_ == 0;
}

void Table::add_children(Block block, BlockSolver& solver) {
  for (const bool special : {false, true}) {
    atlas_.for_each_child(block, [&](int gap, Block child) {
      if (solver.is_special(gap) != special) return;
      std::span<const std::byte> bytes;
      if (blocks_[child].rows) bytes = store_->read(*blocks_[child].rows, solver.buffer());
      solver.add_child(gap,
                       {reinterpret_cast<const Row*>(bytes.data()), bytes.size() / sizeof(Row)});
      if (--schedule_[child].readers == 0) blocks_[child].rows = nullptr;
    });
  }
}

void Table::solve_block(Block block, int to, BlockSolver& solver) {
  BlockState& state = blocks_[block];
  solver.begin(block, from_);
  add_children(block, solver);

  std::vector<Word> hashes(passes_remembered(atlas_.frobenius(block)));
  std::span<const std::byte> history;
  if (from_ > 0) {
    assert(state.history);
    history = store_->read(*state.history, solver.buffer());
    std::memcpy(hashes.data(), history.data(), hashes.size() * sizeof(Word));
    history = history.subspan(hashes.size() * sizeof(Word));
  }
  solver.solve(to, findings_.finish(block), history);

  const std::span<const Row> rows = solver.rows();
  for (const int bit : Elements(rows.back())) findings_.add_odd_win(block, (2 * (from_ + bit)) + 1);
  const int solved = findings_[block].solved = std::min(to, findings_.finish(block));
  goals_->record(solver.shapes(), from_, solved, rows);
  if (setup_.on_rows) setup_.on_rows(solver.shapes(), from_, solved, rows);
  rows_ += rows.size();
  budget_.count(rows.size() * (solved - from_));

  const auto has_p = [](Row row) { return row != 0; };
  if (schedule_[block].readers > 0 && std::ranges::any_of(rows, has_p)) {
    state.rows = store_->put(std::as_bytes(solver.indexed_rows()), Store::Use::kOften);
  }
  state.history = nullptr;
  state.repeats = false;
  if (!findings_[block].odd_wins.empty()) state.landmark = nullptr;
  if (solved == from_ + kPassShifts && solved < findings_.finish(block)) {
    keep_history(block, hashes, solver);
  }
}

void Table::keep_history(Block block, std::span<const Word> earlier_hashes, BlockSolver& solver) {
  BlockState& state = blocks_[block];
  BlockFacts& facts = findings_[block];
  std::vector<Word> hashes = {facts.odd_wins.empty() ? checksum(solver.rows()) : 0};
  hashes.insert(hashes.end(), earlier_hashes.begin(), earlier_hashes.end() - 1);
  const std::span<const std::byte> history = solver.history(hashes);
  state.history = store_->put(history, Store::Use::kOnce);
  if (!facts.odd_wins.empty()) return;

  const auto children_finished_by = [&](int shift, const auto& or_else) {
    return atlas_.all_children(block, [&](Block child) {
      return findings_.finish(child) <= shift || or_else(blocks_[child]);
    });
  };
  const auto passes = static_cast<unsigned>(facts.solved / kPassShifts);
  const auto landmark_shift = static_cast<int>(std::bit_floor(passes - 1)) * kPassShifts;
  state.repeats =
      state.landmark &&
      children_finished_by(landmark_shift, [](const BlockState& child) { return child.repeats; }) &&
      std::memcmp(store_->read(*state.landmark, solver.buffer()).data(), history.data(),
                  history.size()) == 0;
  if (state.repeats && facts.repeated_at == 0) facts.repeated_at = facts.solved;

  if (!std::has_single_bit(passes)) return;
  // Lanes that copy depend on the shift, so a period can only start after the last of them.
  const bool could_repeat =
      2 * facts.solved >= atlas_.frobenius(block) &&
      children_finished_by(facts.solved, [](const BlockState& child) { return !!child.landmark; });
  state.landmark = could_repeat ? state.history : nullptr;
}

}  // namespace sylver::shifts
