#include "sylver/core/checksum.hpp"

#if defined(SYLVER_XXH_DISPATCH)
// The library chooses the processor's widest vectors. Its header for that cannot be inlined.
extern "C" std::uint64_t XXH3_64bits_withSeed_dispatch(
    const void*, std::size_t, std::uint64_t);  // NOLINT(readability-identifier-naming)
#endif

namespace sylver {

std::uint64_t checksum_of_bytes(const void* start, std::size_t bytes, std::uint64_t seed) {
#if defined(SYLVER_XXH_DISPATCH)
  return XXH3_64bits_withSeed_dispatch(start, bytes, seed);
#else
  return XXH3_64bits_withSeed(start, bytes, seed);
#endif
}

}  // namespace sylver
