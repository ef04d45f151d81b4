#include "sylver/tablebase/tablebase.hpp"

#include "sylver/cluster/remote_limits.hpp"
#include "sylver/tablebase/table_builder.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

/// A table whose files are damaged, or whose plan proves too tight, is tried up to this many times.
constexpr int kAttempts = 4;
/// After a plan has proved too tight, the next one expects this many times the memory.
constexpr double kSafetyStep = 1.4;
/// Only the user may give up the checkpoint of a table that takes longer than this.
constexpr double kShortTableSeconds = 600;

struct SharedTableRequest {
  TableSpec table;
  TableQuery query;
  TablePlan plan;
  std::string kernel;
  RemoteLimits limits;

  friend auto fields(SharedTableRequest& o) {
    return std::tie(o.table, o.query, o.plan, o.kernel, o.limits);
  }
};

/// Builds this rank's share of the table. It is collective.
TableAnswers build_share(const TableBuild& job, Cluster& cluster) {
  TableAnswers answers;
  cluster.in_step([&] {
    with_blocks(job.table, job.plan.window, [&]<class B>(const B& blocks) {
      std::optional<TableBuilder<B>> builder;
      try {
        cluster.together([&] { builder.emplace(blocks, job, cluster); });
      } catch (const DamagedFile&) {
        // Damage that shows while restoring is in the checkpoint itself. Later damage may not be.
        if (cluster.leads()) remove_quietly(job.path / TableFolder::kCheckpoint);
        throw;
      }
      answers = builder->run();
    });
  });
  return answers;
}

/// The leading rank calls this to build the table, alone or with all the others.
TableAnswers build_table(const TableBuild& job) {
  if (Cluster alone; job.plan.ranks == 1) return build_share(job, alone);
  Cluster& cluster = *job.budget.cluster;
  const std::string request = to_message(SharedTableRequest{
      job.table, job.query, job.plan, std::string(job.kernel.name), RemoteLimits::of(job.budget)});
  TableAnswers answers;
  cluster.dispatch(kSharedTableTask, std::vector(cluster.size(), request), [&](const std::string&) {
    answers = build_share(job, cluster);
    return std::string();
  });
  return answers;
}

/// Prefers the checkpoint's window, since a checkpoint is of no use with another.
TablePlan choose_plan(const TableFolder& folder, const TableOptions& options) {
  const std::uint64_t saved = bytes_in(folder.path);
  const auto plan_with = [&](std::optional<int> window, std::optional<bool> planes, bool is_high) {
    TableOptions fixed = options;
    fixed.is_high = is_high;
    fixed.window = window;
    // Planes have no passes to show to a visitor.
    fixed.planes = folder.query.visit || folder.query.wants_pass ? false : planes;
    Budget own = folder.budget;
    if (folder.query.visit) own.cluster = nullptr;
    return plan_table(folder.table, folder.query.needs_nim(), fixed, own, saved);
  };
  const auto afresh = [&](const std::string& why) {
    const TablePlan plan = plan_with(options.window, options.planes, options.is_high);
    if (!why.empty()) folder.budget.note(why + "; the table starts again");
    return plan;
  };

  std::optional<Checkpoint> checkpoint;
  try {
    checkpoint = folder.checkpoint();
  } catch (const DamagedFile& damage) {
    return afresh(damage.what());
  }
  if (!checkpoint || options.planes.value_or(checkpoint->planes) != checkpoint->planes ||
      (options.is_high && checkpoint->planes && !checkpoint->has_high_values))
    return afresh("");
  const int window = checkpoint->window;
  if (options.window.value_or(window) != window || options.other_window == window || window < 1 ||
      window > folder.table.widest_window()) {
    return afresh(fmt::format("{} was made with window {}", folder.path.string(), window));
  }
  try {
    TablePlan plan =
        plan_with(window, checkpoint->planes, options.is_high || checkpoint->has_high_values);
    plan.resumes = true;
    return plan;
  } catch (const TooLarge& error) {
    if (plan_with(options.window, options.planes, options.is_high).seconds > kShortTableSeconds) {
      throw TooLarge(fmt::format("to go on from {}, {}; remove that folder to start again",
                                 folder.path.string(), error.what()));
    }
  }
  return afresh(fmt::format("the window of {} does not fit this budget", folder.path.string()));
}

