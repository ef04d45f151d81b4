// Whether a position has a table, and what that table would take. All but the fit depends on the
// position alone, so the choice of a method does too.
#pragma once

#include "sylver/classic/method.hpp"
#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/classic/shifts/table_kind.hpp"

namespace sylver::shifts {

/// Gives the root of the smallest table of that gcd which holds the position. It has the position's
/// multiples of the gcd. Throws BadInput or TooLarge, with the cause, if there is none.
Monoid require_root(const Monoid& position, int gcd);
/// Lists those roots for the tables that the method allows. Only a finite position can have two.
std::vector<Monoid> roots_of(const Monoid& position, Method method);

/// Whether every member of the root is one of the position.
bool lies_above(const Monoid& position, const Monoid& root);

/// The ideals are the shapes of the atlas, and the shapes are summed over all blocks.
enum class Counted : std::uint8_t { kIdeals, kBlocks, kShapes };
/// A rough estimate is usually within a quarter, in 10 ms, and a fine one within a tenth.
inline constexpr int kRoughSamples = 4;
inline constexpr int kFineSamples = 128;
/// Counting stops here, far past any table that fits.
inline constexpr double kMostCounted = 1e13;
/// The error falls with the square root of `samples`, and the time grows with it.
double estimate(Counted counted, const Monoid& root, int samples);

/// Estimates the size of the root's table, in the unit of its kind.
double table_size(const Monoid& root, int samples);

/// Gives the seconds that one thread of the fastest kernel takes for a table of that size. Without
/// a bound on its moves, an infinite position is taken to need a few passes, though some need
/// thousands.
double table_seconds(const Task& task, const Monoid& root, double size);

struct Plan {
  Monoid root;
  double blocks = 0;
  double shapes = 0;        ///< This is the size, in the unit of the table's kind.
  double least_memory = 0;  ///< This assumes one thread, and all rows spilled.
  double memory = 0;
  double disk = 0;  ///< Spilled rows take this, and a checkpoint takes more.
  double checkpoint = 0;
  double seconds = 0;
};

/// The table may take `bytes` of the budget's memory. The figures are estimates, good to
/// about a tenth with kFineSamples.
Plan plan_table(const Task& task, const Monoid& root, const Kernel& kernel, const Budget& budget,
                std::uint64_t bytes, int samples);

/// Throws TooLarge, with the estimate, unless the plan fits in `bytes` and the scratch folder.
void require_fit(const Plan& plan, const Budget& budget, std::uint64_t bytes);

}  // namespace sylver::shifts
