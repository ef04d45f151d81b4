// The positions that follow a root, as `positions` and a Tablebase cover them.
#pragma once

#include <optional>

#include "sylver/semigroup/monoid.hpp"
#include "sylver/tablebase/table_spec.hpp"

namespace sylver {

struct Subgame {
  std::optional<TableSpec>
      table;  ///< It is set unless the root is an infinite position of classic.
  Monoid infinite_root;
};

}  // namespace sylver
