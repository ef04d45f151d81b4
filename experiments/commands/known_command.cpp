// `known`, and the ways in which the other commands reach its view.
#include <boost/algorithm/string/replace.hpp>

#include "experiments/commands/commands.hpp"
#include "experiments/render/answers.hpp"
#include "experiments/support/shipped.hpp"
#include "sylver/solve/bounded/open_work.hpp"
#include "sylver/solve/bounded/table_costs.hpp"

namespace sylver::cli {
namespace {

constexpr std::size_t kUsualTasks = 50;

std::string shell_word(const std::string& word) {
  constexpr Text kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.,:/_";
  if (word.find_first_not_of(kPlain) == kNowhere) return word;
  return fmt::format("'{}'", boost::replace_all_copy(word, "'", "'\\''"));
}

/// Writes the arguments that ask for these rows.
std::string arguments_for(const JobSpec& spec, const std::string& position,
                          const std::optional<Range>& n) {
  std::string text = fmt::format("{}{}{}", spec.game->name, position.empty() ? "" : " ", position);
  if (n) text += fmt::format(" --n {}", n->first);
  if (n && n->last != n->first) text += fmt::format("..{}", n->last);
  if (spec.rules.misere) text += " --misere";
  if (spec.rules.allowed) text += " --allowed " + shell_word(spec.rules.allowed->text());
  if (spec.rules.forbid) text += " --forbid " + shell_word(spec.rules.forbid->text());
  return text;
}

std::string estimate_of(const TablePlan& plan, int threads) {
  std::string text = fmt::format("  # about {} on {} thread{}, in {}", format_seconds(plan.seconds),
                                 threads, threads == 1 ? "" : "s", format_bytes(plan.memory));
  if (plan.storage == Storage::kSpilled)
    return fmt::format("{} and {} of scratch", text, format_bytes(plan.disk));
  if (plan.storage != Storage::kPlain || plan.memory < kGiB) return text;
  return fmt::format("{}; or slower in less, with up to {} of scratch", text,
                     format_bytes(plan.disk));
}

Result todo_list(const Options& options, const KnownTable& known, Console& console) {
  const Limits& limits = options.limits;
  const int threads = limits.budget().threads;
  const Budget elsewhere{.threads = threads,
                         .memory = limits.memory.value_or(kAmpleBytes),
                         .disk = limits.disk,
                         .is_imagined = true};
  const OpenWork work =
      open_work(options.spec, known.records, options.limit.value_or(kUsualTasks), elsewhere);
  const std::string folder =
      shell_word(options.given.contains("out") ? options.rows.out.string() : "todo");
  std::string text;
  for (const OpenTask& task : work.tasks) {
    text += fmt::format("sylver table {} --out {}{}\n",
                        arguments_for(options.spec, spaced(task.moves), task.n), folder,
                        task.plan ? estimate_of(*task.plan, threads) : "");
  }
  if (work.tasks.empty() && work.out_of_reach.empty()) console.info("no row is open");
  if (work.costlier > 0)
    console.info(fmt::format("{} costlier commands are left out; see --limit", work.costlier));
  if (const std::vector<int>& ns = work.out_of_reach; !ns.empty()) {
    console.info(fmt::format("{} rows from n = {} on have moves that no table can take", ns.size(),
                             ns.front()));
  }
  return {text};
}

/// Gives the tables for the words of a command that takes tables by n.
std::vector<SourceTable> tables_named(const Options& options, const std::vector<std::string>& files,
                                      Console& console) {
  std::vector<SourceTable> tables;
  for (const std::string& file : files) tables.emplace_back(file, console, "", options.contents);
  return tables;
}

}  // namespace

Result known_command(Options& options, Console& console) {
  for (const char* flag : {"all", "limit", "out", "threads", "memory", "disk"}) {
    if (options.given.contains(flag) && !options.todo)
      throw BadInput(fmt::format("--{}: applies only with --todo", flag));
  }
  if (options.todo && !options.spec.game->has(GameKind::kTables)) {
    throw BadInput(
        "--todo: applies only to the games on {2..n}; in classic, a campaign orders the open work");
  }
  KnownTable known = known_in(options.spec, options.from, console);
  if (options.todo) return todo_list(options, known, console);
  const auto assumed = std::ranges::count_if(known.records, &Answer::assumed, &Record::answer);
  if (assumed > 0) console.warn(assumed_note(assumed));
  return {std::move(known)};
}

bool needs_lookup(const std::vector<std::string>& files) {
  return files.empty() || std::ranges::any_of(files, [](const std::filesystem::path& path) {
           std::error_code ignored;
           return path.extension() == ".json" || std::filesystem::is_directory(path, ignored);
         });
}

KnownTable looked_up(const Options& options, const std::vector<std::string>& files,
                     Console& console) {
  JobSpec spec = options.spec;
  if (spec.game == nullptr) spec.game = &kind_named("simplified");
  return known_in(spec, {{files.begin(), files.end()}}, console);
}

bool is_asked(const JobSpec& spec, int n) {
  return !spec.n ||
         (n >= spec.n->first && n <= spec.n->last && (n - spec.n->first) % spec.n->step == 0);
}

ResultTable rows_named(const Options& options, const std::vector<std::string>& files,
                       Console& console, Text fault) {
  ResultTable rows;
  if (needs_lookup(files)) {
    rows = looked_up(options, files, console).by_n();
    if (rows.empty()) throw BadInput(fmt::format("{}; give --n", fault));
    return rows;
  }
  const std::vector<SourceTable> tables = tables_named(options, files, console);
  std::vector<const SourceTable*> all;
  for (const SourceTable& table : tables) {
    if (table.by_n.empty()) throw BadInput(fmt::format("{}: {}", table.path.string(), fault));
    all.push_back(&table);
  }
  const Text stated = options.spec.game != nullptr ? options.spec.game->name : "";
  rows = joined_rows(all, stated);
  std::ignore = game_of(rows, stated);
  rows.begin()->second.game.require({"", options.spec.rules.text()});
  std::erase_if(rows, [&](const auto& entry) { return !is_asked(options.spec, entry.first); });
  if (rows.empty()) throw BadInput("--n: the tables have no such row");
  return rows;
}

std::string where_it_ships(const JobSpec& spec, const Record& record) {
  JobSpec asked{.game = spec.game, .numbers = record.position.numbers, .rules = spec.rules};
  if (const std::optional<int> n = record.position.n) asked.n = Range{*n, *n};
  try {
    Console silent(true);
    const Record row = known_in(asked, {}, silent).records.at(0);
    const bool adds = !record.answer.known() || adds_to(record.answer, row.answer, record.question);
    if (!row.answer.known() || !adds) return "";
    return fmt::format("this row ships in {}, from {}; 'sylver known {}' shows it",
                       shipped_folder().string(), in_words(row.sources),
                       arguments_for(spec, spaced(record.position.numbers), asked.n));
  } catch (const std::runtime_error&) {
    // This is only a hint, which must not hide why the position was not solved.
    return "";
  }
}

}  // namespace sylver::cli
