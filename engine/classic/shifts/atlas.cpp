#include "sylver/classic/shifts/atlas.hpp"

#include <numeric>

namespace sylver::shifts {
namespace {

constexpr std::size_t kShapesPerTask = 4096;

/// Two words of padding let a row be read at any offset.
std::size_t sum_words_for(int frobenius) { return (frobenius / 2 / kWordBits) + 3; }

/// Calls `visit` with each ideal of `root` that holds 0. Filling gaps in descending order reaches
/// each of them once.
template <class Visit>
void for_each_ideal(const Residues& residues, const Apery& root, const Visit& visit) {
  std::vector<std::pair<Apery, int>> stack = {{root, kLargestFrobenius + 1}};
  while (!stack.empty()) {
    const auto [ideal, last_filled] = stack.back();
    stack.pop_back();
    visit(ideal);
    for (int r = 1; r < residues.modulus(); ++r) {
      const int gap = residues.top_gap(ideal, r);
      if (gap > 0 && gap < last_filled && residues.can_fill(ideal, r, root)) {
        stack.emplace_back(residues.filled(ideal, r), gap);
      }
    }
  }
}

}  // namespace

std::uint64_t Atlas::bytes_per_shape(const Monoid& root, int modulus) {
  const auto frobenius = static_cast<int>(std::max<std::int64_t>(root.frobenius(), 0));
  return sizeof(Apery) + (sizeof(Shape) * (modulus + root.genus() + 2)) + (root.genus() / 8) + 1 +
         (2 * sizeof(Word) * sum_words_for(frobenius));
}

Atlas::Atlas(const Monoid& root, Layout layout, std::uint64_t most_bytes, Workers& workers,
             const Budget& budget)
    : gcd_(root.gcd()),
      residues_(layout.modulus),
      mirrored_(layout.mirrored),
      root_(residues_.divided(root, gcd_)),
      top_sum_(residues_.frobenius(root_) / 2),
      sum_words_(sum_words_for(residues_.frobenius(root_))) {
  for (int x = 0; x <= residues_.frobenius(root_); ++x) {
    gap_numbers_.push_back(static_cast<std::uint32_t>(gaps_.size()));
    if (!residues_.contains(root_, x)) gaps_.push_back(x);
  }
  const std::uint64_t most = most_bytes / bytes_per_shape(root, layout.modulus);
  list_shapes(std::min<std::uint64_t>(most, std::numeric_limits<int>::max() / 2), workers, budget);

  edges_ = PagedArray<Shape>(sets_.size() * layout.modulus);
  sums_ = PagedArray<Word>(2 * sets_.size() * sum_words_);
  workers.for_each(shapes(), kShapesPerTask, budget, [&](Shape shape, int) { link(shape); });

  closures_ = PagedArray<Shape>(gaps_.size() * sets_.size());
  closed_ = PagedArray<Word>(gaps_.size() * mask_words());
  workers.for_each(gaps_.size(), 1, budget, [&](std::size_t i, int) { close_under(gaps_[i]); });

  block_numbers_ = PagedArray<Block>(sets_.size());
  for (Shape shape = 0; shape < shapes(); ++shape) {
    const auto absorbs = [&](int x) {
      return residues_.contains(root_, x) || closures(x)[shape] == shape;
    };
    if (!std::ranges::all_of(sets_[shape], absorbs)) continue;
    block_numbers_[shape] = blocks();
    blocks_.push_back(shape);
  }
}

void Atlas::list_shapes(std::size_t most, Workers& workers, const Budget& budget) {
  genus_starts_.assign(gaps_.size() + 2, 0);
  std::size_t count = 0;
  for_each_ideal(residues_, root_, [&](const Apery& ideal) {
    if (++count > most) throw OutOfMemory();
    if (count % kShapesPerTask == 0) budget.stop_if_spent();
    ++genus_starts_[residues_.genus(ideal) + 1];
  });
  std::partial_sum(genus_starts_.begin(), genus_starts_.end(), genus_starts_.begin());

  sets_ = PagedArray<Apery>(count);
  std::vector<Shape> next = genus_starts_;
  for_each_ideal(residues_, root_,
                 [&](const Apery& ideal) { sets_[next[residues_.genus(ideal)]++] = ideal; });
  workers.for_each(gaps_.size() + 1, 1, budget, [&](std::size_t genus, int) {
    std::sort(sets_.data() + genus_starts_[genus], sets_.data() + genus_starts_[genus + 1],
              [this](const Apery& a, const Apery& b) { return precedes(a, b); });
  });
}

/// Of two shapes, the first lacks the least number in which they differ. Filling one number keeps
/// that order, so neighbouring shapes have neighbouring edges, which the kernels rely on for speed.
bool Atlas::precedes(const Apery& a, const Apery& b) const {
  const bool reverse = mirrored_ && residues_.least_positive(a) == residues_.least_positive(b);
  return reverse ? least_outside(a, b) < least_outside(b, a)
                 : least_outside(b, a) < least_outside(a, b);
}

Shape Atlas::find(const Apery& set) const {
  const int genus = residues_.genus(set);
  const Apery* found =
      std::lower_bound(sets_.data() + genus_starts_[genus], sets_.data() + genus_starts_[genus + 1],
                       set, [this](const Apery& a, const Apery& b) { return precedes(a, b); });
  assert(found != sets_.data() + sets_.size() && *found == set);
  return static_cast<Shape>(found - sets_.data());
}

void Atlas::link(Shape shape) {
  const int m = residues_.modulus();
  const Apery& ideal = sets_[shape];
  const Apery sums = residues_.pair_sums(ideal);
  for (int r = 0; r < m; ++r) {
    edges_[(std::size_t{shape} * m) + r] =
        residues_.can_fill(ideal, r, root_) ? find(residues_.filled(ideal, r)) : shapes();
    for (int sum = sums[r]; sum / 2 <= top_sum_; sum += m) {
      const int place = top_sum_ - (sum / 2);
      sums_[(((sets_.size() * (sum % 2)) + shape) * sum_words_) + (place / kWordBits)] |=
          bit(place % kWordBits);
    }
  }
}

/// The largest number that the gap adds to a shape can be filled alone, so a shape has the closure
/// of the earlier shape at the end of that edge.
void Atlas::close_under(int gap) {
  const int m = residues_.modulus();
  const int turn = gap % m;
  Shape* closures = &closures_[gap_numbers_[gap] * sets_.size()];
  Word* closed = &closed_[gap_numbers_[gap] * mask_words()];
  for (Shape shape = 0; shape < shapes(); ++shape) {
    const Apery& ideal = sets_[shape];
    // The class is kept in the low bits, so that a maximum finds it without a branch.
    int largest = 0;
    for (int r = 0; r < m; ++r) {
      const int to = residues_.wrapped(r + turn);
      largest =
          std::max(largest, (ideal[r] + gap < ideal[to]) * (ideal[to] * kLargestModulus + to));
    }
    closures[shape] = largest == 0 ? shape : closures[edges(shape)[largest % kLargestModulus]];
    closed[shape / kWordBits] |= Word{largest == 0} << shape % kWordBits;
  }
}

void Atlas::mask_of(Block block, std::span<Word> mask) const {
  // No ideal of the block has more gaps than the block has, or comes after it.
  const Shape last = blocks_[block];
  const std::size_t words = (last / kWordBits) + 1;
  std::fill(std::fill_n(mask.begin(), words, ~Word{0}), mask.end(), 0);
  mask[words - 1] = up_to(static_cast<int>(last % kWordBits));
  for (const int member : members(block)) {
    if (residues_.contains(root_, member)) continue;
    const Word* closed = &closed_[gap_numbers_[member] * mask_words()];
    for (std::size_t word = 0; word < words; ++word) mask[word] &= closed[word];
  }
}

std::vector<Shape> Atlas::shapes_of(Block block) const {
  std::vector<Word> mask(mask_words());
  mask_of(block, mask);
  std::vector<Shape> shapes;
  for (std::size_t word = 0; word < mask.size(); ++word) {
    for (const int bit : Elements(mask[word]))
      shapes.push_back(static_cast<Shape>((word * kWordBits) + bit));
  }
  return shapes;
}

Block Atlas::block_of(const Monoid& position) const {
  return block_numbers_[find(residues_.divided(position, gcd_))];
}

Lane Atlas::lane_of(const Monoid& position) const {
  const auto shape_from = [&](int x) { return find(residues_.divided(position, gcd_, x)); };
  const int x = least_prime_to(position, gcd_);
  Lane lane = {block_of(position), shape_from(x), x / gcd_, (x % gcd_) - 1};
  if (gcd_ == 2) return lane;
  int y = 2 * x;
  for (const int generator : position.generators()) {
    if ((x + generator) % gcd_ == 0) y = std::min(y, generator);
  }
  lane.other_shape = shape_from(y);
  lane.other_shift = y / gcd_;
  return lane;
}

Monoid Atlas::position_of(Block block) const { return residues_.multiplied(members(block), gcd_); }

Monoid Atlas::position_of(const Lane& lane) const {
  std::vector<int> numbers = position_of(lane.block).generators();
  for (int r = 0; r < residues_.modulus(); ++r) {
    numbers.push_back((gcd_ * (lane.shift + sets_[lane.shape][r])) + 1 + lane.arm);
    if (gcd_ == 3)
      numbers.push_back((gcd_ * (lane.other_shift + sets_[lane.other_shape][r])) + 2 - lane.arm);
  }
  return Monoid(std::move(numbers));
}

}  // namespace sylver::shifts
