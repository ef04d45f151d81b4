// XXH3, for hashing keys and checking files.
#pragma once

// Inlined, a short key hashes in a few cycles. Unoptimised builds link the library instead, since
// gcc 12 cannot inline it at -Og.
#if defined(__OPTIMIZE__) && !defined(__NO_INLINE__) && !defined(__clang_analyzer__)
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace sylver {

std::uint64_t checksum_of_bytes(const void* start, std::size_t bytes, std::uint64_t seed);

template <class T, std::size_t Extent>
inline std::uint64_t checksum(std::span<T, Extent> data, std::uint64_t seed = 0) {
  return checksum_of_bytes(data.data(), data.size_bytes(), seed);
}

inline std::uint64_t checksum(std::string_view text) { return checksum(std::span(text)); }

/// Hashes a key whose size is known at compile time.
template <class T>
[[gnu::flatten]] inline std::uint64_t hash_bytes(const T& value) {
  return XXH3_64bits(&value, sizeof value);
}

}  // namespace sylver
