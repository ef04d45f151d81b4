// The kernel on 8 or 4 shapes at a time, with NEON, which every 64-bit Arm processor has.
#if defined(__aarch64__)
#include <arm_neon.h>

#include "sylver/classic/shifts/kernel/even_moves.hpp"
#include "sylver/classic/shifts/kernel/stepper.hpp"
#include "sylver/classic/thirds/line_kernel.hpp"

namespace sylver::shifts {
namespace {

/// A pick is one lookup of bytes in a table of four registers.
template <class CellType, class VectorType>
struct Neon {
  using Cell = CellType;
  using Vector = VectorType;
  using Words = uint32x4_t;
  static constexpr std::uint32_t kWindow = sizeof(uint8x16x4_t) / sizeof(Cell);

  static std::uint32_t least(Words words) { return vminvq_u32(words); }

  static Vector narrow(const Words* parts) {
    if constexpr (sizeof(Cell) == sizeof(std::uint32_t)) {
      return parts[0];
    } else {
      return vuzp1q_u16(vreinterpretq_u16_u32(parts[0]), vreinterpretq_u16_u32(parts[1]));
    }
  }

  static Vector pick(const Cell* window, Vector control) {
    // Byte b of cell c is the byte c * sizeof(Cell) + b of the table.
    constexpr auto kInEachByte = static_cast<Cell>(0x01010101 * sizeof(Cell));
    constexpr auto kByteNumbers = static_cast<Cell>(0x03020100);
    constexpr auto kLastCell = static_cast<Cell>(kWindow - 1);
    const Vector bytes = ((control & kLastCell) * kInEachByte) + kByteNumbers;
    return reinterpret_cast<Vector>(
        vqtbl4q_u8(vld1q_u8_x4(reinterpret_cast<const std::uint8_t*>(window)),
                   reinterpret_cast<uint8x16_t>(bytes)));
  }
};

using NeonNarrow = Neon<std::uint16_t, uint16x8_t>;
using NeonWide = Neon<std::uint32_t, uint32x4_t>;

}  // namespace

// The cost is not measured. It lies halfway between those of AVX2 and the portable kernel.
const Kernel kNeonKernel = {"neon",
                            add_move,
                            add_special_move,
                            make_narrowest_stepper<NeonNarrow, NeonWide>,
                            thirds::make_line_solver<NeonWide>,
                            2.5};

}  // namespace sylver::shifts
#endif
