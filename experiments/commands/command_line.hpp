// From the program's arguments to a command and its exit status.
#pragma once

#include <string>
#include <vector>

#include "experiments/mpi/launch.hpp"
#include "experiments/support/exit_status.hpp"

namespace sylver::cli {

/// `arguments` are those after the program's name. Throws the errors of core/errors.hpp.
ExitStatus run_command_line(const std::vector<std::string>& arguments, const Launch& launch = {});

}  // namespace sylver::cli
