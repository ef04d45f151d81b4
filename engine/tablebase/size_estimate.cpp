// The estimate is Chen's heuristic sampling (1992). Decide the numbers 2, 3, ... one at a time, but
// of all semigroups that look alike so far keep one, chosen at random, with the weight of them all.
// Every weighted sum stays unbiased.
#include "sylver/tablebase/size_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "sylver/tablebase/block_list.hpp"
#include "sylver/tablebase/store/slab.hpp"
#include "sylver/tablebase/table_options.hpp"

namespace sylver {
namespace {

struct Sample {
  Wide members;
  double weight;
};

class Strata {
 public:
  Strata(int n, int kinds)
      : n_(n), kinds_(kinds), place_(static_cast<std::size_t>(n + 1) * (n + 1) * kinds, -1) {}

  /// Semigroups look alike if they have equally many gaps up to x, equally many above, and (as far
  /// as there are kinds to tell it by) the same multiplicity.
  void add(const Sample& sample, int x) {
    const Wide gaps = ~sample.members & up_to<Wide>(n_);
    const int above = popcount(gaps >> x >> 1);
    const int kind = lsb((sample.members ^ 1) | bit<Wide>(n_ / 2)) % kinds_;
    const int stratum = ((((popcount(gaps) - above) * (n_ + 1)) + above) * kinds_) + kind;
    if (place_[stratum] < 0) {
      place_[stratum] = static_cast<int>(samples_.size());
      used_.push_back(stratum);
      samples_.push_back(sample);
      return;
    }
    Sample& kept = samples_[place_[stratum]];
    kept.weight += sample.weight;
    if (static_cast<double>(random_()) * 0x1p-64 * kept.weight < sample.weight) {
      kept.members = sample.members;
    }
  }

  std::vector<Sample> take() {
    for (const int stratum : used_) place_[stratum] = -1;
    used_.clear();
    std::vector<Sample> taken = samples_;
    samples_.clear();
    return taken;
  }

