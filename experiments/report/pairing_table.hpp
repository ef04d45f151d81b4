// A pairing as a table for a paper, a page or a program, and the flags that ask for one.
#pragma once

#include <optional>
#include <string>

#include "experiments/render/pairing.hpp"
#include "experiments/report/caption.hpp"
#include "sylver/solve/game_kind.hpp"

namespace sylver::cli {

struct PairingTableOptions {
  std::optional<std::size_t> format;  ///< Nothing unless a table is asked for.
  CaptionOptions caption;

  /// The given flags, and then those of the table.
  Flags flags_after(Flags flags);
  /// Throws BadInput if a flag asks for something that the table, or its format, cannot show.
  void check(const JobSpec& spec, bool explain) const;
  [[nodiscard]] std::string written(const Pairing& pairing) const;
};

}  // namespace sylver::cli
