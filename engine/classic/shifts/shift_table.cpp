#include "sylver/classic/shifts/shift_table.hpp"

#include "sylver/platform/machine.hpp"

namespace sylver::shifts {
namespace {

constexpr CheckpointFormat kShiftsFormat = {magic_number("sylvshft"), 1};

/// A history opens with hashes of the rows of the last passes, as many as the states depend on.
/// They prove nothing. They put off a repeat until the lanes themselves repeat, which is at the
/// same pass for every modulus.
std::size_t passes_remembered(int frobenius) {
  return (frobenius + kLargestModulus + kPassShifts - 1) / kPassShifts;
}

}  // namespace

bool can_spill(const Budget& budget) {
  return !budget.scratch.empty() && budget.disk != 0 && !disk_of(budget.scratch).in_memory;
}

int threads_within(double bytes, double bytes_each, int threads) {
  return static_cast<int>(std::clamp<double>(bytes / 2 / bytes_each, 1, threads));
}

ShiftTable::ShiftTable(TableSetup setup, std::vector<Goal> goals, std::size_t required,
                       const Budget& budget, std::uint64_t bytes)
    : Table(std::move(setup), kShiftsFormat, budget, bytes),
      blocks_(atlas_.blocks()),
      schedule_(atlas_.blocks()) {
  for (const std::uint32_t shapes : shape_counts_) all_shapes_ += shapes;
  std::optional<FileReader> saved = take_goals(std::move(goals), required);
  share_memory(bytes);
  if (saved) read_blocks(*saved);
}

void ShiftTable::share_memory(std::uint64_t bytes) {
  const int m = setup_.layout.modulus;
  fixed_bytes_ = fixed_bytes();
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

TableWork ShiftTable::work() const {
  return {all_shapes_, rows_, fixed_bytes_ + store_->memory_used(), store_->disk_used()};
}

void ShiftTable::write_blocks(FileWriter& out) const {
  const PagedArray<std::byte> buffer(BlockSolver::largest_blob(atlas_));
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    const BlockState& state = blocks_[block];
    write_facts(out, block, state.repeats);
    for (const Store::Blob* blob : {&state.rows, &state.history, &state.landmark}) {
      out.numbers(*blob ? (*blob)->size : 0);
      if (*blob) out.array(store_->read(**blob, buffer.span()));
    }
  }
}

void ShiftTable::read_blocks(FileReader& in) {
  const PagedArray<std::byte> buffer(BlockSolver::largest_blob(atlas_));
  const auto blob = [&](Store::Use use) {
    const Word size = in.number(buffer.size());
    in.read(buffer.span().first(size));
    return size == 0 ? nullptr : store_->put(buffer.span().first(size), use);
  };
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    BlockState& state = blocks_[block];
    state.repeats = read_facts(in, block);
    state.rows = blob(Store::Use::kOften);
    state.history = blob(Store::Use::kOnce);
    state.landmark = blob(Store::Use::kOnce);
  }
}

void ShiftTable::solve_pass(const Goals::Demand& demand, int /*most_shifts*/,
                            Clock::time_point due) {
  solvers_.resize(workers_->count());
  // Checkpoints take from the room, but only between two passes.
  if (store_->disk_used() > 0 || budget_.disk)
    store_->cap_disk(scratch_room(budget_, 0, store_->disk_used()).free_bytes);
  if (!solve_blocks(demand, due)) return;
  from_ += kPassShifts;
  rows_solved_ += rows_of_pass_;
  for (const Block block : demand.in_question) findings_.decide(block, from_);
}

std::uint64_t ShiftTable::rows_bytes(Block block) const {
  return (atlas_.mask_words() + shape_counts_[block]) * sizeof(Row);
}

void ShiftTable::plan_pass(const Goals::Demand& demand) {
  waiting_.clear();
  std::vector<Block> last_reader(atlas_.blocks());
  rows_of_pass_ = rows_left_ = 0;
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    const bool needed = demand.shifts[block] > from_;
    const bool waits = needed && findings_[block].solved <= from_;
    schedule_[block].turn.store(waits ? Turn::kWaiting : Turn::kDone, std::memory_order_relaxed);
    schedule_[block].readers.store(0, std::memory_order_relaxed);
    if (!needed) blocks_[block].history = blocks_[block].landmark = nullptr;
    rows_of_pass_ += needed ? shape_counts_[block] : 0;
    if (!waits) continue;
    waiting_.push_back(block);
    rows_left_ += shape_counts_[block];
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
}

/// Blocks start in order, so a block only ever waits for children that other threads are solving.
/// No exception may leave a task, since a block that is never started would be waited for for ever.
bool ShiftTable::solve_blocks(const Goals::Demand& demand, Clock::time_point due) {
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
  workers_->for_each(waiting_.size(), [&](std::size_t i, int worker) {
    const Block block = waiting_[i];
    Turn turn = Turn::kSkipped;
    if (i > 0 && (budget_.spent() || Clock::now() >= due)) stopping = true;
    try {
      if (!stopping && atlas_.all_children(block, is_done)) {
        if (!solvers_[worker]) solvers_[worker].emplace(atlas_, *setup_.kernel);
        solve_block(block, std::min(demand.shifts[block], from_ + kPassShifts), *solvers_[worker]);
        turn = Turn::kDone;
        const auto left = static_cast<double>(rows_left_ -= shape_counts_[block]);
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

void ShiftTable::add_children(Block block, BlockSolver& solver) {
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

void ShiftTable::solve_block(Block block, int to, BlockSolver& solver) {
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
  for (const int bit : Elements(rows.back()))
    findings_.add_coprime_win(block, (2 * (from_ + bit)) + 1);
  const int solved = findings_[block].solved = std::min(to, findings_.finish(block));
  goals_->record(block, from_, solved, [&](const Lane& lane) {
    const std::span<const Shape> shapes = solver.shapes().shapes;
    return has(rows[std::ranges::lower_bound(shapes, lane.shape) - shapes.begin()],
               lane.shift - from_);
  });
  if (setup_.on_rows) setup_.on_rows(solver.shapes(), from_, solved, rows);
  rows_ += rows.size();
  budget_.count(rows.size() * (solved - from_));

  const auto has_p = [](Row row) { return row != 0; };
  if (schedule_[block].readers > 0 && std::ranges::any_of(rows, has_p)) {
    state.rows = store_->put(std::as_bytes(solver.indexed_rows()), Store::Use::kOften);
  }
  state.history = nullptr;
  state.repeats = false;
  if (!findings_[block].coprime_wins.empty()) state.landmark = nullptr;
  if (solved == from_ + kPassShifts && solved < findings_.finish(block)) {
    keep_history(block, hashes, solver);
  }
}

void ShiftTable::keep_history(Block block, std::span<const Word> earlier_hashes,
                              BlockSolver& solver) {
  BlockState& state = blocks_[block];
  BlockFacts& facts = findings_[block];
  std::vector<Word> hashes = {facts.coprime_wins.empty() ? checksum(solver.rows()) : 0};
  hashes.insert(hashes.end(), earlier_hashes.begin(), earlier_hashes.end() - 1);
  const std::span<const std::byte> history = solver.history(hashes);
  state.history = store_->put(history, Store::Use::kOnce);
  if (!facts.coprime_wins.empty()) return;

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
