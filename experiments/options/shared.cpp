#include "experiments/options/shared.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "experiments/render/typed_rows.hpp"
#include "experiments/support/destination.hpp"
#include "experiments/support/host.hpp"
#include "sylver/platform/machine.hpp"
#include "sylver/semigroup/long_gap_set.hpp"

namespace sylver::cli {

Budget Limits::budget(Clock::time_point start) const {
  Budget budget;
  std::uint64_t installed = installed_memory();
  if (launch != nullptr) {
    budget.cluster = launch->cluster.get();
    budget.threads = launch->cores;
    budget.memory = launch->memory;
    installed = launch->most_memory;
  }
  budget.threads = threads.value_or(budget.threads);
  // A cap above what the machine has would let a plan run it out of memory.
  if (memory) budget.memory = std::min(*memory, installed / 100 * 95);
  budget.checkpoint_seconds = checkpoint.value_or(budget.checkpoint_seconds);
  if (time) budget.deadline = start + to_duration(*time);
  return budget;
}

/// A config that names no game is read as one of the first game, and then refused.
const GameKind& SharedOptions::game() const {
  return spec.game != nullptr ? *spec.game : *all_kinds().front();
}

void SharedOptions::use_own_book() {
  if (spec.book || !game().has(GameKind::kLists)) return;
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  std::filesystem::path data = variable("XDG_DATA_HOME");
  if (data.empty() && !variable("HOME").empty()) data = variable("HOME") / ".local/share";
  spec.book = variable("SYLVER_BOOK");
  if (spec.book->empty() && !data.empty()) spec.book = data / "sylver/book.sqlite";
  if (spec.book == kNoBook) spec.book->clear();
}

void SharedOptions::show(Text text) const {
  if (limits.host == nullptr) return print(text);
  limits.host->text += text;
}

void SharedOptions::show(const Grid& grid) const {
  limits.host == nullptr ? print(grid) : show_json(typed_rows(grid));
}

void SharedOptions::show(const RowStream& table, const std::filesystem::path& output) const {
  if (!output.empty()) return deliver(output, table.csv());
  if (limits.host == nullptr) return print(table);
  DataTable whole{table.header};
  table.each_row([&](Cells row) { whole.rows.push_back(std::move(row)); });
  show(whole.text());
}

void SharedOptions::show_json(Text lines) const {
  if (limits.host == nullptr) return print(lines);
  limits.host->objects += lines;
}

void SharedOptions::hand_over(const std::filesystem::path& output, Text document) const {
  if (limits.host == nullptr || !output.empty()) return deliver(output, document);
  limits.host->document = document;
}

Flag SharedOptions::needing(GameKind::Feature feature, Flag flag) {
  flag.set = [this, feature, set = flag.set](Text text) {
    if (spec.game == nullptr || spec.game->has(feature)) return set(text);
    throw BadInput(feature == GameKind::kLists
                       ? "applies only to classic"
                       : fmt::format("does not apply to {}", spec.game->name));
  };
  return flag;
}

Flags SharedOptions::shared_flags(bool takes_range) {
  using enum GameKind::Feature;
  const auto set_position = [this](Text text) { game().read_position(text, spec); };
  const auto set_memory = [this](Text text) {
    limits.memory = parse_bytes(text);
    if (*limits.memory >= 16 * kMiB) return;
    throw BadInput(fmt::format("must be at least 16M, and {} is {}", in_quotes(text),
                               format_bytes(*limits.memory)));
  };
  const auto set_book = [this](Text text) {
    if (text.empty() || text == "-" || text.find('\0') != kNowhere)
      throw BadInput("expected a file, or none");
    spec.book = text == kNoBook ? "" : text;
  };
  const auto set_kernel = [this](Text text) {
    const std::vector<Text> names = {"auto", "avx512", "avx2", "neon", "portable"};
    spec.kernel = names[parse_choice(text, "kernel", names)];
    std::ignore = game().kernel(spec.kernel);
  };
  const auto row = [this](Text name, Text placeholder, Text help, std::optional<int>& n) {
    return needing(kTables, integer_flag(name, placeholder, help, n, 2, kLongestN));
  };
  return {
      {"game", Kind::kText, "GAME", "The game, if the table does not name it",
       [this](Text text) { spec.game = &kind_named(text); }},
      {"n", Kind::kIntegerOrText, "N",
       takes_range ? "One n, or a range such as 2..60 or 2..60:2: play on {2..n}, or sweep a family"
                   : "Play on {2..n}",
       [this](Text text) { spec.n = parse_stepped_range(text, game().n_range()); }},
      {"moves", Kind::kNumbers, "LIST", "Start each row after these moves, such as 5,7 or n-1",
       set_position},
      {"position", Kind::kNumbers, "LIST",
       "The same; for classic and euclid, a family such as 4,n,n+2", set_position},
      needing(kGaps, switch_flag("gaps", "The numbers of a position are its gaps, as in 1 2 4",
                                 spec.gaps)),
      needing(kRules, switch_flag("misere", "The player who has no move wins", spec.rules.misere)),
      needing(kRules, {"allowed", Kind::kSet, "SET",
                       "Only these numbers may be named, such as 3..n, 4,6,9..n, primes or odd",
                       [this](Text text) { spec.rules.allowed = NumberSet(text); }}),
      needing(kRules,
              {"forbid", Kind::kSet, "SET", "No move may make one of these a sum, such as n-1,n",
               [this](Text text) { spec.rules.forbid = NumberSet(text); }}),
      needing(kFamilies, {"m", Kind::kIntegerOrText, "RANGE",
                          "classic, euclid: a second parameter, such as 2..n-1",
                          [this](Text text) { spec.m = FamilyRange(text); }}),
      needing(kLists, switch_flag("finite", "classic: leave out the positions whose gcd is not 1",
                                  spec.finite)),
      needing(kLists, path_flag("file", "FILE", "classic: one position a line; - is standard input",
                                spec.file)),
      needing(kLists, {"book", Kind::kPath, "FILE",
                       "classic: the book of solved positions, or none", set_book}),
      needing(
          kLists,
          integer_flag("campaign", "OPENING",
                       "classic: answer the replies to this opening, the cheapest question first",
                       spec.campaign, 2, 1000)),
      needing(kLists,
              {"focus", Kind::kIntegerOrText, "RANGE", "In a campaign, work on these replies only",
               [this](Text text) { spec.focus = parse_range(text, game().n_range()); }}),
      switch_flag("nim", "Compute nim-values too", spec.nim),
      row("nim-to", "N", "Compute nim-values for the rows up to N only", spec.nim_to),
      switch_flag("all", "List every winning move, as a table on {2..n} always does", spec.all),
      {"method", Kind::kText, "METHOD",
       "auto (the fastest), plain, search, tablebase, shifts or theorem",
       [this](Text text) {
         spec.method = static_cast<Method>(
             parse_choice(text, "method", std::span(kMethodNames).first(kMethodsToAskFor)));
       }},
      row("table-to", "N", "Build full tables up to N only; try openings past it", spec.table_to),
      row("openings", "M", "Past the full table, try the openings up to M", spec.openings),
      needing(kDoubleCheck,
              switch_flag("double-check", "Compute everything twice, and test the recurrence",
                          spec.double_check)),
      integer_flag("threads", "T", "Default: the cores that the process may use", limits.threads, 1,
                   1024),
      {"memory", Kind::kIntegerOrText, "SIZE",
       "Cap on the process, such as 8G. Default: 85% of what is free", set_memory},
      time_flag("time", "Stop after 90s or 8h, say, and leave the rest unknown", limits.time),
      needing(kLists,
              time_flag("time-each", "classic: the most time for one position", spec.time_each)),
      path_flag("scratch", "DIR", "Folder for spilled tables and checkpoints", limits.scratch),
      {"checkpoint", Kind::kIntegerOrText, "TIME", "Longest time between checkpoints. Default: 8m",
       [this](Text text) { limits.checkpoint = parse_seconds(text); }},
      needing(kTables,
              integer_flag("window", "W", "The tablebase's window, up to n/2. Default: the fastest",
                           spec.window, 1, kLargestN / 2)),
      {"kernel", Kind::kText, "NAME", "auto, avx512, avx2, neon or portable", set_kernel}};
}

Flags SharedOptions::with_shared(Text names, Flags own) {
  const auto is_named = [list = fmt::format(" {} ", names)](Text name) {
    if (name == "misere" || name == "allowed" || name == "forbid") name = "n";
    return list.find(fmt::format(" {} ", name)) != std::string::npos;
  };
  Flags flags = shared_flags(is_named("m"));
  std::erase_if(flags, [&](const Flag& flag) { return !is_named(flag.name); });
  for (Flag& flag : own) {
    const auto shared = std::ranges::find(flags, flag.name, &Flag::name);
    (shared == flags.end() ? flags.emplace_back() : *shared) = std::move(flag);
  }
  if (is_named("quiet")) {
    flags.push_back(
        switch_flag("quiet", "No progress or log, only warnings and errors", limits.quiet));
  }
  return flags;
}

Flag claim_flag(std::vector<Claim>& claims) {
  return {"claim", Kind::kTexts, "TEXT",
          "A claim to test, such as 'for n odd: nim < 9'; may be repeated", [&claims](Text text) {
            do {
              const Text claim = text.substr(0, text.find(';'));
              claims.emplace_back(claim);
              text = trimmed(text.substr(std::min(claim.size() + 1, text.size())));
            } while (!text.empty());
          }};
}

Flag dry_run_flag(bool& dry_run) {
  return switch_flag("dry-run", "Print the plan, with memory, disk and time, and stop", dry_run);
}
Flag json_flag(bool& json) { return switch_flag("json", "Print one JSON object", json); }
Flag output_flag(std::filesystem::path& output) {
  return path_flag("output", "FILE", "Where to write it", output);
}
Flag title_flag(std::string& title) {
  return text_flag("title", "TEXT", "A title or caption", title);
}

}  // namespace sylver::cli
