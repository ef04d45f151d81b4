// The one table of options. A line of it gives a flag, its key in a config, its help, its entry in
// the manual page, its completion and its keyword in Python.
#pragma once

#include "experiments/options/options.hpp"

namespace sylver::cli {

/// The forms in which a value may be written.
struct ValueKind {
  enum Trait : std::uint8_t {
    kBare = 1,     ///< The flag may stand alone, and then has the value "true".
    kWords = 2,    ///< A config may give text in quotes.
    kNumber = 4,   ///< A config may give a whole number.
    kList = 8,     ///< A config may give a list.
    kAddsUp = 16,  ///< The values of a repeated flag are joined with semicolons.
    kPath = 32,    ///< In a config, it is relative to the config's folder.
    kMany = 64,    ///< The flag takes every word up to the next flag. A NUL parts the values.
  };

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] bool is_switch() const { return traits == kBare; }

  int traits;
  Text python_type;  ///< The names are those of python/sylver/_arguments.py.
};

struct Flag {
  /// Each command has a bit, and so have the keys of a config.
  enum Taker : std::uint32_t {
    kTable = 1U << 0,
    kSweep = 1U << 1,
    kConfig = 1U << 2,
    kSolve = 1U << 3,
    kConjecture = 1U << 4,
    kCompare = 1U << 5,
    kProve = 1U << 6,
    kVerify = 1U << 7,
    kMoves = 1U << 8,
    kPositions = 1U << 9,
    kTree = 1U << 10,
    kPlay = 1U << 11,
    kBook = 1U << 12,
    kReport = 1U << 13,
    kExport = 1U << 14,
    kBench = 1U << 15,
    // Only Python has the next three commands.
    kKeepTable = 1U << 16,
    kListTable = 1U << 17,
    kDraw = 1U << 18,
    /// Python has a function or a parameter in place of this keyword, or has no use for it.
    kNoKeyword = 1U << 19,
    kKnown = 1U << 20,
    kStatistics = 1U << 21,
  };
  struct Reader {
    ValueKind kind;
    std::function<void(Text)> store;
  };

  Text name;
  Text placeholder;
  std::uint32_t takers;
  Reader value;
  Text help;
  std::optional<GameKind::Feature> needs;  ///< A game without this feature refuses the flag.

  /// Throws BadInput, which does not name the flag.
  void set(Options& options, Text text) const;
};
using Flags = std::vector<Flag>;

/// Lists the flags of the takers, in the order of the help. They store their values in `options`.
Flags flags_of(std::uint32_t takers, Options& options);
/// These flags are only for reading their declarations.
Flags flags_of(std::uint32_t takers);

/// Sets each of the `values`. The game has to be set first. Throws BadInput, naming the flag.
void set_flags(Options& options, Flag::Taker taker, const Written& values);

/// The library names a setting in backticks. This spells each such name as its flag.
std::string with_flags(std::string message);

}  // namespace sylver::cli
