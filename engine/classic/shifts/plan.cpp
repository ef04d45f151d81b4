#include "sylver/classic/shifts/plan.hpp"

#include <fmt/format.h>

#include "sylver/classic/shifts/shift_table.hpp"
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

// These are for a thirds table, and are averages over the pairs of gcd 3 from {12, 27} to {21, 27}.
/// The pairs of shapes are about this share of the root's ideals times the shapes of all blocks.
constexpr double kPairShare = 0.55;
constexpr double kSecondsPerPair = 55e-9;  ///< For one shift.
/// Vectors do only a part of the work, so no kernel is slower than this.
constexpr double kMostThirdsCost = 2;
/// The lines of the block {6, 9} grow with the shift, so this is paid for the square of the shifts.
constexpr double kSecondsPerSquare = 4e-9;
/// Once the shifts have passed the Frobenius number, this share of the pairs is in unfinished
/// blocks.
constexpr double kLaterShift = 0.35;

double shift_seconds(const Task& task, double shapes) {
  double shifts = task.search_to ? kShiftKind.shifts_to(*task.search_to)
                                 : (1 + kUsualLaterPasses) * kPassShifts;
  if (task.position.finite()) shifts = least_prime_to(task.position, 2) / 2.0;
  const double first = std::min<double>(shifts, kPassShifts);
  return shapes * (kSecondsPerShape + (first * kSecondsPerLane)) *
         (1 + (kLaterPass * (shifts - first) / kPassShifts));
}

double thirds_seconds(const Task& task, const Monoid& root, double pairs) {
  double shifts =
      task.search_to ? kThirdsKind.shifts_to(*task.search_to) : kThirdsKind.usual_shifts;
  if (task.position.finite()) shifts = 1 + (least_prime_to(task.position, 3) / 3.0);
  const double first = std::min(shifts, static_cast<double>(root.frobenius() + 1));
  return pairs * kSecondsPerPair * (first + (kLaterShift * (shifts - first))) +
         (kSecondsPerSquare * shifts * shifts);
}

/// Each shape keeps two lines for each shift of its life, and a line has a few times as many rows.
double thirds_bytes(const Monoid& root, double shapes, double pairs) {
  const auto reach = static_cast<double>(root.frobenius() + 2);
  const double life = 1 + (reach / root.multiplicity());
  return life * ((pairs * reach / 8) + (shapes * 300));
}

}  // namespace

Monoid require_root(const Monoid& position, int gcd) {
  const TableKind& kind = kind_of(gcd);
  const std::string_view name = kind.the_method;
  if (position.gcd() != 1 && position.gcd() != gcd) {
    throw BadInput(fmt::format("{} needs a gcd of 1 or {}, and that of {} is {}", name, gcd,
                               in_braces(position), position.gcd()),
                   "method");
  }
  int m = 1;
  while (m <= kLargestModulus && !position.contains(gcd * m)) ++m;
  if (m > kLargestModulus) {
    throw TooLarge(fmt::format("{} needs {} up to {}, and {} has none", name, kind.a_member,
                               gcd * kLargestModulus, in_braces(position)));
  }
  for (int past = 1; past <= m; ++past) {
    if (position.contains(gcd * (kLargestFrobenius + past))) continue;
    throw TooLarge(fmt::format("{} needs every {} above {} to be a sum", name, kind.multiple,
                               gcd * kLargestFrobenius));
  }
  return Residues(m).multiplied(Residues(m).divided(position, gcd), gcd);
}

std::vector<Monoid> roots_of(const Monoid& position, Method method) {
  std::vector<Monoid> roots;
  for (const TableKind& kind : {kShiftKind, kThirdsKind}) {
    if (is_table_method(method) && method != kind.method) continue;
    if (position.gcd() != 1 && position.gcd() != kind.gcd) continue;
    try {
      roots.push_back(require_root(position, kind.gcd));
    } catch (const TooLarge&) {
      continue;
    }
  }
  return roots;
}

bool lies_above(const Monoid& position, const Monoid& root) {
  return std::ranges::all_of(root.generators(), [&](int x) { return position.contains(x); });
}

double table_size(const Monoid& root, int samples) {
  const double shapes = estimate(Counted::kShapes, root, samples);
  if (root.gcd() == 2) return shapes;
  const double ideals = estimate(Counted::kIdeals, root, samples);
  return ideals > thirds::kMostShapes ? kMostCounted : std::max(kPairShare * ideals, 1.0) * shapes;
}

double table_seconds(const Task& task, const Monoid& root, double size) {
  return root.gcd() == 2 ? shift_seconds(task, size) : thirds_seconds(task, root, size);
}

Plan plan_table(const Task& task, const Monoid& root, const Kernel& kernel, const Budget& budget,
                std::uint64_t bytes, int samples) {
  Plan plan{root};
  const int m = plan.root.multiplicity();
  const double ideals = estimate(Counted::kIdeals, plan.root, samples);
  plan.blocks = estimate(Counted::kBlocks, plan.root, samples);
  plan.shapes = table_size(root, samples);
  plan.seconds = table_seconds(task, root, plan.shapes);
  const auto room = static_cast<double>(bytes);
  const double fixed = (ideals * static_cast<double>(Atlas::bytes_per_shape(plan.root, m))) +
                       (plan.blocks * kBytesPerBlock);
  if (root.gcd() == 3) {
    plan.checkpoint = thirds_bytes(root, plan.shapes / (kPairShare * ideals), plan.shapes);
    plan.least_memory = plan.memory = fixed + plan.checkpoint;
    plan.seconds *= std::min(kernel.cost, kMostThirdsCost) /
                    std::min<double>(budget.threads, std::max(plan.blocks / 8, 1.0));
    return plan;
  }
  const double each = BlockSolver::bytes(ideals, static_cast<int>(plan.root.genus()), m);
  const int threads = threads_within(room - fixed, each, budget.threads);
  plan.least_memory = fixed + each;
  plan.checkpoint = plan.shapes * kLiveBytesPerShape;
  const double wanted = fixed + (threads * each) + plan.checkpoint;
  plan.memory = std::max(std::min(wanted, room), plan.least_memory);
  plan.disk = wanted - plan.memory;
  plan.seconds *= kernel.cost / threads;
  return plan;
}

void require_fit(const Plan& plan, const Budget& budget, std::uint64_t bytes) {
  const TableKind& kind = kind_of(plan.root.gcd());
  if (plan.shapes >= kMostCounted) {
    const double most = kind.gcd == 2 ? kMostCounted : thirds::kMostShapes;
    throw TooLarge(fmt::format("the {} of {} has more than {} shapes, which is past the limit",
                               kind.table, in_braces(plan.root), format_count(most)));
  }
  // The table has only a share of the cap, and the message is about the cap.
  const auto cap_for = [&](double needed) {
    const auto working = static_cast<double>(std::max<std::uint64_t>(budget.working_memory(), 1));
    const double share = std::max(static_cast<double>(bytes) / working, 0.5);
    return format_bytes((needed / share) + static_cast<double>(Budget::own_memory(budget.threads)));
  };
  const std::string table = fmt::format("the {} of {} has about {} {}, and needs", kind.table,
                                        in_braces(plan.root), format_count(plan.shapes), kind.unit);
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
      scratch_room(budget, bytes_in(budget.scratch, kCheckpointPrefix)).free_bytes;
  if (disk > static_cast<double>(free)) {
    throw TooLarge(fmt::format("{} {} of disk beside its memory; it may use {} in {}", table,
                               format_bytes(disk), format_bytes(free),
                               nearest_existing(budget.scratch).string()));
  }
}

}  // namespace sylver::shifts
