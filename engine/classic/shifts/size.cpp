// Estimates the size of a root's table, in milliseconds and from the root alone.
//
// The root's gaps are taken in ascending order. Each that is still a gap stays one, joins the
// shape, or joins the block too. Every sequence of choices ends in a different block and shape. How
// many follow from a choice depends mostly on the gaps that are left above it, so choices that
// leave equally many are stood for by one of them, drawn by weight (Chen's stratified sampling).
#include <random>

#include "sylver/classic/shifts/plan.hpp"

namespace sylver::shifts {
namespace {

struct Sample {
  Apery block;
  Apery shape;
  int block_gaps;  ///< These count the gaps that are still to be decided.
  int shape_gaps;
  double weight = 0;
};

class Sampler {
 public:
  Sampler(const Monoid& root, Counted counted)
      : residues_(root.multiplicity()),
        root_(residues_.divided(root, root.gcd())),
        counted_(counted) {}

  double count(int copies) {
    const int genus = residues_.genus(root_);
    std::vector<Sample> samples = {{root_, root_, genus, genus, 1}};
    // A root with many gaps has few choices at each, and needs fewer samples.
    copies = std::clamp(copies * kUsualGenus / std::max(genus, 1), 1, copies);
    double total = 1;
    for (int gap = 1, left = genus; left > 0 && total < kMostCounted; ++gap) {
      if (residues_.contains(root_, gap)) continue;
      start_strata(left--, copies);
      for (const Sample& sample : samples) branch(sample, gap);
      samples.clear();
      total = 0;
      for (const Sample& sample : strata_) {
        if (sample.weight > 0) samples.push_back(sample);
        total += sample.weight;
      }
    }
    return std::min(total, kMostCounted);
  }

 private:
  /// Counts of gaps are merged into this many classes, which bounds the number of strata.
  static constexpr int kMostClasses = 32;
  static constexpr int kUsualGenus = 100;

  void start_strata(int gaps, int copies) {
    width_ = (gaps / kMostClasses) + 1;
    classes_ = (gaps / width_) + 1;
    copies_ = counted_ == Counted::kShapes ? copies : copies * classes_;
    strata_.assign(std::size_t{1} * classes_ * classes_ * copies, {});
  }

  /// Unites `set` with `gap` + `terms`, and returns how many gaps that fills.
  int add_translate(Apery& set, const Apery& terms, int gap) const {
    const int before = residues_.genus(set);
    set = residues_.united(set, terms, gap);
    return before - residues_.genus(set);
  }

  void branch(const Sample& sample, int gap) {
    if (residues_.contains(sample.block, gap)) return offer(sample);
    Sample next = sample;
    --next.block_gaps;
    if (!residues_.contains(sample.shape, gap)) {
      --next.shape_gaps;
      offer(next);
      next.shape_gaps -= add_translate(next.shape, sample.block, gap) - 1;
    }
    if (counted_ != Counted::kBlocks) offer(next);
    if (counted_ == Counted::kIdeals) return;
    next.block_gaps = sample.block_gaps;
    for (int multiple = gap; !residues_.contains(next.block, multiple); multiple *= 2) {
      next.block_gaps -= add_translate(next.block, next.block, multiple);
      next.shape_gaps -= add_translate(next.shape, next.shape, multiple);
    }
    offer(next);
  }

  void offer(const Sample& sample) {
    std::size_t stratum = sample.shape_gaps / width_;
    if (counted_ == Counted::kShapes) stratum += sample.block_gaps / width_ * classes_;
    Sample& kept = strata_[(stratum * copies_) + (random_() % copies_)];
    const double weight = kept.weight + sample.weight;
    const double draw = static_cast<double>(random_()) / std::minstd_rand::max();
    if (draw * weight <= sample.weight) kept = sample;
    kept.weight = weight;
  }

  Residues residues_;
  Apery root_;
  Counted counted_;
  std::minstd_rand random_;

  std::vector<Sample> strata_;
  int width_ = 1;  ///< The counts of gaps that share a class.
  int classes_ = 1;
  int copies_ = 1;  ///< Each stratum has this many.
};

}  // namespace

double estimate(Counted counted, const Monoid& root, int samples) {
  return Sampler(root, counted).count(samples);
}

}  // namespace sylver::shifts
