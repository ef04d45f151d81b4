#include "sylver/tablebase/kernel/cube_kernel.hpp"

#include "sylver/core/kernel_choice.hpp"
#include "sylver/tablebase/kernel/lanes.hpp"

namespace sylver {

std::vector<const Kernel*> available_kernels() {
  std::vector<const Kernel*> kernels;
#if defined(__x86_64__)
  // AMD processors before Zen 3 take hundreds of cycles for pdep and pext.
  const bool slow_pdep = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !slow_pdep) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("gfni")) {
      kernels.push_back(&kernel::kAvx512);
    }
    kernels.push_back(&kernel::kAvx2);
  }
#elif defined(__aarch64__)
  kernels.push_back(&kernel::kNeon);
#endif
  kernels.push_back(&kernel::kPortable);
  return kernels;
}

const Kernel& kernel_or_fastest(std::string_view name) {
  return prefer_kernel(available_kernels(), name);
}

const Kernel& kernel_named(std::string_view name) {
  return require_kernel(available_kernels(), name);
}

}  // namespace sylver
