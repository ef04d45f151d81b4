// Changed rules and long openings, against a definition that shares no code with the engine.
#include <map>
#include <set>

#include "sylver/core/infer.hpp"
#include "sylver/explore/positions.hpp"
#include "sylver/proof/checker/checker.hpp"
#include "sylver/solve/bounded/bounded_game.hpp"
#include "sylver/solve/bounded/kunz_task.hpp"
#include "sylver/solve/bounded/sweep.hpp"
#include "sylver/solve/bounded/table_step.hpp"
#include "sylver/solve/classic/kunz_rows.hpp"
#include "sylver/solve/explorer.hpp"
#include "tests/support/classic.hpp"
#include "tests/support/variants.hpp"

namespace sylver::test {
namespace {

class Definition {
 public:
  using Sums = std::vector<bool>;

  Definition(int n, MoveRules rules) : n_(n), rules_(std::move(rules)) {}

  [[nodiscard]] Sums after(const Numbers& moves) const {
    Sums sums(n_ + 1);
    sums[0] = true;
    for (const int x : moves) sums = with(sums, x);
    return sums;
  }

  [[nodiscard]] std::map<int, Sums> options(const Sums& sums) const {
    std::map<int, Sums> found;
    for (int x = 2; x <= n_; ++x) {
      if (sums[x] || (!rules_.allowed.empty() && !rules_.allowed[x])) continue;
      const Sums next = with(sums, x);
      if (std::ranges::none_of(rules_.forbidden, [&](int f) { return next[f]; })) found[x] = next;
    }
    return found;
  }

  int nim(const Sums& sums) {
    if (const auto known = values.find(sums); known != values.end()) return known->second;
    std::set<int> seen;
    for (const auto& option : options(sums)) seen.insert(nim(option.second));
    int mex = seen.empty() && rules_.misere ? 1 : 0;
    while (seen.contains(mex)) ++mex;
    return values[sums] = mex;
  }

  Numbers winning_moves(const Sums& sums) {
    Numbers moves;
    for (const auto& option : options(sums)) {
      if (nim(option.second) == 0) moves.push_back(option.first);
    }
    return moves;
  }

  void check(const Answer& found, const Numbers& moves) {
    const Sums sums = after(moves);
    CHECK(found.outcome == (nim(sums) == 0 ? Outcome::kP : Outcome::kN));
    CHECK(found.nim.value_or(nim(sums)) == nim(sums));
    CHECK(found.winning_moves == widened(winning_moves(sums)));
    CHECK(found.moves_complete);
  }

  std::map<Sums, int> values;

 private:
  [[nodiscard]] Sums with(Sums sums, int x) const {
    for (int y = x; y <= n_; ++y) sums[y] = sums[y] || sums[y - x];
    return sums;
  }

