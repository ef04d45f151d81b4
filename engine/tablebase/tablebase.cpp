#include "sylver/tablebase/tablebase.hpp"

#include <fmt/format.h>

#include "sylver/platform/scratch_files.hpp"
#include "sylver/tablebase/build_table.hpp"

namespace sylver {
namespace {

namespace fs = std::filesystem;

/// A table whose files are damaged, or whose plan proves too tight, is tried up to this many times.
constexpr int kAttempts = 4;
/// After a plan has proved too tight, the next one expects this many times the memory.
constexpr double kSafetyStep = 1.4;
/// Only the user may give up the checkpoint of a table that takes longer than this.
constexpr double kShortTableSeconds = 600;
constexpr std::string_view kFolderPrefix = "table-";

/// A table's own folder in the scratch space is named after a hash of the table and its questions.
struct TableFolder {
  const TableSpec& table;
  const TableQuery& query;
  const Budget& budget;
  Word identity = find_identity();
  fs::path path =
      budget.scratch.empty()
          ? ""
          : budget.scratch / fmt::format("{}{}-{:016x}", kFolderPrefix, table.n, identity);

  [[nodiscard]] Word find_identity() const {
    std::vector<Word> rules = {static_cast<Word>(table.n), low_word(table.root.gaps()),
                               high_word(table.root.gaps()), Word{table.n_stays_a_gap},
                               Word{query.needs_nim()}};
    if (const auto& [allowed, forbidden, misere] = table.variant; table.variant != GapRules()) {
      rules.insert(rules.end(), {low_word(allowed), high_word(allowed), low_word(forbidden),
                                 high_word(forbidden), Word{misere}});
    }
    return checksum(std::span(query.positions), checksum(std::span<const Word>(rules)));
  }

  [[nodiscard]] std::optional<Checkpoint> checkpoint() const {
    return path.empty() ? std::nullopt : read_checkpoint(path, identity);
  }

  /// The checkpoint goes first, so that a crash cannot leave one that lists removed slabs.
  void clear() const {
    if (path.empty()) return;
    std::error_code ignored;
    if (fs::remove(checkpoint_path(path), ignored)) File::open(path).sync();
    fs::remove_all(path, ignored);
  }

  /// Once a table has stopped, only a checkpoint is worth the disk that it takes.
  void keep_only_checkpoint() const {
    try {
      const auto saved = checkpoint();
      saved ? remove_strays(path, *saved) : clear();
    } catch (const SystemFailure&) {
      // A damaged checkpoint stays, so that the next run can name it.
    }
  }
};

struct Start {
  TablePlan plan;
  std::optional<Checkpoint> checkpoint;
};

/// Prefers the checkpoint's window, since a checkpoint is of no use with another.
Start choose_start(const TableFolder& folder, const TableOptions& options) {
  const std::uint64_t saved = bytes_in(folder.path);
  const auto plan_with = [&](std::optional<int> window, std::optional<bool> planes) {
    TableOptions fixed = options;
    fixed.window = window;
    // Planes have no passes to show to a visitor.
    fixed.planes = folder.query.visit || folder.query.wants_pass ? false : planes;
    Budget own = folder.budget;
    if (folder.query.visit) own.cluster = nullptr;
    return plan_table(folder.table, folder.query.needs_nim(), fixed, own, saved);
  };
  const auto afresh = [&](const std::string& why) {
    Start start{plan_with(options.window, options.planes), std::nullopt};
    if (!why.empty()) folder.budget.note(why + "; the table starts again");
    return start;
  };

  std::optional<Checkpoint> checkpoint;
  try {
    checkpoint = folder.checkpoint();
  } catch (const DamagedFile& damage) {
    return afresh(damage.what());
  }
  if (!checkpoint || options.planes.value_or(checkpoint->state.planes) != checkpoint->state.planes)
    return afresh("");
  const int window = checkpoint->state.window;
  if (options.window.value_or(window) != window || options.other_window == window || window < 1 ||
      window > folder.table.widest_window()) {
    return afresh(fmt::format("{} was made with window {}", folder.path.string(), window));
  }
  try {
    return {plan_with(window, checkpoint->state.planes), std::move(checkpoint)};
  } catch (const TooLarge& error) {
    if (plan_with(options.window, options.planes).seconds > kShortTableSeconds) {
      throw TooLarge(fmt::format("to go on from {}, {}; remove that folder to start again",
                                 folder.path.string(), error.what()));
    }
  }
  return afresh(fmt::format("the window of {} does not fit this budget", folder.path.string()));
}

TableAnswers run_from(Start start, const TableFolder& folder, const Kernel& kernel) {
  const auto& [table, query, budget, identity, path] = folder;
  if (start.checkpoint) {
    remove_strays(path, *start.checkpoint);
    budget.note("resuming from " + path.string());
  } else {
    folder.clear();
  }
  if (query.visit) {
    start.plan.may_checkpoint = false;
  } else if (!start.plan.may_checkpoint && start.plan.seconds > budget.checkpoint_seconds &&
             !budget.scratch.empty()) {
    budget.note(fmt::format("{} has no room for a checkpoint of {}; this table cannot be resumed",
                            budget.scratch.string(), format_bytes(start.plan.disk)));
  }
  return build_table({table, query, start.plan, kernel, budget, identity, path},
                     std::move(start.checkpoint));
}

TableAnswers solve_in_attempts(const TableFolder& folder, const TableOptions& options) {
  const auto& [table, query, budget, identity, path] = folder;
  TableOptions current = options;
  // A second attempt would show a visitor the same cubes again.
  const int attempts = query.visit ? 1 : kAttempts;
  for (int attempt = 1;; ++attempt) {
    Start start = choose_start(folder, current);
    try {
      TableAnswers answers = run_from(std::move(start), folder, *options.kernel);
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
      current.caution *= kSafetyStep;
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
  if (!answers.plan.planes || std::ranges::all_of(query.nim_wanted, has_value)) return answers;
  // A wanted value is higher than planes can hold.
  TableOptions by_passes = options;
  by_passes.planes = false;
  return solve_in_attempts(folder, by_passes);
}

void discard_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget) {
  TableFolder{table, query, budget}.clear();
}

bool tidy_scratch(const Budget& budget) {
  bool checkpoints = false;
  std::error_code ignored;
  for (const fs::path& folder : entries_in(budget.scratch, kFolderPrefix)) {
    const bool saved = fs::exists(checkpoint_path(folder), ignored);
    if (!saved) fs::remove_all(folder, ignored);
    checkpoints |= saved;
  }
  return checkpoints;
}

TablePlan plan_table(const TableSpec& table, const TableQuery& query, const TableOptions& options,
                     const Budget& budget) {
  Budget quiet = budget;
  quiet.on_note = nullptr;
  return choose_start({table, query, quiet}, options).plan;
}

bool has_checkpoint(const TableSpec& table, const TableQuery& query, const Budget& budget) {
  try {
    return TableFolder{table, query, budget}.checkpoint().has_value();
  } catch (const DamagedFile&) {
    return false;
  }
}

}  // namespace sylver
