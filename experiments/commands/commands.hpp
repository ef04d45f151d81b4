// The program's commands. Each holds its own options, and declares the flags that set them.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "experiments/options/shared.hpp"
#include "experiments/support/exit_status.hpp"

namespace sylver::cli {

struct Usage {
  Text name;
  Text words;  ///< As the usage line shows them.
  Text summary;
  Text examples;

  [[nodiscard]] bool takes_game() const { return words.starts_with("GAME"); }
};

struct Command : SharedOptions {
  Usage usage;
  std::vector<std::string> words;                           ///< The arguments that are not flags.
  std::vector<std::pair<std::string, std::string>> values;  ///< Of the flags given, by name.

  virtual ~Command() = default;
  /// In the order of the help. They refer to this object.
  virtual Flags flags() = 0;
  /// Sets the options from `values`, and the game and its position from `words` if it takes one.
  virtual void read_arguments();
  virtual ExitStatus run() = 0;

  /// Throws BadInput, naming the flag.
  void set_values(const Flags& to) const;
  /// Null if that flag is not given.
  [[nodiscard]] const std::string* value_of(Text name) const;
};

using OwnedCommand = std::unique_ptr<Command>;
std::vector<OwnedCommand> all_commands();
/// Throws BadInput, with the nearest name, if there is none.
OwnedCommand command_named(Text name);

template <class C>
OwnedCommand make_command(Usage usage) {
  OwnedCommand command = std::make_unique<C>();
  command->usage = usage;
  return command;
}

OwnedCommand table_command();
OwnedCommand sweep_command();
OwnedCommand solve_command();
OwnedCommand conjecture_command();
OwnedCommand compare_command();
OwnedCommand prove_command();
OwnedCommand verify_command();
OwnedCommand moves_command();
OwnedCommand positions_command();
OwnedCommand tree_command();
OwnedCommand play_command();
OwnedCommand book_command();
OwnedCommand report_command();
OwnedCommand export_command();
OwnedCommand bench_command();

}  // namespace sylver::cli
