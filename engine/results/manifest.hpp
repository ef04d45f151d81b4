// The record of a sweep: its rows, and every run that contributed to them. It is both the
// provenance of a CSV and the state from which a sweep resumes. docs/formats.md describes it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "sylver/core/budget.hpp"

namespace sylver {

using Json = nlohmann::ordered_json;

/// Writes the JSON on one line. Bytes that are no UTF-8, as in a path, are replaced.
std::string compact(const Json& json);
Json or_null(std::optional<int> number);
double rounded_seconds(double seconds);

class Manifest {
 public:
  Manifest();

  /// Passes the manifest to `read`, for which a missing key is damage too. Throws DamagedFile, or
  /// BadInput for a format of a later release.
  static Manifest parse(std::string_view text, const std::filesystem::path& path,
                        const std::function<void(const Manifest&)>& read);

  /// Whether the text calls itself a manifest, though it may be damaged.
  static bool is_meant_by(std::string_view text);

  /// These reach the keys that depend on the game: job, range, double_checked and rows.
  Json& operator[](const char* key) { return json_[key]; }
  [[nodiscard]] bool has(const char* key) const { return json_.contains(key); }
  [[nodiscard]] const Json& at(const char* key) const { return json_.at(key); }

  /// Whether this is its CSV, or the one before: a crash can leave the CSV one step behind.
  [[nodiscard]] bool lists_csv(std::string_view csv) const;
  [[nodiscard]] bool rows_name_runs() const { return at("format_version") != 1; }
  /// Adds up the time of all runs.
  [[nodiscard]] double seconds() const;

  void begin_run(const std::map<std::string, std::string>& config, const Budget& budget,
                 std::string_view kernel);
  void add_step(const Json& step);
  void add_failure(const std::string& message);
  void update(std::string_view csv, bool finished);

  [[nodiscard]] std::string text();

 private:
  Json json_;
  Clock::time_point run_started_;
};

}  // namespace sylver
