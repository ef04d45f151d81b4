#include "sylver/results/manifest.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <ctime>

#include "sylver/core/checksum.hpp"
#include "sylver/core/version.hpp"
#include "sylver/platform/machine.hpp"

namespace sylver {

namespace {

constexpr std::string_view kFormat = "sylver-manifest";
constexpr int kFormatVersion = 2;
constexpr std::array kKeys = {"config",           "job",           "range", "finished", "csv_xxh3",
                              "earlier_csv_xxh3", "double_checked"};

std::string hex_checksum(std::string_view text) { return fmt::format("{:016x}", checksum(text)); }

/// Indented, but with each row and step on a line of its own.
std::string layout(const Json& json, const std::string& indent = "") {
  const auto is_object = [](const Json& item) { return item.is_object(); };
  const auto holds_objects = [&](const Json& item) {
    return item.is_object() || (item.is_array() && std::ranges::any_of(item, is_object));
  };
  if (!json.is_structured() || std::ranges::none_of(json, holds_objects)) {
    return compact(json);
  }
  std::vector<std::string> lines;
  for (const auto& item : json.items()) {
    const std::string key = json.is_object() ? compact(item.key()) + ": " : "";
    lines.push_back(fmt::format("{}  {}{}", indent, key, layout(item.value(), indent + "  ")));
  }
  return fmt::format("{}\n{}\n{}{}", json.is_object() ? '{' : '[', fmt::join(lines, ",\n"), indent,
                     json.is_object() ? '}' : ']');
}

}  // namespace

std::string compact(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}
Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }
double rounded_seconds(double seconds) { return std::round(seconds * 1000) / 1000; }

Manifest::Manifest() {
  // This fixes the order of the keys.
  json_ = {{"format", kFormat}, {"format_version", kFormatVersion}};
  for (const char* key : kKeys) json_[key] = nullptr;
  json_["runs"] = Json::array();
}

Manifest Manifest::parse(std::string_view text, const std::filesystem::path& path,
                         const std::function<void(const Manifest&)>& read) {
  Manifest manifest;
  Json& json = manifest.json_;
  try {
    constexpr int kDeepest = 16;
    json = Json::parse(text, [](int depth, auto /*event*/, Json&) { return depth < kDeepest; });
    const std::string claimed = json.at("checksum");
    json.erase("checksum");
    // Of the content and not the bytes, so that other line ends or indentation do no harm.
    if (json.at("format") != kFormat || claimed != hex_checksum(compact(json))) {
      throw DamagedFile(path.string() + " fails its checksum");
    }
    if (json.at("format_version") != 1 && json.at("format_version") != kFormatVersion) {
      throw BadInput(path.string() +
                     " was written by a later release; upgrade, or use another `out`");
    }
    for (const char* key : kKeys) std::ignore = json.at(key);
    if (!json.at("runs").is_array()) throw DamagedFile(path.string() + " lists no runs");
    std::ignore = manifest.seconds();
    read(manifest);
  } catch (const Json::exception&) {
    throw DamagedFile(path.string() + " is not a complete manifest");
  }
  return manifest;
}

bool Manifest::is_meant_by(std::string_view text) {
  return text.find(fmt::format("\"{}\"", kFormat)) != std::string_view::npos;
}

bool Manifest::lists_csv(std::string_view csv) const {
  const std::string sum = hex_checksum(csv);
  return at("csv_xxh3") == sum || at("earlier_csv_xxh3") == sum;
}

double Manifest::seconds() const {
  double sum = 0;
  for (const Json& run : json_.at("runs")) sum += run.at("seconds").get<double>();
  return sum;
}

void Manifest::begin_run(const std::map<std::string, std::string>& config, const Budget& budget,
                         std::string_view kernel) {
  json_["format_version"] = kFormatVersion;
  json_["config"] = config;
  // Where files were kept says nothing about a result, and manifests get published.
  for (const char* key : {"scratch", "out", "book", "start-from", "quiet"})
    json_["config"].erase(key);
  json_["runs"].push_back({
      {"started", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
      {"version", version()},
      {"commit", commit()},
      {"machine",
       {{"processor", processor_name()},
        {"cores", usable_cores()},
        {"memory_bytes", installed_memory()},
        {"system", system_name()}}},
      {"threads", budget.threads},
      {"kernel", kernel},
      {"memory_cap_bytes", budget.memory},
      {"seconds", 0},
      {"peak_memory_bytes", 0},
      {"steps", Json::array()},
  });
  if (budget.ranks() > 1) json_["runs"].back()["ranks"] = budget.ranks();
  run_started_ = Clock::now();
}

void Manifest::add_step(const Json& step) { json_["runs"].back()["steps"].push_back(step); }

void Manifest::add_failure(const std::string& message) {
  json_["runs"].back()["failed_check"] = message;
}

void Manifest::update(std::string_view csv, bool finished) {
  json_["finished"] = finished;
  json_["earlier_csv_xxh3"] = std::exchange(json_["csv_xxh3"], hex_checksum(csv));
  json_["runs"].back()["seconds"] = rounded_seconds(seconds_since(run_started_));
  json_["runs"].back()["peak_memory_bytes"] = peak_resident_memory();
}

std::string Manifest::text() {
  // The rows may be too many to copy, so the checksum is in the manifest only while it is written.
  const std::string sum = hex_checksum(compact(json_));
  json_["checksum"] = sum;
  std::string text = layout(json_) + "\n";
  json_.erase("checksum");
  return text;
}

}  // namespace sylver
