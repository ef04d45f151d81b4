// The settings of `solve`, `table` and `sweep`, which a config holds too.
#pragma once

#include <map>

#include "experiments/options/shared.hpp"

namespace sylver::cli {

/// What becomes of the rows.
struct RowOptions {
  std::vector<Claim> claims;
  std::filesystem::path expect;
  std::filesystem::path out = "results";
  std::filesystem::path start_from;
  bool dry_run = false;
  bool json = false;
  /// The options that were set, as they were written, for the manifest.
  std::map<std::string, std::string> given;
  /// The line of each option that came from a config.
  std::map<std::string, int, std::less<>> lines;

  enum Place : std::uint8_t { kTable, kSweep, kConfig };
  Flags table_flags(SharedOptions& shared, Place place);
};

struct JobSettings : SharedOptions, RowOptions {
  /// Forgets what a config has set that the flag `name` replaces.
  void make_way_for(const std::string& name);
};

}  // namespace sylver::cli