 private:
  int n_;
  int kinds_;
  std::vector<int> place_;
  std::vector<int> used_;
  std::vector<Sample> samples_;
  std::mt19937_64 random_;  // Its seed is fixed, so that a plan repeats.
};

/// Counts the lanes over the dimensions `open` that are positions.
std::uint64_t closed_lanes(Word open, const CubeShape& shape) {
  if (open == 0) return 1;
  const int y = lsb(open);
  const Word above = open & (open - 1);
  const Word follows = (shape.steps << y) & above;
  if (has(shape.barred, y)) return closed_lanes(above, shape);
  if (follows == 0) return 2 * closed_lanes(above, shape);
  return closed_lanes(above, shape) + closed_lanes(above & ~follows, shape);
}

/// Large tables tell this many multiplicities apart.
constexpr int kMultiplicities = 32;

/// Turns samples of the semigroups that are decided below x into those that are decided up to x.
std::vector<Sample> decide(const std::vector<Sample>& samples, int x, const TableSpec& table,
                           Strata& strata) {
  const GapRules rules = table.rules();
  static const Kernel& fastest = kernel_named("auto");
  with_bit_instructions_if(fastest.has_bit_instructions, [&] {
    for (const Sample& sample : samples) {
      strata.add(sample, x);
      if (x == 1 || has(sample.members | ~rules.allowed, x)) continue;
      const Wide named = adjoin(sample.members, x, table.n);
      if ((named & rules.forbidden) == 0) strata.add({named, sample.weight}, x);
    }
  });
  return strata.take();
}

/// Adds one round of sampling to the sums for each window, and counts its samples.
std::size_t survey(const TableSpec& table, Strata& strata, std::vector<SizeEstimate>& by_window) {
  std::size_t work = 0;
  std::vector<Sample> samples = {{~table.root.gaps(), 1}};
  for (int x = 1; x <= table.n; ++x) {
    samples = decide(samples, x, table, strata);
    work += samples.size();
    if (table.n - x > table.widest_window()) continue;
    SizeEstimate& estimate = by_window[table.n - x];
    for (const auto& [members, weight] : samples) {
      const Wide gaps = ~members & up_to<Wide>(table.n) & table.nameable() & ~Wide{2};
      const int dimensions = popcount(gaps >> x >> 1);
      estimate.cubes[dimensions] += static_cast<float>(weight);
      (dimensions > kWordDimensions ? estimate.larger_moves : estimate.one_word_moves) +=
          weight * popcount(gaps & up_to<Wide>(x));
    }
  }
  return work;
}

/// Returns the entropy of a lane with k options. It is P if none of them is, so the share p of
/// P-positions is near (1 - p)^k.
double entropy_with_options(double k) {
  double p = 1 / (k + 2);
  for (int step = 0; step < 8; ++step)  // Newton's method.
    p -= (p - std::pow(1 - p, k)) / (1 + (k * std::pow(1 - p, k - 1)));
  return (-p * std::log2(p)) - ((1 - p) * std::log2(1 - p));
}

/// On average, a lane's options are the block's own moves and half of the free numbers.
double mean_options(const Blocks<Wide, Wide>& blocks, Wide members) {
  const CubeShape shape = blocks.shape(members);
  double options = popcount(shape.free & ~shape.barred) / 2.0;
  for (const int x : Elements(blocks.moves(members)))
    options += blocks.is_block(blocks.with(members, x)) ? 1 : 0;
  return options;
}

}  // namespace

double SizeEstimate::bytes(int from, int to) const {
  double sum = 0;
  for (int d = from; d < to; ++d) {
    sum += cubes[d] * static_cast<double>(cube_words(d)) * sizeof(Word);
  }
  return sum;
}

std::vector<SizeEstimate> estimate_size(const TableSpec& table) {
  // The effort follows the table's: a small one is solved faster than it could be measured well,
  // and a hopeless one only has to be refused.
  constexpr int kSmallN = 44;
  constexpr double kBlocksPerSample = 20;
  constexpr double kMostSamples = 6e5;
  constexpr double kHopeless = 1e15;
  Strata strata(table.n, table.n < kSmallN ? 1 : kMultiplicities);
  std::vector<SizeEstimate> mean(table.widest_window() + 1);
  const auto work = static_cast<double>(survey(table, strata, mean));
  const int likely_window = table.widest_window() * 4 / 5;
  const double blocks = mean[likely_window].blocks();
  const double effort =
      mean[0].blocks() > kHopeless ? 0 : std::min(blocks / kBlocksPerSample, kMostSamples);
  const int rounds = std::max(1, static_cast<int>(effort / work));
  for (int round = 1; round < rounds; ++round) survey(table, strata, mean);
  for (SizeEstimate& estimate : mean) {
    for (float& count : estimate.cubes) count /= static_cast<float>(rounds);
    estimate.one_word_moves /= rounds;
    estimate.larger_moves /= rounds;
  }
  return mean;
}

// A cube lives from its own place in the order of blocks to that of its last parent.
LiveEstimate estimate_live(const TableSpec& table, int window, int least_dimensions) {
  // The peak of a noisy sum is too high, by a tenth after one round.
  constexpr int kRounds = 6;
  const Blocks<Wide, Wide> blocks(table, window);
  Strata strata(table.n, kMultiplicities);
  std::vector<std::pair<Wide, double>> changes;
  double words = 0;
  double options = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Sample> samples = {{~table.root.gaps(), 1}};
    for (int x = 1; x <= blocks.below(); ++x) samples = decide(samples, x, table, strata);
    for (const auto& [members, weight] : samples) {
      const int dimensions = popcount(blocks.free(members));
      if (dimensions < least_dimensions) continue;
      const double size = weight * static_cast<double>(cube_words(dimensions));
      words += size;
      options += size * mean_options(blocks, members);
      changes.emplace_back(blocks.key(members), size);
      changes.emplace_back(blocks.last_parent(blocks.key(members)), -size);
    }
  }
  if (changes.empty()) return {};
  // A cube is made while its children are still there, so at one place the gains come first.
  std::ranges::sort(changes, [](const auto& a, const auto& b) {
    return a.first == b.first ? a.second > b.second : precedes(a.first, b.first);
  });
  double live = 0;
  double peak = 0;
  for (const auto& [place, change] : changes) peak = std::max(peak, live += change);
  return {peak / words, entropy_with_options(std::max(1.0, options / words))};
}

std::shared_ptr<SizeEstimateCache> make_estimate_cache() {
  return std::make_shared<SizeEstimateCache>();
}

std::vector<SizeEstimate> SizeEstimateCache::of(const TableSpec& table) {
  const std::scoped_lock lock(mutex_);
  // A split plans thousands of tables, each a few times in a row.
  constexpr std::size_t kMostKept = 32;
  const std::tuple key(table.root.gaps(), table.n, table.rules());
  if (taken_.size() >= kMostKept && !taken_.contains(key)) {
    taken_.clear();
    live_.clear();
  }
  std::vector<SizeEstimate>& known = taken_[key];
  if (known.empty()) known = estimate_size(table);
  return known;
}

LiveEstimate SizeEstimateCache::live(const TableSpec& table, int window) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] =
      live_.try_emplace({table.root.gaps(), table.n, table.rules(), window});
  if (is_new) known->second = estimate_live(table, window, kMediumDimensions);
  return known->second;
}

std::uint64_t count_positions(const TableSpec& table, int window) {
  return with_blocks(table, window, [](const auto& blocks) {
    std::uint64_t positions = 0;
    BlockFamily<std::decay_t<decltype(blocks)>>{blocks.root(), 2}.for_each(blocks, [&](auto block) {
      const CubeShape shape = blocks.shape(block);
      positions += closed_lanes(shape.free, shape);
    });
    return positions;
  });
}

}  // namespace sylver
