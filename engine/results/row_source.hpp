// Where a row comes from, down to the run and the commit.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "sylver/core/answer.hpp"

namespace sylver {

struct RowSource {
  std::string file;  ///< It is empty for the manifest that holds the row.
  int run = 0;       ///< A manifest's runs count from 1. A CSV without a manifest has none.
  std::string commit;
  bool or_earlier = false;  ///< The manifest does not tell which of the runs up to this one it was.

  auto operator<=>(const RowSource&) const = default;
};

/// They ascend.
using RowSources = std::vector<RowSource>;

void add_sources(RowSources& sources, const RowSources& more);

/// Adds `from` to the sources of a row if it took the row from `before` to something better. A
/// winning move or a whole table replaces the sources that had only refuted some moves.
void credit(RowSources& sources, const Answer& before, const Answer& after, const RowSources& from);

/// Gives text such as "a.json run 1 (a387336f0b2c), run 3 (b7c8fec51d09); b.csv".
std::string in_words(const RowSources& sources);

}  // namespace sylver
