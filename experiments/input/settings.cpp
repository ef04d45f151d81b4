#include "experiments/input/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sylver/games/classic.hpp"

namespace sylver::cli {
namespace {

using Text = std::string_view;

constexpr int kMostThreads = 1024;
constexpr std::uint64_t kLeastMemory = 16 * kMiB;
constexpr unsigned kRows = kTable | kSweep | kConfig;
constexpr unsigned kSolving = kRows | kSolve;
constexpr unsigned kProofs = kProve | kVerify;

int parse_n(Text text) { return static_cast<int>(parse_integer(text, 2, kLargestN)); }

void set_game(Settings& settings, Text text) {
  const std::size_t choice = parse_choice(text, "game", game_names());
  settings.classic = choice == all_games().size();
  settings.game = settings.classic ? nullptr : all_games()[choice];
}

void set_n(Settings& settings, Text text) {
  settings.n =
      settings.classic ? parse_range(text, {0, Monoid::kLargestGenerator}) : parse_range(text);
}

/// --moves and --position are one option under the name that suits each kind of game.
void set_start(Settings& settings, Text text) {
  if (settings.classic) {
    settings.position = Family(text);
  } else {
    settings.moves = parse_numbers(text);
  }
}

void add_claims(Settings& settings, Text text) {
  do {
    const Text claim = text.substr(0, text.find(';'));
    settings.claims.emplace_back(claim);
    text = trimmed(text.substr(std::min(claim.size() + 1, text.size())));
  } while (!text.empty());
}

void set_memory(Settings& settings, Text text) {
  settings.memory = parse_bytes(text);
  if (*settings.memory < kLeastMemory) {
    throw BadInput(fmt::format("must be at least 16M, and {} is {}", in_quotes(text),
                               format_bytes(*settings.memory)));
  }
}

template <std::optional<double> Settings::*Member>
void set_time(Settings& settings, Text text) {
  settings.*Member = parse_seconds(text);
  if (*(settings.*Member) <= 0) throw BadInput("must be more than 0");
}

template <bool Settings::*Member>
void set_flag(Settings& settings, Text text) {
  settings.*Member = parse_choice(text, "value", std::array<Text, 2>{"false", "true"}) == 1;
}

template <std::filesystem::path Settings::*Member>
void set_path(Settings& settings, Text text) {
  if (text.empty() || text.find('\0') != Text::npos) throw BadInput("expected a path");
  settings.*Member = text;
}

constexpr auto kOptions = std::to_array<Option>({
    {"game", Kind::kText, "GAME", "The game, if the table does not name it", kConfig | kConjecture,
     set_game},
    {"n", Kind::kIntegerOrText, "N",
     "One n, or a range such as 2..60: play on {2..n}, at most 127, or sweep a classic family",
     kSolving | kBench | kProve, set_n},
    {"moves", Kind::kNumbers, "LIST", "Start each row after these moves, such as 5,7", kRows,
     set_start},
    {"position", Kind::kNumbers, "LIST", "The same; for classic, a family such as 4,n,n+2", kRows,
     set_start},
    {"m", Kind::kIntegerOrText, "RANGE", "classic: a second parameter, such as 2..n-1", kRows,
     [](Settings& s, Text t) { s.m = FamilyRange(t); }, Games::kClassic},
    {"finite", Kind::kFlag, "", "classic: leave out the positions whose gcd is not 1", kRows,
     set_flag<&Settings::finite>, Games::kClassic},
    {"file", Kind::kPath, "FILE", "classic: one position a line; - is standard input", kSolving,
     set_path<&Settings::file>, Games::kClassic},
    {"nim", Kind::kFlag, "", "Compute nim-values too", kSolving | kProve, set_flag<&Settings::nim>},
    {"nim-to", Kind::kInteger, "N", "Compute nim-values for the rows up to N only", kRows,
     [](Settings& s, Text t) { s.nim_to = parse_n(t); }, Games::kBounded},
    {"all", Kind::kFlag, "", "List every winning move, as a table on {2..n} always does",
     kSolving | kProve, set_flag<&Settings::all>},
    {"method", Kind::kText, "METHOD", "auto (the fastest), plain, search, tablebase or theorem",
     kSolving,
     [](Settings& s, Text t) {
       s.method = static_cast<Method>(parse_choice(t, "method", kMethodNames));
     }},
    {"table-to", Kind::kInteger, "N", "Build full tables up to N only; try openings past it", kRows,
     [](Settings& s, Text t) { s.table_to = parse_n(t); }, Games::kBounded},
    {"openings", Kind::kInteger, "M", "Past the full table, try the openings up to M", kRows,
     [](Settings& s, Text t) { s.openings = parse_n(t); }, Games::kBounded},
    {"double-check", Kind::kFlag, "", "Compute everything twice, and test the recurrence", kSolving,
     set_flag<&Settings::double_check>, Games::kBounded},
    {"threads", Kind::kInteger, "T", "Default: the cores that the process may use",
     kSolving | kBench | kProofs,
     [](Settings& s, Text t) { s.threads = static_cast<int>(parse_integer(t, 1, kMostThreads)); }},
    {"memory", Kind::kIntegerOrText, "SIZE",
     "Cap on the process, such as 8G. Default: 85% of what is free", kSolving | kBench | kProofs,
     set_memory},
    {"time", Kind::kIntegerOrText, "TIME", "Stop after 90s or 8h, say, and leave the rest unknown",
     kSolving | kProofs, set_time<&Settings::time>},
    {"time-each", Kind::kIntegerOrText, "TIME", "classic: the most time for one position", kSolving,
     set_time<&Settings::time_each>, Games::kClassic},
    {"scratch", Kind::kPath, "DIR", "Folder for spilled cubes and checkpoints", kSolving,
     set_path<&Settings::scratch>},
    {"checkpoint", Kind::kIntegerOrText, "TIME", "Longest time between checkpoints. Default: 8m",
     kSolving, [](Settings& s, Text t) { s.checkpoint = parse_seconds(t); }},
    {"window", Kind::kInteger, "W", "The tablebase's window, up to n/2. Default: the fastest",
     kSolving,
     [](Settings& s,
        Text t) { s.table.window = static_cast<int>(parse_integer(t, 1, kLargestN / 2)); },
     Games::kBounded},
    {"kernel", Kind::kText, "NAME", "auto, avx512, avx2 or portable", kSolving | kBench,
     [](Settings& s, Text t) {
       constexpr std::array<Text, 4> kNames = {"auto", "avx512", "avx2", "portable"};
       s.table.kernel = &kernel_named(kNames[parse_choice(t, "kernel", kNames)]);
     }},
    {"claim", Kind::kTexts, "TEXT",
     "A claim to test, such as 'for n odd: nim < 9'; may be repeated", kRows | kConjecture,
     add_claims},
    {"output", Kind::kPath, "FILE", "Where to write it", kProve, set_path<&Settings::output>},
    {"explain", Kind::kFlag, "", "Print a small strategy in words", kProofs,
     set_flag<&Settings::explain>},
    {"expect", Kind::kPath, "CSV", "Fail, with status 1, if the rows differ from this table", kRows,
     set_path<&Settings::expect>},
    {"out", Kind::kPath, "DIR", "Folder for the CSV and its manifest. Default: results",
     kSweep | kConfig, set_path<&Settings::out>},
    {"dry-run", Kind::kFlag, "", "Print the plan, with memory, disk and time, and stop", kSolving,
     set_flag<&Settings::dry_run>},
    {"json", Kind::kFlag, "", "Print one JSON object", kSolve | kBench | kConjecture | kVerify,
     set_flag<&Settings::json>},
    {"quiet", Kind::kFlag, "", "No progress or log, only warnings and errors",
     kSolving | kBench | kProofs, set_flag<&Settings::quiet>},
});

}  // namespace

void Option::set(Settings& settings, Text text) const {
  const bool game_is_set = settings.classic || settings.game != nullptr;
  if (game_is_set && games == (settings.classic ? Games::kBounded : Games::kClassic)) {
    throw BadInput(settings.classic ? "does not apply to classic" : "applies only to classic");
  }
  if (parse == set_start && settings.given.contains(name == "moves" ? "position" : "moves")) {
    throw BadInput("moves and position mean the same; give one");
  }
  parse(settings, text);
  settings.given[std::string(name)] = text;
}

std::vector<Text> game_names() {
  std::vector<Text> names;
  for (const GameModel* game : all_games()) names.push_back(game->traits().name);
  names.push_back(Classic::kName);
  return names;
}

std::span<const Option> all_options() { return kOptions; }

const Option& option_named(std::string_view name) {
  return *std::find_if(kOptions.begin(), kOptions.end(),
                       [&](const Option& option) { return option.name == name; });
}

SweepSpec spec_of(const Settings& settings) {
  if (settings.game == nullptr) throw BadInput("no game is set; add game = \"simplified\", say");
  if (!settings.n) throw BadInput("n is not set; give --n 12 or --n 2..60, say");
  return {.game = settings.game,
          .first = settings.n->first,
          .last = settings.n->last,
          .moves = settings.moves,
          .nim_to = settings.nim_to.value_or(settings.nim ? kLargestN : 0),
          .method = settings.method,
          .table = settings.table,
          .table_to = settings.table_to,
          .openings = settings.openings,
          .double_check = settings.double_check};
}

Budget budget_of(const Settings& settings, Clock::time_point start) {
  Budget budget;
  budget.threads = settings.threads.value_or(budget.threads);
  // A cap above what the machine has would let a plan run it out of memory.
  if (settings.memory) budget.memory = std::min(*settings.memory, installed_memory() / 100 * 95);
  budget.checkpoint_seconds = settings.checkpoint.value_or(budget.checkpoint_seconds);
  if (settings.time) budget.deadline = start + to_duration(*settings.time);
  return budget;
}

}  // namespace sylver::cli
