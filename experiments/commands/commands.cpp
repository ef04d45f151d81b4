#include "experiments/commands/commands.hpp"

namespace sylver::cli {
namespace {

ExitStatus present_in_turn(const Result& result, const Options& options, Console& console,
                           const std::function<void(const Content&)>& present) {
  console.end_task();
  const auto* rows = std::get_if<RowStream>(&result.content);
  const auto* document = std::get_if<Document>(&result.content);
  if (options.output.empty() || (rows == nullptr && document == nullptr)) {
    present(result.content);
  } else {
    rows != nullptr ? deliver(options.output, rows->csv()) : deliver(options.output, *document);
  }
  for (const std::string& warning : result.warnings) console.warn(warning);
  ExitStatus status = result.status;
  for (const auto& step : result.later)
    status = worst(status, present_in_turn(step(), options, console, present));
  return status;
}

}  // namespace

std::span<const Command> all_commands() {
  static const std::vector<Command> kCommands = {
      {"table", Flag::kTable, table_command, "GAME [MOVE...]",
       "Solve a game for a range of n, and print CSV (a table on a terminal)",
       "  sylver table simplified --n 2..12 --nim\n"
       "  sylver table knockout-strict --n 2..50 > strict.csv\n"
       "  sylver table simplified --n 2..76 --memory 8G --dry-run\n"
       "  sylver table simplified --n 77..100 --time 1m\n"
       "  sylver table classic 4 n n+2 --n 5..40\n"},
      {"sweep", Flag::kSweep, sweep_command, "CONFIG...",
       "Run configs, each to a CSV and its manifest; flags override their keys",
       "  sylver sweep configs/quick.toml\n"
       "  sylver sweep configs/talk.toml configs/knockout.toml --out mine\n"
       "  sylver sweep configs/overnight.toml --time 8h      (run it again to go on)\n"},
      {"solve", Flag::kSolve, solve_command, "GAME [MOVE...]",
       "Solve the position after some moves",
       "  sylver solve simplified --n 13 --all --nim\n"
       "  sylver solve simplified 4 5 --n 10\n"
       "  sylver solve knockout 4 --n 6 --json\n"
       "  sylver solve classic 8 12\n"
       "  sylver solve classic --file positions.txt --time-each 10s\n"
       "  sylver solve euclid 5 3\n"},
      {"known", Flag::kKnown, known_command, "GAME [MOVE...]",
       "Add up stored tables to one row for each n, with its checks, source and moves left",
       "  sylver known simplified --n 2..200\n"
       "  sylver known simplified --n 84 --todo > todo.sh\n"
       "  sylver known simplified --n 84 --shipped --from todo\n"
       "  sylver known classic --n 2..40      (the openings)\n"},
      {"conjecture", Flag::kConjecture, conjecture_command, "[CSV...] [CONFIG]",
       "Test the known conjectures, and claims of your own, against tables",
       "  sylver conjecture --n 2..200      (the tables that ship)\n"
       "  sylver conjecture results/simplified.csv results/opening*.csv\n"
       "  sylver conjecture results/simplified.csv --claim 'for n = 1 mod 4 and n > 53: A wins'\n"},
      {"statistics", Flag::kStatistics, statistics_command, "[CSV...]",
       "Count the winning openings, and estimate how often B wins",
       "  sylver statistics --n 13..80      (the tables that ship)\n"
       "  sylver statistics results/simplified.csv --by n\n"
       "  sylver statistics --by parity,size,genus-parity --json\n"},
      {"compare", Flag::kCompare, compare_command, "CSV CSV",
       "List the differences between two tables, on the rows and columns that both have",
       "  sylver compare results/simplified.csv configs/talk-table.csv\n"
       "  sylver compare results/classic-openings.csv b248380.txt\n"},
      {"prove", Flag::kProve, prove_command, "GAME [MOVE...]",
       "Write a certificate of who wins, or with --all and --nim of the whole row",
       "  sylver prove simplified --n 13 --explain\n"
       "  sylver prove simplified --n 13 --format latex --label tab:13\n"
       "  sylver prove simplified --n 13 --all --nim --output 13.cert\n"
       "  sylver prove classic 8 14 --output 8-14.cert\n"
       "  sylver prove classic 12 27 --search-to 1200 --output 12-27.cert   (with a hypothesis)\n"},
      {"verify", Flag::kVerify, verify_command, "FILE...",
       "Check certificates, with code that shares nothing with the solvers",
       "  sylver verify results/certificates/simplified-13.cert\n"},
      {"moves", Flag::kMoves, moves_command, "GAME [MOVE...]",
       "List a position's options, each with its outcome, nim-value and refuting replies",
       "  sylver moves simplified 5 --n 13\n"
       "  sylver moves classic 8 12 --limit 12\n"},
      {"positions", Flag::kPositions, positions_command, "GAME [MOVE...]",
       "List or count a position and all that follow it, by outcome, nim-value and invariants",
       "  sylver positions simplified --n 13 --outcome P\n"
       "  sylver positions simplified --n 50 --outcome P --by frobenius\n"
       "  sylver positions classic 5 7 --nim 2 --format gap\n"
       "  sylver positions classic 16 26 --outcome P      (the even positions above it)\n"
       "  sylver positions classic 12 --bound 30\n"},
      {"tree", Flag::kTree, tree_command, "GAME [MOVE...]",
       "Draw the game tree, as DOT, SVG or PDF",
       "  sylver tree simplified --n 4 --output tree.svg\n"
       "  sylver tree classic 4 5 --merge\n"
       "  sylver tree simplified --n 13 --strategy --merge --output strategy.pdf\n"},
      {"play", Flag::kPlay, play_command, "GAME [MOVE...]",
       "Play against the engine or another person",
       "  sylver play simplified --n 13\n"
       "  sylver play classic --first engine --level fair\n"
       "  sylver play knockout --n 6 --against person\n"
       "  sylver play euclid --start practice\n"},
      {"book", Flag::kBook, book_command, "ACTION [POSITION|CSV...]",
       "The solved positions of classic: list, import, export, check, withdraw or strategy",
       "  sylver book list --outcome P\n"
       "  sylver book import results/book/book.csv\n"
       "  sylver book export --output mine.csv\n"
       "  sylver book check --assumed --time 10m\n"
       "  sylver book withdraw 18 24 39\n"
       "  sylver book strategy 8 14\n"},
      {"report", Flag::kReport, report_command, "[CSV...]",
       "Write one HTML page for a referee: what is known, the rules, figures and tables",
       "  sylver report --output report.html      (the tables that ship)\n"
       "  sylver report results/*.csv --output report.html\n"
       "  sylver report results/simplified.csv --figures figures --pdf\n"},
      {"export", Flag::kExport, export_command, "[CSV...]",
       "Write a table as an OEIS b-file or DATA line, or as LaTeX or Markdown",
       "  sylver export results/simplified.csv --format bfile --column nim\n"
       "  sylver export results/simplified.csv --format data --column b-wins\n"
       "  sylver export results/talk.csv --format latex --title 'The first rows'\n"
       "  sylver export results/simplified.csv --format latex --column n,nim --fold 4 \\\n"
       "    --latex-caption 'Nim-values of $G_n$' --label tab:nim\n"},
      {"bench", Flag::kBench, bench_command, "[simplified|classic]",
       "Time the solvers against the plain search, a TBB map and the memory bandwidth",
       "  sylver bench\n"
       "  sylver bench classic\n"
       "  sylver bench --n 32 --kernel portable      (a quicker run, of simplified only)\n"}};
  return kCommands;
}

std::vector<Text> command_names() {
  std::vector<Text> names;
  for (const Command& command : all_commands()) names.push_back(command.name);
  return names;
}

const Command& command_named(Text name) {
  if (name.starts_with('-')) {
    throw BadInput(fmt::format("the command comes before {}: {}", in_quotes(name),
                               fmt::join(command_names(), ", ")));
  }
  return all_commands()[parse_choice(name, "command", command_names())];
}

void read_arguments(const Command& command, Options& options, const Written& values) {
  // What a value means depends on the game, so a sweep sets its flags once it has read a config.
  if (command.taker == Flag::kSweep) return void(options.given = values);
  if (!command.takes_game()) return set_flags(options, command.taker, values);
  const std::vector<std::string>& words = options.words;
  JobSpec& spec = options.spec;
  if (words.empty()) throw BadInput(fmt::format("name a game: {}", fmt::join(game_names(), ", ")));
  spec.game = &kind_named(words.front());
  set_flags(options, command.taker, values);
  if (words.size() == 1) return;
  if (spec.has_position()) throw BadInput("give the moves after the game or in --moves, not both");
  spec.game->read_words(spaced(std::span(words).subspan(1)), spec);
}

ExitStatus run_command(const Command& command, Options& options, Console& console,
                       const std::function<void(const Content&)>& present) {
  console.set_quiet(options.quiet);
  return present_in_turn(command.run(options, console), options, console, present);
}

}  // namespace sylver::cli
