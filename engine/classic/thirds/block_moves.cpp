#include "sylver/classic/thirds/block_moves.hpp"

namespace sylver::thirds {
namespace {

Place place_among(const std::vector<shifts::Shape>& shapes, shifts::Shape shape) {
  const auto found = std::ranges::lower_bound(shapes, shape);
  assert(found != shapes.end() && *found == shape);
  return static_cast<Place>(found - shapes.begin());
}

}  // namespace

BlockMoves::BlockMoves(const Atlas& atlas, Block block, Allowance& allowance)
    : lease_(allowance),
      shapes_(atlas.shapes_of(block)),
      stride_((shapes_.size() + 7) / 8),
      spaced_((stride_ + kSlack - 1) / kSlack * kSlack),
      rows_per_bit_((~Word{0} / (8 * stride_)) + 1),
      frobenius_(atlas.frobenius(block)) {
  if (shapes_.size() > kMostShapes) throw OutOfMemory();
  const std::size_t options = atlas.genus(block) + reach();
  // The short lists of a shape take about as much as three copies of its record.
  lease_.grow((shapes_.size() * ((4 * sizeof(ShapeMoves)) + (options * 6))) +
              (3 * spaced_ * reach()));

  atlas.for_each_child(block, [&](int gap, Block child) { add_child(atlas, gap, child); });
  moves_.resize(shapes_.size());
  lacking_.resize((reach() * stride_) + kSlack);
  holding_.resize(reach() * spaced_);
  summing_.resize(reach() * spaced_);
  for (int shape = 0; shape < count(); ++shape) {
    link(atlas, static_cast<Place>(shape));
    list_members(atlas, static_cast<Place>(shape));
  }
  list_parents();
}

void BlockMoves::add_child(const Atlas& atlas, int gap, Block child) {
  const bool is_special = atlas.residues().is_special(atlas.set(shapes_.back()), gap);
  const std::vector<shifts::Shape> theirs = atlas.shapes_of(child);
  lease_.grow(theirs.size() * spaced_);
  Child& added = children_.emplace_back(Child{
      gap, child, is_special, std::vector<Place>(shapes_.size()), Bytes(theirs.size() * spaced_)});
  for (std::size_t shape = 0; shape < shapes_.size(); ++shape) {
    added.places[shape] = place_among(theirs, atlas.closures(gap)[shapes_[shape]]);
    set_bit(&added.sources[added.places[shape] * spaced_], shape);
  }
}

Place BlockMoves::place_of(shifts::Shape shape) const { return place_among(shapes_, shape); }

void BlockMoves::link(const Atlas& atlas, Place shape) {
  const shifts::Residues& residues = atlas.residues();
  const Apery& block = atlas.set(shapes_.back());
  const Apery& ideal = atlas.set(shapes_[shape]);
  ShapeMoves& own = moves_[shape];
  own.options.reserve(residues.genus(ideal) + reach());
  for (int move = -reach(); move <= frobenius_; ++move) {
    if (move >= 0 && residues.contains(ideal, move)) continue;
    const auto drop = static_cast<std::uint16_t>(std::max(-move, 0));
    const Apery after =
        move < 0 ? residues.united(block, ideal, drop) : residues.united(ideal, block, move);
    const Place option = place_of(atlas.find(after));
    own.options.push_back({option, drop});
    moves_[option].life = std::max<int>(moves_[option].life, drop);
    if (residues.genus(ideal) + drop != residues.genus(after) + 1) continue;
    const auto member = static_cast<std::uint16_t>(std::max(move, 0));
    moves_[option].removals.push_back({shape, member, drop});
    if (move > 0) own.fills.push_back({option, member});
  }
}

void BlockMoves::list_members(const Atlas& atlas, Place shape) {
  const shifts::Residues& residues = atlas.residues();
  const Apery& block = atlas.set(shapes_.back());
  const Apery& ideal = atlas.set(shapes_[shape]);
  const Apery sums = residues.pair_sums(ideal);
  moves_[shape].generators = residues.generators(ideal, block);
  moves_[shape].sum_generators = residues.generators(sums, block);
  for (int x = 0; x <= frobenius_; ++x) {
    set_bit(residues.contains(ideal, x) ? &holding_[x * spaced_]
                                        : &lacking_[(frobenius_ - x) * stride_],
            shape);
    if (residues.contains(sums, x)) set_bit(&summing_[x * spaced_], shape);
  }
}

void BlockMoves::list_parents() {
  // A word of a line may start before the row of its lane, so zeros come before each mask too.
  parent_starts_ = {kSlack};
  for (const ShapeMoves& shape : moves_)
    parent_starts_.push_back(parent_starts_.back() + ((shape.life + 1) * stride_) + kSlack);
  lease_.grow(parent_starts_.back());
  parents_.resize(parent_starts_.back());
  for (int shape = 0; shape < count(); ++shape) {
    for (const auto [option, drop] : moves_[shape].options)
      set_bit(&parents_[parent_starts_[option] + (drop * stride_)], shape);
  }
}

}  // namespace sylver::thirds
