// The kernel on 32 or 16 shapes at a time, with AVX-512 (BW and VL).
#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/platform/target.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

SYLVER_BEGIN_TARGET("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt")

#include "sylver/classic/shifts/kernel/even_moves.hpp"
#include "sylver/classic/shifts/kernel/stepper.hpp"
#include "sylver/classic/thirds/line_kernel.hpp"

namespace sylver::shifts {
namespace {

struct Avx512Words {
  using Words = std::uint32_t __attribute__((vector_size(64)));

  static std::uint32_t least(Words words) {
    const auto low = __builtin_shufflevector(words, words, 0, 1, 2, 3, 4, 5, 6, 7);
    const auto high = __builtin_shufflevector(words, words, 8, 9, 10, 11, 12, 13, 14, 15);
    return least_of_eight(low < high ? low : high);
  }
};

struct Avx512Narrow : Avx512Words {
  using Cell = std::uint16_t;
  using Vector = Cell __attribute__((vector_size(64)));
  static constexpr std::uint32_t kWindow = 64;

  static Vector narrow(const Words* parts) {
    return __builtin_shufflevector(reinterpret_cast<Vector>(parts[0]),
                                   reinterpret_cast<Vector>(parts[1]), 0, 2, 4, 6, 8, 10, 12, 14,
                                   16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44, 46,
                                   48, 50, 52, 54, 56, 58, 60, 62);
  }
  static Vector pick(const Cell* window, Vector control) {
    return reinterpret_cast<Vector>(_mm512_permutex2var_epi16(_mm512_loadu_si512(window),
                                                              reinterpret_cast<__m512i>(control),
                                                              _mm512_loadu_si512(window + 32)));
  }
};

struct Avx512Wide : Avx512Words {
  using Cell = std::uint32_t;
  using Vector = Cell __attribute__((vector_size(64)));
  static constexpr std::uint32_t kWindow = 32;

  static Vector narrow(const Words* parts) { return parts[0]; }
  static Vector pick(const Cell* window, Vector control) {
    return reinterpret_cast<Vector>(_mm512_permutex2var_epi32(_mm512_loadu_si512(window),
                                                              reinterpret_cast<__m512i>(control),
                                                              _mm512_loadu_si512(window + 16)));
  }
};

}  // namespace
}  // namespace sylver::shifts

SYLVER_END_TARGET

const sylver::shifts::Kernel sylver::shifts::kAvx512Kernel = {
    "avx512",
    add_move,
    add_special_move,
    make_narrowest_stepper<Avx512Narrow, Avx512Wide>,
    thirds::make_line_solver<Avx512Words>,
    1};
#endif
