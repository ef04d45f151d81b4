#include "sylver/classic/shifts/plan.hpp"

#include <fmt/format.h>

#include "sylver/classic/shifts/table.hpp"
#include "sylver/platform/machine.hpp"

namespace sylver::shifts {
namespace {

// These are averages over roots with least members from 12 to 28.
constexpr double kSecondsPerShape = 200e-9;  ///< For even moves and linking, in a pass.
constexpr double kSecondsPerLane = 1.5e-9;
/// A later pass solves this share of the shapes.
constexpr double kLaterPass = 0.08;
constexpr double kUsualLaterPasses = 3;
/// The peak memory of the rows and histories is about this times the number of shapes.
constexpr double kLiveBytesPerShape = 8;

}  // namespace

Monoid require_root(const Monoid& position) {
  if (position.gcd() != 1 && position.gcd() != 2) {
    throw BadInput(fmt::format("the shift method needs a gcd of 1 or 2, and that of {} is {}",
                               in_braces(position), position.gcd()),
                   "method");
  }
  int m = 1;
  while (m <= kLargestModulus && !position.contains(2 * m)) ++m;
  if (m > kLargestModulus) {
    throw TooLarge(fmt::format("the shift method needs an even member up to {}, and {} has none",
                               2 * kLargestModulus, in_braces(position)));
  }
  for (int past = 1; past <= m; ++past) {
    if (position.contains(2 * (kLargestFrobenius + past))) continue;
    throw TooLarge(fmt::format("the shift method needs every even number above {} to be a sum",
                               2 * kLargestFrobenius));
  }
  return Residues(m).doubling(Residues(m).halved(position));
}

std::optional<Monoid> root_of(const Monoid& position) {
  try {
    return require_root(position);
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

bool lies_above(const Monoid& position, const Monoid& root) {
  return std::ranges::all_of(root.generators(), [&](int x) { return position.contains(x); });
}

double table_seconds(const Monoid& position, double shapes) {
  const double shifts =
      position.finite() ? least_odd_member(position) / 2.0 : (1 + kUsualLaterPasses) * kPassShifts;
  const double first = std::min<double>(shifts, kPassShifts);
  return shapes * (kSecondsPerShape + (first * kSecondsPerLane)) *
         (1 + (kLaterPass * (shifts - first) / kPassShifts));
}

Plan plan_table(const Monoid& position, const Kernel& kernel, const Budget& budget,
                std::uint64_t bytes, int samples) {
  Plan plan{require_root(position)};
  const int m = plan.root.multiplicity();
  const double ideals = estimate(Counted::kIdeals, plan.root, samples);
  plan.blocks = estimate(Counted::kBlocks, plan.root, samples);
  plan.shapes = estimate(Counted::kShapes, plan.root, samples);
  const auto room = static_cast<double>(bytes);
  const double fixed = (ideals * static_cast<double>(Atlas::bytes_per_shape(plan.root, m))) +
                       (plan.blocks * kBytesPerBlock);
  const double each = BlockSolver::bytes(ideals, static_cast<int>(plan.root.genus()), m);
  const int threads = threads_within(room - fixed, each, budget.threads);
  plan.least_memory = fixed + each;
  plan.checkpoint = plan.shapes * kLiveBytesPerShape;
  const double wanted = fixed + (threads * each) + plan.checkpoint;
  plan.memory = std::max(std::min(wanted, room), plan.least_memory);
  plan.disk = wanted - plan.memory;
  plan.seconds = table_seconds(position, plan.shapes) * kernel.cost / threads;
  return plan;
}

void require_fit(const Plan& plan, const Budget& budget, std::uint64_t bytes) {
  if (plan.shapes >= kMostCounted) {
    throw TooLarge(
        fmt::format("the shift table of {} has more than {} shapes, which is past the limit",
                    in_braces(plan.root), format_count(kMostCounted)));
  }
  // The table has only a share of the cap, and the message is about the cap.
  const auto cap_for = [&](double needed) {
    const auto working = static_cast<double>(std::max<std::uint64_t>(budget.working_memory(), 1));
    const double share = std::max(static_cast<double>(bytes) / working, 0.5);
    return format_bytes((needed / share) + static_cast<double>(Budget::own_memory(budget.threads)));
  };
  const std::string table = fmt::format("the shift table of {} has about {} shapes, and needs",
                                        in_braces(plan.root), format_count(plan.shapes));
  if (plan.least_memory > static_cast<double>(bytes)) {
    throw TooLarge(fmt::format("{} at least {} of memory", table, cap_for(plan.least_memory)));
  }
  if (plan.disk == 0) return;
  if (!can_spill(budget)) {
    throw TooLarge(fmt::format("{} {} of memory, or a scratch folder on a disk", table,
                               cap_for(plan.memory + plan.disk)));
  }
  // A checkpoint stays until the next one is whole.
  const double disk =
      plan.disk + (plan.seconds > budget.checkpoint_seconds ? 2 : 1) * plan.checkpoint;
  const std::uint64_t free =
      disk_of(budget.scratch).free_bytes + bytes_in(budget.scratch, kCheckpointPrefix);
  if (disk > static_cast<double>(free)) {
    throw TooLarge(fmt::format("{} {} of disk beside its memory; {} has {} free", table,
                               format_bytes(disk), nearest_existing(budget.scratch).string(),
                               format_bytes(free)));
  }
}

}  // namespace sylver::shifts
