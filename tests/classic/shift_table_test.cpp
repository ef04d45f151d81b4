#include "sylver/classic/shifts/shift_table.hpp"

#include <map>
#include <mutex>
#include <numeric>

#include "sylver/classic/finite_solver.hpp"
#include "sylver/classic/shifts/plan.hpp"
#include "sylver/core/checksum.hpp"
#include "tests/support/classic.hpp"

namespace sylver::test {
namespace {

using shifts::Goal;
using shifts::Lane;
using shifts::Row;

/// A table that solves its blocks up to the odd move `last`, or until they are finished.
class SolvedLanes {
 public:
  using Visit = std::function<void(const Monoid&, bool is_p)>;

  SolvedLanes(const Monoid& root, shifts::Layout layout, const shifts::Kernel& kernel, int last)
      : table_({root, layout, &kernel, [this](auto&&... rows) { keep(rows...); }},
               {{root.with(last).generators(), true}}, 1, budget_, kGiB) {
    table_.run([] { return false; });
  }

  [[nodiscard]] const shifts::Table& table() const { return table_; }

  /// Visits one lane in `stride`, and one P lane in `p_stride`.
  void for_each(const Visit& visit, int stride = 1, int p_stride = 1) const {
    int count = 0;
    for (const auto& [key, pass] : passes_) {
      const auto [block, from] = key;
      for (std::size_t i = 0; i < pass.shapes.size(); ++i) {
        for (int t = std::max(from, 1); t < pass.to; ++t) {
          const bool is_p = has(pass.rows[i], t - from);
          if (++count % (is_p ? p_stride : stride) != 0) continue;
          visit(table_.atlas().position_of(Lane{block, pass.shapes[i], t}), is_p);
        }
      }
    }
  }

  [[nodiscard]] Word hash() const {
    Word hash = 0;
    for (const auto& entry : passes_) hash = checksum(std::span(entry.second.rows), hash);
    return hash;
  }

 private:
  struct Pass {
    int to;
    std::vector<shifts::Shape> shapes;
    std::vector<Row> rows;
  };

  void keep(const shifts::BlockShapes& block, int from, int to, std::span<const Row> rows) {
    const std::scoped_lock lock(mutex_);
    passes_[{block.block, from}] = {
        to, {block.shapes.begin(), block.shapes.end()}, {rows.begin(), rows.end()}};
  }

