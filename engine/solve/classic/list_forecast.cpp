#include "sylver/solve/classic/list_forecast.hpp"

#include <algorithm>
#include <cmath>

#include "sylver/classic/shifts/shift_solver.hpp"

namespace sylver {
namespace {

/// A plan takes from 10 ms to half a second, so a long list gets fewer and rougher ones.
constexpr std::size_t kMostFinePlans = 4;
constexpr std::size_t kMostPlans = 500;

std::string search_cell(const Record& row, const std::optional<Monoid>& position) {
  if (row.settled) return row.refused ? row.answer.reason() : "none: it is settled";
  const int level = position->finite() ? level_of(*position) : kOutOfReach;
  return level == kOutOfReach ? "cannot be told" : format_count(std::ldexp(1, level));
}

std::vector<std::string> table_cells(const shifts::Plan& plan, const Budget& budget,
                                     std::uint64_t bytes) {
  std::string time = format_seconds(plan.seconds);
  try {
    shifts::require_fit(plan, budget, bytes);
  } catch (const TooLarge&) {
    time = "does not fit";
  }
  const auto own = static_cast<double>(Budget::own_memory(budget.threads));
  return {in_braces(plan.root), format_count(plan.size.shapes), format_bytes(plan.memory + own),
          plan.disk > 0 ? format_bytes(plan.disk) : "none", time};
}

}  // namespace

DataTable plan_grid(const std::vector<Record>& list, const ClassicSpec& spec,
                    const Budget& budget) {
  DataTable grid{{"n", "m", "position", "gcd", "positions to search, very roughly", "method",
                  "root", "shapes", "memory", "disk", "time"}};
  ClassicSolver solver(budget, spec.options);
  Portfolio& methods = solver.methods();
  const bool forced = spec.options.method == Method::kShifts;
  const int samples = list.size() <= kMostFinePlans ? shifts::kFineSamples : shifts::kRoughSamples;
  for (std::size_t i = 0, plans = 0; i < list.size(); ++i) {
    const Record& row = list[i];
    const std::optional<Monoid> position = monoid_of(row);
    Cells& cells = grid.rows.emplace_back(
        Cells{row.member.n, row.member.m, position_cell(row), position ? position->gcd() : Cell(),
              forced && !row.settled ? "" : search_cell(row, position)});
    if (!row.settled && plans < kMostPlans &&
        methods.table_for(*position, spec.question) != nullptr) {
      ++plans;
      cells.emplace_back(forced ? "shifts" : "search, then shifts");
      const shifts::Plan plan = methods.shift_tables()->plan(*position, samples);
      std::ranges::move(table_cells(plan, budget, methods.shift_tables()->bytes()),
                        back_inserter(cells));
    }
    cells.resize(grid.header.size());
  }
  return grid;
}

}  // namespace sylver
