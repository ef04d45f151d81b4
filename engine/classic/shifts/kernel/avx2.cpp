// The kernel on 8 shapes at a time, with AVX2.
#include "sylver/classic/shifts/kernel/kernel.hpp"
#include "sylver/platform/target.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

SYLVER_BEGIN_TARGET("avx2,bmi,bmi2,popcnt")

#include "sylver/classic/shifts/kernel/even_moves.hpp"
#include "sylver/classic/shifts/kernel/stepper.hpp"
#include "sylver/classic/thirds/line_kernel.hpp"

namespace sylver::shifts {
namespace {

struct Avx2 {
  using Cell = std::uint32_t;
  using Vector = Cell __attribute__((vector_size(32)));
  using Words = Vector;
  static constexpr std::uint32_t kWindow = 8;

  static std::uint32_t least(Words words) { return least_of_eight(words); }
  static Vector narrow(const Words* parts) { return parts[0]; }
  static Vector pick(const Cell* window, Vector control) {
    return reinterpret_cast<Vector>(
        _mm256_permutevar8x32_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(window)),
                                    reinterpret_cast<__m256i>(control)));
  }
};

}  // namespace
}  // namespace sylver::shifts

SYLVER_END_TARGET

const sylver::shifts::Kernel sylver::shifts::kAvx2Kernel = {
    "avx2", add_move, add_special_move, make_stepper<Avx2>, thirds::make_line_solver<Avx2>, 1.7};
#endif
