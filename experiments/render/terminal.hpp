// Presents the result of a command on standard output.
#pragma once

#include "experiments/commands/commands.hpp"

namespace sylver::cli {

void show_on_terminal(const Content& content, const Options& options, Console& console);

}  // namespace sylver::cli
