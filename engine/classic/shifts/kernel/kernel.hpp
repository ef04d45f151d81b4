// The kernels solve the lanes of one block for one pass. A set bit of a row means P.
//
// Even moves keep the shift, so they are operations on whole rows. Odd moves stay in the block and
// follow the class recurrence. Let R_r say that an odd move of class r wins, and let z be a gap
// that every move of the class fills and that can be filled alone. Then
//
//     R_r(I) = R_r(I with z),  or else z is itself in class r, and I with z is P.
//
// Such a z is an edge that serves class r. If it is negative, the edge leads to an earlier shift.
// A lane is P when no even move wins and no R_r holds. docs/internals.md has more.
#pragma once

#include <memory>

#include "sylver/classic/effort.hpp"
#include "sylver/classic/shifts/atlas.hpp"
#include "sylver/classic/thirds/line_solver.hpp"
#include "sylver/core/kernel_choice.hpp"

namespace sylver::shifts {

/// Once a move that is prime to the gcd wins in a block, it also wins in every lane from this shift
/// on, since it makes sums of all their members outside the block. The block is then finished.
constexpr int finish_after(int move, int gcd, int frobenius) {
  return ((gcd - 1) * move / gcd) + frobenius + 1;
}

/// The rows of a block, behind an index. Each entry of the index has the mask of 64 shapes of the
/// atlas in its low word, and in its high word the place in this array of the first one's row.
using IndexedRows = std::span<const Row>;

struct EvenMove {
  const Shape* closures;
  IndexedRows child;  ///< For a special move, it is empty if the child has no P lane.
};

struct BlockShapes {
  Block block = 0;
  std::span<const Shape> shapes;  ///< They ascend, so the last is the block itself.
  /// Where each genus starts among them, and last their number.
  std::vector<std::uint32_t> genus_starts;
};

/// A stepper works on whole registers, so the arrays of a pass have room for this many more rows.
inline constexpr std::size_t kSpareRows = 32;

struct BlockPass {
  int from = 0;  ///< The shift of bit 0.
  int to = 0;
  int finish = kEndless;  ///< An odd move that wins before `from` lowers this.
  /// The lanes that no even move wins. They become the lanes that are P.
  std::span<Row> rows;
  /// The lanes that are no positions, and keep the value that `rows` gives them; empty if none is.
  std::span<const Row> copies;
  /// What Stepper::save() wrote after the pass before; empty in the first.
  std::span<const std::byte> history;
};

/// Plays the odd moves, in working space for one thread.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Stops early if the block is finished.
  virtual void solve(const BlockShapes& block, const BlockPass& pass) = 0;

  /// Writes all that the shifts from `to` on need of the earlier ones, after solve() has reached
  /// `to`, and returns the size. Every kernel writes the same bytes.
  virtual std::size_t save(const BlockShapes& block, int to, std::span<std::byte> history) = 0;
};

/// A history has up to m entries for a shape, each of m bits for R and one for P.
constexpr std::size_t history_entry_bytes(int modulus) { return modulus < 16 ? 2 : 4; }

struct Kernel {
  std::string_view name;

  /// Marks in `lost` the lanes that the move wins.
  void (*add_move)(std::span<const Shape> shapes, const EvenMove& move, Row* lost);
  /// Works as add_move, but the lanes in which the move is a sum become `copies` of the child's.
  /// Lanes that are copies already stay as they are.
  void (*add_special_move)(std::span<const Shape> shapes, const EvenMove& move, SumRows sums,
                           Row* lost, Row* copies);

  std::unique_ptr<Stepper> (*make_stepper)(const Atlas& atlas);
  /// This is all that a thirds table needs of a kernel.
  std::unique_ptr<thirds::LineSolver> (*make_line_solver)();

  /// The time for a shift table, relative to the fastest kernel.
  double cost;
};

/// Lists the kernels that this processor has, fastest first. The last is the portable one.
std::vector<const Kernel*> available_kernels();

extern const Kernel kAvx512Kernel;
extern const Kernel kAvx2Kernel;
extern const Kernel kNeonKernel;
extern const Kernel kPortableKernel;

}  // namespace sylver::shifts
