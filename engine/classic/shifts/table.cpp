#include "sylver/classic/shifts/table.hpp"

#include "sylver/classic/shifts/shift_table.hpp"
#include "sylver/classic/thirds/thirds_table.hpp"

namespace sylver::shifts {

Table::Table(TableSetup setup, CheckpointFormat format, const Budget& budget, std::uint64_t bytes)
    : setup_(std::move(setup)),
      budget_(budget),
      atlas_(setup_.root, setup_.layout, bytes, *workers_, budget),
      findings_(atlas_),
      shape_counts_(atlas_.blocks()),
      format_(format) {
  constexpr std::size_t kBlocksCounted = 64;  // One block is too little work for a task.
  std::vector<std::vector<Word>> masks(workers_->count());
  workers_->for_each(atlas_.blocks(), kBlocksCounted, budget_, [&](Block block, int worker) {
    masks[worker].resize(atlas_.mask_words());
    atlas_.mask_of(block, masks[worker]);
    for (const Word word : masks[worker]) shape_counts_[block] += word == 0 ? 0 : popcount(word);
  });
}

std::uint64_t Table::fixed_bytes() const {
  std::uint64_t bytes =
      (atlas_.shapes() * Atlas::bytes_per_shape(setup_.root, setup_.layout.modulus)) +
      (atlas_.blocks() * kBytesPerBlock);
  for (const Goal& goal : goals_->all()) bytes += Goals::bytes_for(goal, setup_.root);
  return bytes;
}

void Table::run(const std::function<bool()>& enough, int most_shifts) {
  // A pass that was cut short is completed, so that all blocks in question end at the same shift.
  for (Block block = 0; block < atlas_.blocks() && most_shifts <= from_; ++block) {
    if (findings_[block].solved > from_) most_shifts = from_ + 1;
  }
  try {
    while (take_pass(enough, most_shifts)) unsaved_seconds_ += seconds_since(pass_start_);
  } catch (const Stopped&) {
    unsaved_seconds_ += seconds_since(pass_start_);
    rest();
    throw;
  }
  rest();
}

bool Table::take_pass(const std::function<bool()>& enough, int most_shifts) {
  pass_start_ = Clock::now();
  const Goals::Demand demand = goals_->demand(from_);
  plan_pass(demand);
  finished_ = std::ranges::max(demand.shifts) <= from_ && demand.in_question.empty();
  if (finished_ || from_ >= most_shifts || enough()) return false;
  if (from_ >= kLastShift) {
    throw Stopped(fmt::format("the {} has reached its largest move", kind_of(atlas_.gcd()).table),
                  StopReason::kLimit);
  }
  budget_.stop_if_spent();
  if (unsaved_seconds_ >= budget_.checkpoint_seconds) save();

  constexpr double kShortestTurn = 0.01;  // Even frequent checkpoints must leave time for work.
  const double interval = std::max(budget_.checkpoint_seconds - unsaved_seconds_, kShortestTurn);
  solve_pass(
      demand, most_shifts,
      budget_.scratch.empty() ? Clock::time_point::max() : Clock::now() + to_duration(interval));
  return true;
}

std::unique_ptr<Table> make_table(TableSetup setup, std::vector<Goal> goals, std::size_t required,
                                  const Budget& budget, std::uint64_t bytes) {
  if (setup.root.gcd() == 2)
    return std::make_unique<ShiftTable>(std::move(setup), std::move(goals), required, budget,
                                        bytes);
  return std::make_unique<thirds::ThirdsTable>(std::move(setup), std::move(goals), required, budget,
                                               bytes);
}

}  // namespace sylver::shifts
