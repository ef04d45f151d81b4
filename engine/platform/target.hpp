// Compiles parts of the program with instructions that not every processor has.
#pragma once

// The functions between these two macros are compiled for an instruction set, such as "avx2,bmi".
#define SYLVER_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define SYLVER_BEGIN_TARGET(features) \
  SYLVER_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define SYLVER_END_TARGET _Pragma("clang attribute pop")
#else
#define SYLVER_BEGIN_TARGET(features) \
  _Pragma("GCC push_options") SYLVER_PRAGMA(GCC target(features))
#define SYLVER_END_TARGET _Pragma("GCC pop_options")
#endif

#if defined(__x86_64__)
#define SYLVER_BIT_INSTRUCTIONS gnu::target("popcnt,bmi,bmi2")
#else
#define SYLVER_BIT_INSTRUCTIONS
#endif

namespace sylver {

/// Inlines all that `work` calls, so that it gets popcnt and BMI. The processor must have them.
/// That includes other sources of its batch, so a large function that it calls should be noinline.
/// A build with assertions does not inline, which makes it compile far faster.
template <class Work>
#if defined(NDEBUG)
[[gnu::flatten]]
#endif
[[SYLVER_BIT_INSTRUCTIONS]] auto
with_bit_instructions(const Work& work) {
  return work();
}

template <class Work>
auto with_bit_instructions_if(bool available, const Work& work) {
  return available ? with_bit_instructions(work) : work();
}

}  // namespace sylver
