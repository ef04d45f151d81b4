#include "experiments/report/costs.hpp"

#include <climits>
#include <cmath>
#include <set>

#include "sylver/results/manifest.hpp"
#include "sylver/text/text_file.hpp"

namespace sylver::cli {
namespace {

void add_step(const Json& step, Costs& costs) {
  const std::string task = step.at("task");
  const bool nim = task.starts_with("nim-values");
  // A resumed table did part of its work in an earlier run.
  if ((!nim && !task.starts_with("winners")) || step.contains("resumed")) return;
  const auto add = [&](Costs::Series& series, const char* key) {
    const double value = step.value(key, 0.0);
    if (value > 0) series[{nim, step.at("n").get<int>()}] = value;
  };
  add(costs.seconds, "seconds");
  add(costs.bytes, "peak_cube_memory_bytes");
}

std::string summary_of(const Manifest& manifest, Costs& costs) {
  std::map<std::string, std::set<std::string>> commits;
  std::set<std::string> processors;
  double peak = 0;
  for (const Json& run : manifest.at("runs")) {
    commits[run.at("version").get<std::string>()].insert(run.at("commit").get<std::string>());
    processors.insert(run.at("machine").at("processor").get<std::string>());
    peak = std::max(peak, run.at("peak_memory_bytes").get<double>());
    for (const Json& step : run.at("steps")) add_step(step, costs);
  }
  std::vector<std::string> versions;
  for (const auto& [version, its_commits] : commits)
    versions.push_back(fmt::format("{} ({})", version, fmt::join(its_commits, ", ")));
  return fmt::format("Computed by sylver {} on {}, in {} and at most {} of memory.",
                     fmt::join(versions, ", "), fmt::join(processors, " and "),
                     format_seconds(manifest.seconds()), format_bytes(peak));
}

/// The scale is logarithmic, with a tick at each power of `base`.
Canvas cost_plot(const Costs::Series& series, std::string name, double base,
                 std::string (*in_words)(double)) {
  std::vector<Point> points;
  for (const auto& [key, cost] : series)
    points.push_back({1.0 * key.second, std::log(cost) / std::log(base)});
  const auto [left, right] = std::ranges::minmax_element(points, {}, &Point::x);
  const auto [low, high] = std::ranges::minmax_element(points, {}, &Point::y);
  Axis y{std::move(name), std::floor(low->y), std::floor(high->y) + 1};
  for (auto power = static_cast<int>(y.least); power <= y.most; ++power) {
    y.ticks.push_back({1.0 * power, in_words(std::pow(base, power))});
  }
  Canvas canvas(300, {{kFirstMark, "winners"}, {kSecondMark, "nim-values"}});
  canvas.axes(Axis::of_integers("n", static_cast<int>(left->x), static_cast<int>(right->x)), y);
  for (Point& point : points) point = canvas.at(point.x, point.y);
  const auto middle =
      points.begin() + std::distance(series.begin(), series.lower_bound({true, INT_MIN}));
  canvas.line({points.begin(), middle}, kFirstMark.fill);
  canvas.line({middle, points.end()}, kSecondMark.fill);
  for (auto at = points.begin(); at != points.end(); ++at) {
    canvas.mark(*at, 3, at < middle ? kFirstMark : kSecondMark);
  }
  return canvas;
}

}  // namespace

std::string read_runs(const SourceTable& table, Costs& costs) {
  const std::filesystem::path path = std::filesystem::path(table.path).replace_extension(".json");
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    return "It has no manifest.";
  }
  std::string sentence = "It differs from its manifest, which is therefore not used.";
  Costs added = costs;
  try {
    Manifest::parse(read_text(path, 4 * kLargestTable), path, [&](const Manifest& manifest) {
      if (manifest.lists_csv(table.text)) sentence = summary_of(manifest, added);
    });
  } catch (const std::runtime_error&) {
    return "Its manifest cannot be read.";
  }
  costs = std::move(added);
  return sentence;
}

std::vector<Figure> cost_figures(const Costs& costs, std::string_view subject) {
  std::vector<Figure> figures;
  if (!costs.seconds.empty()) {
    const auto in_seconds = [](double seconds) { return fmt::format("{:g}", seconds); };
    figures.push_back(figure_of(
        cost_plot(costs.seconds, "seconds", 10, in_seconds), subject,
        {"time", "Time against n", "For each table in the manifests, on a logarithmic scale."}));
  }
  if (!costs.bytes.empty()) {
    figures.push_back(
        figure_of(cost_plot(costs.bytes, "memory", 32, format_bytes), subject,
                  {"memory", "Memory against n",
                   "The most that each table's cubes took at once. It levels off at the cap."}));
  }
  return figures;
}

}  // namespace sylver::cli