  Budget budget_ = budget_with(2);
  std::mutex mutex_;
  std::map<std::pair<shifts::Block, int>, Pass> passes_;
  shifts::ShiftTable table_;
};

Monoid evens_from(int least) {
  Numbers numbers;
  for (int x = least; x < 2 * least; x += 2) numbers.push_back(x);
  return Monoid(numbers);
}

/// Holds every lane against the plain search, with every kernel. Returns how many are P.
int check_every_lane(const Monoid& root, const Numbers& moduli, int last, PlainClassic& plain) {
  int p_lanes = 0;
  for (const int modulus : moduli) {
    for (const shifts::Kernel* kernel : shifts::available_kernels()) {
      INFO(root.generators(), " modulo ", modulus, " with ", kernel->name);
      Numbers wrong;
      p_lanes = 0;
      SolvedLanes(root, {modulus, modulus % 3 == 0}, *kernel, last)
          .for_each([&](const Monoid& position, bool is_p) {
            if (is_p != (plain.nim(position) == 0)) wrong = position.generators();
            p_lanes += is_p ? 1 : 0;
          });
      CHECK(wrong == Numbers{});
    }
  }
  return p_lanes;
}

TEST_CASE("shifts: every lane agrees with the plain search, for every modulus and kernel") {
  PlainClassic plain{Classic()};
  CHECK(check_every_lane(Monoid({2}), {1, 2, 16}, 21, plain) == 1);
  CHECK(check_every_lane(Monoid({6, 8}), {3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, 41,
                         plain) > 20);
  CHECK(check_every_lane(Monoid({10, 12, 14}), {5, 6, 16}, 31, plain) > 50);
  CHECK(check_every_lane(evens_from(16), {8, 11}, 17, plain) > 50);
}

TEST_CASE("shifts: every lane agrees with the plain search from one pass to the next") {
  PlainClassic plain{Classic()};
  CHECK(check_every_lane(Monoid({8, 10, 22}), {4, 5, 11, 16}, 291, plain) > 200);
}

TEST_CASE("shifts: in larger tables the kernels agree with one another, and with search") {
  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  struct Case {
    Monoid root;
    int last;
    int stride;
  };
  // The last has a Frobenius number of 263, and so lanes that copy in its second pass.
  for (const Case& one : {Case{Monoid({14, 16}), 45, 6007}, Case{evens_from(26), 21, 6007},
                          Case{evens_from(32), 13, 30011}, Case{Monoid({4, 530}), 541, 20011}}) {
    INFO(one.root.generators());
    const shifts::Layout layout = {one.root.multiplicity()};
    const SolvedLanes fastest(one.root, layout, *shifts::available_kernels()[0], one.last);
    for (const shifts::Kernel* kernel : shifts::available_kernels()) {
      CHECK(SolvedLanes(one.root, layout, *kernel, one.last).hash() == fastest.hash());
    }
    std::array<int, 2> seen{};
    fastest.for_each(
        [&](const Monoid& position, bool is_p) {
          INFO(position.generators());
          CHECK(search.is_p(position) == is_p);
          ++seen[is_p ? 1 : 0];
        },
        one.stride, one.stride / 30);
    CHECK(seen[0] > 20);
    CHECK(seen[1] > 20);
  }
}

TEST_CASE("shifts: a finished block has no P lane, and late passes leave it out") {
  const Monoid root({8, 30, 34});
  const SolvedLanes solved(root, {4}, *shifts::available_kernels()[0], 2001);
  const shifts::Table& table = solved.table();
  CHECK(table.shifts() == 8 * shifts::kPassShifts);
  CHECK(table.work().rows < 3 * table.work().shapes);

  const Budget budget = budget_with(1);
  FiniteSolver search(budget, kGiB);
  int finished = 0;
  for (shifts::Block block = 0; block < table.atlas().blocks(); ++block) {
    const int finish = table.findings().finish(block);
    if (finish > 100) continue;
    ++finished;
    CHECK(table.findings()[block].solved == finish);
    for (shifts::Shape shape = 0; shape < table.atlas().shapes(); shape += 7) {
      CHECK_FALSE(search.is_p(table.atlas().position_of(Lane{block, shape, finish})));
    }
  }
  CHECK(finished > 20);
}

TEST_CASE("shifts: an atlas has every ideal, and its size is estimated well") {
  const Budget budget = budget_with(2);
  const auto table_of = [&](const Monoid& root) {
    return shifts::make_table(shifts::TableSetup{root, {root.multiplicity()}},
                              std::vector<Goal>{{root.generators()}}, 1, budget, kGiB);
  };
  // The ideals of <a, b> are counted by the rational Catalan number C(a + b, a) / (a + b).
  CHECK(table_of(Monoid({10, 26}))->atlas().shapes() == 476);
  CHECK(table_of(Monoid({16, 18}))->atlas().shapes() == 1430);
  // Above <12, ..., 23> are all semigroups with a Frobenius number up to 11, and that of all
  // numbers.
  CHECK(table_of(evens_from(24))->atlas().blocks() ==
        std::accumulate(kA124506.begin(), kA124506.begin() + 11, std::uint64_t{1}));

  for (const Monoid& root : {Monoid({6, 100}), Monoid({14, 26}), Monoid({20, 22, 26, 30})}) {
    INFO(root.generators());
    const auto table = table_of(root);
    using enum shifts::Counted;
    const auto size = [&](shifts::Counted counted) { return shifts::estimate(counted, root, 32); };
    CHECK(size(kIdeals) == doctest::Approx(table->atlas().shapes()).epsilon(0.15));
    CHECK(size(kBlocks) == doctest::Approx(table->atlas().blocks()).epsilon(0.15));
    CHECK(size(kShapes) ==
          doctest::Approx(static_cast<double>(table->work().shapes)).epsilon(0.15));
  }
}

}  // namespace
}  // namespace sylver::test
