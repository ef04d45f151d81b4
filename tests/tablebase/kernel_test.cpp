#include "sylver/classic/shifts/kernel/kernel.hpp"

#include "sylver/semigroup/kunz.hpp"
#include "sylver/tablebase/kernel/cube_kernel.hpp"
#include "tests/support/support.hpp"

namespace sylver::test {
namespace {

using Cube = std::vector<Word>;

bool lane_of(const Word* cube, Word lane) {
  return has(cube[lane / kWordBits], static_cast<int>(lane % kWordBits));
}

Word random_subset(Word set, int drop_one_in, Random& random) {
  for (const int x : Elements(set)) set ^= random.one_in(drop_one_in) ? bit(x) : 0;
  return set;
}

/// One lane in 32 is set. Lanes past the end of a cube smaller than a word mean nothing.
Cube random_cube(Word free, Random& random) {
  Cube cube(cube_words(popcount(free)), ~Word{0});
  for (Word& word : cube) {
    for (int halving = 0; halving < 5; ++halving) word &= random.word();
  }
  return cube;
}

/// A made-up block with children of every size.
struct Problem {
  Problem(int dimensions, Random& random) {
    while (popcount(shape.free) < dimensions) shape.free |= bit(random.between(0, 21));
    for (int i = random.between(-1, 2); i > 0; --i) shape.steps |= bit(random.between(1, 21));
    if (random.one_in(3)) {
      // As in strict Knock Out, what leads to a barred number is barred.
      for (const int y : Elements(shape.free)) shape.barred |= random.one_in(8) ? bit(y) : 0;
      for (int y = 21; y >= 0; --y) {
        if (((shape.steps << y) & shape.barred) != 0) shape.barred |= bit(y) & shape.free;
      }
    }
    cubes.resize(random.between(0, 24));
    for (Cube& cube : cubes) {
      const Word free = random_subset(shape.free, random.between(1, 12), random);
      cube = random_cube(free, random);
      children.push_back({free, cube.data()});
    }
    done = random_cube(shape.free, random);
  }

  /// The rules of cube_kernel.hpp, one lane at a time.
  [[nodiscard]] Cube solved() const {
    Cube cube(cube_words(popcount(shape.free)));
    Word lane = 0;
    for (Word gaps = 0; lane < bit(popcount(shape.free)); gaps = (gaps - shape.free) & shape.free) {
      cube[lane / kWordBits] |= is_p(gaps, cube) ? bit(static_cast<int>(lane % kWordBits)) : 0;
      ++lane;
    }
    return cube;
  }

  [[nodiscard]] bool is_p(Word gaps, const Cube& cube) const {
    const auto without = [&](int y) {
      return lane_of(cube.data(), pext(gaps ^ bit(y), shape.free));
    };
    if ((shape.barred & ~gaps) != 0) return false;
    bool copies = false;
    bool p = false;
    for (const int y : Elements(shape.free & ~gaps)) {
      for (const int z : Elements((shape.steps << y) & gaps)) {
        copies = true;
        p = p || without(z);
      }
    }
    if (copies) return p;
    p = !lane_of(done.data(), pext(gaps, shape.free));
    for (const int y : Elements(gaps)) p = p && !without(y);
    for (const ChildCube& child : children) {
      p = p && !lane_of(child.lanes, pext(gaps, child.free));
    }
    return p;
  }

  CubeShape shape;
  std::vector<Cube> cubes;
  std::vector<ChildCube> children;
  Cube done;
};

TEST_CASE("kernel: every kernel agrees with the rules, lane by lane") {
  Random random(4);
  for (int trial = 0; trial < 170; ++trial) {
    const int dimensions = trial % 17;
    const Problem problem(dimensions, random);
    const Cube expected = problem.solved();
    for (const Kernel* kernel : available_kernels()) {
      INFO(std::string(kernel->name), ", trial ", trial);
      if (dimensions <= kWordDimensions) {
        CHECK(kernel->solve_word(problem.shape, problem.children, problem.done[0]) == expected[0]);
        continue;
      }
      Cube out(expected.size(), ~Word{0});
      Cube spare(random.one_in(3) ? random.between(0, 40) : out.size());
      kernel->solve(problem.shape, problem.children, problem.done.data(), out.data(), spare);
      CHECK(out == expected);

      // The same with some children merged beforehand, in place.
      const auto first = std::span(problem.children).first(problem.children.size() / 2);
      kernel->merge(problem.shape.free, first, out.data(), spare);
      std::vector rest(problem.children.begin() + std::ssize(first), problem.children.end());
      rest.push_back({problem.shape.free, out.data()});
      kernel->solve(problem.shape, rest, problem.done.data(), out.data(), spare);
      CHECK(out == expected);
    }
  }
}

TEST_CASE("kernel: the portable one is always there") {
  CHECK(available_kernels().back()->name == "portable");
  CHECK(&kernel_named("auto") == available_kernels().front());
}

TEST_CASE("kernel: NEON is chosen on Arm, and refused elsewhere") {
#if defined(__aarch64__)
  CHECK(kernel_named("auto").name == "neon");
  CHECK(require_kernel(shifts::available_kernels(), "auto").name == "neon");
  // The sparse coder would be slow without pext.
  CHECK_FALSE(kernel_named("neon").has_bit_instructions);
  // A double check repeats a search with the portable code, which has to be other code.
  CHECK((fastest_adjoin_each<ShortKunz>() != &adjoin_each<ShortKunz>));
  CHECK((fastest_adjoin_each<WideKunz>() != &adjoin_each<WideKunz>));
  const char* const foreign = "avx2";
#else
  const char* const foreign = "neon";
#endif
  CHECK(contains(error_of<BadInput>([&] { kernel_named(foreign); }), "portable"));
  CHECK(contains(error_of<BadInput>([&] { require_kernel(shifts::available_kernels(), foreign); }),
                 "portable"));
}

}  // namespace
}  // namespace sylver::test