  int n_;
  MoveRules rules_;
};

void check_rows(const SweepSpec& spec, const Rows& rows) {
  for (const int n : spec.ns()) {
    INFO(spec.game->traits().name, " ", spec.game->traits().rules, ", n = ", n);
    REQUIRE(rows.contains(n));
    Definition(n, spec.game->rules(n)).check(rows.at(n), spec.moves_at(n));
    CHECK((n > spec.nim_to || rows.at(n).nim));
  }
}

Rows swept(const SweepSpec& spec) {
  Sweep sweep(spec, budget_with(2));
  sweep.run();
  return sweep.rows();
}

constexpr int kVariantRounds = SYLVER_SANITIZED ? 8 : 60;

TEST_CASE("variants: every method and kernel agrees with the definition") {
  Random random(21);
  for (int round = 0; round < kVariantRounds; ++round) {
    const int first = random.between(2, 16);
    const auto game = random_game(std::max(first, 2), random);
    SweepSpec spec{.game = game.get(), .first = first, .last = first + 3};
    spec.nim_to = random.one_in(3) ? 0 : spec.last;
    for (const Method method : {Method::kPlain, Method::kSearch}) {
      spec.method = method;
      check_rows(spec, swept(spec));
    }
    spec.method = Method::kTablebase;
    spec.double_check = random.one_in(4);
    for (const Kernel* kernel : available_kernels()) {
      spec.table = {kernel, random.between(1, spec.last / 2)};
      check_rows(spec, swept(spec));
    }
  }
}

TEST_CASE("variants: large cubes agree with the plain search, for every kernel") {
  Random random(22);
  for (int round = 0; round < kVariantRounds; ++round) {
    const int n = random.between(24, SYLVER_SANITIZED ? 25 : 29);
    const auto game = random_game(n, random);
    SweepSpec spec{
        .game = game.get(), .first = n, .last = n, .nim_to = n, .method = Method::kPlain};
    const auto plain = swept(spec).at(n);
    spec.method = Method::kTablebase;
    for (const Kernel* kernel : available_kernels()) {
      INFO(game->traits().rules, ", n = ", n, ", ", kernel->name);
      spec.table = {kernel, n / 2};
      const Answer found = swept(spec).at(n);
      CHECK(found.nim == plain.nim);
      CHECK(found.winning_moves == plain.winning_moves);
    }
  }
}

TEST_CASE("variants: a table lists each position that play reaches once, with its value") {
  Random random(23);
  for (int round = 0; round < kVariantRounds; ++round) {
    const int n = random.between(14, 20);
    const auto game = random_game(n, random);
    INFO(game->traits().rules, ", n = ", n);
    Definition definition(n, game->rules(n));
    definition.nim(definition.after({}));
    PositionFilter filter;
    filter.bounds[kNimOf] = {0, n};
    const TableOptions options{.window = random.between(n / 2 - 2, n / 2)};
    const auto winning_moves = winning_moves_in(game->table(n, {}), budget_with(1), kGiB);
    std::map<Definition::Sums, int> listed;
    std::map<Numbers, std::uint64_t> by_genus;
    list_positions(game->table(n, {}), filter, options, budget_with(1),
                   [&](GapSet position, const Invariants& of) {
                     Definition::Sums sums;
                     for (int x = 0; x <= n; ++x) sums.push_back(!position.is_gap(x));
                     CHECK(listed.emplace(sums, of[kNimOf]).second);
                     CHECK(winning_moves(position) == definition.winning_moves(sums));
                     ++by_genus[{position.genus(), position.frobenius_number()}];
                   });
    CHECK(listed == definition.values);
    CHECK(count_positions(game->table(n, {}), {}, {kGenusOf, kFrobeniusOf}, options,
                          budget_with(1)) == by_genus);
  }
}

TEST_CASE("variants: a certificate proves its row, and fails under other rules") {
  Random random(24);
  int rejected = 0;
  for (int round = 0; round < kVariantRounds; ++round) {
    const int n = random.between(2, 16);
    const auto game = random_game(n, random);
    INFO(game->traits().rules, ", n = ", n);
    const Question question = {random.one_in(2), true};
    std::string text = game->prove(n, {}, question, budget_with(1)).text;
    const checker::Proved proved = checker::check(text);
    Definition definition(n, game->rules(n));
    const int value = definition.nim(definition.after({}));
    CHECK(proved.is_p == (value == 0));
    CHECK(proved.nim == (question.nim ? std::optional(value) : std::nullopt));
    CHECK(Numbers(proved.winning_moves.begin(), proved.winning_moves.end()) ==
          definition.winning_moves(definition.after({})));
    if (!game->rules(n).misere) continue;
    text.erase(text.find("checksum"));
    text.erase(text.find("misere\n"), 7);
    CHECK_THROWS_AS(checker::check(text), checker::Rejected);
    ++rejected;
  }
  CHECK(rejected > 0);
}

TEST_CASE("openings: under random rules, those that are passed over lose") {
  Random random(27);
  std::size_t passed_over = 0;
  for (int round = 0; round < 2 * kVariantRounds; ++round) {
    const int n = random.between(8, 22);
    const auto game = random_game(n - 2, random);
    SweepSpec spec{.game = game.get(), .first = game->traits().nested ? n - 2 : n, .last = n};
    for (const int opening : game->option_moves(n, {})) {
      TableStep step{n, {opening}};
      std::erase(step.moves, 0);
      const Rows rows = opening <= kunz::kLargestModulus && random.one_in(2)
                            ? KunzTask(spec, step).run(budget_with(1))
                            : CubeTask(spec, step).run(budget_with(1)).rows;
      for (const auto& [row_n, row] : rows) {
        Definition definition(row_n, game->rules(row_n));
        if (!game->can_play(row_n, {opening})) continue;
        const auto can_follow = [&, at = row_n](int x, int y) {
          return game->can_play(at, {x, y});
        };
        const Answer parent = infer(opening, row, {can_follow});
        for (const auto& lost : parent.left.refuted) {
          if (lost.move == opening) continue;
          CHECK(definition.nim(definition.after({lost.move, lost.reply.value_or(0)})) == 0);
          CHECK(std::ranges::count(game->option_moves(row_n, std::array{lost.move}),
                                   lost.reply.value_or(0)) == 1);
          ++passed_over;
        }
      }
    }
  }
  CHECK(passed_over > 0);
}

TEST_CASE("kunz table: both orders of the classes agree with the definition") {
  Random random(25);
  for (int round = 0; round < 2 * kVariantRounds; ++round) {
    const int opening = random.between(2, 12);
    const int n = random.between(opening + 5, opening < 6 ? 44 : 25);
    const auto game = random_game(n - 2, random);
    SweepSpec spec{.game = game.get(), .first = game->traits().nested ? opening : n, .last = n};
    if (std::ranges::count(game->option_moves(n, {}), opening) == 0) continue;
    spec.moves = {opening};
    spec.nim_to = random.one_in(2) ? n : 0;
    const TableStep step{.n = n, .nim = spec.nim_to != 0, .check = random.one_in(2)};
    check_rows(spec, KunzTask(spec, step).run(budget_with(random.between(1, 3))));
  }
}

TEST_CASE("kunz table: it agrees with cubes on long rows" * doctest::skip(SYLVER_SANITIZED)) {
  for (const auto& entry : std::map<int, int>{{4, 127}, {5, 110}, {7, 70}, {9, 60}, {16, 50}}) {
    const int n = entry.second;
    const SweepSpec spec{find_game("simplified"), entry.first, n, {entry.first}, n};
    const TableStep step{.n = n, .nim = entry.first != 7};
    const Rows by_kunz = KunzTask(spec, step).run(budget_with(2));
    for (const auto& row : CubeTask(spec, step).run(budget_with(2)).rows)
      CHECK(agree(row.second, by_kunz.at(row.first)));
  }
}

TEST_CASE(
    "kunz table: past n = 127, sweeps, explorers and certificates agree with the definition") {
  Random random(26);
  for (int round = 0; round < (SYLVER_SANITIZED ? 2 : 8); ++round) {
    const int n = random.between(128, 200);
    Variant variant{.misere = random.one_in(2)};
    if (random.one_in(2)) variant.forbid = NumberSet(std::to_string(n - (n % 3) - 1));
    const auto game = find_game("simplified")->under(variant);
    SweepSpec spec{game.get(), n, n + 1, {3}, n + 1};
    spec.double_check = true;
    const Rows rows = swept(spec);
    check_rows(spec, rows);
    CHECK(rows.at(n).nim_evidence.double_checked());
    const std::vector<Line> lines = {{}};
    CHECK(bounded_explorer(game, n, {3}, budget_with(1))->appraise(lines, {true})[0].nim ==
          rows.at(n).nim);
    CHECK(checker::check(game->prove(n, spec.moves, {true}, budget_with(1)).text).nim ==
          rows.at(n).nim);
  }
}

TEST_CASE("kunz table: nim-values too large for the first sets are found") {
  const std::vector<kunz::Position> positions = {kunz::Position::of(Numbers{2}, 255)};
  // After 2, the odd numbers from 3 on are a heap of nim.
  CHECK(kunz::solve({positions[0], {}, true}, positions, true, budget_with(1))[0].nim == 127);
}

TEST_CASE("kunz table: a family of classic agrees with search" * doctest::skip(SYLVER_SANITIZED)) {
  const Question question = {true, true};
  std::vector<Record> rows;
  for (const int n : {8, 13, 16, 23, 28, 223})
    rows.push_back(classic_record_of({5, n}, question, Method::kAuto));
  std::vector<Record*> waiting;
  for (Record& row : rows) waiting.push_back(&row);
  ClassicSolver search(budget_with(1), {Method::kSearch});
  int solved = 0;
  ClassicSolver solver(budget_with(2));
  solve_in_groups(waiting, {question}, budget_with(2), solver,
                  [&](Record& row, const Answer& found) {
                    ++solved;
                    CHECK(found.covers(question));
                    if (row.position.numbers[1] > 100) return;
                    CHECK(agree(found, search.solve(Monoid(generators_of(row)), question)));
                  });
  CHECK(solved == 6);
}

TEST_CASE("positions: the type, the embedding dimension and the symmetry") {
  std::map<Numbers, Numbers> found;
  PositionFilter filter;
  filter[kTypeOf] = {0, 7};
  list_positions({7, GapSet::ordinary(7)}, filter, {}, budget_with(1),
                 [&](GapSet position, const Invariants& of) {
                   found[minimal_generators(position)] = {of[kTypeOf], of[kEmbeddingDimensionOf],
                                                          of[kSymmetryOf]};
                   CHECK((of[kTypeOf] == 1) == (kSymmetryNames[of[kSymmetryOf]] == "symmetric"));
                 });
  CHECK(found[{3, 5}] == Numbers{1, 2, 1});
  CHECK(found[{3, 5, 7}] == Numbers{2, 3, 2});
  CHECK(found[{4, 5, 6, 7}] == Numbers{3, 4, 0});
  CHECK(found[{3, 7, 8}] == Numbers{2, 3, 0});
}

}  // namespace
}  // namespace sylver::test
