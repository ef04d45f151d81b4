// The root's gaps are taken in descending order. Each stays a gap, joins the shape, or joins the
// block too, as far as the larger ones allow. Every sequence of choices ends in a different block
// and shape, so a weighted sample that is thinned after each gap counts them without bias.
#include "sylver/classic/shifts/size.hpp"

#include <random>
#include <vector>

namespace sylver::shifts {
namespace {

enum class Counted : std::uint8_t { kIdeals, kBlocks, kShapes };

struct Sample {
  Apery block;
  Apery shape;
  double weight;
};

/// Keeps about `size` samples, with the same total weight in expectation. One that has filled more
/// gaps has more choices ahead, so it is the likelier to be kept.
void thin(std::vector<Sample>& samples, int size, const Residues& residues, std::mt19937& random) {
  constexpr double kGrowthPerGap = 1.25;
  if (static_cast<int>(samples.size()) <= size) return;
  int most_gaps = 0;
  for (const Sample& sample : samples) most_gaps = std::max(most_gaps, residues.genus(sample.shape));
  std::vector<double> growth = {1};
  std::vector<double> promise;
  double total = 0;
  for (const Sample& sample : samples) {
    const std::size_t filled = std::min(most_gaps - residues.genus(sample.shape), 24);
    while (growth.size() <= filled) growth.push_back(growth.back() * kGrowthPerGap);
    total += promise.emplace_back(sample.weight * growth[filled]);
  }
  double credit = static_cast<double>(random()) / std::mt19937::max();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double chance = std::min(promise[i] * size / total, 1.0);
    credit += chance;
    if (credit < 1) continue;
    credit -= 1;
    samples[kept] = samples[i];
    samples[kept++].weight /= chance;
  }
  samples.resize(kept);
}

double count_by_sampling(const Monoid& root, int modulus, int size, Counted counted) {
  const Residues residues(modulus);
  const Apery start = residues.halved(root);
  std::mt19937 random(1);
  std::vector<Sample> samples = {{start, start, 1}};
  for (int gap = residues.frobenius(start); gap > 0; --gap) {
    if (residues.contains(start, gap)) continue;
    const int r = gap % modulus;
    const auto can_fill = [&](const Apery& set, const Apery& terms) {
      return residues.top_gap(set, r) == gap && residues.can_fill(set, r, terms);
    };
    std::vector<Sample> next;
    for (const Sample& sample : samples) {
      next.push_back(sample);
      if (!can_fill(sample.shape, sample.block)) continue;
      const Apery shape = residues.filled(sample.shape, r);
      if (counted != Counted::kBlocks) next.push_back({sample.block, shape, sample.weight});
      if (counted == Counted::kIdeals || residues.top_gap(sample.block, r) != gap) continue;
      const Apery block = residues.filled(sample.block, r);
      if (can_fill(sample.block, block) && can_fill(sample.shape, shape)) {
        next.push_back({block, shape, sample.weight});
      }
    }
    samples = std::move(next);
    thin(samples, size, residues, random);
  }
  double total = 0;
  for (const Sample& sample : samples) total += sample.weight;
  return total;
}

}  // namespace

double estimate_shapes(const Monoid& root, int modulus, int samples) {
  return count_by_sampling(root, modulus, samples, Counted::kShapes);
}

TableSize estimate_size(const Monoid& root, int modulus, int samples) {
  return {count_by_sampling(root, modulus, samples, Counted::kIdeals),
          count_by_sampling(root, modulus, samples, Counted::kBlocks),
          estimate_shapes(root, modulus, samples)};
}

}  // namespace sylver::shifts
