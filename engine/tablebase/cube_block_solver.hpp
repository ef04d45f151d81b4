// Solves single blocks: finds the children's cubes, and runs the kernel. A cube of one word is in
// WordCubes, and the index holds a CubeRef to any other. A cube on planes is never one word.
#pragma once

#include <functional>

#include "sylver/tablebase/child_finder.hpp"
#include "sylver/tablebase/kernel/lanes.hpp"
#include "sylver/tablebase/store/cube_store.hpp"

namespace sylver {

/// Where a block's cube goes, and the masks of lanes with lower nim-values.
struct CubePlaces {
  CubeRef out;
  std::optional<CubeRef> done;       ///< The pass before wrote this mask.
  std::optional<CubeRef> next_done;  ///< It may be the same place.
};

/// Each worker has a solver of its own.
template <class B>
class alignas(64) BlockSolver {
 public:
  using Key = typename B::Key;

  BlockSolver(const B& blocks, const BlockIndex<Key>& index, CubeStore& store, const Kernel& kernel,
              bool planes, int worker)
      : finder_(blocks, index, kernel),
        index_(index),
        store_(store),
        kernel_(kernel),
        planes_(planes),
        worker_(worker) {
    const std::size_t largest = cube_words(popcount(blocks.free(blocks.root())));
    unpacked_ = PagedArray<Word>(planes ? kPlanes * blocks.most_child_words() : largest);
    spare_ = PagedArray<Word>(planes ? 0 : largest / 2);
  }

  /// `word_cubes` is null on planes.
  void begin_pass(int pass, const WordCubes<Key>* word_cubes) {
    finder_.pass = pass;
    finder_.word_cubes = word_cubes;
  }

  /// Solves blocks of one level whose cubes are one word, and returns the number of lanes. `out`
  /// has a word for each, and so has `done` unless it is null.
  std::uint64_t solve_words(std::span<const Key> keys, const Word* done, Word* out) {
    std::uint64_t lanes = 0;
    finder_.for_each_block(keys, done, [&](std::size_t i, const Lookups& block) {
      find_words(block);
      const Word not_p = (done != nullptr ? done[i] : 0) | (block.stuck ? bit(*block.stuck) : 0);
      out[i] = kernel_.solve_word(block.shape, children(), not_p);
      count_work(block, children_.size(), 1, done != nullptr ? 1 : 0);
      lanes += bit(popcount(block.shape.free));
    });
    return lanes;
  }

  /// Solves blocks of one level whose cubes are larger than a word, or on planes. `places(i)` gives
  /// the CubePlaces of keys[i].
  std::uint64_t solve_cubes(std::span<const Key> keys,
                            const std::function<CubePlaces(std::size_t)>& places) {
    std::uint64_t lanes = 0;
    finder_.for_each_block(keys, nullptr, [&](std::size_t i, const Lookups& block) {
      const CubePlaces place = places(i);
      planes_ ? solve_planes(block, place) : solve_cube(block, place);
      index_.at(keys[i], block.home) = std::bit_cast<Word>(place.out);
      lanes += bit(popcount(block.shape.free));
    });
    return lanes;
  }

  TableWork work;

 private:
  using Child = typename ChildFinder<B>::Child;
  using Lookups = typename ChildFinder<B>::Lookups;

  struct PackedChild {
    Word free;
    CubeRef cube;
  };
  using PackedChildren = boost::container::static_vector<PackedChild, kLargestN>;

  /// A slice is the part of a cube that spans its lowest dimensions. A slice and the matching
  /// pieces of two children fit in a core's cache, which a whole child would not.
  static constexpr int kSliceDimensions = 21;
  static constexpr std::size_t kSliceWords = cube_words(kSliceDimensions);
  static constexpr std::size_t kSliceRoom = 2 * kSliceWords;
  /// The disk is asked for the pieces of a slice this many slices early.
  static constexpr Word kSlicesAhead = 8;

  void count_work(const Lookups& block, std::size_t words_read, std::size_t words,
                  std::size_t mask_words) {
    work.children += block.words.size() + block.indexed.size();
    work.read_bytes += (words_read + mask_words) * sizeof(Word);
    work.written_bytes += (words + mask_words) * sizeof(Word);
  }

  /// Fills children_ with the children whose cube is one word.
  void find_words(const Lookups& block) {
    children_.clear();
    for (const Child& child : block.words)
      children_.push_back({child.free, &finder_.word_cubes->at(child.key, child.home)});
  }
  [[nodiscard]] std::span<const ChildCube> children() const {
    return {children_.data(), children_.size()};
  }

  /// Returns null if there is no mask yet. One that is packed is unpacked in the place of the next.
  const Word* done_lanes(const CubePlaces& place, std::size_t words) {
    if (!place.done) return nullptr;
    if (const Word* plain = store_.plain(*place.done)) return plain;
    Word* const next = store_.plain(*place.next_done);
    store_.unpack(*place.done, {next, words}, worker_);
    return next;
  }

