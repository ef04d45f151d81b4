// Experiment configs: TOML whose keys are the names of the flags.
#pragma once

#include "experiments/options/options.hpp"

namespace sylver::cli {

/// Paths in a config are relative to its folder. Throws BadInput with the file and line.
Options read_config(const std::filesystem::path& path);
Options parse_config(std::string_view text, const std::filesystem::path& path);

}  // namespace sylver::cli
