// The Kunz table, as a method: it solves a finite position with a small member, and all that follow
// it, at once.
#pragma once

#include "sylver/classic/finite_solver.hpp"
#include "sylver/tablebase/kunz/kunz_table.hpp"

namespace sylver {

class KunzMethod final : public ClassicMethod {
 public:
  using ClassicMethod::ClassicMethod;

  /// Gives nothing for a position that no Kunz table holds.
  static std::optional<kunz::Position> position_of(const Monoid& monoid) {
    if (!monoid.finite() || monoid.multiplicity() > kunz::kLargestModulus ||
        monoid.frobenius() / monoid.multiplicity() >= FiniteSolver::kMostRows)
      return std::nullopt;
    kunz::Position position{monoid.multiplicity()};
    for (int residue = 0; residue < position.modulus; ++residue)
      position.gaps[residue] = static_cast<int>(monoid.kunz(residue));
    return position;
  }

  [[nodiscard]] bool applies(const Task& task) const override {
    return position_of(task.position).has_value();
  }

  [[nodiscard]] Cost cost(const Task& task) const override {
    auto questions = static_cast<double>(task.position.frobenius());
    for (const Monoid* other : task.followers) questions += static_cast<double>(other->frobenius());
    const TablePlan plan = kunz::plan(table_of(task), questions, budget_);
    return {plan.seconds, plan.memory, plan.positions};
  }

  bool run(const Task& task, std::span<Analysis> found) override {
    const kunz::Table table = table_of(task);
    std::vector<kunz::Position> positions = {table.root};
    for (const Monoid* other : task.followers) positions.push_back(position_of(*other).value());
    for (std::size_t i = 0; const Answer& answer : kunz::solve(table, positions, true, budget_)) {
      found[i++] = {.winning = narrowed(answer.winning_moves),
                    .evidence = Method::kTablebase,
                    .nim = answer.nim,
                    .next = kEndless,
                    .decided_by = "a Kunz table"};
    }
    return true;
  }

 private:
  static kunz::Table table_of(const Task& task) {
    return {position_of(task.position).value(), {}, task.question.nim};
  }
};

}  // namespace sylver
