#include "sylver/tablebase/kunz/kunz_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "sylver/platform/workers.hpp"
#include "sylver/tablebase/kunz/plane.hpp"

namespace sylver::kunz {
namespace {

/// A question about an option takes its value and its place in the order of the planes.
constexpr double kBytesPerProbe = 20;

struct Census {
  double positions = 0;
  double rows = 0;
  double diagonal_share = 0;  ///< The fullest diagonal has this share of the positions.
};

int diagonals_of(const Table& table) {
  const Region region(table);
  return table.root.gaps[region.class_of(0)] + table.root.gaps[region.class_of(1)] + 1;
}

/// Knuth's estimate: a random path stands for as many as the product of its choices.
Census census_of(const Table& table) {
  constexpr int kPaths = 4000;
  const int diagonals = diagonals_of(table);
  const int bins = std::min(diagonals, 16);
  std::vector<double> by_bin(bins);
  std::mt19937 random;  // Its seed is fixed, so that a plan repeats.
  Census census;
  for (int path = 0; path < kPaths; ++path) {
    Region region(table);
    double weight = 1.0 / kPaths;
    int diagonal = 0;
    for (int d = 0; d < region.coordinates() && weight > 0; ++d) {
      const Interval values = region.interval(d);
      if (d + 1 == region.coordinates()) census.rows += weight;
      weight *= values.size();
      const int k = values.first + static_cast<int>(random() % std::max(values.size(), 1));
      region.choose(d, k);
      diagonal += d < kPlaneCoordinates ? k : 0;
    }
    census.positions += weight;
    if (weight > 0) by_bin[static_cast<std::int64_t>(diagonal) * bins / diagonals] += weight;
  }
  census.diagonal_share =
      std::ranges::max(by_bin) / std::max(census.positions, 1.0) * bins / diagonals;
  return census;
}

/// The positions asked about, and their options, in the order of their planes.
class Probes {
 public:
  Probes(const Table& table, std::span<const Position> positions, bool with_moves,
         const Budget& budget)
      : table_(table), region_(table), positions_(positions) {
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
      budget.stop_if_spent();
      assert(positions[i].follows(table.root));
      add(i, 0);
      const auto is_gap = [&](int y) { return positions[i].is_gap(y); };
      for (int x = 2, last = with_moves ? positions[i].frobenius() : 0; x <= last; ++x) {
        if (table.rules.is_option(x, is_gap)) add(i, x);
      }
    }
    std::ranges::sort(list_, {}, &Probe::plane);
  }

  [[nodiscard]] std::size_t bytes() const { return list_.capacity() * sizeof(Probe); }

  template <class Cells>
  void read(std::array<int, 2> at, const Plane<typename Cells::Unit>& plane, const Cells& cells) {
    for (Probe& probe : std::span(std::ranges::lower_bound(list_, at, {}, &Probe::plane),
                                  std::ranges::upper_bound(list_, at, {}, &Probe::plane))) {
      const std::size_t cell = plane.find(region_, position_of(probe));
      probe.value = cells.value(&plane.cells[cell * cells.units()]);
    }
  }

  std::vector<Answer> answers(bool with_moves) {
    std::ranges::sort(list_, {},
                      [](const Probe& probe) { return std::pair(probe.parent, probe.move); });
    std::vector<Answer> found;
    for (std::uint32_t i = 0; i < positions_.size(); ++i) {
      const std::span own(std::ranges::lower_bound(list_, i, {}, &Probe::parent),
                          std::ranges::upper_bound(list_, i, {}, &Probe::parent));
      const int value = own[0].value;
      Answer& answer = found.emplace_back(Answer{.outcome = value == 0 ? Outcome::kP : Outcome::kN,
                                                 .evidence = Method::kTablebase,
                                                 .argument = "tablebase of every position"});
      if (table_.nim) answer.nim = value;
      if (!with_moves) continue;
      const auto options = own.subspan(1);
      test_recurrence(positions_[i], value, options);
      for (const Probe& option : options) {
        if (option.value == 0) answer.winning_moves.push_back(option.move);
      }
      answer.moves_complete = true;
      if (value != 0 && options.empty()) answer.win_without_move();
    }
    return found;
  }

 private:
  struct Probe {
    std::array<int, 2> plane;
    std::uint32_t parent;
    int move;  ///< 0 stands for the parent itself.
    int value = -1;
  };

  [[nodiscard]] Position position_of(const Probe& probe) const {
    return probe.move == 0 ? positions_[probe.parent] : positions_[probe.parent].with(probe.move);
  }

  void add(std::uint32_t parent, int move) {
    Probe& probe = list_.emplace_back(Probe{{}, parent, move});
    const Position position = position_of(probe);
    probe.plane = {position.gaps[region_.class_of(0)], position.gaps[region_.class_of(1)]};
  }

  void test_recurrence(const Position& position, int value, std::span<const Probe> options) const {
    std::vector<bool> seen(options.size() + 2);
    seen[0] = options.empty() && table_.rules.misere;
    for (const Probe& option : options) {
      if (option.value < std::ssize(seen)) seen[option.value] = true;
    }
    const auto mex = std::find(seen.begin(), seen.end(), false) - seen.begin();
    if (value == (table_.nim ? mex : std::min<std::ptrdiff_t>(mex, 1))) return;
    throw CheckFailed(fmt::format("a Kunz table breaks the recurrence at the vector {}",
                                  std::span(position.gaps).first(position.modulus)));
  }

