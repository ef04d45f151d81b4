// The kernel for any processor. It fetches each child's state by itself.
#include "sylver/classic/shifts/kernel/even_moves.hpp"
#include "sylver/classic/shifts/kernel/stepper.hpp"
#include "sylver/classic/thirds/line_kernel.hpp"

namespace sylver::shifts {
namespace {

struct PlainWords {
  using Cell = std::uint32_t;
  using Vector = Cell __attribute__((vector_size(16)));
  using Words = Vector;
  static constexpr std::uint32_t kWindow = 1 << 16;

  static std::uint32_t least(Words words) { return least_of_four(words); }
  static Vector narrow(const Words* parts) { return parts[0]; }
  static Vector pick(const Cell* window, Vector control) {
    const Vector cells = control % kWindow;
    return Vector{window[cells[0]], window[cells[1]], window[cells[2]], window[cells[3]]};
  }
};

}  // namespace

const Kernel kPortableKernel = {"portable",
                                add_move,
                                add_special_move,
                                make_stepper<PlainWords>,
                                thirds::make_line_solver<PlainWords>,
                                3.3};

}  // namespace sylver::shifts
