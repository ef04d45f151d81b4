// Where a sweep keeps its results.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sylver {

struct Output {
  /// The files are `stem`.csv and its manifest, `stem`.json. One process writes them at a time.
  std::filesystem::path stem;
  /// The settings as the user gave them, for the manifest to record.
  std::map<std::string, std::string> config;
  /// The files are only to resume from, in a folder that the caller has locked. A run writes none
  /// if it is short, and does not write its last rows if it finishes.
  bool temporary = false;
  /// The job will only be planned, so it takes no lock.
  bool read_only = false;
  /// A manifest, its CSV or a folder of manifests. The rows of the same job in them count as known.
  std::filesystem::path start_from;
};

}  // namespace sylver
