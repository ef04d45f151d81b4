// `table` and `sweep`.
#include <list>
#include <set>

#include "experiments/commands/commands.hpp"
#include "experiments/commands/job_run.hpp"
#include "experiments/options/config.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/signals.hpp"

namespace sylver::cli {
namespace {

namespace fs = std::filesystem;

class TableCommand final : public Command {
  Flags flags() override { return rows_.table_flags(*this, RowOptions::kTable); }

  ExitStatus run() override {
    const auto start = Clock::now();
    rows_.given["game"] = words.front();
    if (spec.campaign) use_own_book();
    return JobRun({static_cast<SharedOptions&>(*this), rows_}).run(start);
  }

  RowOptions rows_;
};

class SweepCommand final : public Command {
  Flags flags() override { return settings_.table_flags(settings_, RowOptions::kSweep); }
  /// The flags are set on top of each config in turn.
  void read_arguments() override {}

  ExitStatus run() override {
    const auto start = Clock::now();
    if (words.empty()) throw BadInput("name a config, such as configs/quick.toml");
    // A fault in the last config should show now, and not after the first has run all night.
    for (const fs::path config : words) prepare(config);
    for (const fs::path& stem : outputs_) {
      for (const char* ending : {".csv", ".json"}) {
        prefixing("--out: ", [&] { require_no_input(stem.string() + ending, inputs_); });
      }
    }

    ExitStatus status = kAnswered;
    auto config = words.begin();
    for (JobRun& job : jobs_) {
      if (interrupt_flag()) return worst(status, kUnknown);
      if (jobs_.size() > 1)
        show(fmt::format("{}{}\n", &job == &jobs_.front() ? "" : "\n", *config++));
      // The flag limits all the configs together, and a config's own key limits that one.
      status = worst(status, job.run(value_of("time") != nullptr ? start : Clock::now()));
    }
    return status;
  }

  void prepare(const fs::path& config) {
    settings_ = read_config(config);
    settings_.limits.launch = limits.launch;
    settings_.limits.host = limits.host;
    for (const auto& [name, text] : values) settings_.make_way_for(name);
    set_values(flags());
    if (settings_.spec.campaign) settings_.use_own_book();
    inputs_.insert(inputs_.end(), {config, settings_.expect, settings_.spec.file,
                                   settings_.spec.book.value_or("")});
    try {
      if (!outputs_.insert(fs::weakly_canonical(fs::absolute(settings_.out)) / config.stem())
               .second) {
        throw BadInput("an earlier config has the same name, and so the same output");
      }
      jobs_.emplace_back(settings_, config.stem().string());
    } catch (const BadInput& error) {
      const auto line = settings_.lines.find(error.option);
      throw BadInput(fmt::format(
          "{}{}: {}", config.string(),
          line == settings_.lines.end() ? "" : fmt::format(":{}", line->second), error.what()));
    }
  }

  JobSettings settings_;  ///< Of the config that is being read.
  std::vector<std::string> inputs_;
  std::set<fs::path> outputs_;
  std::list<JobRun> jobs_;
};

}  // namespace

OwnedCommand table_command() {
  return make_command<TableCommand>(
      {"table", "GAME [MOVE...]",
       "Solve a game for a range of n, and print CSV (a table on a terminal)",
       "  sylver table simplified --n 2..12 --nim\n"
       "  sylver table knockout-strict --n 2..50 > strict.csv\n"
       "  sylver table simplified --n 2..76 --memory 8G --dry-run\n"
       "  sylver table simplified --n 77..100 --time 1m\n"
       "  sylver table classic 4 n n+2 --n 5..40\n"});
}

OwnedCommand sweep_command() {
  return make_command<SweepCommand>(
      {"sweep", "CONFIG...",
       "Run configs, each to a CSV and its manifest; flags override their keys",
       "  sylver sweep configs/quick.toml\n"
       "  sylver sweep configs/talk.toml configs/knockout.toml --out mine\n"
       "  sylver sweep configs/overnight.toml --time 8h      (run it again to go on)\n"});
}

}  // namespace sylver::cli
