// The positions that follow a root, as `positions` and a Tablebase cover them.
#pragma once

#include <optional>

#include "sylver/semigroup/monoid.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

struct Subgame {
  std::optional<TableSpec> table;  ///< An infinite root of classic has none.
  Monoid infinite_root;
};

}  // namespace sylver
