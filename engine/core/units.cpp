#include "sylver/core/units.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <initializer_list>

namespace sylver {
namespace {

struct Unit {
  double size;
  std::string_view name;
};

/// Writes the amount in the largest of the ascending `units` that it reaches.
std::string in_units(double amount, std::initializer_list<Unit> units) {
  Unit chosen = *units.begin();
  for (const Unit& unit : units) {
    if (amount >= unit.size) chosen = unit;
  }
  const double scaled = amount / chosen.size;
  return fmt::format("{:.{}f} {}", scaled, scaled < 100 ? 1 : 0, chosen.name);
}

}  // namespace

std::string format_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} B", bytes);
  return in_units(
      bytes, {{0x1p10, "KiB"}, {0x1p20, "MiB"}, {0x1p30, "GiB"}, {0x1p40, "TiB"}, {0x1p50, "PiB"}});
}

std::string format_seconds(double seconds) {
  return in_units(
      seconds,
      {{1e-3, "ms"}, {1, "s"}, {60, "min"}, {3600, "h"}, {86400, "days"}, {31557600, "years"}});
}

std::string format_runs(const std::vector<int>& ascending) {
  return format_runs(std::vector<std::int64_t>(ascending.begin(), ascending.end()));
}

std::string format_runs(std::span<const std::int64_t> ascending, std::string_view between) {
  std::vector<std::string> parts;
  for (std::size_t first = 0, last = 0; first < ascending.size(); first = ++last) {
    while (last + 1 < ascending.size() && ascending[last + 1] == ascending[last] + 1) ++last;
    if (last < first + 3) last = first;
    parts.push_back(first == last ? std::to_string(ascending[first])
                                  : fmt::format("{}..{}", ascending[first], ascending[last]));
  }
  return fmt::format("{}", fmt::join(parts, between));
}

std::string format_count(double count) {
  if (count < 1e6) return fmt::format("{:.0f}", count);
  if (count >= 1e15) return fmt::format("{:.1e}", count);
  return in_units(count, {{1e6, "million"}, {1e9, "billion"}, {1e12, "trillion"}});
}

}  // namespace sylver
