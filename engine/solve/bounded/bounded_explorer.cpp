// The Explorer of a game on {2..n}.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sylver/core/infer.hpp"
#include "sylver/games/replay.hpp"
#include "sylver/solve/bounded/bounded_game.hpp"
#include "sylver/solve/bounded/kunz_task.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/tablebase/tablebase.hpp"

namespace sylver {
namespace {

class BoundedExplorer final : public Explorer {
 public:
  BoundedExplorer(std::shared_ptr<const GameModel> game, int n, std::vector<int> moves,
                  Budget budget)
      : owned_(std::move(game)), n_(n), start_(std::move(moves)), budget_(std::move(budget)) {
    game_.check(n, start_);
  }

  [[nodiscard]] std::string name() const override {
    return fmt::format("{} on {{2..{}}}{}{}", with_rules(game_.traits().name, game_.traits().rules),
                       n_, start_.empty() ? "" : " after ", fmt::join(start_, " "));
  }
  [[nodiscard]] bool is_misere() const override { return game_.rules(n_).misere; }
  [[nodiscard]] std::size_t moves_before() const override { return start_.size(); }

  [[nodiscard]] MoveList in_play(const Line& line, std::size_t most) const override {
    return MoveList::first_of(game_.in_play(n_, played(line)), most);
  }
  [[nodiscard]] MoveList options(const Line& line, std::size_t most) const override {
    return MoveList::first_of(game_.option_moves(n_, played(line)), most);
  }

  [[nodiscard]] Ruling rule_on(const Line& line, Number move) const override {
    const auto lists_it = [move](const MoveList& list) {
      return std::ranges::binary_search(list.moves, move);
    };
    if (lists_it(options(line, n_))) return {};
    if (!lists_it(in_play(line, n_))) {
      const auto x = static_cast<int>(std::clamp<Number>(move, 0, n_ + 1));
      return {Ruling::kIllegal, why_illegal(x, n_, played(line))};
    }
    if (!game_.traits().rules.empty()) {
      const auto sum = forbidden_sum(game_.rules(n_).forbidden, played(followed_by(line, move)));
      return {Ruling::kIllegal, sum.value_or("a sum") + " is forbidden"};
    }
    const auto sum = move == n_ ? std::nullopt : as_sum(n_, played(followed_by(line, move)));
    return {Ruling::kLosesAtOnce,
            fmt::format("it knocks out {}", sum.value_or(std::to_string(n_)))};
  }

  [[nodiscard]] std::string plight(const Line& line) const override {
    return identity(line).empty() || !game_.traits().rules.empty()
               ? "has no move"
               : fmt::format("must knock out {}", n_);
  }

  [[nodiscard]] std::vector<Number> identity(const Line& line) const override {
    return in_play(line, n_).moves;
  }

  [[nodiscard]] std::vector<Number> named(const Line& line) const override {
    return widened(played(line));
  }
  [[nodiscard]] MoveList board(const Line& /*line*/, std::size_t most) const override {
    return MoveList::from_to(2, n_, most);
  }

  std::vector<Answer> appraise(std::span<const Line> lines, Question question) override {
    if (n_ > kLargestN) return from_kunz_table(lines, question);
    if (game_.traits().has_tablebase && !lines.empty()) return from_one_table(lines, question);
    std::vector<Answer> found;
    for (const Line& line : lines) {
      budget_.stop_if_spent();
      if (game_.traits().search_reach) {
        found.push_back(game_.by_theorem(n_, played(line)));
      } else {
        game_.search(Method::kSearch, {&n_, 1}, played(line), question, budget_,
                     [&](int, const Answer& solved) { found.push_back(solved); });
      }
    }
    return found;
  }

  Answer glance(const Line& line, double seconds) override {
    if (game_.traits().search_reach) return game_.by_theorem(n_, played(line));
    Budget brief = budget_;
    brief.deadline = Clock::now() + to_duration(seconds);
    try {
      const SweepSpec spec{
          .game = &game_, .first = n_, .last = n_, .moves = played(line), .all_moves = false};
      std::string shortfall;
      return solve_position(spec, brief, {}, shortfall);
    } catch (const TooLarge&) {
      return {};
    }
  }

 private:
  [[nodiscard]] std::vector<int> played(const Line& line) const {
    std::vector<int> moves = start_;
    for (const int move : narrowed(line)) moves.push_back(move);
    return moves;
  }

  /// Asks for each position, and after it for its options.
  std::vector<Answer> from_one_table(std::span<const Line> lines, Question question) {
    TableSpec table = game_.table(n_, played(lines.front()));
    TableQuery query;
    std::vector<std::vector<GameModel::GapOption>> options;
    for (const Line& line : lines) {
      budget_.stop_if_spent();
      const GapSet position = game_.table(n_, played(line)).root;
      table.root = GapSet(table.root.gaps() | position.gaps());
      if (question.nim) query.nim_wanted.push_back(query.positions.size());
      query.positions.push_back(position);
      for (const auto& option : options.emplace_back(game_.options(n_, position))) {
        query.positions.push_back(option.position);
      }
    }
    const TableAnswers answers = solve_table(table.tightened(), query, {}, budget_);

    std::vector<Answer> found;
    std::size_t index = 0;
    for (const auto& replies : options) {
      std::vector<int> moves;
      for (const auto& reply : replies) moves.push_back(reply.move);
      const auto leads_to_p = [&](std::size_t i) { return answers.is_p(index + 1 + i); };
      found.push_back(infer(moves, leads_to_p, table.variant.misere, Method::kTablebase));
      if (question.nim) found.back().nim = answers.nim(index);
      index += 1 + moves.size();
    }
    return found;
  }

  std::vector<Answer> from_kunz_table(std::span<const Line> lines, Question question) {
    // The table starts after the moves that all lines share, since one of them may make it small.
    Line shared = lines.empty() ? Line() : lines.front();
    for (const Line& line : lines)
      shared.erase(std::ranges::mismatch(shared, line).in1, shared.end());
    const kunz::Table table = kunz_table_of(game_, n_, played(shared), question.nim);
    std::ignore = kunz::plan(table, static_cast<double>(lines.size()) * n_, budget_);
    std::vector<kunz::Position> positions;
    for (const Line& line : lines) {
      kunz::Position& position = positions.emplace_back(table.root);
      for (const Number move : std::span(line).subspan(shared.size()))
        position = position.with(static_cast<int>(move));
    }
    return kunz::solve(table, positions, true, budget_);
  }

  std::shared_ptr<const GameModel> owned_;
  const GameModel& game_ = *owned_;
  int n_;
  std::vector<int> start_;
  Budget budget_;
};

}  // namespace

std::unique_ptr<Explorer> bounded_explorer(std::shared_ptr<const GameModel> game, int n,
                                           std::vector<int> moves, Budget budget) {
  return std::make_unique<BoundedExplorer>(std::move(game), n, std::move(moves), std::move(budget));
}

}  // namespace sylver
