// The program's commands. Each is a function from typed options to a typed result, and prints
// nothing itself but its log. Only `play`, which is a dialogue, uses the terminal.
#pragma once

#include <span>

#include "experiments/commands/result.hpp"
#include "experiments/options/flag_table.hpp"
#include "experiments/support/console.hpp"

namespace sylver::cli {

struct Command {
  Text name;
  Flag::Taker taker;
  /// The result may refer to the options and the console.
  std::function<Result(Options&, Console&)> run;
  Text words;  ///< The arguments that are not flags, as the usage line shows them.
  Text summary;
  Text examples;

  [[nodiscard]] bool takes_game() const { return words.starts_with("GAME"); }
};

std::span<const Command> all_commands();
std::vector<Text> command_names();
/// Throws BadInput, with the nearest name, if there is none.
const Command& command_named(Text name);

/// Sets the options from the `values` of the flags, and the game and its position from the words.
void read_arguments(const Command& command, Options& options, const Written& values);
/// Runs the command, and passes to `present` each content that does not go to --output.
ExitStatus run_command(const Command& command, Options& options, Console& console,
                       const std::function<void(const Content&)>& present);
/// `arguments` are those after the program's name. Throws the errors of core/errors.hpp.
ExitStatus run_command_line(const std::vector<std::string>& arguments, const Launch& launch);
/// The topic is a command, "man" for the manual page, or a shell for its completion script. Without
/// one, this gives what `sylver --help` prints.
std::string help_on(std::optional<Text> topic);

Result table_command(Options& options, Console& console);
Result sweep_command(Options& options, Console& console);
Result solve_command(Options& options, Console& console);
Result known_command(Options& options, Console& console);
Result conjecture_command(Options& options, Console& console);
Result statistics_command(Options& options, Console& console);
Result compare_command(Options& options, Console& console);
Result prove_command(Options& options, Console& console);
Result verify_command(Options& options, Console& console);
Result moves_command(Options& options, Console& console);
Result positions_command(Options& options, Console& console);
Result tree_command(Options& options, Console& console);
Result play_command(Options& options, Console& console);
Result book_command(Options& options, Console& console);
Result report_command(Options& options, Console& console);
Result export_command(Options& options, Console& console);
Result bench_command(Options& options, Console& console);

/// Whether the words of `conjecture` or `export` are to be read as `known` reads them. That is so
/// if there are none, or if one is a folder or a manifest.
bool needs_lookup(const std::vector<std::string>& files);
/// Reads them in that way. The game is simplified, unless the options name another.
KnownTable looked_up(const Options& options, const std::vector<std::string>& files,
                     Console& console);
/// Whether the n is among those of --n, if that is given.
bool is_asked(const JobSpec& spec, int n);
/// Adds up the files to one row for each n. `fault` is the message if a table has no such rows.
ResultTable rows_named(const Options& options, const std::vector<std::string>& files,
                       Console& console, Text fault);
/// Gives the game that the rows or --game name. If none does, it is simplified, with a warning.
std::string game_or_simplified(const Options& options, const ResultTable& table, Console& console);
/// Says where the tables that ship have what the record lacks. It is empty if they do not.
std::string where_it_ships(const JobSpec& spec, const Record& record);

/// Computes and saves the rows of a job. The time limit runs from the argument.
using PreparedJob = std::function<Result(Clock::time_point)>;
/// A sweep has a `name`, and its rows go to files of that name in the output folder. A table with
/// --out is named after its rows. This checks all that can be checked beforehand, and throws
/// BadInput without changing any result.
PreparedJob prepare_job(const Options& options, Console& console,
                        const std::optional<std::string>& name);

/// Sweeps as a config would that held the options, and had the one word as its name.
Result named_sweep_command(Options& options, Console& console);
/// Gives a row for each combination of values of `by`.
DataTable counts_table(const std::vector<Invariant>& by, const PositionCounts& counts);

}  // namespace sylver::cli