TableAnswers run_plan(TablePlan plan, const TableFolder& folder, const TableOptions& options) {
  const Budget& budget = folder.budget;
  plan.resumes ? folder.keep_only_checkpoint() : folder.clear();
  if (plan.resumes) budget.note("resuming from " + folder.path.string());
  if (folder.query.visit) {
    plan.may_checkpoint = false;
  } else if (!plan.may_checkpoint && plan.seconds > budget.checkpoint_seconds &&
             !budget.scratch.empty()) {
    budget.note(fmt::format("{} has no room for a checkpoint of {}; this table cannot be resumed",
                            budget.scratch.string(), format_bytes(plan.disk)));
  }
  if (options.used_pages) keep_first_pages(*options.used_pages, plan.reused_bytes);
  return build_table({folder, plan, *options.kernel, options.used_pages.get()});
}

TableAnswers solve_in_attempts(const TableFolder& folder, TableOptions options) {
  const auto& [table, query, budget, identity, path] = folder;
  // A second attempt would show a visitor the same cubes again.
  const int attempts = query.visit ? 1 : kAttempts;
  for (int attempt = 1;; ++attempt) {
    const TablePlan plan = choose_plan(folder, options);
    try {
      TableAnswers answers = run_plan(plan, folder, options);
      options.keep_checkpoint ? folder.keep_only_checkpoint() : folder.clear();
      return answers;
    } catch (const DamagedFile& damage) {
      folder.keep_only_checkpoint();
      if (attempt == attempts) throw;
      const bool saved = has_checkpoint(table, query, budget);
      budget.note(fmt::format("{}; the table {}", damage.what(),
                              saved ? "goes back to its checkpoint" : "starts again"));
    } catch (const TooLarge&) {
      folder.keep_only_checkpoint();
      if (attempt == attempts) throw;
      options.caution *= kSafetyStep;
    } catch (...) {
      folder.keep_only_checkpoint();
      throw;
    }
  }
}

}  // namespace

TableAnswers solve_table(const TableSpec& table, const TableQuery& query,
                         const TableOptions& options, const Budget& budget) {
  budget.check();
  options.check();
  if (table.n < 2 || table.n > kLargestN || table.root.frobenius_number() > table.n ||
      !table.holds(table.root)) {
    throw BadInput(fmt::format("the root is not a position of a table for n = {}", table.n));
  }
  for (const GapSet position : query.positions) {
    if (!table.holds(position)) throw BadInput("a position asked about is not in the table");
  }
  const TableFolder folder{table, query, budget};
  TableAnswers answers = solve_in_attempts(folder, options);
  const auto has_value = [&](std::size_t i) { return answers.nim(i).has_value(); };
  if (!options.falls_back || std::ranges::all_of(query.nim_wanted, has_value)) return answers;
  TableOptions higher = options;
  higher.is_high = true;
  return solve_in_attempts(folder, higher);
}

std::string serve_shared_table(const std::string& message, const Budget& own) {
  const auto request = from_message<SharedTableRequest>(message);
  const Budget budget = request.limits.within(own);
  const TableFolder folder{request.table, request.query, budget};
  build_share({folder, request.plan, kernel_or_fastest(request.kernel)}, *own.cluster);
  return {};
}

void discard_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget) {
  TableFolder{table, query, budget}.clear();
}

bool tidy_scratch(const Budget& budget) {
  bool checkpoints = false;
  std::error_code ignored;
  for (const fs::path& folder : entries_in(budget.scratch, TableFolder::kPrefix)) {
    const bool saved = fs::exists(folder / TableFolder::kCheckpoint, ignored);
    if (!saved) fs::remove_all(folder, ignored);
    checkpoints |= saved;
  }
  return checkpoints;
}

TablePlan plan_table(const TableSpec& table, const TableQuery& query, const TableOptions& options,
                     const Budget& budget) {
  Budget quiet = budget;
  quiet.on_note = nullptr;
  return choose_plan({table, query, quiet}, options);
}

bool has_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget) {
  try {
    return TableFolder{table, query, budget}.checkpoint().has_value();
  } catch (const DamagedFile&) {
    return false;
  }
}

}  // namespace sylver