  const Table& table_;
  Region region_;
  std::span<const Position> positions_;
  std::vector<Probe> list_;
};

/// The planes of one diagonal, where the first two coordinates have one sum, are independent.
template <class Cells>
void solve_diagonals(const Table& table, const Cells& cells, Probes& probes, const Budget& budget) {
  using Planes = std::vector<Plane<typename Cells::Unit>>;
  std::atomic<std::uint64_t> bytes = probes.bytes();
  const auto take = [&](std::size_t more) {
    budget.stop_if_spent();
    if ((bytes += more) <= budget.working_memory()) return;
    throw TooLarge("the Kunz table needs more than " + format_bytes(budget.memory) + " of memory");
  };
  Workers workers(budget.threads);
  std::vector<PlaneSolver<Cells>> solvers(workers.count(), {table, cells, take});
  const Region region(table);
  const int firsts = table.root.gaps[region.class_of(0)] + 1;
  const double expected = std::max(census_of(table).positions, 1.0);
  std::atomic<std::uint64_t> solved = 0;

  Planes before(firsts);
  for (int sum = 0; sum < diagonals_of(table); ++sum) {
    Planes planes(firsts);
    const int lowest = std::max(sum - table.root.gaps[region.class_of(1)], 0);
    workers.for_each(std::min(sum + 1, firsts) - lowest, [&](std::size_t i, int worker) {
      const int k = lowest + static_cast<int>(i);
      planes[k] =
          solvers[worker].solve({k, sum - k}, {k > 0 ? &before[k - 1] : nullptr, &before[k]});
      if (planes[k].levels.empty()) return;
      take(planes[k].bytes());
      probes.read({k, sum - k}, planes[k], cells);
      const std::uint64_t positions = planes[k].cells.size() / cells.units();
      budget.count(positions);
      solved += positions;
    });
    for (const auto& plane : std::exchange(before, std::move(planes))) bytes -= plane.bytes();
    if (budget.progress != nullptr)
      budget.progress->fraction = std::min(static_cast<double>(solved) / expected, 1.0);
  }
}

/// The words of a set of nim-values to start with. Few values pass a quarter of the genus.
int likely_set_words(const Position& root) {
  return (std::accumulate(root.gaps.begin(), root.gaps.end(), 0) / 4 / kWordBits) + 1;
}

}  // namespace

Position Position::of(std::span<const int> members, int n) {
  // A table needs three coordinates, and any member will do as the modulus.
  const int least = std::ranges::min(members);
  Position position{least < 4 ? 2 * least : least};
  assert(position.modulus <= kLargestModulus);
  for (int r = 1; r < position.modulus; ++r)
    position.gaps[r] = (n - r + position.modulus) / position.modulus;
  for (const int x : members) position = position.with(x);
  return position;
}

int Position::frobenius() const {
  int greatest = -1;
  for (int r = 1; r < modulus; ++r) greatest = std::max(greatest, ((gaps[r] - 1) * modulus) + r);
  return greatest;
}

Position Position::with(int x) const {
  Position after = *this;
  // Doubling the step adds every multiple of x below the modulus times x.
  for (int rows = x / modulus, shift = x % modulus, times = 1; times < modulus; times *= 2) {
    const Position so_far = after;
    for (int r = 0; r < modulus; ++r) {
      const int carry = r + shift >= modulus ? 1 : 0;
      int& sum = after.gaps[r + shift - (carry * modulus)];
      sum = std::min(sum, so_far.gaps[r] + rows + carry);
    }
    const int carry = 2 * shift >= modulus ? 1 : 0;
    rows = (2 * rows) + carry;
    shift = (2 * shift) - (carry * modulus);
  }
  return after;
}

bool Position::follows(const Position& root) const {
  return modulus == root.modulus && std::ranges::equal(gaps, root.gaps, std::less_equal());
}

TablePlan plan(const Table& table, double questions, const Budget& budget) {
  // These are fitted to the roots 4 to 12, on one thread.
  constexpr double kSecondsPerUnit = 0.8e-9;
  constexpr double kSecondsPerRowClass = 25e-9;
  constexpr double kSecondsPerProbe = 250e-9;
  constexpr double kMargin = 1.25;
  const Census census = census_of(table);
  const int m = table.root.modulus;
  const int words = table.nim ? likely_set_words(table.root) : 0;
  const double cell_bytes = table.nim
                                ? static_cast<double>(NimCells(m, words).units() * sizeof(Word))
                                : sizeof(OutcomeCells::Unit);

  TablePlan plan{
      .threads = budget.threads, .storage = Storage::kKunz, .positions = census.positions};
  plan.cube_bytes = (census.positions * cell_bytes) + (census.rows * kMargin * sizeof(Node));
  plan.memory = (2 * kMargin * census.diagonal_share * plan.cube_bytes) +
                (2 * questions * kBytesPerProbe) +
                static_cast<double>(budget.memory - budget.working_memory());
  plan.seconds = (((census.positions * (1 + (3 * words)) * kSecondsPerUnit) +
                   (census.rows * kSecondsPerRowClass)) *
                  m / budget.threads) +
                 (questions * kSecondsPerProbe);
  if (plan.memory <= static_cast<double>(budget.memory)) return plan;
  throw TooLarge(fmt::format("the table for n = {} needs about {} of memory; it may use {}",
                             table.root.frobenius(), format_bytes(plan.memory),
                             format_bytes(budget.memory)));
}

std::vector<Answer> solve(const Table& table, std::span<const Position> positions, bool with_moves,
                          const Budget& budget) {
  Probes probes(table, positions, with_moves, budget);
  if (!table.nim) solve_diagonals(table, OutcomeCells(), probes, budget);
  for (int words = likely_set_words(table.root); table.nim; words *= 2) {
    try {
      solve_diagonals(table, NimCells(table.root.modulus, words), probes, budget);
      break;
    } catch (const NimCells::TooNarrow&) {
      // The table starts again, with wider sets.
    }
  }
  return probes.answers(with_moves);
}

}  // namespace sylver::kunz
