#include "sylver/solve/bounded/sweep_spec.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sylver {

void validate(const SweepSpec& spec) {
  spec.table.check();
  const GameModel::Traits& game = spec.game->traits();
  if (spec.first < 2 || spec.first > spec.last || spec.last > game.largest_n) {
    throw BadInput(fmt::format("n must run upwards within 2..{}", game.largest_n));
  }
  if (spec.last > kLargestN && (spec.method == Method::kSearch || spec.table.window)) {
    throw BadInput(fmt::format("`method` search and `window` take n up to {}", kLargestN),
                   spec.table.window ? "window" : "method");
  }
  if ((spec.method == Method::kTablebase && !game.has_tablebase) ||
      (spec.method == Method::kTheorem && !game.search_reach) || spec.method >= Method::kShifts) {
    throw BadInput(fmt::format("{} has no {}; use `method` auto", game.name, name_of(spec.method)),
                   "method");
  }
  if (const auto window = spec.table.window; window && (*window < 1 || *window > spec.last / 2)) {
    throw BadInput(fmt::format("the window for n = {} must be from 1 to {}, not {}", spec.last,
                               spec.last / 2, *window),
                   "window");
  }
  if ((spec.table_to || spec.openings) && spec.method_for(spec.last) != Method::kTablebase) {
    throw BadInput("`table_to` and `openings` need the tablebase",
                   spec.table_to ? "table-to" : "openings");
  }
  if (spec.table_to && *spec.table_to < std::min(spec.nim_to, spec.last)) {
    throw BadInput(
        fmt::format("nim-values need the full table; add `nim_to` {} or less", *spec.table_to),
        "table-to");
  }
  for (const int n : spec.ns()) {
    const std::string row = spec.first == spec.last ? "" : fmt::format("for n = {}, ", n);
    std::ignore = spec.game->rules(n);
    blaming("moves", [&] { prefixing(row, [&] { spec.game->check(n, spec.moves_at(n)); }); });
  }
}

std::vector<int> SweepSpec::ns() const {
  std::vector<int> all;
  for (int n = first; n <= last; ++n) {
    if (!std::ranges::binary_search(left_out, n)) all.push_back(n);
  }
  return all;
}

Method SweepSpec::method_for(int n) const {
  if (method != Method::kAuto) return method;
  if (game->traits().has_tablebase) return Method::kTablebase;
  return n <= game->traits().search_reach.value_or(n) ? Method::kSearch : Method::kTheorem;
}

}  // namespace sylver
