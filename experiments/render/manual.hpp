// Help in each of its forms, from the one list of commands and options.
#pragma once

#include "experiments/commands/commands.hpp"

namespace sylver::cli {

/// Gives what `sylver --help` prints.
std::string overview();
std::string help_for(const Command& command);
/// The topic is a command, "man" for the manual page, or a shell for its completion script.
std::string help_on(Text topic);

}  // namespace sylver::cli
