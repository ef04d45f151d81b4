// `solve`, `table` and `sweep`, which each run jobs.
#include <set>

#include "experiments/commands/commands.hpp"
#include "experiments/options/config.hpp"
#include "experiments/support/signals.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

/// Runs one job at once. The time limit covers the reading of its input.
Result run_job(const Options& options, Console& console,
               const std::optional<std::string>& name = {}) {
  const auto start = Clock::now();
  return prepare_job(options, console, name)(start);
}

/// Reads the config, and lets the flags of the sweep override its keys.
Options config_under(const fs::path& path, const Options& sweep) {
  Options config = read_config(path);
  config.limits.launch = sweep.limits.launch;
  for (const auto& [name, text] : sweep.given) {
    // A config's nim-to would otherwise outrank the flag.
    if (name == "nim" && config.given.erase("nim-to") > 0) config.spec.nim_to.reset();
    if (name == "moves" || name == "position") {
      for (const char* alias : {"moves", "position"}) {
        config.lines.erase(alias);
        config.given.erase(alias);
      }
    }
    config.lines.erase(name);
  }
  set_flags(config, Flag::kSweep, sweep.given);
  if (config.spec.campaign) use_own_book(config.spec);
  return config;
}

void add_inputs(const Options& job, std::vector<std::string>& inputs) {
  inputs.insert(inputs.end(), {job.rows.expect, job.spec.file, job.spec.book.value_or("")});
}

void protect_inputs(const fs::path& stem, const std::vector<std::string>& inputs) {
  for (const char* ending : {".csv", ".json"})
    prefixing("--out: ", [&] { require_no_input(stem.string() + ending, inputs); });
}

}  // namespace

Result solve_command(Options& options, Console& console) {
  JobSpec& spec = options.spec;
  spec.lone = true;
  use_own_book(spec);
  const bool names_none = !spec.has_position() && !spec.has_list();
  const bool is_piped = !console.has_host() && !stdin_is_terminal();
  if (names_none && spec.game->has(GameKind::kLists) && is_piped) spec.file = "-";
  return run_job(options, console);
}

Result table_command(Options& options, Console& console) {
  options.given["game"] = options.words.front();
  if (options.spec.campaign) use_own_book(options.spec);
  return run_job(options, console);
}

Result named_sweep_command(Options& options, Console& console) {
  const std::string& name = options.words.at(0);
  if (options.spec.campaign) use_own_book(options.spec);
  std::vector<std::string> inputs;
  add_inputs(options, inputs);
  protect_inputs(options.rows.out / name, inputs);
  return run_job(options, console, name);
}

Result sweep_command(Options& options, Console& console) {
  const auto start = Clock::now();
  if (options.words.empty()) throw BadInput("name a config, such as configs/quick.toml");
  // Every job is set up first, so that a fault in the last does not wait until the first has run.
  Result result;
  std::vector<std::string> inputs = options.words;
  std::set<fs::path> outputs;
  for (const fs::path path : options.words) {
    const Options config = config_under(path, options);
    add_inputs(config, inputs);
    PreparedJob job;
    try {
      if (!outputs.insert(fs::weakly_canonical(fs::absolute(config.rows.out)) / path.stem()).second)
        throw BadInput("an earlier config has the same name, and so the same output");
      job = prepare_job(config, console, path.stem().string());
    } catch (const BadInput& error) {
      const auto line = config.lines.find(error.option);
      throw BadInput(fmt::format("{}{}: {}", path.string(),
                                 line == config.lines.end() ? "" : fmt::format(":{}", line->second),
                                 error.what()));
    }
    // The flag limits all the configs together, and a config's own key limits that one.
    const auto run = [job, start, shares_time = options.given.contains("time")] {
      return job(shares_time ? start : Clock::now());
    };
    Result step{.later = {run}};
    if (options.words.size() > 1)
      step.content = fmt::format("{}{}\n", result.later.empty() ? "" : "\n", path.string());
    result.later.emplace_back(
        [step] { return interrupt_flag() ? Result{.status = kUnknown} : step; });
  }
  for (const fs::path& stem : outputs) protect_inputs(stem, inputs);
  return result;
}

}  // namespace sylver::cli
