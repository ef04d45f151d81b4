// Groups the finite rows of a list by the Kunz table that would hold them.
#pragma once

#include <deque>

#include "sylver/solve/classic/turns.hpp"

namespace sylver {

/// Offers each group to the solver, and calls `solved` for the rows that it answers. The table of
/// one row serves all that follow it, so a family such as {5, n} has a group for each class of n.
/// It stops quietly if the budget is spent.
inline void solve_in_groups(std::span<Record* const> records, const ClassicSpec& spec,
                            const Budget& budget, ClassicSolver& solver,
                            const std::function<void(Record&, const Answer&)>& solved) {
  // An estimate takes a millisecond, and a list may have very many rows.
  constexpr int kMostRootsTried = 200;
  struct KunzRow {
    Record* record;
    Monoid monoid;
    kunz::Position position;
  };
  if (!solver.methods().takes_groups()) return;
  std::deque<KunzRow> rows;
  std::vector<const KunzRow*> waiting;
  for (Record* record : records) {
    const Monoid monoid(generators_of(*record));
    if (const auto position = KunzMethod::position_of(monoid))
      waiting.push_back(&rows.emplace_back(KunzRow{record, monoid, *position}));
  }
  std::ranges::stable_sort(waiting, std::greater(), [](auto* row) { return row->monoid.genus(); });

  for (int tried = 0; !waiting.empty() && tried < kMostRootsTried && !budget.spent(); ++tried) {
    const KunzRow& root = *waiting.front();
    const auto others = std::stable_partition(waiting.begin(), waiting.end(), [&](auto* row) {
      return row->position.follows(root.position);
    });
    std::vector<const Monoid*> followers;
    for (const KunzRow* row : std::span(waiting.begin() + 1, others))
      followers.push_back(&row->monoid);
    const auto served = others - waiting.begin();
    // Other classes of a family may need a table of their own.
    const double seconds =
        std::min(budget.seconds_left().value_or(HUGE_VAL) / root.position.modulus,
                 spec.seconds_each.value_or(HUGE_VAL) * static_cast<double>(served));
    std::vector<Answer> found;
    try {
      found = solver.solve_together({root.monoid, spec.question, {}, followers}, seconds);
    } catch (const TooLarge&) {
      // A smaller root may fit.
    } catch (const Stopped&) {
      return;
    }
    for (std::size_t i = 0; i < found.size(); ++i) solved(*waiting[i]->record, found[i]);
    waiting.erase(waiting.begin(), found.empty() ? waiting.begin() + 1 + (served / 8) : others);
  }
}

}  // namespace sylver
