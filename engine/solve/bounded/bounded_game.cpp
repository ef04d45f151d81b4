#include "sylver/solve/bounded/bounded_game.hpp"

#include <algorithm>
#include <climits>
#include <list>

#include "sylver/solve/subgame.hpp"

namespace sylver {
namespace {

/// A position may be written as all the generators of its semigroup. Those above n are no moves.
std::vector<int> moves_of(const GameModel& game, const JobSpec& spec) {
  if (spec.family) return spec.family->at({spec.one_n()}, spec.gaps);
  std::vector<int> moves = numbers_of(spec);
  if (!spec.gaps && (!spec.n || spec.n->first != spec.n->last)) return moves;
  const int n = spec.one_n();
  const auto is_above = [n](int x) { return x > n; };
  if (!game.traits().has_tablebase || std::ranges::none_of(moves, is_above)) return moves;
  if (std::ranges::max(moves) <= (2 * n) + 1 && Monoid(moves).finite() &&
      Monoid(moves).frobenius() <= n) {
    std::erase_if(moves, is_above);
  } else if (spec.gaps) {
    throw BadInput(fmt::format("the gaps have to be in 1..{}", n), "gaps");
  }
  return moves;
}

class BoundedKind final : public GameKind {
 public:
  explicit BoundedKind(const GameModel& game)
      : GameKind(game.traits().name, game.traits().summary, Rows::kByN,
                 kTables | kDoubleCheck | kCertificates |
                     (game.traits().has_tablebase ? kGaps | kRules : 0)),
        game_(game) {}

  [[nodiscard]] Range n_range() const override { return {2, game_.traits().largest_n}; }

  void read_position(std::string_view text, JobSpec& spec) const override {
    const BarePosition bare = bare_position(text);
    spec.gaps |= bare.by_gaps;
    spec.numbers.reset();
    spec.family.reset();
    if (bare.numbers.find_first_of("nN") == kNowhere) {
      spec.numbers = identify(bare.numbers);
    } else if (spec.family.emplace(bare.numbers).uses('m')) {
      throw BadInput("a move may be a term in n, but not in m");
    }
  }
  void read_words(std::string_view text, JobSpec& spec) const override {
    if (!spec.n) {
      throw BadInput("n is not set; numbers after the game are moves, and n goes after `n`");
    }
    prefixing("a move: ", [&] { read_position(text, spec); });
  }
  [[nodiscard]] std::vector<Number> identify(std::string_view text) const override {
    return parse_numbers(text, INT_MAX);
  }

  [[nodiscard]] std::unique_ptr<RecordBatch> batch(const JobSpec& spec) const override {
    return bounded_batch(game_.under(spec.rules), spec);
  }
  [[nodiscard]] std::unique_ptr<Explorer> explorer(const JobSpec& spec,
                                                   const Budget& budget) const override {
    return bounded_explorer(game_.under(spec.rules), spec.one_n(), moves_of(game_, spec), budget);
  }
  [[nodiscard]] Subgame subgame(const JobSpec& spec) const override {
    if (!game_.traits().has_tablebase) return GameKind::subgame(spec);
    return {game_.under(spec.rules)->table(spec.one_n(), moves_of(game_, spec))};
  }

  [[nodiscard]] Certificate prove(const JobSpec& spec, const Budget& budget) const override {
    const auto game = game_.under(spec.rules);
    const SweepSpec sweep = sweep_of(*game, spec);
    if (sweep.first != sweep.last) throw BadInput("`n`: prove takes one n");
    validate(sweep);
    const Question question = {spec.nim, spec.all};
    const std::vector<int> moves = sweep.moves_at(sweep.first);
    // If one move is enough, a small one may win, and the subgame after it is small.
    const double needed = 2 * game->estimate(Method::kSearch, sweep.first, moves, question).bytes;
    if ((spec.nim || spec.all) && needed > static_cast<double>(budget.memory)) {
      throw TooLarge(
          fmt::format("a certificate for n = {} needs about {} of memory, and {} is allowed",
                      sweep.first, format_bytes(needed), format_bytes(budget.memory)));
    }
    return game->prove(sweep.first, moves, question, budget);
  }

 private:
  const GameModel& game_;
};

}  // namespace

SweepSpec sweep_of(const GameModel& game, const JobSpec& spec) {
  if (!spec.n) throw BadInput("n is not set; give `n` 12 or `n` 2..60, say");
  if (spec.n->step < 1) throw BadInput("the step of `n` must be positive", "n");
  const bool moves_vary = spec.family && !spec.gaps;
  SweepSpec sweep{.game = &game,
                  .first = checked_n(spec.n->first, game.traits().largest_n),
                  .last = checked_n(spec.n->last, game.traits().largest_n),
                  .moves = moves_vary ? std::vector<int>() : moves_of(game, spec),
                  .nim_to = spec.nim_to.value_or(spec.nim ? std::max(kLargestN, spec.n->last) : 0),
                  .all_moves = spec.all || !spec.lone,
                  .method = spec.method,
                  .table = {&kernel_named(spec.kernel), spec.window},
                  .table_to = spec.table_to,
                  .openings = spec.openings,
                  .double_check = spec.double_check,
                  .family = moves_vary ? spec.family : std::nullopt};
  for (int n = sweep.first; n <= sweep.last; ++n) {
    if ((n - sweep.first) % spec.n->step != 0) sweep.left_out.push_back(n);
  }
  return sweep;
}

std::vector<const GameKind*> bounded_kinds() {
  static std::list<BoundedKind> kinds;
  std::vector<const GameKind*> all;
  for (const GameModel* game : all_games()) all.push_back(&kinds.emplace_back(*game));
  return all;
}

}  // namespace sylver
