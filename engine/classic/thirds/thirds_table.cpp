#include "sylver/classic/thirds/thirds_table.hpp"

#include <mutex>

namespace sylver::thirds {
namespace {

constexpr shifts::CheckpointFormat kThirdsFormat = {magic_number("sylvthrd"), 1};

/// A pass has about one in this many of the shifts before it, so the goals are seldom looked at.
constexpr unsigned kPassesPerDoubling = 64;
/// A shift with fewer pairs of shapes is over before a second thread has woken.
constexpr std::uint64_t kLeastPairsToShare = 2000;

}  // namespace

ThirdsTable::ThirdsTable(shifts::TableSetup setup, std::vector<shifts::Goal> goals,
                         std::size_t required, const Budget& budget, std::uint64_t bytes)
    : Table(std::move(setup), kThirdsFormat, budget, bytes),
      allowance_{bytes},
      blocks_(atlas_.blocks()) {
  for (const std::uint64_t shapes : shape_counts_) all_pairs_ += shapes * shapes;
  std::optional<FileReader> saved = take_goals(std::move(goals), required);
  fixed_.resize(fixed_bytes());
  for (int worker = 0; worker < workers_->count(); ++worker)
    solvers_.push_back(setup_.kernel->make_line_solver());
  for (Block block = 0; saved && block < atlas_.blocks(); ++block) {
    const bool has_lines = read_facts(*saved, block);
    findings_[block].p_lanes = saved->number();
    if (!has_lines) continue;
    blocks_[block] = std::make_unique<BlockLines>(atlas_, block, allowance_);
    blocks_[block]->read(*saved);
  }
}

void ThirdsTable::write_blocks(FileWriter& out) const {
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    write_facts(out, block, blocks_[block] != nullptr);
    out.numbers(findings_[block].p_lanes);
    if (blocks_[block]) blocks_[block]->write(out);
  }
}

shifts::TableWork ThirdsTable::work() const { return {all_pairs_, pairs_solved_, allowance_.used}; }

void ThirdsTable::plan_pass(const shifts::Goals::Demand& demand) {
  waiting_.clear();
  for (Block block = 0; block < atlas_.blocks(); ++block) {
    if (std::min(demand.shifts[block], findings_.finish(block)) <= from_) {
      blocks_[block].reset();
    } else if (findings_[block].solved <= from_) {
      waiting_.push_back(block);
    }
  }
}

std::uint64_t ThirdsTable::pairs_in(std::span<const Block> blocks) const {
  std::uint64_t pairs = 0;
  for (const Block block : blocks)
    pairs += std::uint64_t{shape_counts_[block]} * shape_counts_[block];
  return pairs;
}

void ThirdsTable::solve_pass(const shifts::Goals::Demand& demand, int most_shifts,
                             Clock::time_point due) {
  const auto length = static_cast<int>(
      std::max(std::bit_floor(static_cast<unsigned>(from_)) / kPassesPerDoubling, 1U));
  const int to = std::min((from_ / length + 1) * length, most_shifts);
  const int last = std::min(most_shifts, std::ranges::max(demand.shifts));
  do {
    solve_shift(waiting_);
    ++from_;
    rows_solved_ += pairs_in(waiting_);
    plan_pass(demand);
    for (const Block block : demand.in_question) findings_.decide(block, from_);
    if (budget_.progress != nullptr)
      budget_.progress->fraction = last == kEndless ? 0 : 1.0 * from_ / last;
  } while (from_ < to && Clock::now() < due);
}

/// Blocks start in order, so a block only ever waits for children that other threads are solving.
/// No exception may leave a task, since a block that is never started would be waited for for ever.
void ThirdsTable::solve_shift(std::span<const Block> blocks) {
  if (std::ranges::any_of(blocks, [this](Block block) { return !blocks_[block]; })) {
    assert(from_ == 0);
    workers_->for_each(blocks.size(), 1, budget_, [&](std::size_t i, int) {
      if (!blocks_[blocks[i]])
        blocks_[blocks[i]] = std::make_unique<BlockLines>(atlas_, blocks[i], allowance_);
    });
  }
  for (const Block block : blocks) blocks_[block]->withhold();
  std::exception_ptr failure;
  std::once_flag first_failure;
  std::atomic<bool> failed = false;
  const auto solve = [&](std::size_t i, int worker) {
    try {
      if (failed) return blocks_[blocks[i]]->abandon();
      // The first block is always solved, so that even very short turns add up.
      if (i > 0) budget_.stop_if_spent();
      solve_block(blocks[i], *solvers_[worker]);
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      failed = true;
      blocks_[blocks[i]]->abandon();
    }
  };
  if (pairs_in(blocks) >= kLeastPairsToShare) {
    workers_->for_each(blocks.size(), solve);
  } else {
    for (std::size_t i = 0; i < blocks.size(); ++i) solve(i, 0);
  }
  if (failure) std::rethrow_exception(failure);
}

/// Once a winning move is out of reach, it wins all lanes of its arm whose other class it covers.
std::array<int, 2> ThirdsTable::ends_of(Block block) const {
  std::array ends = {kEndless, kEndless};
  const int frobenius = atlas_.frobenius(block);
  for (const int move : findings_[block].coprime_wins) {
    int& end = ends[(move % 3) - 1];
    if (from_ > (move / 3) + frobenius)
      end = std::min(end, shifts::finish_after(move, 3, frobenius));
  }
  return ends;
}

void ThirdsTable::solve_block(Block block, LineSolver& solver) {
  BlockLines& lines = *blocks_[block];
  const BlockMoves& moves = lines.moves;
  std::vector<const BlockLines*> children;
  for (const BlockMoves::Child& child : moves.children())
    children.push_back(blocks_[child.block].get());
  const std::uint64_t p_lanes = solver.solve({lines, from_, children, ends_of(block)});

  findings_[block].p_lanes += p_lanes;
  findings_[block].solved = from_ + 1;
  for (const int arm : {0, 1}) {
    if (lines.is_p(arm, from_, moves.principal(), rim_of(arm, from_), moves.principal()))
      findings_.add_coprime_win(block, (3 * from_) + 1 + arm);
  }
  goals_->record(block, from_, from_ + 1, [&](const shifts::Lane& lane) {
    return lines.is_p(lane.arm, from_, moves.place_of(lane.shape), lane.other_shift,
                      moves.place_of(lane.other_shape));
  });
  if (setup_.on_lines) setup_.on_lines(block, from_, lines);
  pairs_solved_ += pairs_in({&block, 1});
  budget_.count(p_lanes);
}

}  // namespace sylver::thirds
