#include "sylver/tablebase/child_unpacker.hpp"

#include <algorithm>

namespace sylver {
namespace {

/// A slice is the part of a cube that spans its lowest dimensions. A slice and the matching pieces
/// of two children fit in a core's cache, which a whole child would not.
constexpr int kSliceDimensions = 21;
constexpr std::size_t kSliceWords = cube_words(kSliceDimensions);
constexpr std::size_t kSliceRoom = 2 * kSliceWords;
/// The disk is asked for the pieces of a slice this many slices early.
constexpr Word kSlicesAhead = 8;

Word slice_numbers(Word free) {
  while (popcount(free) > kSliceDimensions) free ^= bit(msb(free));
  return free;
}

/// A child suits slices if its pieces are whole frames, and none is unpacked more than twice.
bool suits_slices(Word free, const PackedChild& child) {
  const Word low = slice_numbers(free);
  return low != free && cube_words(popcount(child.free & low)) >= kFrameWords &&
         popcount(free & ~low & ~child.free) <= 1;
}

}  // namespace

void ChildUnpacker::add(Word free, const PackedChildren& packed, kernel::Children& children,
                        Word* out) const {
  PackedChildren sliced;
  PackedChildren whole;
  for (const PackedChild& child : packed)
    (suits_slices(free, child) ? sliced : whole).push_back(child);
  for (const PackedChild& child : whole)
    store_.expect(child.cube, cube_words(popcount(child.free)));
  if (!sliced.empty()) {
    merge_in_slices(free, sliced, out);
    children.push_back({free, out});
  }
  unpack(free, whole, room_, children, out);
}

void ChildUnpacker::merge_in_slices(Word free, const PackedChildren& packed, Word* out) const {
  const Word low = slice_numbers(free);
  const Word high = free ^ low;
  const auto pieces_of = [&](Word slice) {
    PackedChildren pieces = packed;
    for (PackedChild& piece : pieces) {
      const Word place = pext(slice, pext(piece.free, high));
      piece.free &= low;
      piece.cube.word += place * cube_words(popcount(piece.free));
    }
    return pieces;
  };
  const Word slices = bit(popcount(high));
  for (Word slice = 0, expected = 0; slice < slices; ++slice) {
    for (; expected < std::min(slices, slice + kSlicesAhead); ++expected) {
      for (const PackedChild& piece : pieces_of(expected))
        store_.expect(piece.cube, cube_words(popcount(piece.free)));
    }
    kernel::Children children;
    Word* const part = out + (slice * kSliceWords);
    unpack(low, pieces_of(slice), room_.first(kSliceRoom), children, part);
    kernel_.merge(low, {children.data(), children.size()}, part, spare_);
  }
}

/// When there is no room for the next child, those so far are merged into `out`.
void ChildUnpacker::unpack(Word free, const PackedChildren& packed, std::span<Word> room,
                           kernel::Children& children, Word* out) const {
  std::span<Word> left = room;
  for (const PackedChild& child : packed) {
    const std::size_t words = cube_words(popcount(child.free));
    if (words > left.size()) {
      kernel_.merge(free, {children.data(), children.size()}, out, spare_);
      children = {{free, out}};
      left = room;
    }
    store_.unpack(child.cube, left.first(words), worker_);
    children.push_back({child.free, left.data()});
    left = left.subspan(words);
  }
}

}  // namespace sylver