  void solve_planes(const Lookups& block, const CubePlaces& place) {
    std::span<Word> room = unpacked_.span();
    std::size_t words_read = 0;
    children_.clear();
    for (const Child& child : block.indexed) {
      const auto cube = std::bit_cast<CubeRef>(index_.at(child.key, child.home));
      const std::size_t words = kPlanes * cube_words(popcount(child.free));
      assert(store_.is_live(cube));
      const Word* lanes = store_.plain(cube);
      if (lanes == nullptr) {
        store_.unpack(cube, room.first(words), worker_);
        lanes = std::exchange(room, room.subspan(words)).data();
      }
      __builtin_prefetch(lanes);
      children_.push_back({child.free, lanes});
      words_read += words;
    }
    const int dimensions = popcount(block.shape.free);
    const std::size_t words = cube_words(dimensions);
    count_work(block, words_read, kPlanes * words, place.next_done ? words : 0);
    Word* const out = store_.plain(place.out);
    const Word* done = done_lanes(place, words);
    kernel_.solve_planes(block.shape, children(), block.stuck, done, out, room);
    if (!place.next_done) return;
    Word* const next_done = store_.plain(*place.next_done);
    for (std::size_t i = 0; i < words; ++i)
      next_done[i] = (done != nullptr ? done[i] : 0) | valued_lanes(out, dimensions, i);
  }

  void solve_cube(const Lookups& block, const CubePlaces& place) {
    find_words(block);
    std::size_t words_read = children_.size();
    PackedChildren packed;
    for (const Child& child : block.indexed) {
      const auto cube = std::bit_cast<CubeRef>(index_.at(child.key, child.home));
      assert(store_.is_live(cube));
      words_read += cube_words(popcount(child.free));
      if (const Word* lanes = store_.plain(cube)) {
        __builtin_prefetch(lanes);
        children_.push_back({child.free, lanes});
      } else {
        packed.push_back({child.free, cube});
      }
    }
    const std::span<Word> out(store_.plain(place.out), cube_words(popcount(block.shape.free)));
    count_work(block, words_read, out.size(), place.next_done ? out.size() : 0);
    if (!packed.empty()) add_packed(block.shape.free, packed, out.data());
    if (block.stuck) {
      kernel_.merge(block.shape.free, children(), out.data(), spare_.span());
      out[*block.stuck / kWordBits] |= bit(*block.stuck % kWordBits);
      children_ = {{block.shape.free, out.data()}};
    }

    Word* next_done = place.next_done ? store_.plain(*place.next_done) : nullptr;
    const Word* done = done_lanes(place, out.size());
    kernel_.solve(block.shape, children(), done, out.data(), spare_.span());
    if (done != nullptr) {
      std::transform(out.begin(), out.end(), done, next_done, std::bit_or());
    } else if (next_done != nullptr) {
      std::ranges::copy(out, next_done);
    }
  }

  /// Adds the packed children to children_. Any of them may be merged into `out`, the parent's
  /// cube, which then stands in for them.
  [[gnu::noinline]] void add_packed(Word free, const PackedChildren& packed, Word* out) {
    PackedChildren sliced;
    PackedChildren whole;
    for (const PackedChild& child : packed)
      (suits_slices(free, child) ? sliced : whole).push_back(child);
    for (const PackedChild& child : whole)
      store_.expect(child.cube, cube_words(popcount(child.free)));
    if (!sliced.empty()) {
      merge_in_slices(free, sliced, out);
      children_.push_back({free, out});
    }
    unpack(free, whole, unpacked_.span(), children_, out);
  }

  static Word slice_numbers(Word free) {
    while (popcount(free) > kSliceDimensions) free ^= bit(msb(free));
    return free;
  }

  /// A child suits slices if its pieces are whole frames, and none is unpacked more than twice.
  static bool suits_slices(Word free, const PackedChild& child) {
    const Word low = slice_numbers(free);
    return low != free && cube_words(popcount(child.free & low)) >= kFrameWords &&
           popcount(free & ~low & ~child.free) <= 1;
  }

  void merge_in_slices(Word free, const PackedChildren& packed, Word* out) const {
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
      unpack(low, pieces_of(slice), unpacked_.span().first(kSliceRoom), children, part);
      kernel_.merge(low, {children.data(), children.size()}, part, spare_.span());
    }
  }

  /// When there is no room for the next child, those so far are merged into `out`.
  void unpack(Word free, const PackedChildren& packed, std::span<Word> room,
              kernel::Children& children, Word* out) const {
    std::span<Word> left = room;
    for (const PackedChild& child : packed) {
      const std::size_t words = cube_words(popcount(child.free));
      if (words > left.size()) {
        kernel_.merge(free, {children.data(), children.size()}, out, spare_.span());
        children = {{free, out}};
        left = room;
      }
      store_.unpack(child.cube, left.first(words), worker_);
      children.push_back({child.free, left.data()});
      left = left.subspan(words);
    }
  }

  ChildFinder<B> finder_;
  const BlockIndex<Key>& index_;
  CubeStore& store_;
  const Kernel& kernel_;
  bool planes_;
  int worker_;
  kernel::Children children_;
  PagedArray<Word> unpacked_;  ///< It holds at least the largest cube.
  PagedArray<Word> spare_;     ///< This is the kernel's working space.
};

}  // namespace sylver
