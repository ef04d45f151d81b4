// Sizes, times and counts as people read them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

inline constexpr std::uint64_t kKiB = 1024;
inline constexpr std::uint64_t kMiB = 1024 * kKiB;
inline constexpr std::uint64_t kGiB = 1024 * kMiB;
/// No table that anybody could build needs more memory or disk than this.
inline constexpr std::uint64_t kAmpleBytes = kGiB << 30;

std::string format_bytes(double bytes);      ///< "1.5 GiB"
std::string format_seconds(double seconds);  ///< "4.2 s", "3.0 min", "7.5 h"
std::string format_count(double count);      ///< "9.3 million"

/// Shortens each run of four or more numbers, as in "2..5 7 8".
std::string format_runs(std::span<const std::int64_t> ascending, std::string_view between = " ");
std::string format_runs(const std::vector<int>& ascending);

inline std::string format_bytes(std::uint64_t bytes) {
  return format_bytes(static_cast<double>(bytes));
}

}  // namespace sylver
